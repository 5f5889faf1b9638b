# An `until` node only counts. It lets two more drafts through, then sends the run another way.
id: graph.until_reenter
description: A refused reply is drafted again twice, then handed to a person

defaults:
  max_model_calls: 10  # the fuse

nodes:
  - {id: draft, kind: llm, prompt: Write a short reply to this customer.}
  - id: evaluate
    kind: judge
    prompt: Finalize a reply that apologises, names the order and gives a date. Otherwise retry.
    judge:
      route_values: [finalize, retry]
  - {id: again, kind: until, max: 2}
  - {id: hand_off, kind: llm, prompt: Say only that a person from the support team will write today.}

edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: again, when: judge.route == retry}
  - {from: again, to: draft}
  - {from: again, to: hand_off, when: exhausted}
  - {from: hand_off, to: finalize}

finalize:
  artifact: reply.md
