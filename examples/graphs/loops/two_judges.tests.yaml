graph: two_judges.yaml

cases:
  - name: a good, safe reply is sent
    verdicts: [high_quality, safe]
    path: [draft, quality_judge, safety_judge]
    outcome: finalized
  - name: each judge gets its own repair
    verdicts: [low_quality, high_quality, unsafe, safe]
    path: [draft, quality_judge, revise, quality_judge, safety_judge, sanitize, safety_judge]
    outcome: finalized
  - name: a reply that stays unsafe is not sent
    verdicts: [high_quality, unsafe, unsafe]
    path: [draft, quality_judge, safety_judge, sanitize, safety_judge, sanitize]
    outcome: exhausted

guarantees:
  # The same is not true of quality_judge, which never reads what sanitize wrote.
  - {reach: finalize, only_if: {safety_judge: safe}}
