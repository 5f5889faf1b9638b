format: 1
kind: predict
title: Whose verdict?
task: |
  ```python
  def assess(state):
      return {"route": "ok" if state["amount"] < 100 else "stop"}

  def fraud_check(state):
      if state["account"] == "unknown":
          return {}  # cannot tell
      return {"route": "stop" if state["account"] == "stolen" else "ok"}

  def read_route(state):
      return state["route"]

  builder.add_edge(START, "assess")
  builder.add_conditional_edges("assess", read_route, {"ok": "fraud_check", "stop": "manager"})
  builder.add_conditional_edges("fraud_check", read_route, {"ok": "pay", "stop": "refuse"})
  ```

  The run starts with `{"amount": 20, "account": "unknown"}`. It ends after `pay`, `manager` or `refuse`, or at an error.
  Which nodes run, in order?
starter: '# The nodes in order, with commas between them'
hints:
  - Write down the state after each node. An update changes only the keys that it has.
  - '`fraud_check` returns an empty update. Is `route` missing when the second router reads it?'
solution: assess, fraud_check, pay
explanation: The fraud check could not tell, and the refund was paid on the `ok` that `assess` had left behind. It needs a route of its own for that case, such as `unsure`.
hidden:
  - path_is: [assess, fraud_check, pay]
wrong:
  - assess, fraud_check
  - assess, fraud_check, refuse
