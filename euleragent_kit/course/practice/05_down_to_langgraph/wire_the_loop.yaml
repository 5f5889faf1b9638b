format: 1
kind: python
title: Wire the loop by hand
points: 2
task: |
  The three nodes are written. Finish `builder`, so that `evaluate` leads to `END` when the route is `"finalize"`, and
  to `revise` when it is `"revise"`. A revised reply is judged again.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class State(TypedDict, total=False):
      text: str
      route: str

  def draft(state):
      return {"text": state["text"] + " Order #4417 arrives on 12 March."}

  def evaluate(state):
      return {"route": "finalize" if "sorry" in state["text"].lower() else "revise"}

  def revise(state):
      return {"text": "Sorry! " + state["text"]}
starter: |
  builder = StateGraph(State)
  builder.add_node("draft", draft)
  builder.add_node("evaluate", evaluate)
  builder.add_node("revise", revise)
  builder.add_edge(START, "draft")
  builder.add_edge("draft", "evaluate")
hints:
  - Two things are missing, the judge's way out and the way back from `revise`.
  - "`add_conditional_edges` takes the judge's name, a function that reads the route, and a map from routes to nodes."
  - 'The map is `{"finalize": END, "revise": "revise"}`.'
solution: |
  def route_reply(state):
      return state["route"]

  builder = StateGraph(State)
  builder.add_node("draft", draft)
  builder.add_node("evaluate", evaluate)
  builder.add_node("revise", revise)
  builder.add_edge(START, "draft")
  builder.add_edge("draft", "evaluate")
  builder.add_conditional_edges("evaluate", route_reply, {"finalize": END, "revise": "revise"})
  builder.add_edge("revise", "evaluate")
checks:
  - {invoke: builder, input: {text: Sorry for the wait.}, path: [draft, evaluate]}
  - invoke: builder
    input: {text: Hello.}
    path: [draft, evaluate, revise, evaluate]
    returns: {route: finalize}
  - lint: builder
