graph: agent_err_fallback.yaml

cases:
  - name: a draft that works needs no fallback
    verdicts: [finalize]
    path: [draft, evaluate]
    outcome: finalized
  - name: when drafting fails, the holding reply is judged
    errors: [draft]
    verdicts: [finalize]
    path: [draft, fallback, evaluate]
    outcome: finalized
  - name: a reply that is refused twice is not sent
    verdicts: [revise, revise]
    path: [draft, evaluate, revise, evaluate, revise]
    outcome: exhausted

guarantees:
  - {reach: finalize, only_if: {evaluate: finalize}}
