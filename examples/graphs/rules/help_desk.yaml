# The judge's rules come from routes.yaml. Each domain there is a route here.
id: graph.help_desk
description: A customer's message is sent to the right desk

nodes:
  - id: sort
    kind: judge
    judge:
      route_values: [billing, shipping, human, general]
      table: routes.yaml
      otherwise: general
  - {id: billing, kind: llm, prompt: Answer this question about money.}
  - {id: shipping, kind: llm, prompt: Answer this question about a delivery.}
  - {id: human, kind: llm, prompt: Sum up this message for the team lead.}
  - {id: general, kind: llm, prompt: Answer this question.}

edges:
  - {from: sort, to: billing, when: judge.route == billing}
  - {from: sort, to: shipping, when: judge.route == shipping}
  - {from: sort, to: human, when: judge.route == human}
  - {from: sort, to: general, when: judge.route == general}
  - {from: billing, to: finalize}
  - {from: shipping, to: finalize}
  - {from: human, to: finalize}
  - {from: general, to: finalize}
