graph: triage.yaml

cases:
  - name: a complete request is handled
    state: {missing_information: false, intent: refund}
    path: [triage, handle]
    outcome: finalized
  - name: missing information wins over a known intent
    state: {missing_information: true, intent: refund}
    path: [triage, clarify]
    outcome: finalized
  - name: another intent falls back
    state: {missing_information: false, intent: recipe}
    path: [triage, fallback]
    outcome: finalized
  - name: a state without its fields fails, and nothing is guessed
    path: [triage]
    outcome: failed
