format: 2
kind: repair
title: The other loop
task: |
  This judge can also throw a reply away and ask for a new draft. `revise` has a limit, yet the graph can still run
  for ever. Bound it so that a run can have **three drafts and two revisions**, in any order, and no more of either.
  Every version that is written must be read by the judge. Keep the routes, and add no other way out.
starter: |
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
    - {id: revise, kind: llm, runner: {max_loops: 2}}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: draft, when: judge.route == redraft}
    - {from: revise, to: evaluate}
hints:
  - Follow the `redraft` route with your finger until you are back at the judge. Did you pass a limit?
  - A limit on the judge would count drafts and revisions together. You want to count drafts alone.
  - "Give `draft` a `runner` like the one on `revise`. The first draft counts too."
solution: |
  nodes:
    - {id: draft, kind: llm, runner: {max_loops: 3}}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
    - {id: revise, kind: llm, runner: {max_loops: 2}}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: draft, when: judge.route == redraft}
    - {from: revise, to: evaluate}
explanation: |
  A limit bounds only the cycles that pass through its node. A limit on the judge would have bounded both at once, but
  it cannot tell a draft from a revision.
free: [limits]
forbids: [exits]
checks:
  - runs: {draft: 3}
  - runs: {revise: 2}
hidden:
  - like: solution
  - case: {verdicts: [redraft, revise, redraft, revise, finalize], outcome: finalized}
    says: The judge must be able to read all five versions.
right:
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: again, kind: until, max: 2}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: again, when: judge.route == redraft}
      - {from: revise, to: evaluate}
      - {from: again, to: draft}
wrong:
  - |
    nodes:
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: draft, when: judge.route == redraft}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_iterations: 5}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: draft, when: judge.route == redraft}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_model_calls: 10}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, redraft]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: draft, when: judge.route == redraft}
      - {from: revise, to: evaluate}
