format: 1
kind: python
title: An approval that holds
points: 3
task: |
  Rebuild `builder`, with as many nodes as you need. The manager is told **once**, then the run pauses. After that it
  pays once if the answer is exactly `True`, and does not pay for any other answer.

  `events` stands for the outside world, so keep the two `events.append` lines. The checks call `try_answer`:
  with `True` it must give `["told the manager", "paused", "paid"]`.
given: |
  from typing import TypedDict
  from langgraph.checkpoint.memory import InMemorySaver
  from langgraph.graph import END, START, StateGraph
  from langgraph.types import Command, interrupt

  class Refund(TypedDict, total=False):
      amount: int
      route: str

  events = []

  def try_answer(answer):
      events.clear()
      app, thread = builder.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
      if "__interrupt__" in app.invoke({"amount": 500}, thread):
          events.append("paused")
          app.invoke(Command(resume=answer), thread)
      return events
starter: |
  def refund(state):
      events.append("told the manager")
      try:
          interrupt("Pay it?")
      except Exception:
          pass
      events.append("paid")

  builder = StateGraph(Refund)
  builder.add_node("refund", refund)
  builder.add_edge(START, "refund")
hints:
  - There are three faults. The pause is swallowed, the answer is never read, and one line would run twice.
  - A node that has finished is not run again. Tell the manager in a node of its own, before the one that calls `interrupt`.
  - 'Use three nodes: tell, ask and pay. The second returns `{"route": "pay" if interrupt("Pay it?") is True else "refuse"}`, and a router sends `refuse` to `END`.'
solution: |
  def tell(state):
      events.append("told the manager")

  def ask(state):
      return {"route": "pay" if interrupt("Pay it?") is True else "refuse"}

  def pay(state):
      events.append("paid")

  builder = StateGraph(Refund)
  builder.add_node("tell", tell)
  builder.add_node("ask", ask)
  builder.add_node("pay", pay)
  builder.add_edge(START, "tell")
  builder.add_edge("tell", "ask")
  builder.add_conditional_edges("ask", lambda state: state["route"], {"pay": "pay", "refuse": END})
  builder.add_edge("pay", END)
explanation: The node that asks does nothing before it asks, so running it twice is harmless. The kit builds every approval in that way.
checks:
  - call: try_answer
    args: [true]
    returns: [told the manager, paused, paid]
  - call: try_answer
    args: [false]
    returns: [told the manager, paused]
hidden:
  - call: try_answer
    args: ['no']
    returns: [told the manager, paused]
    says: In an `if`, any text that is not empty counts as true, even `"no"`.
right:
  - |
    def tell(state):
        events.append("told the manager")

    def refund(state):
        if interrupt("Pay it?") is True:
            events.append("paid")

    builder = StateGraph(Refund).add_node(tell).add_node(refund).add_edge(START, "tell").add_edge("tell", "refund")
wrong:
  - |
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"route": "pay" if interrupt("Pay it?") else "refuse"}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund)
    builder.add_node("tell", tell)
    builder.add_node("ask", ask)
    builder.add_node("pay", pay)
    builder.add_edge(START, "tell")
    builder.add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda state: state["route"], {"pay": "pay", "refuse": END})
    builder.add_edge("pay", END)
  - |
    def refund(state):
        events.append("told the manager")
        if interrupt("Pay it?") is True:
            events.append("paid")

    builder = StateGraph(Refund)
    builder.add_node("refund", refund)
    builder.add_edge(START, "refund")
