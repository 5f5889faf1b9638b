format: 1
kind: python
title: A test with no kit
points: 2
task: |
  Amounts are whole numbers. A refund below 100 goes to `pay`, one from 100 to 999 to `manager`, and one of 1,000 or more to `refuse`.

  Finish `test_refunds(app)` with plain `assert` lines. `app` is a compiled graph that starts at the node `assess`. Your test must
  pass on the right graph, and fail if a threshold is off by one, a route leads to the wrong node, or an extra node runs.
  The code below makes those slips. You need not study it.
given: |
  from langgraph.graph import START, StateGraph

  def result_with(slip):
      """Builds the graph with one slip, or with None, and runs your test on it."""
      low = {"99 is not paid": 99, "100 is paid": 101}.get(slip, 100)
      high = {"999 is refused": 999, "1000 is not refused": 1001}.get(slip, 1000)
      ends = {"small": "pay", "large": "manager", "fraud": "refuse"}
      if slip == "two targets swapped":
          ends |= {"large": "refuse", "fraud": "manager"}

      def assess(state):
          amount = state["amount"]
          return {"route": "small" if amount < low else "large" if amount < high else "fraud"}

      builder = StateGraph(dict).add_node(assess).add_edge(START, "assess")
      for name in ("pay", "manager", "refuse"):
          builder.add_node(name, lambda state: None)
      builder.add_conditional_edges("assess", lambda state: state["route"], ends)
      if slip == "every refund is also paid at the start":
          builder.add_edge(START, "pay")
      try:
          test_refunds(builder.compile())
      except AssertionError:
          return "fails"
      return "passes"
starter: |
  def test_refunds(app):
      assert app.invoke({"amount": 20})["route"] == "small"
hints:
  - The route shows what the judge decided, and not where the run went. Assert the path.
  - '`[name for update in app.stream({"amount": 20}) for name in update]` is the path. Compare all of it with `==`.'
  - A moved threshold shows only right beside it. Try 99, 100, 999 and 1000.
solution: |
  def test_refunds(app):
      for amount, node in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
          path = [name for update in app.stream({"amount": amount}) for name in update]
          assert path == ["assess", node]
explanation: Whole paths catch wrong wiring, and values on both sides of a threshold catch a wrong decision. That works for any graph, with or without the kit.
checks:
  - call: result_with
    args: [null]
    returns: passes
    says: Your test must pass on the right graph.
  - call: result_with
    args: [two targets swapped]
    returns: fails
    says: Your test misses a slip.
  - call: result_with
    args: [every refund is also paid at the start]
    returns: fails
    says: Your test misses a slip.
  - call: result_with
    args: [100 is paid]
    returns: fails
    says: Your test misses a slip.
  - call: result_with
    args: [99 is not paid]
    returns: fails
    says: Your test misses a slip.
  - call: result_with
    args: [1000 is not refused]
    returns: fails
    says: Your test misses a slip.
  - call: result_with
    args: [999 is refused]
    returns: fails
    says: Your test misses a slip.
wrong:
  - | # only the last node
    def test_refunds(app):
        for amount, node in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            path = [name for update in app.stream({"amount": amount}) for name in update]
            assert path[-1] == node
  - | # nothing just below 1000
    def test_refunds(app):
        for amount, node in [(99, "pay"), (100, "manager"), (1000, "refuse")]:
            path = [name for update in app.stream({"amount": amount}) for name in update]
            assert path == ["assess", node]
  - |
    def test_refunds(app):
        for amount, node in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            path = [name for update in app.stream({"amount": amount}) for name in update]
            assert node in path
  - |
    def test_refunds(app):
        assert False
  - |
    def test_refunds(app):
        for amount, node in [(20, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            path = [name for update in app.stream({"amount": amount}) for name in update]
            assert path == ["assess", node]
