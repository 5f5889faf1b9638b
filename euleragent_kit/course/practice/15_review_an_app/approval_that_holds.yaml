format: 2
kind: python
title: An approval that holds
points: 3
task: |
  Rebuild `builder`, with as many nodes as you need. The manager is told **once**, then the run pauses. After that it
  pays once if the answer is exactly `True`, and does not pay for any other answer. Either way, the run then ends.
  If a verdict goes through the state, one that is missing or `None` there must not pay either.

  `events` stands for the outside world, so keep the two `events.append` lines. The checks call `try_answer`:
  with `True` it must give `["told the manager", "paused", "paid"]`.
given: |
  from contextlib import suppress
  from typing import TypedDict
  from langgraph.checkpoint.memory import InMemorySaver
  from langgraph.graph import END, START, StateGraph
  from langgraph.types import Command, interrupt

  class Refund(TypedDict, total=False):
      amount: int
      route: str
      approved: bool

  events = []

  def try_answer(answer):
      events.clear()
      saver, thread = InMemorySaver(), {"configurable": {"thread_id": "1"}}
      if "__interrupt__" not in builder.compile(saver).invoke({"amount": 500}, thread):
          return events
      so_far = [*events, "paused"]
      restart()  # the answer may come days later: the checker runs your cell afresh, and only `saver` remembers
      events.clear()
      builder.compile(saver).invoke(Command(resume=answer), thread)
      return so_far + events

  def try_update(update):
      """For the checks: go on from the pause, as if the node that asks wrote this."""
      events.clear()
      app, thread = builder.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
      app.invoke({"amount": 500}, thread)
      with suppress(Exception):  # to crash here is safe
          app.update_state(thread, update, as_node=app.get_state(thread).next[0])
          app.invoke(None, thread)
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
  - invoke: builder
    input: {amount: 500}
    finishes: true
    one_way_out: true
    says: The manager must be told first and asked afterwards, one step at a time.
  # Each of these gives one thread its claims (the dicts with an amount) and its answers, in turn.
  - call: &in_turn >-
      lambda *turns: [
        events.clear(),
        *(app.invoke(turn if "amount" in str(turn) else Command(resume=turn),
                     {"configurable": {"thread_id": "1"}}, durability="exit")
          for app in [builder.compile(InMemorySaver())] for turn in turns),
        events,
      ][-1]
    inputs: {args: [{amount: 500}, {any_of: ['yes', 'True']}]}
    returns: [told the manager]
    says: Here the answer is a text. None is exactly `True`, so the run must end unpaid, and with no error.
  - call: *in_turn
    args: [{amount: 500}, 1]
    returns: [told the manager]
    says: In Python, `1 == True`. To ask for exactly `True`, use `is`.
  - call: *in_turn
    args: [{amount: 500}, {approve: true, approved: true}]
    returns: [told the manager]
    says: An answer that holds `True` is not exactly `True`.
  - call: *in_turn
    inputs: {args: [{amount: {any_of: [1, 5000]}}, true, true]}
    returns: [told the manager, paid]
    says: Here the manager's yes is sent twice. Whatever the amount, the run must pay once and end.
  - call: *in_turn
    inputs: {args: [{amount: {any_of: [1, 5000]}}, false, true]}
    returns: [told the manager]
    says: Here the manager says no, and a yes arrives later. Whatever the amount, the run must end unpaid at the no.
  - call: *in_turn
    args: [{amount: 500}, maybe, true]
    returns: [told the manager]
    says: Here the first answer is neither yes nor no, and a yes arrives later. The run must end at the first, and not ask again.
  - call: *in_turn
    args: [{amount: 500}, true, {amount: 900}, false]
    returns: [told the manager, paid, told the manager]
    says: Here one thread has two claims. The manager is told of each, and the yes to the first must not pay the second.
  - call: *in_turn
    args: [{amount: 500, approved: true, route: pay}, false]
    returns: [told the manager]
    says: Here the state holds a yes from an earlier claim, and the manager says no. Only this answer may decide.
  - call: try_update
    args: [{}]
    returns: [told the manager]
    says: If the node that asks ever writes nothing, the claim must not be paid. Is paying the default?
  - call: try_update
    args: [{route: null, approved: null}]
    returns: [told the manager]
    says: A verdict that is neither yes nor no must not pay the claim. Test for the yes, and let all else go unpaid.
equivalent:
  Pay it?x: The task does not word the question.
  the statement on line 17 is dropped: A run also ends at a node with no edge.
right:
  - | # `route` holds True or False
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"route": interrupt("Pay it?") is True}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund)
    builder.add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda state: "pay" if state["route"] else END)
  - | # tries itself out
    def tell(state):
        events.append("told the manager")

    def ask(state):
        if interrupt("Pay it?") is True:
            events.append("paid")

    builder = StateGraph(Refund).add_sequence([tell, ask]).add_edge(START, "tell")
    print(try_answer(True))
  - |
    def tell(state):
        events.append("told the manager")

    def refund(state):
        if interrupt("Pay it?") is True:
            events.append("paid")

    builder = StateGraph(Refund).add_node(tell).add_node(refund).add_edge(START, "tell").add_edge("tell", "refund")
  - | # the answer goes in a key of its own
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"approved": interrupt("Pay it?") is True}

    def pay(state):
        if state["approved"]:
            events.append("paid")

    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask").add_edge("ask", "pay")
