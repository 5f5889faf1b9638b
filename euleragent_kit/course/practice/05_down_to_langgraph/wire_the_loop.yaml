format: 2
kind: python
title: Wire the loop by hand
points: 2
task: |
  The three node functions are written. Write a router and finish `builder`. Give each node the name of its function.

  A run starts at the judge, `review`. The route `send` ends it, `curt` leads to `apologise`, and `vague` leads to
  `add_date`. A mended reply is reviewed again. Only `send` may end a run well: if the route is missing or unknown, an
  error is fine, and `END` is not.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class State(TypedDict, total=False):
      text: str
      route: str

  def review(state):
      if "Sorry" not in state["text"]:
          return {"route": "curt"}
      return {"route": "send" if "January" in state["text"] else "vague"}

  def apologise(state):
      return {"text": "Sorry for the wait. " + state["text"]}

  def add_date(state):
      return {"text": state["text"] + " It will arrive on 14 January."}
starter: |
  builder = StateGraph(State)
  builder.add_node("review", review)
hints:
  - You need two more nodes, an edge from `START`, a router with its path map, and two edges back to the judge.
  - The judge `review` is a node, so the router is a second function, which only returns `state["route"]`. Pass the function itself to `add_conditional_edges`, with no brackets after its name.
  - 'The path map is `{"send": END, "curt": "apologise", "vague": "add_date"}`. `END` has no quotes round it.'
solution: |
  def route_review(state):
      return state["route"]

  builder = StateGraph(State)
  builder.add_node("review", review)
  builder.add_node("apologise", apologise)
  builder.add_node("add_date", add_date)
  builder.add_edge(START, "review")
  builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
  builder.add_edge("apologise", "review")
  builder.add_edge("add_date", "review")
explanation: The judge knows nothing of the nodes after it. Only the path map joins its words to their names, so you can rewire the graph without touching the judge.
checks:
  - invoke: builder
    input: {text: 'Sorry, it comes on 14 January.'}
    path: [review]
    one_way_out: true
  - invoke: builder
    input: {text: It has left.}
    path: [review, apologise, review, add_date, review]
    returns: {route: send}
hidden:
  - invoke: builder
    input: {text: Hello.}
    script: {review: [{route: vague}, {route: vague}, {route: send}]}
    path: [review, add_date, review, add_date, review]
    says: The router must follow the judge's verdict, and not judge the text itself.
  - invoke: builder
    tries: 30
    inputs:
      input: {text: Hello.}
      script:
        review:
          - any_of: [{}, {route: unsure}, {route: finalize}, {route: do not send}, {route: ""}, {route: null}]
    most_steps: 6
    finishes: false
    says: Only `send` may end a run well.
right:
  - |
    def route_review(state):
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.set_entry_point("review")
    builder.add_conditional_edges("review", lambda state: state["route"], {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
wrong:
  - | # a plain edge beside the router, so that the run never ends
    def router(state):
        return state["route"]
    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", router, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
    builder.add_edge("review","add_date")
  - | # an empty route counts as `send`
    def router(state):
        return state["route"] or "send"
    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", router, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - | # another lesson's route also ends the run
    def router(state):
        return state["route"]
    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", router, {"send": END, "finalize": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - |
    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - |
    def route_review(state):
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
  - |
    def route_review(state):
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review)
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - | # a missing route counts as `send`
    def route_review(state):
        return state.get("route", "send")

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - | # a plain edge beside the router
    def route_review(state):
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
    builder.add_edge("review", END)
  - | # the router ignores the verdict
    def route_review(state):
        return "curt" if "Sorry" not in state["text"] else "send" if "January" in state["text"] else "vague"

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
  - | # a mended reply also leads to END
    def route_review(state):
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("review", review)
    builder.add_node("apologise", apologise)
    builder.add_node("add_date", add_date)
    builder.add_edge(START, "review")
    builder.add_conditional_edges("review", route_review, {"send": END, "curt": "apologise", "vague": "add_date"})
    builder.add_edge("apologise", "review")
    builder.add_edge("add_date", "review")
    builder.add_edge("apologise", END)
