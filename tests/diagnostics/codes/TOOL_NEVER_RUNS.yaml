defaults: {max_total_tool_calls: 0}
nodes:
  - {id: refund, kind: llm, runner: {mode: plan, force_tool: payments.refund}}
edges:
  - {from: refund, to: finalize}
