format: 2
kind: python
title: A verdict of its own
points: 2
task: |
  This is the second part of the app. Mend `fraud_check` and its router. A small claim from a `regular` account goes to
  `pay`, one from a `stolen` account to `refuse`, and one from any other account to `manager`.

  Use both cures. The fraud check's verdict goes under a key of its own, `fraud`. And it is written every time, so that
  one left over from the thread's last claim decides nothing. Should the verdict ever be missing, or one that the router
  does not know, the claim must not be paid.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class Refund(TypedDict, total=False):
      amount: int
      account: str
      route: str
      fraud: str

  def assess(state):
      return {"route": "ok" if state["amount"] < 100 else "stop"}

  builder = StateGraph(Refund).add_node(assess).add_edge(START, "assess")
  for name in ("pay", "refuse", "manager"):
      builder.add_node(name, lambda state: {})
  builder.add_conditional_edges("assess", lambda state: state["route"], {"ok": "fraud_check", "stop": "manager"})
starter: |
  def fraud_check(state):
      if state["account"] == "regular":
          return {"route": "ok"}
      if state["account"] == "stolen":
          return {"route": "stop"}
      return {}

  builder.add_node(fraud_check)
  builder.add_conditional_edges("fraud_check", lambda state: state["route"], {"ok": "pay", "stop": "refuse"})
hints:
  - There are three `return` lines. After each of them, whose verdict does the router read?
  - '"I cannot tell" is a verdict too. Give it a route, and give that route a place in the path map.'
  - 'Change each `"route"` to `"fraud"`, end with `return {"fraud": "unsure"}`, and add `"unsure": "manager"` to the map.'
solution: |
  def fraud_check(state):
      if state["account"] == "regular":
          return {"fraud": "ok"}
      if state["account"] == "stolen":
          return {"fraud": "stop"}
      return {"fraud": "unsure"}

  builder.add_node(fraud_check)
  builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
explanation: Its own key keeps out the verdict of `assess`, and writing every time keeps out the last claim's. A judge that cannot decide should say so, and a person should hear of it.
checks:
  - {invoke: builder, input: {amount: 20, account: new}, path: [assess, fraud_check, manager], one_way_out: true}
  - {invoke: builder, input: {amount: 20, account: regular}, path: [assess, fraud_check, pay]}
  - {invoke: builder, input: {amount: 20, account: stolen}, path: [assess, fraud_check, refuse]}
hidden:
  - invoke: builder
    inputs:
      input: {amount: 20, account: {any_of: [new, regular, stolen]}}
    writes: [fraud]
    returns: {route: ok}
    says: The fraud check must write its verdict every time, under the key `fraud`. The key `route` keeps that of `assess`.
  - {invoke: builder, input: {amount: 99, account: regular}, path: [assess, fraud_check, pay]}
  - {invoke: builder, input: {amount: 99, account: stolen}, path: [assess, fraud_check, refuse]}
  - {invoke: builder, input: {amount: 20, account: irregular}, path: [assess, fraud_check, manager]}
  - {invoke: builder, input: {amount: 20, account: not stolen}, path: [assess, fraud_check, manager]}
  - invoke: builder
    input: {amount: 20, account: ok}
    path: [assess, fraud_check, manager]
    says: Any other account goes to `manager`, even one that is spelt like a verdict.
  - invoke: builder
    input: {amount: 20}
    never: [pay]
    says: Here the claim names no account. Only a `regular` one may be paid, so do not default to it.
  - invoke: builder
    input: {amount: 20, account: regular}
    script: {fraud_check: [{}]}
    never: [pay]
    says: If the fraud check ever writes nothing again, the claim must not be paid. Does its router go by `fraud` alone?
  - invoke: builder
    input: {amount: 20, account: stolen}
    script: {fraud_check: [{fraud: timed out}]}
    never: [pay]
    says: A verdict that the router does not know must not pay the claim. Is `pay` what is left when no other route fits?
  - invoke: builder
    inputs:
      input: {amount: 20, account: regular}
      script: {fraud_check: [{fraud: {any_of: [not ok, 'ok?', o, do not pay, not clear]}}]}
    tries: 40
    never: [pay]
    says: A verdict that only looks like the one that pays is unknown too. Compare the whole verdict, with `==`.
  - invoke: builder
    inputs:
      input: {amount: 20, account: guest, fraud: {any_of: [ok, pay, true]}}
    path: [assess, fraud_check, manager]
    says: Here the state still holds a verdict on the thread's last claim.
  - invoke: builder
    inputs:
      input: {amount: 20, account: regular, fraud: {any_of: [stop, refuse]}}
    path: [assess, fraud_check, pay]
    says: Here the state still holds a verdict on the thread's last claim.
  - invoke: builder
    inputs:
      input: {amount: 20, account: stolen, fraud: {any_of: [ok, pay]}}
    path: [assess, fraud_check, refuse]
    says: Here the state still holds a verdict on the thread's last claim.
