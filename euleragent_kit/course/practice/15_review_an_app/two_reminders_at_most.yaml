format: 2
kind: python
title: Two reminders at most
points: 2
task: |
  This is the first part of the app. Mend it, so that a customer gets two reminders at most, and `read_claim` reads the
  claim again after each. Complete papers go to `assess`, even after the second reminder. If they are still incomplete
  then, the claim goes to `manager`. Should `read_claim` ever write nothing, the claim must not go to `assess`.

  The state has a key `reminders` for you to use. A new claim comes without it.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class Refund(TypedDict, total=False):
      receipt: str
      papers: str
      reminders: int

  def read_claim(state):
      return {"papers": "complete" if state["receipt"] == "attached" else "incomplete"}

  def ask_customer(receipt):
      return "attached" if receipt == "at home" else receipt

  def assess(state): ...
  def manager(state): ...
starter: |
  def remind(state):
      return {"receipt": ask_customer(state["receipt"])}

  def after_reading(state):
      return "assess" if state["papers"] == "complete" else "remind"

  builder = StateGraph(Refund)
  for node in (read_claim, remind, assess, manager):
      builder.add_node(node)
  builder.add_edge(START, "read_claim")
  builder.add_conditional_edges("read_claim", after_reading)
  builder.add_edge("remind", "read_claim")
hints:
  - A limit has three parts, as in lesson 05. A node counts, the router reads the count, and there is somewhere to go.
  - '`remind` can return `"reminders": state.get("reminders", 0) + 1` beside the receipt.'
  - In the router, ask about `complete` first. Then return `"remind"` while the count is below 2, and `"manager"` after that.
solution: |
  def remind(state):
      return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

  def after_reading(state):
      if state["papers"] == "complete":
          return "assess"
      return "remind" if state.get("reminders", 0) < 2 else "manager"

  builder = StateGraph(Refund)
  for node in (read_claim, remind, assess, manager):
      builder.add_node(node)
  builder.add_edge(START, "read_claim")
  builder.add_conditional_edges("read_claim", after_reading)
  builder.add_edge("remind", "read_claim")
explanation: The lint is content with any count that a router tests, be the limit 2 or 2,000. It takes a run with the lost receipt to show that the number is right.
named: [read_claim, remind, assess, manager]
checks:
  - invoke: builder
    input: {receipt: lost}
    path: [read_claim, remind, read_claim, remind, read_claim, manager]
    one_way_out: true
  - invoke: builder
    input: {receipt: lost}
    path: [read_claim, remind, read_claim, remind, read_claim, manager]
    says: This claim went right the first time, but not the second. Keep the count in the state, so that each claim has its own.
  - invoke: builder
    input: {receipt: attached}
    path: [read_claim, assess]
  - invoke: builder
    input: {receipt: at home}
    path: [read_claim, remind, read_claim, assess]
hidden:
  - invoke: builder
    input: {receipt: lost}
    script: {ask_customer: [lost, attached]}
    path: [read_claim, remind, read_claim, remind, read_claim, assess]
    says: Here the receipt comes after the second reminder.
  - invoke: builder
    input: {receipt: in the post}
    path: [read_claim, remind, read_claim, remind, read_claim, manager]
    says: Each claim has a count of its own, whatever became of its receipt.
  - invoke: builder
    input: {receipt: lost}
    script: {ask_customer: [lost, lost, attached]}
    returns: {receipt: lost}
    says: No node may ask the customer a third time.
  - invoke: builder
    input: {receipt: lost}
    script: {read_claim: [{}]}
    never: [assess]
    says: Only complete papers may go to `assess`. Do not default to that when there is no verdict.
  - invoke: builder
    input: {receipt: attached}
    script: {read_claim: [{}]}
    never: [assess]
    says: With no verdict, even a claim with a receipt must not go to `assess`. Does the router go by `papers` alone?
  - call: >- # traced, since with no verdict the run may also fail
      lambda claim: "more than two reminders"
      if __import__("euleragent_kit").trace(builder, claim, max_steps=30).runs[0].path.count("remind") > 2
      else "two reminders at most"
    args: [{receipt: lost}]
    script: {read_claim: [{}]}
    returns: two reminders at most
    says: The limit on reminders holds when there is no verdict, too.
equivalent:
  0 becomes -1 on line 7: Before the first reminder, any default below 2 sends one.
  0 becomes 1 on line 7: Before the first reminder, any default below 2 sends one.
right:
  - | # a node of its own starts the count
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state["papers"] == "complete":
            return "assess"
        return "remind" if state.get("reminders", 0) < 2 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)

    builder.add_node("init", lambda s: {"reminders": 0}).add_edge(START, "init").add_edge("init", "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # the router follows a path map
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        spent = state.get("reminders") == 2 and state["papers"] != "complete"
        return "give up" if spent else state["papers"]

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading, {"complete": "assess", "incomplete": "remind", "give up": "manager"})
    builder.add_edge("remind", "read_claim")
  - | # it counts down
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 2) - 1}

    def after_reading(state):
        if state["papers"] == "complete":
            return "assess"
        return "remind" if state.get("reminders", 2) > 0 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
wrong:
  - | # the router reads the receipt, and not the verdict
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state["receipt"] == "attached":
            return "assess"
        if state.get("reminders", 0) >= 2:
            return "manager"
        return "remind"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # a receipt stands in for the verdict
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state.get("papers") == "complete" or state["receipt"] == "attached":
            return "assess"
        if state.get("reminders", 0) >= 2:
            return "manager"
        return "remind"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # with no verdict, the reminders never end
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state.get("papers") is None:
            return "remind"
        if state.get("papers") == "complete":
            return "assess"
        if state.get("reminders", 0) >= 2:
            return "manager"
        return "remind"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # no verdict counts as complete
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state.get("papers", "complete") == "complete":
            return "assess"
        return "remind" if state.get("reminders", 0) < 2 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # all claims share one count
    n=0
    def remind(state):
        global n; n+=1
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders",0)+1}
    def after_reading(state):
        if state["papers"] == "complete": return "assess"
        return "remind" if n<2 else "manager"
    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # the router counts
    def remind(state):
        return {"receipt": ask_customer(state["receipt"])}

    def after_reading(state):
        state["reminders"] = state.get("reminders", 0) + 1
        if state["papers"] == "complete":
            return "assess"
        return "remind" if state.get("reminders", 0) < 2 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # three reminders
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state["papers"] == "complete":
            return "assess"
        return "remind" if state.get("reminders", 0) <= 2 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # the last receipt is ignored
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state.get("reminders", 0) >= 2:
            return "manager"
        return "assess" if state["papers"] == "complete" else "remind"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # nobody hears of the claim
    def remind(state):
        return {"receipt": ask_customer(state["receipt"]), "reminders": state.get("reminders", 0) + 1}

    def after_reading(state):
        if state["papers"] == "complete":
            return "assess"
        return "remind" if state.get("reminders", 0) < 2 else END

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
  - | # the count is outside the state
    sent = []

    def remind(state):
        sent.append(1)
        return {"receipt": ask_customer(state["receipt"])}

    def after_reading(state):
        if state["papers"] == "complete":
            return "assess"
        return "remind" if len(sent) < 2 else "manager"

    builder = StateGraph(Refund)
    for node in (read_claim, remind, assess, manager):
        builder.add_node(node)
    builder.add_edge(START, "read_claim")
    builder.add_conditional_edges("read_claim", after_reading)
    builder.add_edge("remind", "read_claim")
