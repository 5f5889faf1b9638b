format: 2
kind: repair
title: The table has moved on
task: |
  Somebody has edited `desks.yaml`, which you can unfold below and cannot change. Bring the graph up to date.

  Messages of the new domain go to a new `llm` node named `returns`, and from there to `finalize`. And from now on, a
  message that hits no domain must wait for a person's approval before it goes to `general`.
files:
  desks.yaml: |
    domains:
      billing: {priority: 100, keywords: [refund, invoice]}
      returns: {keywords: [return, broken]}
starter: |
  nodes:
    - id: sort
      kind: judge
      judge:
        route_values: [billing, general]
        table: desks.yaml
        otherwise: general
    - {id: billing, kind: llm}
    - {id: general, kind: llm}
  edges:
    - {from: sort, to: billing, when: judge.route == billing}
    - {from: sort, to: general, when: judge.route == general}
    - {from: billing, to: finalize}
    - {from: general, to: finalize}
hints:
  - Every domain of the table must be among the judge's `route_values`, and every route needs its edge.
  - The new desk takes four things. They are the route, the node, the edge in and the edge out.
  - "To wait when nothing hits, a table judge uses the same line as a rule judge: `park: true`, beside `otherwise`."
solution: |
  nodes:
    - id: sort
      kind: judge
      judge:
        route_values: [billing, returns, general]
        table: desks.yaml
        otherwise: general
        park: true
    - {id: billing, kind: llm}
    - {id: returns, kind: llm}
    - {id: general, kind: llm}
  edges:
    - {from: sort, to: billing, when: judge.route == billing}
    - {from: sort, to: returns, when: judge.route == returns}
    - {from: sort, to: general, when: judge.route == general}
    - {from: billing, to: finalize}
    - {from: returns, to: finalize}
    - {from: general, to: finalize}
explanation: |
  A new keyword needs only the table. A new domain needs the graph too, and the validator says so before a customer's
  message finds the gap.
checks:
  - case: {input: The lamp is broken., path: [sort, returns], outcome: finalized}
  - case: {input: Do you sell gift cards?, path: [sort], outcome: paused}
    says: When a message hits no domain, `sort` itself must wait for a person, before any other node works on it.
hidden: # cases and not `like`, because the task does not name the route of a message that hits no domain
  - case: {input: Do you sell gift cards?, approve: true, path: [sort, general], outcome: finalized}
  - case: {input: Do you sell gift cards?, approve: false, never: [billing, returns, general]}
    says: A message goes on to a desk only if the person approves.
  - case: {input: Do you sell gift cards?, errors: [sort], never: [billing, returns, general]}
    says: When `sort` fails, nobody has sorted or approved the message, so no desk may get it.
  - case: {input: It is broken and I want a refund., path: [sort, billing], outcome: finalized}
  - either:
      - has: {nodes: [{id: sort, judge: {table: desks.yaml}}]}
      - has: {nodes: [{id: sort, judge: {table: ./desks.yaml}}]}
    says: '`sort` must still read `desks.yaml`, so that it follows the next edit too.'
  - has: {nodes: [{id: billing, kind: llm}, {id: returns, kind: llm}, {id: general, kind: llm}]}
    says: The desks `billing`, `returns` and `general` must each be an `llm` node.
right:
  - | # the fallback route has another name
    nodes:
      - {id: sort, kind: judge, judge: {route_values: [billing, returns, other], table: desks.yaml, otherwise: other, park: true}}
      - {id: billing, kind: llm}
      - {id: returns, kind: llm}
      - {id: general, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: sort, to: general, when: judge.route == other}
      - {from: billing, to: finalize}
      - {from: returns, to: finalize}
      - {from: general, to: finalize}
  - | # another way to write the table's path
    nodes:
      - {id: sort, kind: judge, judge: {route_values: [billing, returns, general], table: ./desks.yaml, otherwise: general, park: true}}
      - {id: billing, kind: llm}
      - {id: general, kind: llm}
      - {id: returns, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: general, when: judge.route == general}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: billing, to: finalize}
      - {from: general, to: finalize}
      - {from: returns, to: finalize}
  - |
    nodes:
      - id: sort
        kind: judge
        judge: {route_values: [billing, general, returns], table: desks.yaml, park: true, otherwise: general}
      - {id: billing, kind: llm}
      - {id: general, kind: llm}
      - {id: returns, kind: llm, prompt: Explain how to send it back.}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: general, when: judge.route == general}
      - {from: billing, to: finalize}
      - {from: general, to: finalize}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: returns, to: finalize}
wrong:
  - | # when the judge fails, a desk gets the message unsorted
    nodes:
      - id: sort
        kind: judge
        judge:
          route_values: [billing, returns, general]
          table: desks.yaml
          otherwise: general
          park: true
      - {id: billing, kind: llm}
      - {id: general, kind: llm}
      - {id: returns, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: general, when: judge.route == general}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: billing, to: finalize}
      - {from: general, to: finalize}
      - {from: returns, to: finalize}
      - {from: sort, to: returns, when: error}
  - | # a copy of the table, as rules
    nodes:
      - {id: sort, kind: judge, judge: {route_values: [billing, returns, general], rules: [{route: billing, contains: refund}, {route: billing, contains: invoice}, {route: returns, contains: return}, {route: returns, contains: broken}], otherwise: general, park: true}}
      - {id: billing, kind: llm}
      - {id: returns, kind: llm}
      - {id: general, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: sort, to: general, when: judge.route == general}
      - {from: billing, to: finalize}
      - {from: returns, to: finalize}
      - {from: general, to: finalize}
  - |
    nodes:
      - id: sort
        kind: judge
        judge: {route_values: [billing, general, returns], table: desks.yaml, park: true, otherwise: general}
      - {id: billing, kind: llm}
      - {id: general, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: general, when: judge.route == general}
      - {from: sort, to: general, when: judge.route == returns}
      - {from: billing, to: finalize}
      - {from: general, to: finalize}
  - | # a no leads where a yes does
    nodes:
      - id: sort
        kind: judge
        judge:
          route_values: [billing, returns, general]
          table: desks.yaml
          otherwise: general
          park: true
      - {id: billing, kind: llm}
      - {id: returns, kind: llm}
      - {id: general, kind: llm}
    edges:
      - {from: sort, to: billing, when: judge.route == billing}
      - {from: sort, to: returns, when: judge.route == returns}
      - {from: sort, to: general, when: judge.route == general}
      - {from: billing, to: finalize}
      - {from: returns, to: finalize}
      - {from: general, to: finalize}
      - {from: sort, to: general, when: rejected}
