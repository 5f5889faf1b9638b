graph: my_linear.yaml

cases:
  - name: nothing runs before a person answers
    outcome: paused
    never: [web.search, draft]
  - name: a rejected search ends the run
    approve: false
    outcome: rejected
    never: [web.search, draft]
  - name: research, then a good draft
    approve: true
    verdicts: [finalize]
    path: [research, draft, evaluate]
    outcome: finalized
  - name: a reply that is refused three times is not sent
    approve: true
    verdicts: [revise, revise, revise]
    path: [research, draft, evaluate, revise, evaluate, revise, evaluate]
    outcome: exhausted

guarantees:
  - {reach: finalize, only_if: {evaluate: finalize}}
