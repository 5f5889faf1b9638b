format: 2
kind: python
title: Two claims as proof
points: 2
task: |
  Turn the lint's two warnings into evidence. Change `ENDLESS` into a claim whose run never ends, and `UNCHECKED` into
  one that is paid although `fraud_check` wrote nothing.

  Your claims are traced on the lesson's app, with `stop` spelt right.
given: |
  from typing import TypedDict
  from langgraph.graph import START, StateGraph
  import euleragent_kit as ek

  class Refund(TypedDict, total=False):
      amount: int
      account: str
      receipt: str
      papers: str
      route: str

  def read_claim(state):
      return {"papers": "complete" if state["receipt"] == "attached" else "incomplete"}

  def remind(state):
      return {"receipt": "attached"} if state["receipt"] == "at home" else {}

  def assess(state):
      return {"route": "ok" if state["amount"] < 100 else "stop"}

  def fraud_check(state):
      if state["account"] == "regular":
          return {"route": "ok"}
      if state["account"] == "stolen":
          return {"route": "stop"}
      return {}

  builder = StateGraph(Refund).add_node(read_claim).add_node(remind).add_node(assess).add_node(fraud_check)
  for name in ("pay", "refuse", "manager"):
      builder.add_node(name, lambda state: {})
  builder.add_edge(START, "read_claim").add_edge("remind", "read_claim")
  builder.add_conditional_edges("read_claim", lambda state: state["papers"], {"complete": "assess", "incomplete": "remind"})
  builder.add_conditional_edges("assess", lambda state: state["route"], {"ok": "fraud_check", "stop": "manager"})
  builder.add_conditional_edges("fraud_check", lambda state: state["route"], {"ok": "pay", "stop": "refuse"})

  def what_happens(claim):
      run = ek.trace(builder, claim, max_steps=12).runs[0]
      if run.outcome == "failed":
          raise ValueError(f"The run failed with {run.error!r}")
      if run.outcome == "stopped":
          return "never ends"
      if run.path[-1] != "pay":
          return f"ends at {run.path[-1]}"
      return "paid after an ok" if run.steps[-2].wrote else "paid unchecked"

  def try_endless(): return what_happens(ENDLESS)
  def try_unchecked(): return what_happens(UNCHECKED)
starter: |
  ENDLESS = {"amount": 20, "account": "regular", "receipt": "attached"}
  UNCHECKED = {"amount": 20, "account": "regular", "receipt": "attached"}
hints:
  - Find the `{}` in `remind`, and the one in `fraud_check`. Which claims get there?
  - Nothing limits `receipt` and `account` to the values that the code names. What would a real customer's claim hold?
  - For `ENDLESS`, make the receipt `"lost"`. For `UNCHECKED`, make the account `"new"`.
solution: |
  ENDLESS = {"amount": 20, "account": "regular", "receipt": "lost"}
  UNCHECKED = {"amount": 20, "account": "new", "receipt": "attached"}
explanation: Both claims hold a value that the author did not think of. A trace of every route found neither, because the routes are the author's too. Keep such claims as tests.
checks:
  - {call: try_endless, returns: never ends, says: The run of `ENDLESS` must go round for ever.}
  - {call: try_unchecked, returns: paid unchecked, says: The run of `UNCHECKED` must reach `pay` with no verdict from `fraud_check`.}
equivalent:
  20 becomes: Any small amount will do.
  amountx' on line 1: That run never gets as far as the amount.
  accountx' on line 1: Nor does it get to the account.
  regularx: Nor does it get to the account.
  lostx: Any receipt that the code does not name will do.
  newx: Any account that the code does not name will do.
right:
  - |
    ENDLESS = {"receipt": ""}
    UNCHECKED = {"amount": 99, "account": "guest", "receipt": "at home"}
wrong:
  - | # one reminder brings this receipt
    ENDLESS = {"amount": 20, "account": "regular", "receipt": "at home"}
    UNCHECKED = {"amount": 20, "account": "new", "receipt": "attached"}
  - | # a large claim never meets the fraud check
    ENDLESS = {"amount": 20, "account": "regular", "receipt": "lost"}
    UNCHECKED = {"amount": 500, "account": "new", "receipt": "attached"}
  - |
    ENDLESS = {"amount": 20, "account": "regular", "receipt": "lost"}
    UNCHECKED = {"amount": 20, "account": "stolen", "receipt": "attached"}
  - | # a crash is no endless loop
    ENDLESS = {"amount": 20}
    UNCHECKED = {"amount": 20, "account": "new", "receipt": "attached"}
  - |
    ENDLESS = {"amount": 20, "account": "new", "receipt": "attached"}
    UNCHECKED = {"amount": 20, "account": "regular", "receipt": "lost"}
