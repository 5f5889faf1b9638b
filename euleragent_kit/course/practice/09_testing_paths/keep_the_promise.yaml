format: 2
kind: repair
title: Keep the promise
points: 2
task: |
  The desk answers in the customer's language, and promises that `safety` has called every reply `safe` *as it is sent*.
  This graph is valid, and breaks the promise.

  Change only its edges, so that `{reach: finalize, only_if: {safety: safe}}` holds. A reply is still drafted, and
  translated exactly once. An `unsafe` reply is still redacted and judged again.
starter: |
  defaults: {max_iterations: 2}
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: redact, kind: llm}
    - {id: translate, kind: llm}
  edges:
    - {from: draft, to: safety}
    - {from: safety, to: translate, when: judge.route == safe}
    - {from: safety, to: redact, when: judge.route == unsafe}
    - {from: redact, to: safety}
    - {from: translate, to: finalize}
hints:
  - The judge does say `safe` before every reply is sent. But is it the same text that goes out?
  - A verdict is about the text that the judge read. No `llm` node may run between `safe` and `finalize`.
  - Three edges change. `translate` goes between `draft` and `safety`.
solution: |
  defaults: {max_iterations: 2}
  nodes:
    - {id: draft, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: redact, kind: llm}
    - {id: translate, kind: llm}
  edges:
    - {from: draft, to: translate}
    - {from: translate, to: safety}
    - {from: safety, to: finalize, when: judge.route == safe}
    - {from: safety, to: redact, when: judge.route == unsafe}
    - {from: redact, to: safety}
explanation: |
  A translator is a model too, and can add anything. Whatever rewrites the text has to come before the verdict.
forbids: [nodes, until, tools]
checks:
  - guarantee: {reach: finalize, only_if: {safety: safe}}
hidden:
  - like: solution
    says: A reply is drafted, translated once and judged. An `unsafe` one is redacted and judged again, within the same limit.
  - case: {errors: [draft], verdicts: {safety: [safe]}, outcome: failed}
    says: A reply that was never drafted must not go on.
  - case: {errors: [translate], verdicts: {safety: [safe]}, outcome: failed}
    says: A reply that was not translated must not go on.
  - runs: {translate: 1}
  - case: {errors: [redact], verdicts: {safety: [unsafe, safe]}, outcome: failed}
    says: An `unsafe` reply that was not redacted must not go on.
  - most_model_calls: 6
    says: Change only the edges, so give no node `retries` or more model calls.
right:
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: translate, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
      - {id: redact, kind: llm}
    edges:
      - {from: redact, to: safety}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: translate, to: safety}
      - {from: draft, to: translate}
wrong:
  - | # changes a node, and not only the edges
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: redact, kind: llm, retries: 1}
      - {id: translate, kind: llm}
    edges:
      - {from: draft, to: translate}
      - {from: translate, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: redact, to: safety}
  - | # when `redact` fails, the judge is asked again about the text that it refused
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: redact, kind: llm}
      - {id: translate, kind: llm}
    edges:
      - {from: draft, to: translate}
      - {from: translate, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: redact, to: safety}
      - {from: redact, to: safety, when: error}
  - | # keeps the promise by not translating
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: redact, kind: llm}
    edges:
      - {from: draft, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: redact, to: safety}
  - | # translates a redacted reply a second time
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: redact, kind: llm}
      - {id: translate, kind: llm}
    edges:
      - {from: draft, to: translate}
      - {from: translate, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: redact, to: translate}
  - | # when `redact` fails, the reply is translated again
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: redact, kind: llm}
      - {id: translate, kind: llm}
    edges:
      - {from: draft, to: translate}
      - {from: translate, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: redact, when: judge.route == unsafe}
      - {from: redact, to: safety}
      - {from: redact, to: translate, when: error}
