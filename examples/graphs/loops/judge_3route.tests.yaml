graph: judge_3route.yaml

cases:
  - name: a good draft is sent at once
    verdicts: [finalize]
    path: [draft, evaluate]
    outcome: finalized
  - name: an approved search is judged again
    verdicts: [escalate, finalize]
    approve: true
    path: [draft, evaluate, escalate, evaluate]
    outcome: finalized
  - name: a rejected search never runs
    verdicts: [escalate]
    approve: false
    outcome: rejected
    never: [web.search]
  - name: the judge reads at most four versions
    verdicts: [revise, revise, revise, revise]
    path: [draft, evaluate, revise, evaluate, revise, evaluate, revise, evaluate, revise]
    outcome: exhausted

guarantees:
  - {reach: finalize, only_if: {evaluate: finalize}}
  - {reach: escalate, only_if: {evaluate: escalate}}
