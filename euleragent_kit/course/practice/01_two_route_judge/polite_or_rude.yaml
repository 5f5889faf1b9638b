format: 2
kind: write
title: Polite or rude
task: |
  Write a graph with just two nodes. An `llm` node, `draft`, writes a reply. Then a judge, `tone`, picks `polite` or `rude`.

  A polite reply ends the run at `finalize`. A rude one is not worth mending, so it goes back to `draft`.
  The judge reads two versions at most.
starter: |
  nodes:
    - {id: draft, kind: llm}
  edges:
    - {from: draft, to: finalize}
hints:
  - Sketch it first. There are three edges, one into the judge and two out of it.
  - "A route need not be named after its target. `when` holds the route, and `to` holds the node."
  - "One edge is `{from: tone, to: draft, when: judge.route == rude}`. The limit is `defaults: {max_iterations: 2}`, on a line of its own."
solution: |
  defaults: {max_iterations: 2}
  nodes:
    - {id: draft, kind: llm}
    - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
  edges:
    - {from: draft, to: tone}
    - {from: tone, to: finalize, when: judge.route == polite}
    - {from: tone, to: draft, when: judge.route == rude}
explanation: A route says what the judge found, and an edge says what to do about it. You could now send rude replies somewhere else without touching the judge.
free: [limits]
forbids: [nodes, until]
checks:
  - runs: {tone: 2}
hidden:
  - like: solution
right:
  - |
    nodes:
      - id: draft
        kind: llm
        runner: {max_loops: 2}
      - id: tone
        kind: judge
        judge:
          route_values: [rude, polite]
    edges:
      - {from: tone, to: draft, when: judge.route == rude}
      - {from: tone, to: finalize, when: judge.route == polite}
      - {from: draft, to: tone}
wrong:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: finalize, when: judge.route == polite}
      - {from: tone, to: draft, when: judge.route == rude}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: finalize, when: judge.route == polite}
      - {from: tone, to: rude, when: judge.route == rude}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: finalize, when: judge.route == polite}
      - {from: tone, to: tone, when: judge.route == rude}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: finalize, when: tone.route == polite}
      - {from: tone, to: draft, when: judge.route == rude}
  - | # the fuse stops the second reading
    defaults: {max_iterations: 2, max_model_calls: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: finalize, when: judge.route == polite}
      - {from: tone, to: draft, when: judge.route == rude}
