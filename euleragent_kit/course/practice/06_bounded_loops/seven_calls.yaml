format: 2
kind: write
title: Seven calls, and always an answer
task: |
  Finish this graph. Keep the four nodes, their names and the two routes. You may add `until` nodes, and no others.

  - The route `finalize` sends the reply. The route `revise` has it revised, and then judged again.
  - A reply can be revised twice, and the judge reads all three versions.
  - If the judge refuses the third version, or the judge itself fails, `hand_off` writes a note and that is sent.
  - Nothing else is ever sent. If a writer fails, the run may end `failed` or go to `hand_off`.
  - No run may make more than **seven** model calls. A fuse does not count as a way to meet this.
starter: |
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
    - {id: hand_off, kind: llm}
  edges:
    - {from: draft, to: evaluate}
hints:
  - Wire the usual loop first, and `hand_off` to `finalize`. Two more edges lead to `hand_off`, one for each kind of trouble.
  - Three versions, three verdicts and a note are seven calls already. There is no room for a revision that nobody reads.
  - "With the limit on the judge, `revise` runs a third time before the run finds out. Put `max_loops: 2` on `revise`, and start the `exhausted` edge there."
solution: |
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm, runner: {max_loops: 2}}
    - {id: hand_off, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
    - {from: hand_off, to: finalize}
    - {from: revise, to: hand_off, when: exhausted}
    - {from: evaluate, to: hand_off, when: error}
explanation: |
  With the limit on the judge, the same design costs eight calls. Put a limit in front of the work that it should prevent.
free: [limits]
forbids: [nodes, routes]
checks:
  - has: {nodes: [{id: draft, kind: llm}, {id: evaluate, kind: judge}, {id: revise, kind: llm}, {id: hand_off, kind: llm}]}
    says: Keep the four nodes, with their names and kinds.
  - case: {verdicts: [finalize], path: [draft, evaluate], outcome: finalized}
    says: A good draft is sent at once.
  - case: {verdicts: [revise, finalize], outcome: finalized, never: [hand_off]}
    says: The judge must be able to approve the second version.
  - case: {verdicts: [revise, revise, finalize], outcome: finalized, never: [hand_off]}
    says: The judge must be able to approve the third version.
  - case: {errors: [evaluate], path: [draft, evaluate, hand_off], outcome: finalized}
    says: When the judge fails, the customer must get the note.
  - most_model_calls: 7
  - case: {verdicts: [revise, revise, revise], outcome: finalized}
    says: After three refusals, the customer must get the note.
  - case:
      verdicts: [revise, revise, revise]
      path: [draft, evaluate, revise, evaluate, revise, evaluate, hand_off]
    says: After three refusals, the customer must get the note.
  - either:
      - case: {errors: [draft], verdicts: {evaluate: [finalize]}, outcome: failed}
      - case: {errors: [draft], path: [draft, hand_off]}
    says: When `draft` fails there is no reply, so only the note may be sent.
  - either:
      - case: {verdicts: [revise], errors: [revise], outcome: failed}
      - case: {verdicts: [revise], errors: [revise], path: [draft, evaluate, revise, hand_off]}
    says: When `revise` fails, the text is still the refused one, so it must not be sent.
  - case: {verdicts: [revise, revise, revise], errors: [hand_off], outcome: failed}
    says: When `hand_off` fails, the text is still the refused one, so it must not be sent.
right:
  - | # two `until` nodes
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
      - {id: u, kind: until, max: 3}
      - {id: v, kind: until, max: 3}
    edges:
      - {from: draft, to: u}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: hand_off, when: error}
      - {from: revise, to: v}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: hand_off, to: finalize}
      - {from: u, to: evaluate}
      - {from: v, to: evaluate}
  - | # no run reaches the judge's limit, so none takes its `exhausted` edge
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise], max_iterations: 3}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
      - {from: hand_off, to: finalize}
      - {from: evaluate, to: finalize, when: exhausted}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
      - {from: draft, to: hand_off, when: error}
      - {from: revise, to: hand_off, when: error}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
      - {id: hand_off, kind: llm}
      - {id: again, kind: until, max: 2}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: again, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: again, to: revise}
      - {from: again, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
wrong:
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
      - {from: draft, to: finalize, when: error}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
      - {from: revise, to: finalize, when: error}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
      - {from: hand_off, to: finalize, when: error}
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: evaluate, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: evaluate, to: hand_off, when: error}
      - {from: revise, to: finalize, when: exhausted}
  - | # hides a call that it still makes
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm, runner: {max_loops: 2}, retries: 1, model_calls: 0}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: evaluate}
      - {from: hand_off, to: finalize}
      - {from: revise, to: hand_off, when: exhausted}
      - {from: evaluate, to: hand_off, when: error}
