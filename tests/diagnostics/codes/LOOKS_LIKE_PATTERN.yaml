nodes:
  - id: triage
    kind: judge
    judge:
      route_values: [refund, other]
      otherwise: other
      rules:
        - {route: refund, contains: 'refund|money back'}
edges:
  - {from: triage, to: finalize, when: judge.route == refund}
  - {from: triage, to: finalize, when: judge.route == other}
