format: 1
kind: predict
title: Two revisions
task: |
  The script is now `verdicts=["revise", "revise", "finalize"]`.

  Which nodes run? Write them in order, with commas or arrows between them.
graph: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
starter: |
  # Type the path on a new line below this one.
hints:
  - Start at the dot and follow the arrows. Each time that you reach the judge, use up one verdict.
  - Three verdicts mean that `evaluate` runs three times. `draft` runs only once.
  - The path has six names. After `draft`, the judge and `revise` take turns.
solution: draft, evaluate, revise, evaluate, revise, evaluate
explanation: The judge runs once more than `revise` does, because it has the last word on every version.
hidden:
  - run: {verdicts: [revise, revise, finalize]}
right:
  - Draft -> evaluate -> revise -> evaluate -> revise -> evaluate -> finalize
wrong:
  - draft, evaluate, revise, revise, evaluate
  - draft, evaluate, revise, evaluate, revise
