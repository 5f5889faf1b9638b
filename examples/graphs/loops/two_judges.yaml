# Safety is judged last, so that no rewrite can come between that verdict and the customer.
id: graph.two_judges
description: A support reply passes a quality judge, then a safety judge

defaults:
  max_iterations: 2  # each judge counts its own runs

nodes:
  - {id: draft, kind: llm, prompt: Write a short reply to this customer.}
  - id: quality_judge
    kind: judge
    prompt: A reply of high quality apologises, names the order and gives a date.
    judge:
      route_values: [high_quality, low_quality]
  - {id: revise, kind: llm, prompt: Rewrite the reply as the suggestions say.}
  - id: safety_judge
    kind: judge
    prompt: A reply is unsafe if it shows a card number or a password.
    judge:
      route_values: [safe, unsafe]
  - {id: sanitize, kind: llm, prompt: Remove every card number and password.}

edges:
  - {from: draft, to: quality_judge}
  - {from: quality_judge, to: safety_judge, when: judge.route == high_quality}
  - {from: quality_judge, to: revise, when: judge.route == low_quality}
  - {from: revise, to: quality_judge}
  - {from: safety_judge, to: finalize, when: judge.route == safe}
  - {from: safety_judge, to: sanitize, when: judge.route == unsafe}
  - {from: sanitize, to: safety_judge}

finalize:
  artifact: reply.md
