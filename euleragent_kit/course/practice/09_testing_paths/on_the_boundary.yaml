format: 2
kind: tests
title: Test on the boundary
points: 2
task: |
  This judge decides by rules, so a case gives it a `state` and no `verdicts`. Its rules, in order:

  1. If `flagged` is `true`, the route is `block`.
  2. If `amount` is at least 100, the route is `review`.
  3. Otherwise the route is `pay`.

  The graph is correct. With at most four cases, catch every mutant: a wrong edge, the two rules in the other order,
  and 99 or 101 in place of 100.
graph: |
  nodes:
    - id: check
      kind: judge
      judge:
        route_values: [block, review, pay]
        rules:
          - {route: block, field: flagged, equals: true}
          - {route: review, field: amount, at_least: 100}
        otherwise: pay
    - {id: block, kind: llm}
    - {id: review, kind: llm}
    - {id: pay, kind: llm}
  edges:
    - {from: check, to: block, when: judge.route == block}
    - {from: check, to: review, when: judge.route == review}
    - {from: check, to: pay, when: judge.route == pay}
    - {from: block, to: finalize}
    - {from: review, to: finalize}
    - {from: pay, to: finalize}
starter: |
  cases:
    - {state: {flagged: false, amount: 20}, path: [check, pay]}
hints:
  - An amount of 20 is paid whether the rule says 99, 100 or 101. Which amounts tell those three apart?
  - The order of two rules matters only for a state that both of them hit.
  - Three cases will do. Use 99 and 100 with no flag, and a flagged request for a large amount.
solution: |
  cases:
    - {state: {flagged: false, amount: 99}, path: [check, pay]}
    - {state: {flagged: false, amount: 100}, path: [check, review]}
    - {state: {flagged: true, amount: 500}, path: [check, block]}
explanation: |
  Typical inputs pass on nearly any rules. The useful ones lie on either side of a threshold, and where two rules both hit.
checks:
  - kills_mutants: true
  - most_cases: 4
right:
  - |
    cases:
      - {state: {flagged: false, amount: 20}, path: [check, pay]}
      - {state: {flagged: true, amount: 100}, path: [check, block], outcome: finalized}
      - {state: {flagged: false, amount: 100}, path: [check, review]}
      - {state: {flagged: false, amount: 99.99}, path: [check, pay]}
wrong:
  - | # every route, but far from the threshold
    cases:
      - {state: {flagged: false, amount: 20}, path: [check, pay]}
      - {state: {flagged: false, amount: 500}, path: [check, review]}
      - {state: {flagged: true, amount: 500}, path: [check, block]}
  - | # no state that both rules hit
    cases:
      - {state: {flagged: false, amount: 99}, path: [check, pay]}
      - {state: {flagged: false, amount: 100}, path: [check, review]}
      - {state: {flagged: true, amount: 20}, path: [check, block]}
