format: 2
kind: repair
title: The limit that does nothing
task: |
  The author wants `evaluate` to read two versions at most. It reads up to five, and the kit warns of it.

  Give `evaluate` the limit that was meant, and leave no warning. The other judge, `safety`, must keep its limit of five.
starter: |
  defaults: {max_iterations: 5}
  nodes:
    - {id: draft, kind: llm}
    - id: safety
      kind: judge
      judge:
        route_values: [safe, unsafe]
    - id: evaluate
      kind: judge
      runner: {max_loops: 2}
      judge:
        route_values: [finalize, revise]
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: evaluate, when: judge.route == safe}
    - {from: safety, to: draft, when: judge.route == unsafe}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: draft, when: judge.route == revise}
hints:
  - Deleting the `runner` line ends the warning, but the author's wish goes with it.
  - The number under `defaults` is for every judge that has none of its own. The help in the warning above says where a judge's own goes.
  - "Delete the `runner` line, and put `max_iterations: 2` under the `judge:` of `evaluate`, lined up with `route_values`."
solution: |
  defaults: {max_iterations: 5}
  nodes:
    - {id: draft, kind: llm}
    - id: safety
      kind: judge
      judge:
        route_values: [safe, unsafe]
    - id: evaluate
      kind: judge
      judge:
        max_iterations: 2
        route_values: [finalize, revise]
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: evaluate, when: judge.route == safe}
    - {from: safety, to: draft, when: judge.route == unsafe}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: draft, when: judge.route == revise}
explanation: A warning often marks a wish that the file does not carry out. Find the wish before you delete the line.
checks:
  - no_warnings: true
  - runs: {evaluate: 2}
  - runs: {safety: 5}
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 5}
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
          max_iterations: 5
      - id: evaluate
        kind: judge
        judge:
          max_iterations: 2
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
          max_iterations: 5
      - id: evaluate
        kind: judge
        judge:
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
wrong:
  - |
    defaults: {max_iterations: 5}
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
      - id: evaluate
        kind: judge
        judge:
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
      - id: evaluate
        kind: judge
        judge:
          max_iterations: 2
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
  - |
    defaults: {max_iterations: 5}
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
      - id: evaluate
        runner: {max_loops: 2}
        kind: judge
        judge:
          max_iterations: 2
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
  - | # the limit has moved to `draft`
    defaults: {max_iterations: 5}
    nodes:
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - id: safety
        kind: judge
        judge:
          route_values: [safe, unsafe]
      - id: evaluate
        kind: judge
        judge:
          route_values: [finalize, revise]
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: evaluate, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: draft, when: judge.route == revise}
