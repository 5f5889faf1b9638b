format: 2
kind: write
title: Four grades, four next steps
points: 3
task: |
  The support desk wants a finer judge. Write a graph in which a reply is drafted, then given one of four routes:

  - `excellent`: it is sent as it is.
  - `good`: it is polished, then sent without being judged again.
  - `needs_work`: it is revised, then judged again.
  - `reject`: it is drafted afresh, by the first node or a new one, then judged again.

  Each of those steps is one node, and there is no other step. Choose the node names and the limits yourself. When a
  limit is reached, nothing is sent and the run just ends, so add no `exhausted` or `error` edge.
starter: |
  nodes:
    - {id: draft, kind: llm}
  edges:
    - {from: draft, to: finalize}
hints:
  - Begin with the judge and its four `route_values`. Each error that you then get names an edge that is missing.
  - Two routes lead back to the judge, so the graph has loops. `max_iterations` under `defaults` bounds them both.
  - |
    You need two more `llm` nodes. The one for `good` has an edge to `finalize`, and the one for `needs_work` has an
    edge to the judge. The edge for `reject` can go to `draft`.
solution: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - id: evaluate
      kind: judge
      judge:
        route_values: [excellent, good, needs_work, reject]
    - {id: polish, kind: llm}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == excellent}
    - {from: evaluate, to: polish, when: judge.route == good}
    - {from: evaluate, to: revise, when: judge.route == needs_work}
    - {from: evaluate, to: draft, when: judge.route == reject}
    - {from: polish, to: finalize}
    - {from: revise, to: evaluate}
explanation: |
  No judge reads the polished reply. That saves a model call, and is safe only while polishing changes no facts.
free: [names, limits]
forbids: [exits]
hidden:
  - like: solution
right:
  - | # other names, a new node for `reject`, and limits on the writers
    nodes:
      - {id: write, kind: llm}
      - {id: start_over, kind: llm, runner: {max_loops: 1}}
      - {id: mend, kind: llm, runner: {max_loops: 4}}
      - {id: shine, kind: llm}
      - {id: grade, kind: judge, judge: {route_values: [reject, needs_work, good, excellent]}}
    edges:
      - {from: grade, to: start_over, when: judge.route == reject}
      - {from: grade, to: mend, when: judge.route == needs_work}
      - {from: grade, to: shine, when: judge.route == good}
      - {from: grade, to: finalize, when: judge.route == excellent}
      - {from: write, to: grade}
      - {from: start_over, to: grade}
      - {from: mend, to: grade}
      - {from: shine, to: finalize}
wrong:
  - | # a rejected reply is only revised
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [excellent, good, needs_work, reject]}}
      - {id: polish, kind: llm}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == excellent}
      - {from: evaluate, to: polish, when: judge.route == good}
      - {from: evaluate, to: revise, when: judge.route == needs_work}
      - {from: evaluate, to: revise, when: judge.route == reject}
      - {from: polish, to: finalize}
      - {from: revise, to: evaluate}
  - | # when the turns run out, a rejected reply is sent
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - id: evaluate
        kind: judge
        judge:
          route_values: [excellent, good, needs_work, reject]
      - {id: polish, kind: llm}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == excellent}
      - {from: evaluate, to: polish, when: judge.route == good}
      - {from: evaluate, to: revise, when: judge.route == needs_work}
      - {from: evaluate, to: draft, when: judge.route == reject}
      - {from: polish, to: finalize}
      - {from: revise, to: evaluate}
      - {from: evaluate, to: finalize, when: exhausted}
  - | # a safe exit, but the task rules it out
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - id: evaluate
        kind: judge
        judge:
          route_values: [excellent, good, needs_work, reject]
      - {id: polish, kind: llm}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == excellent}
      - {from: evaluate, to: polish, when: judge.route == good}
      - {from: evaluate, to: revise, when: judge.route == needs_work}
      - {from: evaluate, to: draft, when: judge.route == reject}
      - {from: polish, to: finalize}
      - {from: revise, to: evaluate}
      - {from: evaluate, to: revise, when: error}
