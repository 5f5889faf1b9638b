format: 2
kind: python
title: The counter that never counts
task: |
  This loop should stop when `rounds` reaches 3, but it never ends. Mend it, so that each run of `revise` adds one to
  `rounds` as well as its `!` to the text, and `again_or_stop` only reads the state. The caller gives the first value of `rounds`.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class State(TypedDict):
      text: str
      rounds: int
starter: |
  def revise(state):
      return {"text": state["text"] + "!"}

  def again_or_stop(state):
      state["rounds"] += 1
      return END if state["rounds"] >= 3 else "revise"

  builder = StateGraph(State)
  builder.add_node("revise", revise)
  builder.add_edge(START, "revise")
  builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
hints:
  - What value of `rounds` does the router find, each time that it is called?
  - Moving the `+= 1` line into the node is not enough. A node changes the state only through the dict that it returns.
  - 'Return `"rounds": state["rounds"] + 1` from `revise`, beside the text, and delete the router''s first line.'
solution: |
  def revise(state):
      return {"text": state["text"] + "!", "rounds": state["rounds"] + 1}

  def again_or_stop(state):
      return END if state["rounds"] >= 3 else "revise"

  builder = StateGraph(State)
  builder.add_node("revise", revise)
  builder.add_edge(START, "revise")
  builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
explanation: Assigning to `state` is lost in a node as well. What a node returns is what counts.
checks:
  - invoke: builder
    input: {text: Sorry, rounds: 0}
    finishes: true
    says: The run must reach `END`. If it goes round for ever, remember that LangGraph keeps only what a node returns.
  - {invoke: builder, input: {text: Sorry, rounds: 0}, unchanged: true}
  - invoke: builder
    input: {text: Sorry, rounds: 0}
    path: [revise, revise, revise]
    returns: {text: Sorry!!!, rounds: 3}
    one_way_out: true
hidden:
  - invoke: builder
    input: {text: Hi, rounds: 2}
    path: [revise]
    returns: {text: Hi!, rounds: 3}
  - invoke: builder
    input: {text: Hi, rounds: 5}
    most_runs: {revise: 1}
    says: The caller may give a count that is already past 3.
  # Not an `invoke`: an answer may skip `revise` when the count is past 3, and then has another last state.
  - call: >-
      (lambda first: (last := getattr(builder, "builder", builder).compile().invoke(first))["rounds"]
      - last["text"].count("!"))
    args: [{text: Hi, rounds: 5}]
    returns: 5
    says: >-
      Each run of `revise` must add one to `rounds`, even past 3. So the last count, less one for each `!`, must be
      the first count.
right:
  - | # other keys in the path map
    def revise(state):
        return {"text": state["text"] + "!", "rounds": state["rounds"] + 1}

    def again_or_stop(state):
        return "stop" if state["rounds"] >= 3 else "again"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_edge(START, "revise")
    builder.add_conditional_edges("revise", again_or_stop, {"again": "revise", "stop": END})
  - | # does no work when the count is already used up
    def revise(state):
        return {"text": state["text"] + "!", "rounds": state["rounds"] + 1}

    def again_or_stop(state):
        return END if state["rounds"] >= 3 else "revise"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_conditional_edges(START, again_or_stop, ["revise", END])
    builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
wrong:
  - | # does not always add one
    def revise(state):
        return {"text": state["text"] + "!", "rounds": min(3, state["rounds"] + 1)}

    def again_or_stop(state):
        return END if state["rounds"] >= 3 else "revise"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_edge(START, "revise")
    builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
  - |
    def revise(state):
        state["rounds"] += 1
        return {"text": state["text"] + "!"}

    def again_or_stop(state):
        return END if state["rounds"] >= 3 else "revise"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_edge(START, "revise")
    builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
  - | # a count past 3 never stops
    def revise(state):
        return {"text": state["text"] + "!", "rounds": state["rounds"] + 1}

    def again_or_stop(state):
        return END if state["rounds"] == 3 else "revise"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_edge(START, "revise")
    builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
  - | # the router still writes
    def revise(state):
        return {"text": state["text"] + "!", "rounds": state["rounds"] + 1}

    def again_or_stop(state):
        state["rounds"] += 1
        return END if state["rounds"] >= 4 else "revise"

    builder = StateGraph(State)
    builder.add_node("revise", revise)
    builder.add_edge(START, "revise")
    builder.add_conditional_edges("revise", again_or_stop, ["revise", END])
