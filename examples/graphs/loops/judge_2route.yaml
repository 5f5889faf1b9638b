# The smallest useful judge: send the reply, or send it back.
id: graph.judge_2route
description: A support reply is revised until the judge accepts it

defaults:
  max_iterations: 3  # the judge reads at most three versions

nodes:
  - id: draft
    kind: llm
    prompt: Write a short reply to this customer.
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
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: revise, when: judge.route == revise}
  - {from: revise, to: evaluate}

finalize:
  artifact: reply.md
