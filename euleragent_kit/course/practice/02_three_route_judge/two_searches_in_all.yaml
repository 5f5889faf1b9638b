format: 2
kind: repair
title: Two searches in all
task: |
  The shop will pay for two searches a run. Someone gave each searching node a budget of two, and the bill shows runs with four.

  Allow two searches in the whole run. Either node may use both, so leave the nodes as they are, and the edges and the limit too.
starter: |
  defaults:
    max_iterations: 4
  nodes:
    - id: research
      kind: llm
      runner: {mode: plan, force_tool: web.search}
      guardrails: {tool_call_budget: {web.search: 2}}
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
    - id: escalate
      kind: llm
      runner: {mode: plan, force_tool: web.search}
      guardrails: {tool_call_budget: {web.search: 2}}
  edges:
    - {from: research, to: draft, when: approvals_resolved}
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: escalate, when: judge.route == escalate}
    - {from: escalate, to: evaluate, when: approvals_resolved}
hints:
  - A budget on a node counts only that node's calls. Giving each node one search would not let either use both.
  - You need a count that the nodes share. The table of budgets above has two.
  - "Add one line under `defaults`, such as `max_web_search_calls: 2`."
solution: |
  defaults:
    max_iterations: 4
    max_web_search_calls: 2
  nodes:
    - id: research
      kind: llm
      runner: {mode: plan, force_tool: web.search}
      guardrails: {tool_call_budget: {web.search: 2}}
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
    - id: escalate
      kind: llm
      runner: {mode: plan, force_tool: web.search}
      guardrails: {tool_call_budget: {web.search: 2}}
  edges:
    - {from: research, to: draft, when: approvals_resolved}
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: escalate, when: judge.route == escalate}
    - {from: escalate, to: evaluate, when: approvals_resolved}
explanation: Budgets on nodes add up, and every new node would raise the bill. A budget under `defaults` holds however the graph grows.
free: [settings]
forbids: [exits, nodes, until]
checks:
  - has:
      nodes:
        - {id: research, runner: {force_tool: web.search}, guardrails: {tool_call_budget: {web.search: 2}}}
        - {id: escalate, runner: {force_tool: web.search}, guardrails: {tool_call_budget: {web.search: 2}}}
    says: Either node may use both searches, so leave the two searching nodes and their budgets as they were.
  - tool_calls: {web.search: 2}
  - either: # a low limit would also keep the searches down
      - has: {defaults: {max_web_search_calls: 2}}
      - has: {defaults: {max_total_tool_calls: 2}}
    says: The two searches must come from a budget that the nodes share.
hidden:
  - like: solution
right:
  - |
    defaults:
      max_iterations: 4
      max_total_tool_calls: 2
    nodes:
      - id: research
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
      - id: escalate
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
    edges:
      - {from: research, to: draft, when: approvals_resolved}
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: escalate, to: evaluate, when: approvals_resolved}
wrong:
  - |
    defaults:
      max_iterations: 4
      max_web_search_calls: 4
    nodes:
      - id: research
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
      - id: escalate
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
    edges:
      - {from: research, to: draft, when: approvals_resolved}
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: escalate, to: evaluate, when: approvals_resolved}
  - |
    defaults:
      max_iterations: 4
      max_web_search_calls: 2
    nodes:
      - id: research
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 1}}
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
      - id: escalate
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 1}}
    edges:
      - {from: research, to: draft, when: approvals_resolved}
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: escalate, to: evaluate, when: approvals_resolved}
  - |
    defaults:
      max_iterations: 2
    nodes:
      - id: research
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
      - id: escalate
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
    edges:
      - {from: research, to: draft, when: approvals_resolved}
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: escalate, to: evaluate, when: approvals_resolved}
  - | # a second budget leaves only one search
    defaults:
      max_iterations: 4
      max_web_search_calls: 2
      max_total_tool_calls: 1
    nodes:
      - id: research
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
      - {id: draft, kind: llm}
      - {id: evaluate, kind: judge, judge: {route_values: [finalize, escalate]}}
      - id: escalate
        kind: llm
        runner: {mode: plan, force_tool: web.search}
        guardrails: {tool_call_budget: {web.search: 2}}
    edges:
      - {from: research, to: draft, when: approvals_resolved}
      - {from: draft, to: evaluate}
      - {from: evaluate, to: finalize, when: judge.route == finalize}
      - {from: evaluate, to: escalate, when: judge.route == escalate}
      - {from: escalate, to: evaluate, when: approvals_resolved}