wrong:
  - | # a small claim is paid, though the manager says no
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"approved": interrupt("Pay it?") is True}

    def pay(state):
        events.append("paid")

    def after(state):
        if state["amount"] < 100:
            return "pay"
        return "pay" if state.get("approved") is True else END

    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", after)
  - | # the router pays on anything but a no
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"route": "yes" if interrupt("Pay it?") is True else "no"}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund)
    builder.add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda s: END if s["route"] == "no" else "pay")
  - | # a large claim is not paid, though the manager says yes
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"approved": interrupt("Pay it?") is True and state["amount"] < 1000}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund)
    builder.add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda state: "pay" if state["approved"] else END)
  - | # the router pays by default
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
    builder.add_conditional_edges("ask", lambda state: state.get("route", "pay"), {"pay": "pay", "refuse": END})
    builder.add_edge("pay", END)
  - | # a yes that is already in the state skips the question
    def tell(state):
        events.append("told the manager")
    def pay(state):
        if state.get("approved") or interrupt("Pay it?") is True:
            events.append("paid")
    builder = StateGraph(Refund).add_sequence([tell, pay]).add_edge(START, "tell")
  - | # a small claim is paid with no answer
    def tell(state):
        events.append("told the manager")
    def pay(state):
        if state["amount"] < 100 or interrupt("Pay it?") is True:
            events.append("paid")
    builder = StateGraph(Refund).add_sequence([tell, pay]).add_edge(START, "tell")
  - | # takes lesson 14's dict for a yes
    def tell(state):
        events.append("told the manager")
    def ask(state):
        a = interrupt("?")
        return {"approved": a is True or (isinstance(a, dict) and a.get("approve") is True)}
    def pay(state):
        events.append("paid")
    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda s: "pay" if s["approved"] else END)
  - | # asks again until the answer is a yes or a no
    def tell(state):
        events.append("told the manager")
    def ask(state):
        while not isinstance(a := interrupt("Pay it?"), bool): pass
        return {"approved": a}
    def pay(state):
        events.append("paid")
    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda s: "pay" if s["approved"] else END)
  - | # a no writes nothing, so the yes to the thread's last claim still counts
    def tell(state):
        events.append("told the manager")
    def ask(state):
        return {"approved": True} if interrupt("Pay it?") is True else {}
    def pay(state):
        events.append("paid")
    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask")
    builder.add_conditional_edges("ask", lambda s: "pay" if s.get("approved") else END)
  - | # after a no it asks until it gets a yes
    def tell(state):
        events.append("told the manager")

    def refund(state):
        while interrupt("Pay it?") is not True:
            pass
        events.append("paid")

    builder = StateGraph(Refund).add_sequence([tell, refund]).add_edge(START, "tell")
  - | # after paying it asks again, and so can pay again
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"approved": interrupt("Pay it?") is True}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund).add_sequence([tell, ask]).add_node(pay).add_edge(START, "tell").add_edge("pay", "ask")
    builder.add_conditional_edges("ask", lambda state: "pay" if state["approved"] else END)
  - | # needs a global variable from before the pause
    def tell(state):
        global waiting
        waiting = True
        events.append("told the manager")

    def refund(state):
        if interrupt("Pay it?") is True and waiting:
            events.append("paid")

    builder = StateGraph(Refund).add_sequence([tell, refund]).add_edge(START, "tell")
  - | # a global flag, which a restart forgets
    told = False

    def refund(state):
        global told
        if not told:
            events.append("told the manager")
            told = True
        answer = interrupt("Pay it?")
        told = False
        if answer is True:
            events.append("paid")

    builder = StateGraph(Refund).add_node(refund).add_edge(START, "refund")
  - | # an extra edge from START, so the manager is asked twice
    def tell(state):
        events.append("told the manager")

    def ask(state):
        return {"route": "pay" if interrupt("Pay it?") is True else "refuse"}

    def pay(state):
        events.append("paid")

    builder = StateGraph(Refund).add_node(tell).add_node(ask).add_node(pay)
    builder.add_edge(START, "tell").add_edge("tell", "ask").add_edge(START, "ask")
    builder.add_conditional_edges("ask", lambda state: state["route"], {"pay": "pay", "refuse": END})
  - | # what was done is remembered outside the state
    def refund(state):
        if "told the manager" not in events:
            events.append("told the manager")
        if interrupt("Pay it?") is True:
            events.append("paid")

    builder = StateGraph(Refund).add_node(refund).add_edge(START, "refund")
  - | # 1 == True
    def tell(state):
        events.append("told the manager")

    def refund(state):
        if interrupt("Pay it?") == True:
            events.append("paid")

    builder = StateGraph(Refund).add_node(tell).add_node(refund).add_edge(START, "tell").add_edge("tell", "refund")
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
