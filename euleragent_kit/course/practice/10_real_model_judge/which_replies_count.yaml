format: 2
kind: predict
title: Which outputs count?
task: |
  `evaluate` has `retries: 1`. Each time that the judge's model is called, it sends the next of these outputs:

  1. `Looks good to me!`
  2. `<think>finalize?</think> REVISE`
  3. `{"score": 0.95}`
  4. `{"route": "finalise"}`
  5. `{"route": "finalize"}`

  Which nodes run, and how does the run end? A retry does not add to the path. End your answer with the outcome.
graph: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, retries: 1, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
starter: "# The nodes in order, then the outcome, with commas between."
hints:
  - First mark each output as clear or unclear. A score is not a route, and a route spelt another way is not one either.
  - Each visit to `evaluate` gets two attempts. The first visit uses outputs 1 and 2.
  - The second visit gets two unclear outputs, and this graph has no `error` edge.
solution: draft, evaluate, revise, evaluate, failed
explanation: |
  Output 5 is never asked for. The model probably meant to approve with outputs 3 and 4, but "probably" sends nothing.
hidden:
  - run: {verdicts: [unclear, revise, unclear, unclear, finalize]}  # the five outputs, as they are read
    with_outcome: true
wrong:
  - draft, evaluate, finalized
  - draft, evaluate, revise, evaluate, finalized
  - draft, evaluate, evaluate, revise, evaluate, evaluate, failed
