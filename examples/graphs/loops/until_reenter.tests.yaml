graph: until_reenter.yaml

cases:
  - name: a good draft is sent at once
    verdicts: [finalize]
    path: [draft, evaluate]
    outcome: finalized
  - name: after three refused drafts, a person takes over
    verdicts: [retry, retry, retry]
    path: [draft, evaluate, again, draft, evaluate, again, draft, evaluate, hand_off]
    outcome: finalized

guarantees:
  - {reach: hand_off, only_if: {evaluate: retry}}
