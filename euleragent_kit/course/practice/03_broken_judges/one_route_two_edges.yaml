format: 2
kind: repair
title: One route, two edges
task: |
  When the judge says `revise`, the author wants two things to happen: `revise` rewrites the reply, and then `shorten`
  trims it. After that, the judge reads it again.

  Change the edges so that this is what happens. Keep the nodes, the two routes and the limit.
starter: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
    - {id: shorten, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: shorten, when: judge.route == revise}
    - {from: revise, to: evaluate}
    - {from: shorten, to: evaluate}
hints:
  - The judge only has to start the work. Which of the two nodes comes first?
  - Remove the judge's edge to `shorten`. Now something else must lead there.
  - The edge that leaves `revise` should point to `shorten`.
solution: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
    - {id: shorten, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: shorten}
    - {from: shorten, to: evaluate}
explanation: A route picks the next node and no more. To do two things, put them in a row.
forbids: [nodes]
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
      - {id: shorten, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: shorten, when: true}
      - {from: shorten, to: evaluate}
wrong:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
      - {id: shorten, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: shorten, to: evaluate}
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
      - {id: shorten, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: shorten}
      - {from: revise, to: evaluate}
      - {from: shorten, to: evaluate}
