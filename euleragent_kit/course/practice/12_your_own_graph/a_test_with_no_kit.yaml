format: 2
kind: python
title: A test with no kit
points: 2
task: |
  Amounts are whole numbers. A refund below 100 goes to `pay`, one from 100 to 999 to `manager`, and one of 1,000 or more to `refuse`.

  Finish `test_refunds(app)` with plain `assert` lines. `app` is a compiled graph that starts at the node `assess`. Your test must
  pass on the right graph, and fail if a threshold is off by one, a route leads to the wrong node, or an extra node runs.
  Choose a handful of amounts: a sweep of a thousand takes too long. The code below makes those slips. You need not study it.
given: |
  from typing import TypedDict
  from langgraph.graph import START, StateGraph

  class Refund(TypedDict, total=False):
      amount: int
      route: str

  def build(low=100, high=1000, small="pay", large="manager", fraud="refuse", extra_after=None, extra="extra"):
      """The right graph, unless an argument puts a slip in it."""

      def assess(state):
          amount = state["amount"]
          return {"route": "small" if amount < low else "large" if amount < high else "fraud"}

      builder = StateGraph(Refund).add_node(assess).add_edge(START, "assess")
      ends = {"small": small, "large": large, "fraud": fraud}
      for name in set(ends.values()):
          builder.add_node(name, lambda state: None)
      builder.add_conditional_edges("assess", lambda state: state["route"], ends)
      if extra_after:
          builder.add_node(extra, lambda state: None).add_edge(extra_after, extra)
      return builder.compile()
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
  - {test: test_refunds, fixtures: {app: build()}, says: Your test must pass on the right graph.}
  - test: test_refunds
    fixtures: {app: 'build(low=0, high=0, fraud="elsewhere", extra_after=START)'}
    passes: false
    says: In this graph every run goes astray. Does your test `assert` the path of the `app` that it is given?
  - {test: test_refunds, fixtures: {app: build(low=99)}, passes: false, says: Your test must notice a threshold that is off by one.}
  - {test: test_refunds, fixtures: {app: build(low=101)}, passes: false, says: Your test must notice a threshold that is off by one.}
  - {test: test_refunds, fixtures: {app: build(high=999)}, passes: false, says: Your test must notice a threshold that is off by one.}
  - {test: test_refunds, fixtures: {app: build(high=1001)}, passes: false, says: Your test must notice a threshold that is off by one.}
  - {test: test_refunds, fixtures: {app: build(small="elsewhere")}, passes: false, says: Your test must notice a route that leads to the wrong node.}
  - {test: test_refunds, fixtures: {app: build(large="refuse")}, passes: false, says: Your test must notice a route that leads to the wrong node.}
  - {test: test_refunds, fixtures: {app: build(fraud="elsewhere")}, passes: false, says: Your test must notice a route that leads to the wrong node.}
  - {test: test_refunds, fixtures: {app: build(extra_after=START)}, passes: false, says: Your test must notice an extra node.}
  - {test: test_refunds, fixtures: {app: build(extra_after="manager")}, passes: false, says: Your test must notice an extra node.}
  - {test: test_refunds, fixtures: {app: build(extra_after="refuse")}, passes: false, says: Your test must notice an extra node.}
  - test: test_refunds
    fixtures: {app: 'build(extra_after="pay", extra="audit")'}
    passes: false
    says: Your test must notice an extra node, whatever it is called.
right:
  - | # it also looks at the drawing
    def test_refunds(app):
        assert "assess" in app.get_graph().nodes
        for amount, end in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            path = [n for u in app.stream({"amount": amount}) for n in u]
            assert path == ["assess", end]
  - | # the task does not rule the kit out
    import euleragent_kit as ek

    def test_refunds(app):
        for amount, node in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            assert list(ek.trace(app, {"amount": amount}).runs[0].path) == ["assess", node]
wrong:
  - | # it knows the extra node by its name
    def test_refunds(app):
        for amount, end in [(99, "pay"), (100, "manager"), (999, "manager"), (1000, "refuse")]:
            path = [n for u in app.stream({"amount": amount}) for n in u]
            assert end in path and "extra" not in path
  - | # it tests a graph of its own
    def test_refunds(app):
        app = build()
        for amount, end in [(99,"pay"),(100,"manager"),(999,"manager"),(1000,"refuse")]:
            path = [n for u in app.stream({"amount": amount}) for n in u]
            assert path == ["assess", end]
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
  - | # never checks where small and very large refunds go
    def test_refunds(app):
        for amount in (99, 100, 999, 1000):
            path = [name for update in app.stream({"amount": amount}) for name in update]
            assert len(path) == 2 and ("manager" in path) == (100 <= amount < 1000)
