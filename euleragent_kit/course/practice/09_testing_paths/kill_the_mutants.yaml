format: 2
kind: tests
title: Tests that notice a slip
points: 2
task: |
  This graph is correct. Write cases that pass on it, and that would fail if someone sent an edge to the wrong node or
  moved the limit by one.
graph: |
  defaults: {max_iterations: 2}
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
  cases:
    - name: good at once
      verdicts: [finalize]
      outcome: finalized
hints:
  - A run can end `finalized` by the wrong way. A case that gives the whole `path` notices that.
  - No case has used the `revise` route yet, so any slip in the loop goes unseen.
  - To test the limit, say `revise` twice, and expect the outcome `exhausted`.
solution: |
  cases:
    - name: good at once
      verdicts: [finalize]
      path: [draft, evaluate]
      outcome: finalized
    - name: never good enough
      verdicts: [revise, revise]
      path: [draft, evaluate, revise, evaluate, revise]
      outcome: exhausted
explanation: |
  Whole paths catch the wrong edges. Only a run that reaches a limit can notice that it has moved, and that is the case
  that people forget to write.
checks:
  - kills_mutants: true
right:
  - |
    cases:
      - {verdicts: [revise, finalize], path: [draft, evaluate, revise, evaluate], outcome: finalized}
      - {verdicts: [revise, revise], outcome: exhausted}
wrong:
  - | # nothing reaches the limit
    cases:
      - {verdicts: [revise, finalize], path: [draft, evaluate, revise, evaluate], outcome: finalized}
  - | # fails on every graph, the correct one too
    cases:
      - {verdicts: [finalize], path: [revise]}
