format: 1
kind: python
title: A test that can fail
points: 2
task: |
  A broken item should go to `refund` and nowhere else. Any other should go to `decline` and nowhere else.

  Improve `test_returns(app)`. It must pass on the graph as it is meant to be, and fail an `assert` on each of three
  slips: `"swapped"`, `"always refunds"` and `"never refunds"`. The checker calls `passes_on` with each.
given: |
  from typing import TypedDict

  from langgraph.graph import START, StateGraph

  class Item(TypedDict):
      broken: bool

  def build(slip):
      builder = StateGraph(Item)
      builder.add_node("refund", lambda state: {})
      builder.add_node("decline", lambda state: {})
      yes = "decline" if slip in ("swapped", "never refunds") else "refund"
      no = "refund" if slip == "swapped" else "decline"
      builder.add_conditional_edges(START, lambda state: state["broken"], {True: yes, False: no})
      if slip == "always refunds":
          builder.add_edge(START, "refund")  # a plain edge, left beside the router
      return builder.compile()

  def path_of(app, state):
      return [node for update in app.stream(state) for node in update]

  def passes_on(slip):
      try:
          test_returns(build(slip))
      except AssertionError:
          return False
      return True
starter: |
  def test_returns(app):
      assert "decline" in path_of(app, {"broken": False})
hints:
  - The starter never tries a broken item. Check with `assert`, because a value that a test returns is ignored.
  - With the plain edge, both nodes run. `"decline" in path` is still true, and the money is gone.
  - Write two assertions, one for each kind of item, and compare the whole path with `==`.
solution: |
  def test_returns(app):
      assert path_of(app, {"broken": True}) == ["refund"]
      assert path_of(app, {"broken": False}) == ["decline"]
explanation: |
  `in` says that the right node ran. Only the whole path also says that no other did.
checks:
  - {call: passes_on, args: [no slip], returns: true, says: Your test must pass on the correct graph.}
  - {call: passes_on, args: [swapped], returns: false, says: Your test misses the swapped destinations.}
  - {call: passes_on, args: [never refunds], returns: false, says: Your test misses a graph that refunds nothing.}
  - {call: passes_on, args: [always refunds], returns: false, says: Your test misses a graph that refunds everything.}
right:
  - |
    def test_returns(app):
        assert "refund" in path_of(app, {"broken": True})
        assert "refund" not in path_of(app, {"broken": False})
wrong:
  - |
    def test_returns(app):
        assert "refund" in path_of(app, {"broken": True})
        assert "decline" in path_of(app, {"broken": False})
  - |
    def test_returns(app):
        assert False
