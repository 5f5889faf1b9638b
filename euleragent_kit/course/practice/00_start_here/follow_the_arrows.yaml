format: 2
kind: predict
title: Follow the arrows
task: |
  A person approves the search. The judge picks `revise` for the first reply that it reads, and `finalize` for the second.

  What is the path? Write the names of the nodes in the order that they run, with commas between them. If a node runs twice, write it twice.
graph: |
  defaults: {max_iterations: 3}
  nodes:
    - {id: research, kind: llm, runner: {mode: plan, force_tool: web.search}}
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm, runner: {max_loops: 2}}
  edges:
    - {from: research, to: draft, when: approvals_resolved}
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
starter: |
  # Type the path on a new line below this one.
hints:
  - Put a finger on the dot in the picture and follow the arrows. Write down each node that you enter.
  - Who reads the reply after `revise` has changed it?
  - There are five names, and the first three are `research, draft, evaluate`.
solution: research, draft, evaluate, revise, evaluate
explanation: The graph has four nodes and this path has five steps. A graph is the map, and a path is one journey across it.
hidden:
  - run: {verdicts: [revise, finalize], approve: true}
right:
  - research -> draft -> evaluate -> revise -> evaluate -> finalize
wrong:
  - draft, evaluate, revise, evaluate
  - research, draft, evaluate, revise, finalize
