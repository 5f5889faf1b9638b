# Rewording cannot supply a missing fact, so this judge has a third route: look it up, if a person agrees.
id: graph.judge_3route
description: A support reply is sent, revised, or escalated for a search

defaults:
  max_iterations: 4
  max_total_tool_calls: 5

nodes:
  - id: draft
    kind: llm
    prompt: Write a short reply to this customer.
  - id: evaluate
    kind: judge
    prompt: Escalate a reply that lacks a fact. Revise one that is badly worded. Otherwise finalize.
    judge:
      route_values: [finalize, revise, escalate]
  - id: revise
    kind: llm
    prompt: Rewrite the reply, following the suggestions.
  - id: escalate
    kind: llm
    prompt: Search for the fact that the reply lacks.
    runner: {mode: plan, force_tool: web.search}

edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: revise, when: judge.route == revise}
  - {from: evaluate, to: escalate, when: judge.route == escalate}
  - {from: revise, to: evaluate}
  - {from: escalate, to: evaluate, when: approvals_resolved}

finalize:
  artifact: reply.md
