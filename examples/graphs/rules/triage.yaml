# A decision table on state fields. Missing information wins because its rule comes first.
id: graph.triage
description: A request is clarified, handled or declined

nodes:
  - id: triage
    kind: judge
    judge:
      route_values: [clarify, handle, fallback]
      rules:
        - {route: clarify, field: missing_information, equals: true}
        - {route: handle, field: intent, one_of: [track, refund]}
      otherwise: fallback
  - {id: clarify, kind: llm, prompt: Ask the customer for what is missing.}
  - {id: handle, kind: llm, prompt: Answer the request.}
  - {id: fallback, kind: llm, prompt: Say politely what this desk can help with.}

edges:
  - {from: triage, to: clarify, when: judge.route == clarify}
  - {from: triage, to: handle, when: judge.route == handle}
  - {from: triage, to: fallback, when: judge.route == fallback}
  - {from: clarify, to: finalize}
  - {from: handle, to: finalize}
  - {from: fallback, to: finalize}
