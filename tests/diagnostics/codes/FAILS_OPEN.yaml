defaults: {max_iterations: 3}
nodes:
  - {id: draft, kind: llm}
  - {id: review, kind: judge, judge: {route_values: [send, again]}}
edges:
  - {from: draft, to: review}
  - {from: review, to: finalize, when: judge.route == send}
  - {from: review, to: draft, when: judge.route == again}
  - {from: review, to: finalize, when: error}
