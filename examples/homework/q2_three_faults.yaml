format: 2
kind: repair
title: Three faults
points: 2
task: |
  This graph should publish a label when `review` says `accurate`. It should send a `loose` one to `tighten` and then
  back to `review`, and translate a `wrong` one afresh. `review` can read four versions, but no more.

  Repair it. Keep its nodes, its routes and their names.
starter: |
  nodes:
    - {id: translate, kind: llm}
    - {id: review, kind: judge, judge: {route_values: [accurate, loose, wrong]}}
    - {id: tighten, kind: llm}
  edges:
    - {from: translate, to: review}
    - {from: review, to: finalize, when: judge.route == Accurate}
    - {from: review, to: tighten, when: judge.route == loose}
    - {from: tighten, to: review}
hints:
  - Once the graph is valid, read the task again. Valid is not the same as right.
solution: |
  nodes:
    - {id: translate, kind: llm}
    - {id: review, kind: judge, judge: {route_values: [accurate, loose, wrong], max_iterations: 4}}
    - {id: tighten, kind: llm}
  edges:
    - {from: translate, to: review}
    - {from: review, to: finalize, when: judge.route == accurate}
    - {from: review, to: tighten, when: judge.route == loose}
    - {from: review, to: translate, when: judge.route == wrong}
    - {from: tighten, to: review}
free: [limits]
forbids: [nodes]
checks:
  - has: {nodes: [{id: review, judge: {route_values: [accurate]}}]}
    says: Keep the judge `review` and its route `accurate`, spelt just so. Where an edge disagrees, mend the edge.
  - case: {verdicts: [loose, accurate], path: [translate, review, tighten, review], outcome: finalized}
hidden:
  - case: {verdicts: [wrong, accurate], path: [translate, review, translate, review], outcome: finalized}
    says: A wrong label is translated afresh. # Of a hidden check, only the class page shows this.
  - runs: {review: 4}
    says: The judge can read four versions, but no more.
  - like: solution
  - case: {verdicts: [loose, loose, loose, accurate], outcome: finalized}
    says: The judge can read four versions.
  - case: {verdicts: [wrong, wrong, wrong, accurate], outcome: finalized}
    says: The judge can read four versions.
right:
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: translate, kind: llm}
      - {id: tighten, kind: llm}
      - {id: review, kind: judge, judge: {route_values: [wrong, loose, accurate]}}
    edges:
      - {from: tighten, to: review}
      - {from: translate, to: review}
      - {from: review, to: translate, when: judge.route == wrong}
      - {from: review, to: tighten, when: judge.route == loose}
      - {from: review, to: finalize, when: judge.route == accurate}
  - | # saves the tightening that nobody would read
    nodes:
      - {id: translate, kind: llm}
      - {id: review, kind: judge, judge: {route_values: [accurate, loose, wrong], max_iterations: 4}}
      - {id: tighten, kind: llm, runner: {max_loops: 3}}
    edges:
      - {from: translate, to: review}
      - {from: review, to: finalize, when: judge.route == accurate}
      - {from: review, to: tighten, when: judge.route == loose}
      - {from: review, to: translate, when: judge.route == wrong}
      - {from: tighten, to: review}
wrong:
  - | # the route is respelt to fit the edge
    nodes:
      - {id: translate, kind: llm}
      - {id: review, kind: judge, judge: {route_values: [Accurate, loose, wrong], max_iterations: 4}}
      - {id: tighten, kind: llm}
    edges:
      - {from: translate, to: review}
      - {from: review, to: finalize, when: judge.route == Accurate}
      - {from: review, to: tighten, when: judge.route == loose}
      - {from: review, to: translate, when: judge.route == wrong}
      - {from: tighten, to: review}
  - | # valid, because the route is gone
    nodes:
      - {id: translate, kind: llm}
      - {id: review, kind: judge, judge: {route_values: [accurate, loose], max_iterations: 4}}
      - {id: tighten, kind: llm}
    edges:
      - {from: translate, to: review}
      - {from: review, to: finalize, when: judge.route == accurate}
      - {from: review, to: tighten, when: judge.route == loose}
      - {from: tighten, to: review}
