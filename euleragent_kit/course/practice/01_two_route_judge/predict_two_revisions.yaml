format: 2
kind: predict
title: Two revisions
task: |
  This graph has the same nodes and routes as `review`, but other edges. The script is `verdicts=["revise", "revise", "finalize"]`.

  Which nodes run? Write them in order, with commas or arrows between them.
graph: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: revise, when: judge.route == finalize}
    - {from: evaluate, to: draft, when: judge.route == revise}
    - {from: revise, to: finalize}
starter: |
  # Type the path on a new line below this one.
hints:
  - Start at the dot and follow the arrows. Each time that you reach the judge, use up one verdict.
  - A verdict names a route, and not a node. Find the arrow that has the verdict written beside it, and see where it points.
  - The path has seven names. `draft` and the judge take turns until the last verdict, and then one more node runs.
solution: draft, evaluate, draft, evaluate, draft, evaluate, revise
explanation: The judge said `revise` twice, and the node `revise` ran only when it said `finalize`. The edges alone decide where a route leads, whatever its name suggests.
hidden:
  - run: {verdicts: [revise, revise, finalize]}
right:
  - Draft -> evaluate -> draft -> evaluate -> draft -> evaluate -> revise -> finalize
wrong:
  - draft, evaluate, revise, evaluate, revise, evaluate
  - draft, evaluate, draft, evaluate, draft, evaluate
  - revise, revise, finalize
