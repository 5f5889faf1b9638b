format: 1
kind: choice
title: Two routers
task: |
  ```python
  builder.add_conditional_edges("evaluate", route_evaluate, {"finalize": END, "revise": "revise"})
  builder.add_conditional_edges("evaluate", very_poor, ["person", END])
  ```

  For one draft, `route_evaluate` returns `"revise"` and `very_poor` returns `"person"`. What happens?
starter: '# One letter'
options:
  - text: Only `revise` runs, because its router was added first.
    why: Routers are not tried in turn like `if` and `elif`. LangGraph calls every one.
  - text: Only `person` runs, because the second call replaces the first.
    why: '`add_conditional_edges` adds. The first router is still there.'
  - text: Both `revise` and `person` run.
    why: LangGraph follows every way out of a node that applies. That is how it runs work in parallel, so it sees no mistake here.
  - text: '`compile()` refuses the graph.'
    why: Two routers on one node are allowed, as long as their functions have different names.
hints:
  - In lesson 03, what happened to a plain edge beside a router?
  - LangGraph can run several nodes in one step. Has anything told it not to?
solution: c
hidden:
  - {picks: c}
wrong:
  - a
  - b
