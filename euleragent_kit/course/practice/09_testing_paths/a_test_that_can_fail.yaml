format: 2
kind: python
title: A test that can fail
points: 2
task: |
  A broken item should go to `refund` and nowhere else. Any other should go to `decline` and nowhere else.

  Improve `test_returns(app)`. It must pass on the graph as it is meant to be, and fail on each of three
  slips: `"swapped"`, `"always refund"` and `"always decline"`. Use `path_of`, as above. The rest of the code below is
  how the checker makes the slips, and you need not read it.
given: |
  from typing import TypedDict

  from langgraph.graph import START, StateGraph

  class Item(TypedDict):
      broken: bool

  def build(slip):
      builder = StateGraph(Item)
      builder.add_node("refund", lambda state: {})
      builder.add_node("decline", lambda state: {})
      yes, no = ("decline", "refund") if slip == "swapped" else ("refund", "decline")
      builder.add_conditional_edges(START, lambda state: state["broken"], {True: yes, False: no})
      if slip.startswith("always"):
          builder.add_edge(START, slip.split()[1])  # a plain edge, left beside the router
      return builder.compile()

  def path_of(app, state):
      return [node for update in app.stream(state) for node in update]
starter: |
  def test_returns(app):
      assert "decline" in path_of(app, {"broken": False})
hints:
  - The starter never tries a broken item. Check with `assert`, because a value that a test returns is ignored.
  - With `"always refund"`, a stray plain edge makes both nodes run. `"decline" in path` is still true, and the money is gone.
  - Write two assertions, one for each kind of item, and compare the whole path with `==`.
solution: |
  def test_returns(app):
      assert path_of(app, {"broken": True}) == ["refund"]
      assert path_of(app, {"broken": False}) == ["decline"]
explanation: |
  `in` says that the right node ran. Only the whole path also says that no other did.
checks:
  - {test: test_returns, fixtures: {app: build("no slip")}, says: Your test must pass on the correct graph.}
  - test: test_returns
    fixtures: {app: build("swapped")}
    passes: false
    says: >-
      Your test misses the swapped destinations. It must run the `app` that it is given, and `assert` which node runs.
      A comparison that it only makes, or returns, fails nothing.
  - test: test_returns
    fixtures: {app: build("always decline")}
    passes: false
    says: Your test misses a graph that also declines a broken item.
  - test: test_returns
    fixtures: {app: build("always refund")}
    passes: false
    says: Your test misses a graph that also refunds a sound item.
right:
  - | # fails without an `assert`
    def test_returns(app):
        if path_of(app, {"broken": True}) != ["refund"] or path_of(app, {"broken": False}) != ["decline"]: raise ValueError("x")
  - | # another name for the argument
    def test_returns(graph):
        assert path_of(graph, {"broken": True}) == ["refund"]
        assert path_of(graph, {"broken": False}) == ["decline"]
  - |
    def test_returns(app):
        for broken, wanted, unwanted in [(True, "refund", "decline"), (False, "decline", "refund")]:
            path = path_of(app, {"broken": broken})
            assert wanted in path and unwanted not in path
  - | # one test, run for each row
    import pytest

    @pytest.mark.parametrize("broken, node", [(True, "refund"), pytest.param(False, "decline", id="sound")])
    def test_returns(app, broken, node):
        assert path_of(app, {"broken": broken}) == [node]
wrong:
  - | # returns its verdict, and asserts nothing
    def test_returns(app):
        return path_of(app, {"broken": True}) == ["refund"] and path_of(app, {"broken": False}) == ["decline"]
  - |
    def test_returns(app):
        assert "refund" in path_of(app, {"broken": True})
        assert "decline" in path_of(app, {"broken": False})
  - |
    def test_returns(app):
        assert False
  - | # a broken item may still be declined as well
    def test_returns(app):
        assert "refund" in path_of(app, {"broken": True})
        assert path_of(app, {"broken": False}) == ["decline"]
