# A node that fails is tried once more. If it fails again, the run takes its `error` edge.
id: graph.agent_err_fallback
description: When drafting fails, a holding reply is written, and judged like any other

defaults:
  max_iterations: 2

nodes:
  - {id: draft, kind: llm, retries: 1, prompt: Write a short reply to this customer.}
  - {id: fallback, kind: llm, prompt: Write a holding reply that promises an answer tomorrow.}
  - id: evaluate
    kind: judge
    prompt: Finalize a reply that apologises, names the order and gives a date. Otherwise revise.
    judge:
      route_values: [finalize, revise]
  - {id: revise, kind: llm, prompt: Rewrite the reply as the suggestions say.}

edges:
  - {from: draft, to: evaluate}
  - {from: draft, to: fallback, when: error}
  - {from: fallback, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: revise, when: judge.route == revise}
  - {from: revise, to: evaluate}

finalize:
  artifact: reply.md
