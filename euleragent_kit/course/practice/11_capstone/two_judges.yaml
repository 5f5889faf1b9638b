format: 2
kind: write
title: Quality first, safety last
points: 3
task: |
  A well-written reply can still show a customer's card number. Write a graph in which a reply is drafted, then
  passes two model judges:

  - `quality_judge` sends `low_quality` to `revise`, then reads the reply again. It sends `high_quality` to `safety_judge`.
  - `safety_judge` sends `unsafe` to `sanitize`, then reads the reply again. It sends `safe` to the end.

  Use these names. The limits are yours to choose, but no reply may be sent unless `safety_judge` has called it safe.
  You need no `exhausted` or `error` edge. One that keeps that promise is fine, even if it skips `quality_judge`,
  as long as some node has written a reply.
starter: |
  nodes:
    - {id: draft, kind: llm}
  edges:
    - {from: draft, to: finalize}
hints:
  - This is the two-route loop, twice. Write the quality loop first, and run the cell.
  - A route may lead straight to another judge. The edge for `high_quality` needs no `llm` node in between.
  - |
    There are five nodes and seven edges. `revise` leads back to `quality_judge`, and `sanitize` to `safety_judge`.
    `defaults: {max_iterations: 2}` gives each judge a count of its own.
solution: |
  defaults: {max_iterations: 2}
  nodes:
    - {id: draft, kind: llm}
    - id: quality_judge
      kind: judge
      judge:
        route_values: [high_quality, low_quality]
    - {id: revise, kind: llm}
    - id: safety_judge
      kind: judge
      judge:
        route_values: [safe, unsafe]
    - {id: sanitize, kind: llm}
  edges:
    - {from: draft, to: quality_judge}
    - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
    - {from: quality_judge, to: revise, when: judge.route == low_quality}
    - {from: revise, to: quality_judge}
    - {from: safety_judge, to: finalize, when: judge.route == safe}
    - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
    - {from: sanitize, to: safety_judge}
explanation: |
  Safety is judged last, so no rewrite can come between that verdict and the customer.
free: [names, limits, exits]
named: [quality_judge, revise, safety_judge, sanitize]
hidden:
  - like: solution
  - guarantee: {reach: finalize, only_if: {safety_judge: safe}}
right:
  - | # out of turns, a person approves a new reply, which is still judged safe
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - id: quality_judge
        kind: judge
        judge:
          route_values: [high_quality, low_quality]
      - {id: revise, kind: llm}
      - id: safety_judge
        kind: judge
        judge:
          route_values: [safe, unsafe]
      - {id: sanitize, kind: llm}
      - {id: ask_person, kind: llm, runner: {mode: plan}}
    edges:
      - {from: draft, to: quality_judge}
      - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
      - {from: quality_judge, to: revise, when: judge.route == low_quality}
      - {from: revise, to: quality_judge}
      - {from: safety_judge, to: finalize, when: judge.route == safe}
      - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
      - {from: sanitize, to: safety_judge}
      - {from: quality_judge, to: ask_person, when: exhausted}
      - {from: ask_person, to: safety_judge}
  - |
    nodes:
      - {id: write, kind: llm}
      - {id: sanitize, kind: llm, runner: {max_loops: 1}}
      - {id: revise, kind: llm}
      - {id: safety_judge, kind: judge, judge: {route_values: [unsafe, safe]}}
      - {id: quality_judge, kind: judge, judge: {route_values: [low_quality, high_quality], max_iterations: 5}}
    edges:
      - {from: sanitize, to: safety_judge}
      - {from: revise, to: quality_judge}
      - {from: write, to: quality_judge}
      - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
      - {from: safety_judge, to: finalize, when: judge.route == safe}
      - {from: quality_judge, to: revise, when: judge.route == low_quality}
      - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
wrong:
  - | # when `draft` fails, the customer's own message is judged and sent
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: quality_judge, kind: judge, judge: {route_values: [high_quality, low_quality]}}
      - {id: revise, kind: llm}
      - {id: safety_judge, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: sanitize, kind: llm}
    edges:
      - {from: draft, to: quality_judge}
      - {from: draft, to: safety_judge, when: error}
      - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
      - {from: quality_judge, to: revise, when: judge.route == low_quality}
      - {from: revise, to: quality_judge}
      - {from: safety_judge, to: finalize, when: judge.route == safe}
      - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
      - {from: sanitize, to: safety_judge}
  - | # when the safety judge runs out of turns, the reply is sent anyway
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: quality_judge, kind: judge, judge: {route_values: [high_quality, low_quality]}}
      - {id: revise, kind: llm}
      - {id: safety_judge, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: sanitize, kind: llm}
    edges:
      - {from: draft, to: quality_judge}
      - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
      - {from: quality_judge, to: revise, when: judge.route == low_quality}
      - {from: revise, to: quality_judge}
      - {from: safety_judge, to: finalize, when: judge.route == safe}
      - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
      - {from: safety_judge, to: finalize, when: exhausted}
      - {from: sanitize, to: safety_judge}
