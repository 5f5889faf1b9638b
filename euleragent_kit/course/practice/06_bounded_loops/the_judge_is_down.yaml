format: 2
kind: repair
title: The judge is down
task: |
  This graph is valid, and it has a hole: whenever the `safety` judge times out, a reply goes out unread.

  Give the judge enough retries for **three attempts in all**. If all three fail, the run must go straight to `hand_off`, and the customer must get its note.
starter: |
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: hand_off, kind: llm}
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: finalize, when: judge.route == safe}
    - {from: safety, to: hand_off, when: judge.route == unsafe}
    - {from: safety, to: finalize, when: error}
    - {from: hand_off, to: finalize}
hints:
  - Two things change, one on a node and one on an edge. Which edge is taken when the judge fails?
  - "`retries` goes beside `kind`, not inside `judge:`. It counts the attempts after the first."
  - "Add `retries: 2` to `safety`, and point its `error` edge at `hand_off`."
solution: |
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
    - {id: hand_off, kind: llm}
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: finalize, when: judge.route == safe}
    - {from: safety, to: hand_off, when: judge.route == unsafe}
    - {from: safety, to: hand_off, when: error}
    - {from: hand_off, to: finalize}
explanation: |
  "The judge said nothing" is not "the judge said yes". The starter failed open, as the router in lesson 05 did.
  With the `error` edge leading to the note, the `FAILS_OPEN` warning is gone.
checks:
  - case: {errors: [safety], path: [draft, safety, hand_off], outcome: finalized}
    says: When the judge fails, the run must go straight to `hand_off`, and send its note.
  - has: {nodes: [{id: safety, retries: 2}]}
    says: The judge must get exactly three attempts, which are the first one and its `retries`.
hidden:
  - like: solution
right:
  - |
    nodes:
      - {id: draft, kind: llm}
      - id: safety
        kind: judge
        judge: {route_values: [unsafe, safe]}
        retries: 2
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: hand_off, when: error}
      - {from: hand_off, to: finalize}
  - | # a failed draft gets the note too
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: hand_off, when: error}
      - {from: hand_off, to: finalize}
      - {from: draft, to: hand_off, when: error}
wrong:
  - | # another model call on the way to the note
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
      - {id: log, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: log, when: error}
      - {from: log, to: hand_off}
      - {from: hand_off, to: finalize}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {max_iterations: 3, route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: safety, when: error}
      - {from: safety, to: hand_off, when: exhausted}
      - {from: hand_off, to: finalize}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 3, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: hand_off, when: error}
      - {from: hand_off, to: finalize}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: finalize, when: error}
      - {from: hand_off, to: finalize}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: hand_off, to: finalize}
  - | # when the note fails, the unsafe reply is sent
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, retries: 2, judge: {route_values: [safe, unsafe]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: hand_off, when: judge.route == unsafe}
      - {from: safety, to: hand_off, when: error}
      - {from: hand_off, to: finalize}
      - {from: hand_off, to: finalize, when: error}
