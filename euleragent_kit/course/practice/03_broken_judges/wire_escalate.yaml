format: 2
kind: repair
title: A route that leads nowhere
task: |
  When a reply lacks the delivery date, this judge says `escalate`, and the run has nowhere to go.

  Keep the route, and send it to a new `llm` node that looks the date up. Name that node as you like. From there the reply
  goes straight back to the judge, which still reads three versions at most.
starter: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
hints:
  - Count the judge's routes, then count the edges that leave it.
  - The three lines for `revise` show the pattern. There is a node, an edge into it, and an edge back.
  - "The edge into the new node is `{from: evaluate, to: look_up, when: judge.route == escalate}`."
solution: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
    - {id: revise, kind: llm}
    - {id: look_up, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: look_up, when: judge.route == escalate}
    - {from: revise, to: evaluate}
    - {from: look_up, to: evaluate}
explanation: You took the longer of the two repairs in the help. You will soon see what the shorter one would have cost.
free: [names, limits, approvals]
named: [draft, evaluate, revise]
hidden:
  - like: solution
  - runs: {evaluate: 3}
  - case: {verdicts: [escalate, revise, finalize], approve: true, outcome: finalized}
    says: The judge must still be able to read three versions.
  - case: {verdicts: [revise, escalate, finalize], approve: true, outcome: finalized}
    says: The judge must still be able to read three versions.
  - case: {verdicts: [revise, revise, finalize], outcome: finalized}
    says: The judge must still be able to read three versions.
right:
  - | # the task does not ask for a second look-up
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
      - {id: revise, kind: llm}
      - {id: look, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: evaluate, to: look, when: judge.route == escalate}
      - {from: look, to: evaluate}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: escalate, kind: llm, runner: {mode: plan, force_tool: web.search}}
      - {id: revise, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [escalate, revise, finalize], max_iterations: 3}}
    edges:
      - {from: escalate, to: evaluate, when: approvals_resolved}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: revise, to: evaluate}
      - {from: draft, to: evaluate}
  - | # saves the look-up that nobody would read
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
      - {id: revise, kind: llm}
      - {id: look_up, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: look_up, when: judge.route == escalate}
      - {from: revise, to: evaluate}
      - {from: look_up, to: evaluate}
wrong:
  - | # an `until` node looks nothing up
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
      - {id: revise, kind: llm}
      - {id: search, kind: until, max: 2}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: search, when: judge.route == escalate}
      - {from: revise, to: evaluate}
      - {from: search, to: evaluate}
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
      - {id: revise, kind: llm}
      - {id: look_up, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: look_up, when: judge.route == escalate}
      - {from: revise, to: evaluate}
      - {from: look_up, to: revise}
  - | # valid, but the route is gone
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
