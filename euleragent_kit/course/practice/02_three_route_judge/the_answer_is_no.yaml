format: 2
kind: predict
title: The answer is no
task: |
  This time the judge picks `escalate` as soon as it reads the first draft, and the person refuses the search.

  Write the path, and then the outcome as the last word: `finalized`, `exhausted`, `paused` or `rejected`.
graph: |
  defaults: {max_iterations: 4}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, escalate]}}
    - {id: revise, kind: llm}
    - {id: escalate, kind: llm, runner: {mode: plan, force_tool: web.search}}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: escalate, when: judge.route == escalate}
    - {from: revise, to: evaluate}
    - {from: escalate, to: evaluate, when: approvals_resolved}
starter: |
  # Type the path and the outcome on a new line below this one.
hints:
  - A node that has made a proposal has run, even if its tool never does.
  - The edge back to the judge is for an approved plan. Is there an edge for a refused one?
  - Three nodes run, and the run is no longer waiting for anyone.
solution: draft, evaluate, escalate, rejected
explanation: This graph has no edge for a refusal, so the run ends where it stands. The judge gets no further turn, so it cannot ask again until the person gives in.
hidden:
  - run: {verdicts: [escalate], approve: false}
    with_outcome: true
right:
  - draft -> evaluate -> escalate -> rejected
  - "draft, evaluate, escalate\noutcome: rejected"
  - "draft -> evaluate -> escalate: rejected"
wrong:
  - draft, evaluate, rejected
  - draft, evaluate, escalate, evaluate, rejected
  - draft, evaluate, escalate, paused
  - draft, evaluate, escalate, finalize, rejected
  - draft, evaluate, escalate
