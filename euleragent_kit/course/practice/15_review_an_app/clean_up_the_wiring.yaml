format: 2
kind: python
title: Clean up the wiring
task: |
  Here is another version of the refund graph. Mend `builder`, so that the lint finds no error or warning, and
  exactly one node runs after `assess`: `pay` for the route `small`, `manager` for `large` and `refuse` for `fraud`.
  Change anything in the cell and run it to see the first finding.
given: |
  from typing import Literal, TypedDict
  from langgraph.graph import END, START, StateGraph

  class Refund(TypedDict, total=False):
      amount: int
      route: str

  def assess(state):
      amount = state["amount"]
      return {"route": "small" if amount < 100 else "large" if amount < 1000 else "fraud"}

  def pay(state): ...
  def manager(state): ...
  def refuse(state): ...
starter: |
  def route_assess(state) -> Literal["small", "large", "fraud"]:
      return state["route"]

  builder = StateGraph(Refund)
  for node in (assess, pay, manager, refuse):
      builder.add_node(node.__name__, node)
  builder.add_edge(START, "assess")
  builder.add_edge("assess", "pay")
  builder.add_conditional_edges("assess", route_assess, {"small": "pay", "large": "manager"})
hints:
  - Compare the `Literal` with the keys of the path map. Then count the ways out of `assess`.
  - These keys are not node names, so you need the map. And one line pays every refund, whatever the route.
  - 'Add `"fraud": "refuse"` to the map, and delete the plain edge from `assess` to `pay`.'
solution: |
  def route_assess(state) -> Literal["small", "large", "fraud"]:
      return state["route"]

  builder = StateGraph(Refund)
  for node in (assess, pay, manager, refuse):
      builder.add_node(node.__name__, node)
  builder.add_edge(START, "assess")
  builder.add_conditional_edges("assess", route_assess, {"small": "pay", "large": "manager", "fraud": "refuse"})
explanation: Deleting `"fraud"` from the hint would have mended nothing, since `assess` still gives that route. The plain edge was the costlier fault, because it raised no error and paid every refund.
checks:
  - lint: builder
    codes: [UNKNOWN_NODE, JUDGE_ROUTE_COVERAGE_ERROR, AMBIGUOUS_EDGE_CONDITION, UNREACHABLE_NODE, UNBOUNDED_CYCLE, MISSING_START,
            NODE_RETURNS_LABEL, ROUTER_RETURNS_NONE, ROUTER_WRITES_STATE, HINT_MISMATCH, UNDECLARED_KEY, FAILS_OPEN, PARALLEL_WRITE]
  - invoke: builder
    input: {amount: 20}
    path: [assess, pay]
  - invoke: builder
    input: {amount: 500}
    path: [assess, manager]
  - invoke: builder
    input: {amount: 5000}
    path: [assess, refuse]
hidden:
  - invoke: builder
    input: {amount: 20}
    script: {assess: [{route: fraud}]}
    path: [assess, refuse]
    says: The router must follow the route that `assess` gives.
  - invoke: builder
    inputs:
      input: {amount: 5000}
      script: {assess: [{any_of: [{}, {route: unsure}]}]}
    never: [pay]
    says: Only the route `small` may pay.
wrong:
  - |
    def route_assess(state) -> Literal["small", "large", "fraud"]:
        return state["route"]

    builder = StateGraph(Refund)
    for node in (assess, pay, manager, refuse):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "assess")
    builder.add_edge("assess", "pay")
    builder.add_conditional_edges("assess", route_assess, {"small": "pay", "large": "manager", "fraud": "refuse"})
  - |
    def route_assess(state) -> Literal["small", "large", "fraud"]:
        return state["route"]

    builder = StateGraph(Refund)
    for node in (assess, pay, manager, refuse):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "assess")
    builder.add_conditional_edges("assess", route_assess)
  - | # a missing route pays
    def route_assess(state) -> Literal["small", "large", "fraud"]:
        return state.get("route", "small")

    builder = StateGraph(Refund)
    for node in (assess, pay, manager, refuse):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "assess")
    builder.add_conditional_edges("assess", route_assess, {"small": "pay", "large": "manager", "fraud": "refuse"})
