graph: judge_4route.yaml

cases:
  - name: an excellent reply is sent as it is
    verdicts: [excellent]
    path: [draft, evaluate]
    outcome: finalized
  - name: a good reply is polished, then sent
    verdicts: [good]
    path: [draft, evaluate, polish]
    outcome: finalized
  - name: a rejected reply is drafted afresh
    verdicts: [reject, excellent]
    path: [draft, evaluate, draft, evaluate]
    outcome: finalized
  - name: a reply that still needs work after three verdicts is not sent
    verdicts: [needs_work, needs_work, needs_work]
    path: [draft, evaluate, revise, evaluate, revise, evaluate, revise]
    outcome: exhausted

guarantees:
  # There is none for `finalize`: polish changes the text after the last verdict.
  - {reach: polish, only_if: {evaluate: good}}
