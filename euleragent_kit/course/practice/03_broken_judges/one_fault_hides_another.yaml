format: 2
kind: repair
title: One fault hides another
task: |
  This graph has three faults, and at first the kit can see only one. Mend what it reports, run the cell, and read again.

  The judge `safety` should send a `safe` reply to `evaluate`, and an `unsafe` one back to `draft`. Then `evaluate` picks
  `finalize`, which ends the run, or `revise`, which also leads back to `draft`. Keep the limit.
starter: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise}}
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: evaluate}
    - {from: safety, to: draft}
    - {from: evaluate, to: finalize, when: judge.route == Finalize}
    - {from: evaluate, to: draft, when: judge.route == revise}
hints:
  - Until stage 1 can read the file, the other stages cannot start. Count the brackets on the line that it names.
  - "Once the `]` is back, two more errors show. One is a capital letter. The other is a judge whose edges have no `when`."
  - "The edge from `safety` to `draft` needs `when: judge.route == unsafe`, and the one to `evaluate` needs the other route."
solution: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: draft, when: judge.route == unsafe}
    - {from: safety, to: evaluate, when: judge.route == safe}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: draft, when: judge.route == revise}
explanation: The count of errors went up after your first repair, and that was progress. The kit could read further.
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [unsafe, safe]}}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
wrong:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: evaluate, to: finalize, when: judge.route == Finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: draft, when: judge.route == safe}
      - {from: safety, to: evaluate, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
