format: 2
kind: predict
title: Whose verdict?
task: |
  ```python
  class Refund(TypedDict, total=False):
      amount: int
      account: str
      route: str

  def assess(state):
      return {"route": "ok" if state["amount"] < 100 else "stop"}

  def fraud_check(state):
      return {"verdict": "stop" if state["account"] == "stolen" else "ok"}

  def read_route(state):
      return state["route"]

  builder = StateGraph(Refund)  # and its five nodes are added
  builder.add_edge(START, "assess")
  builder.add_conditional_edges("assess", read_route, {"ok": "fraud_check", "stop": "manager"})
  builder.add_conditional_edges("fraud_check", read_route, {"ok": "pay", "stop": "refuse"})
  ```

  The run starts with `{"amount": 20, "account": "stolen"}`. It ends after `pay`, `manager` or `refuse`, or at an error.
  Which nodes run, in order?
starter: '# The nodes in order, with commas between them'
hints:
  - Write down the state after each node. An update changes only the keys that it has.
  - Which key does `fraud_check` write, and which does its router read?
  - '`verdict` is not in the schema, so LangGraph drops it. `route` is not missing, though. Who wrote it last?'
solution: assess, fraud_check, pay
explanation: The fraud check said `stop` under a key that nobody reads, and the refund was paid on the `ok` that `assess` had left behind. With a key for each judge, the same slip would have raised a `KeyError`.
hidden:
  - path_is: [assess, fraud_check, pay]
wrong:
  - assess, fraud_check
  - assess, fraud_check, refuse
