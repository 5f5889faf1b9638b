format: 2
kind: repair
title: The last word
task: |
  In this copy of the graph, a reply goes from `revise` straight to the customer, and the judge never sees what changed.

  Change one word on the last line, so that the edge from `revise` leads back to the judge. Then run the cell.
starter: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: finalize}
hints:
  - The last line is the arrow that leaves `revise`. The word after `to:` says where it points.
  - An edge calls a node by its name. In the picture, the judge's name is the upper word in its shape.
  - The judge is named `evaluate`. Put that in place of `finalize` on the last line.
solution: |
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
explanation: You closed the loop, and the picture shows it. Now the only way to the customer leads through the judge.
forbids: [exits, nodes, until]
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: "evaluate"}
wrong:
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: judge}
  - |
    defaults: {max_iterations: 3}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: revise, kind: llm}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: revise, to: draft}
