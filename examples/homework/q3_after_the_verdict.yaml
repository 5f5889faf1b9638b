format: 2
kind: choice
title: Changed after the verdict
task: |
  The museum wants a guarantee: no label is published unless `facts` has called that very text `true`. The graph below
  breaks it. Which change makes it hold, and still lets a label be published?
graph: |
  defaults: {max_iterations: 2}
  nodes:
    - {id: write, kind: llm}
    - {id: facts, kind: judge, judge: {route_values: ["true", "false"]}}
    - {id: shorten, kind: llm}
  edges:
    - {from: write, to: facts}
    - {from: facts, to: shorten, when: judge.route == true}
    - {from: facts, to: write, when: judge.route == false}
    - {from: shorten, to: finalize}
starter: |
  # One letter.
options:
  - text: Raise `max_iterations` to 5.
    why: More turns do not stop `shorten` from changing a text that was already judged.
  - text: Add an `exhausted` edge from `facts` to `finalize`.
    why: That adds a second way to publish a text that the judge has not accepted.
  - text: Run `shorten` between `write` and `facts`, and send `true` to `finalize`.
    why: Then no node can change the text after the verdict.
  - text: Send `shorten` back to `facts`, and leave the other edges as they are.
    why: Then no edge leads to `finalize`.
solution: c
hidden:
  - picks: c
wrong: [a, d]
