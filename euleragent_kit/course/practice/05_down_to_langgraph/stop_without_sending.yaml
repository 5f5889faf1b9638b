format: 2
kind: python
title: Stop without sending
task: |
  This router follows a judge, whose route is `"finalize"` or `"revise"`. It stops the loop, but a refused reply
  ends up at `END` just like a good one. Mend `next_step(state)`:

  - a reply that the judge finalizes goes to `END`, however many messages there are;
  - any other goes to `"hand_off"` if there are six messages or more, and to `"revise"` if there are fewer.
given: |
  from langgraph.graph import END  # the text "__end__"
starter: |
  def next_step(state):
      if len(state["messages"]) >= 6 or state["route"] == "finalize":
          return END
      return "revise"
hints:
  - The `or` joins two reasons to stop that need different destinations.
  - The very last try may be the good one. Which of the two tests must come first?
  - Return `END` if the route is `"finalize"`. Only after that, count the messages.
solution: |
  def next_step(state):
      if state["route"] == "finalize":
          return END
      return "hand_off" if len(state["messages"]) >= 6 else "revise"
explanation: A reply now goes straight to `END` only if it was approved, and running out of tries has an exit of its own.
checks:
  - call: next_step
    args:
      - route: finalize
        messages: [hi, hi]
    returns: __end__
    unchanged: true
  - call: next_step
    args:
      - route: revise
        messages: [hi, hi, hi, hi, hi]
    returns: revise
    unchanged: true
  - call: next_step
    args:
      - route: revise
        messages: [hi, hi, hi, hi, hi, hi]
    returns: hand_off
    unchanged: true
hidden:
  - call: next_step
    args:
      - route: finalize
        messages: [hi, hi, hi, hi, hi, hi]
    returns: __end__
    unchanged: true
    says: The last try may be the good one.
  - call: next_step
    args:
      - route: revise
        messages: [hi, hi, hi, hi, hi, hi, hi]
    returns: hand_off
    unchanged: true
    says: A node can add two messages at once, so the count may jump past six.
  - call: next_step
    args:
      - route: finalize
        messages: [hi, hi, hi, hi, hi, hi, hi, hi, hi]
    returns: __end__
    unchanged: true
  - call: next_step
    unchanged: true
    tries: 26
    inputs:
      args:
        - route: {any_of: [finalize, revise]}
          messages: {any_list: hi, length: [0, 12]}
wrong:
  - |
    def next_step(state):
        if state["route"] == "finalize":
            return END
        return "hand_off" if len(state["messages"]) == 6 else "revise"
  - |
    def next_step(state):
        if len(state["messages"]) >= 6:
            return "hand_off"
        return END if state["route"] == "finalize" else "revise"
