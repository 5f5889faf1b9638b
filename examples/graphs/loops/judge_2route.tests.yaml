# Each case scripts the judge's verdicts, and states the whole path that must follow.
graph: judge_2route.yaml

cases:
  - name: a good draft is sent at once
    verdicts: [finalize]
    path: [draft, evaluate]
    outcome: finalized
  - name: one revision
    verdicts: [revise, finalize]
    path: [draft, evaluate, revise, evaluate]
    outcome: finalized
  - name: a reply that is refused three times is not sent
    verdicts: [revise, revise, revise]
    path: [draft, evaluate, revise, evaluate, revise, evaluate]
    outcome: exhausted

guarantees:
  - {reach: finalize, only_if: {evaluate: finalize}}
