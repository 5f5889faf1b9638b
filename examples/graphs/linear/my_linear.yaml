# Look up the facts first, with a person's approval. Then write a reply and judge it.
id: graph.my_linear
description: Research in plan mode, then a judged draft

defaults:
  max_iterations: 3
  max_total_tool_calls: 5

nodes:
  - id: research
    kind: llm
    prompt: Note what we must find out before we answer this customer.
    runner: {mode: plan, force_tool: web.search}
  - id: draft
    kind: llm
    prompt: Write a short reply to the customer from these notes.
  - id: evaluate
    kind: judge
    prompt: Finalize a reply that apologises, names the order and gives a date. Otherwise revise.
    judge:
      route_values: [finalize, revise]
  - id: revise
    kind: llm
    prompt: Rewrite the reply, following the suggestions.
    runner: {max_loops: 2}

edges:
  - {from: research, to: draft, when: approvals_resolved}
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: revise, when: judge.route == revise}
  - {from: revise, to: evaluate}

finalize:
  artifact: reply.md
