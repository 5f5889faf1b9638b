defaults: {max_iterations: 3, max_total_tool_calls: 2}
nodes:
  - {id: draft, kind: llm, guardrails: {tool_call_budget: {web.search: 5}}}
  - {id: review, kind: judge, judge: {route_values: [send, again]}}
  - {id: rework, kind: llm}
edges:
  - {from: draft, to: review}
  - {from: review, to: finalize, when: judge.route == send}
  - {from: review, to: rework, when: judge.route == again}
  - {from: rework, to: review}
