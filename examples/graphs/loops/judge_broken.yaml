# Broken on purpose: count the judge's routes, then count its edges.
id: graph.judge_broken
description: A judge with a route that leads nowhere

defaults:
  max_iterations: 3

nodes:
  - id: draft
    kind: llm
  - id: evaluate
    kind: judge
    judge:
      route_values: [finalize, revise, escalate]
  - id: revise
    kind: llm

edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: revise, when: judge.route == revise}
  - {from: revise, to: evaluate}

finalize:
  artifact: reply.md
