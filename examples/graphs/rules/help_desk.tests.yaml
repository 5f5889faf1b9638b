graph: help_desk.yaml

cases:
  - name: a delivery question
    input: Where is my order?
    path: [sort, shipping]
    outcome: finalized
  - name: billing outranks shipping
    input: The parcel never came, so I want a refund.
    path: [sort, billing]
    outcome: finalized
  - name: a threat waits for a person, whatever else it says
    input: Refund me or I call my lawyer.
    path: [sort]
    outcome: paused
  - name: once confirmed, it goes to the team lead
    input: Please close my account.
    approve: true
    path: [sort, human]
    outcome: finalized
  - name: anything else
    input: Do you sell gift cards?
    path: [sort, general]
    outcome: finalized
