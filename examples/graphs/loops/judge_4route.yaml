# Four grades, each with its own next step. A route's name need not be its target's.
id: graph.judge_4route
description: A support reply is sent, polished, revised or drafted afresh

defaults:
  max_iterations: 3

nodes:
  - {id: draft, kind: llm, prompt: Write a short reply to this customer.}
  - id: evaluate
    kind: judge
    prompt: Grade the reply. Reject one that answers the wrong question.
    judge:
      route_values: [excellent, good, needs_work, reject]
  - {id: polish, kind: llm, prompt: Mend the spelling and change nothing else.}
  - {id: revise, kind: llm, prompt: Rewrite the reply as the suggestions say.}

edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == excellent}
  - {from: evaluate, to: polish, when: judge.route == good}
  - {from: evaluate, to: revise, when: judge.route == needs_work}
  - {from: evaluate, to: draft, when: judge.route == reject}
  - {from: polish, to: finalize}
  - {from: revise, to: evaluate}

finalize:
  artifact: reply.md