equivalent:
  the tests on lines 2 and 4 are swapped: No account is both.
right:
  - | # the node keeps its name, and its function has another
    def check_account(state):
        return {"fraud": {"regular": "pay", "stolen": "refuse"}.get(state["account"], "manager")}

    builder.add_node("fraud_check", check_account)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"])
  - | # the node routes for itself
    from typing import Literal
    from langgraph.types import Command

    def fraud_check(state) -> Command[Literal["pay", "refuse", "manager"]]:
        to = {"regular": "pay", "stolen": "refuse"}.get(state["account"], "manager")
        return Command(update={"fraud": to}, goto=to)

    builder.add_node(fraud_check)
  - | # the verdict is a node's name
    def fraud_check(state):
        return {"fraud": {"regular": "pay", "stolen": "refuse"}.get(state["account"], "manager")}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"])
  - | # None wipes the old verdict
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": None}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"] or "unsure", {"ok": "pay", "stop": "refuse", "unsure": "manager"})
wrong:
  - | # brackets with no comma make no tuple, so a part of the verdict pays
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    def after_fraud(state):
        verdict = state.get("fraud")
        if verdict in ("ok"):
            return "pay"
        if verdict == "stop":
            return "refuse"
        return "manager"

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", after_fraud)
  - | # the verdict's first letters are enough
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    def after_fraud(state):
        verdict = state.get("fraud")
        if verdict and verdict.startswith("ok"):
            return "pay"
        if verdict == "stop":
            return "refuse"
        return "manager"

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", after_fraud)
  - | # `not ok` holds `ok`
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    def after_fraud(state):
        verdict = state.get("fraud")
        if verdict and "ok" in verdict:
            return "pay"
        if verdict == "stop":
            return "refuse"
        return "manager"

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", after_fraud)
  - | # any other account is its own verdict
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": state["account"]}

    def after_fraud(state):
        verdict = state.get("fraud")
        if verdict == "ok":
            return "pay"
        if verdict == "stop":
            return "refuse"
        return "manager"

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", after_fraud)
  - | # the router pays on any verdict that it does not know
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda s: {"stop":"refuse","unsure":"manager"}.get(s["fraud"],"pay"))
  - | # a claim with no account is paid
    def fraud_check(state):
        if state.get("account", "regular") == "regular":
            return {"fraud": "ok"}
        if state.get("account", "regular") == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # the router has a limit of its own on the amount
    def fraud_check(state):
        return {"fraud": {"regular": "ok", "stolen": "stop"}.get(state["account"], "unsure")}
    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"] if state["amount"] < 50 else "unsure", {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # an old refusal still decides
    def fraud_check(state):
        if state["account"] == "regular" and state.get("fraud") == "stop": return {"fraud": "stop"}
        return {"fraud": {"regular": "ok", "stolen": "stop"}.get(state["account"], "unsure")}
    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # the verdict goes under the shared key too
    def fraud_check(state):
        verdict = {"regular": "ok", "stolen": "stop"}.get(state["account"], "unsure")
        return {"fraud": verdict, "route": verdict}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # a part of the account's name is enough
    def fraud_check(state):
        if "regular" in state["account"]:
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}
    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # under another name, it still fails open
    def check_account(state):
        return {"fraud": {"regular": "pay", "stolen": "refuse"}.get(state["account"], "manager")}

    builder.add_node("fraud_check", check_account)
    builder.add_conditional_edges("fraud_check", lambda state: state.get("fraud", "pay"))
  - | # the router decides, and the verdict is not read
    def fraud_check(state):
        return {"fraud": "checked"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: {"regular": "ok", "stolen": "stop"}.get(state["account"], "unsure"), {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # the key is still shared
    def fraud_check(state):
        if state["account"] == "regular":
            return {"route": "ok"}
        if state["account"] == "stolen":
            return {"route": "stop"}
        return {"route": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["route"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # a default covers the silence, until a verdict is left over
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state.get("fraud", "unsure"), {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # the router reads the old key
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["route"], {"ok": "pay", "stop": "refuse", "unsure": "manager"})
  - | # the new route leads nowhere
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse"})
  - | # new customers are refused
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "stop"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state["fraud"], {"ok": "pay", "stop": "refuse"})
  - | # it fails open
    def fraud_check(state):
        if state["account"] == "regular":
            return {"fraud": "ok"}
        if state["account"] == "stolen":
            return {"fraud": "stop"}
        return {"fraud": "unsure"}

    builder.add_node(fraud_check)
    builder.add_conditional_edges("fraud_check", lambda state: state.get("fraud", "ok"), {"ok": "pay", "stop": "refuse", "unsure": "manager"})
