format: 2
kind: write
title: A refund, once, with approval
task: |
  Some parcels are lost for good. Give the judge a third route, `lost`, that leads to a new `llm` node named `refund`.

  - `refund` must propose the tool `shop.refund`, and wait for a person's approval.
  - It may run only once in a run, so that nobody is paid twice.
  - After it, `revise` works the news into the reply, and the judge reads that.

  Leave the rest as it is.
starter: |
  defaults: {max_iterations: 4}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
hints:
  - There are four things to add. They are a route in `route_values`, a node, an edge into it and an edge out of it.
  - The route is `lost` and the node is `refund`. The edge out of `refund` does not go straight to the judge.
  - "The mode, the tool and the limit all go in the node's `runner`: `{mode: plan, force_tool: shop.refund, max_loops: 1}`."
solution: |
  defaults: {max_iterations: 4}
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
    - {id: revise, kind: llm}
    - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: evaluate, to: refund, when: judge.route == lost}
    - {from: refund, to: revise, when: approvals_resolved}
    - {from: revise, to: evaluate}
explanation: The money now has two guards. A person sees the refund before it is paid, and if the judge says `lost` again, the run ends `exhausted` before anyone is asked.
checks:
  - has: {nodes: [{id: refund, runner: {mode: plan, force_tool: shop.refund}}]}
    says: There must be a node `refund` that is in plan mode, and is made to propose `shop.refund`.
  - runs: {refund: 1}
  - tool_calls: {shop.refund: 1}
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise}
      - {from: revise, to: evaluate}
  - | # a safe way on when the refund is spent
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
      - {from: refund, to: revise, when: exhausted}
wrong:
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: evaluate, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: { max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: web.search, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - |
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}, guardrails: {tool_call_budget: {shop.refund: 1}}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - | # the refund can never be paid
    defaults: {max_iterations: 4, max_total_tool_calls: 0}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
  - | # a judge that fails orders a refund
    defaults: {max_iterations: 4}
    nodes:
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise, lost]}}
      - {id: revise, kind: llm}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund, max_loops: 1}}
    edges:
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: revise, when: judge.route == revise}
      - {from: evaluate, to: refund, when: judge.route == lost}
      - {from: refund, to: revise, when: approvals_resolved}
      - {from: revise, to: evaluate}
      - {from: evaluate, to: refund, when: error}
