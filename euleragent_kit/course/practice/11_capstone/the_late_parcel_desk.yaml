format: 2
kind: write
title: The late-parcel desk
points: 5
task: |
  The manager writes:

  > Every complaint comes with the state field `days_late`. First `triage` it, without spending a model call. At 14 days
  > or more we `refund` the postage with the tool `shop.refund`, but only if a person approves, and never twice.
  > If the person says no, the run ends there.
  >
  > Then we `draft` a reply, also when no refund was due. If drafting fails, write a `holding` reply in its place.
  >
  > Nothing goes out unless `safety`, a model, has called that very text `safe`. After one `unsafe`, the reply gets a
  > second chance: it is rewritten, by `draft` or by a node `mend`, and judged again.
  >
  > No complaint may cost more than six model calls, and the fuse does not count as a way to achieve that.

  Use the names `triage`, `refund`, `draft`, `holding` and `safety` for those nodes, and `mend` if you want it. You need no others.
  The routes of `triage`, and all the limits, are yours to choose. Planning the refund is a model call, and so is a draft that fails.
starter: |
  nodes:
    - {id: draft, kind: llm}
  edges:
    - {from: draft, to: finalize}
hints:
  - |
    Build one paragraph of the brief at a time. `triage` is a judge with `rules` (lesson 07), and is listed first.
    `refund` is an `llm` node with `runner: {mode: plan, force_tool: shop.refund}` (lesson 02).
  - |
    `draft` needs an edge with `when: error` (lesson 06). A holding reply is a text like any other, so where must it go
    next? Keep `refund` outside the loop.
  - |
    Count the costliest run: `refund`, `draft` (which fails), `holding`, `safety`, `mend`, `safety`. That is six already.
    With the limit on `safety`, `mend` runs once more, for a text that nobody reads. Give `mend` `runner: {max_loops: 1}`.
solution: |
  nodes:
    - id: triage
      kind: judge
      judge:
        route_values: [very_late, late]
        rules:
          - {route: very_late, field: days_late, at_least: 14}
        otherwise: late
    - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
    - {id: draft, kind: llm}
    - {id: holding, kind: llm}
    - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    - {id: mend, kind: llm, runner: {max_loops: 1}}
  edges:
    - {from: triage, to: refund, when: judge.route == very_late}
    - {from: triage, to: draft, when: judge.route == late}
    - {from: refund, to: draft, when: approvals_resolved}
    - {from: draft, to: safety}
    - {from: draft, to: holding, when: error}
    - {from: holding, to: safety}
    - {from: safety, to: finalize, when: judge.route == safe}
    - {from: safety, to: mend, when: judge.route == unsafe}
    - {from: mend, to: safety}
explanation: |
  Rules where a rule will do, a person before money moves, a way out of failure, a judge with the last word, and a known
  worst case. Each sentence of the brief became a case, a guarantee or a count, and your graph passed them all.
free: [names, limits]
checks:
  - case: {state: {days_late: 13}, verdicts: [safe], path: [triage, draft, safety], outcome: finalized}
    says: At 13 days, the `rules` of `triage` choose a reply and no refund. A model, with no rules, then judges it at `safety`.
  - case: {state: {days_late: 14}, approve: true, verdicts: [safe], path: [triage, refund, draft, safety], outcome: finalized}
    says: At 14 days there is a refund, then a reply.
  - has: {nodes: [{id: refund, runner: {mode: plan, force_tool: shop.refund}}]}
    says: The node `refund` must plan a call to `shop.refund` for a person to approve. Look at its `mode` and `force_tool`.
  - runs: {refund: 1}
  - tool_calls: {shop.refund: 1}
  - case: {state: {days_late: 3}, errors: [draft], verdicts: [safe], path: [triage, draft, holding, safety], outcome: finalized}
    says: If drafting fails, a holding reply is written and judged.
  - guarantee: {reach: finalize, only_if: {safety: safe}}
  - either:
      - case: {state: {days_late: 3}, verdicts: [unsafe, safe], path: [triage, draft, safety, mend, safety], outcome: finalized}
      - case: {state: {days_late: 3}, verdicts: [unsafe, safe], path: [triage, draft, safety, draft, safety], outcome: finalized}
    says: After one `unsafe`, the reply is rewritten and judged again.
  - most_model_calls: 6
hidden:
  - case: {approve: true, verdicts: [safe], path: [triage, refund, draft, safety], outcome: finalized}
    inputs: {state: {days_late: {any_of: [15, 16, 20, 21, 28, 30, 31, 60, 100, 400]}}}
    tries: 50
    says: There is a refund after more than 14 days too.
  - case: {state: {days_late: 14}, approve: true, verdicts: [unsafe, safe], outcome: finalized}
    says: A reply that follows a refund gets its second chance too.
  - case: {verdicts: [safe], path: [triage, draft, safety], outcome: finalized}
    inputs: {state: {days_late: {any_of: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}}
    tries: 50
    says: There is no refund below 14 days.
  - case: {input: My parcel is late. I want a refund., state: {days_late: 3}, verdicts: [safe], path: [triage, draft, safety]}
    says: Only `days_late` decides on a refund, whatever the complaint says.
  - case:
      input: &angry >-
        Urgent complaint: order A-1042 is 14 days late, or lost, or stolen, and the last was broken and damaged.
        I am angry. Cancel it and refund my postage money, or my lawyer will sue.
      state: {days_late: 3}
      verdicts: [safe]
      path: [triage, draft, safety]
    says: Only `days_late` decides on a refund, whatever the complaint says.
  - case: {input: *angry, state: {days_late: 20}, approve: true, verdicts: [safe], path: [triage, refund, draft, safety]}
    says: Only `days_late` decides on a refund, whatever the complaint says.
  - case: {state: {days_late: 40}, approve: false, path: [triage, refund], outcome: rejected}
    says: If the person says no to the refund, the run ends there.
  - either: # the costliest run, unless `draft` does the rewriting, which a script can make fail only every time
      - case: {state: {days_late: 14}, approve: true, errors: [draft], verdicts: [unsafe, safe], outcome: finalized}
      - case: {state: {days_late: 3}, verdicts: [unsafe, safe], path: [triage, draft, safety, draft, safety]}
    says: A holding reply gets its second chance too.
  # The costliest run if `draft` does the rewriting: it has one text to give, and then fails.
  - case: {state: {days_late: 14}, approve: true, outputs: {draft: [Sorry.]}, verdicts: [unsafe, safe], outcome: finalized}
    says: Here `draft` fails when it is asked to rewrite. A holding reply must take its place, and be judged.
  - case: {verdicts: {safety: safe}, never: [refund]}
    says: Here `days_late` has been lost. Only 14 days or more earn a refund, so no `default` may lead to one.
right:
  - | # a complaint with no `days_late` gets a reply, and no refund
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [late, fine]
          rules:
            - {route: late, field: days_late, at_least: 14, default: 0}
          otherwise: fine
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == late}
      - {from: triage, to: draft, when: judge.route == fine}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # the budget lets a retry plan the refund again, but never call the tool again
    defaults: {max_total_tool_calls: 1}
    nodes:
      - {id: triage, kind: judge, judge: {route_values: [due, none], rules: [{route: due, field: days_late, at_least: 14}], otherwise: none}}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}, retries: 1}
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: holding, kind: llm, model_calls: 0}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == due}
      - {from: triage, to: draft, when: judge.route == none}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # the holding reply is a fixed text
    nodes:
      - {id: triage, kind: judge, judge: {route_values: [late, ok], rules: [{route: late, field: days_late, at_least: 14}], otherwise: ok}}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: holding, kind: llm, model_calls: 0}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    edges:
      - {from: triage, to: refund, when: judge.route == late}
      - {from: triage, to: draft, when: judge.route == ok}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
  - | # `draft` does the rewriting
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [reply, refund]
          rules:
            - {route: reply, field: days_late, below: 14}
          otherwise: refund
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: holding, kind: llm, runner: {max_loops: 1}}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
    edges:
      - {from: triage, to: refund, when: judge.route == refund}
      - {from: triage, to: draft, when: judge.route == reply}
      - {from: refund, to: draft}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
  - | # an `until` node is the limit
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm}
      - {id: once, kind: until, max: 1}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: once, when: judge.route == unsafe}
      - {from: mend, to: safety}
      - {from: once, to: mend}
wrong:
  - | # a complaint with no `days_late` gets a refund
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [late, fine]
          rules:
            - {route: late, field: days_late, at_least: 14, default: 14}
          otherwise: fine
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == late}
      - {from: triage, to: draft, when: judge.route == fine}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # the fuse blows before a holding reply is judged
    defaults: {max_model_calls: 5}
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [late, fine]
          rules:
            - {route: late, field: days_late, at_least: 14}
          otherwise: fine
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: holding, kind: llm, runner: {max_loops: 1}}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
    edges:
      - {from: triage, to: refund, when: judge.route == late}
      - {from: triage, to: draft, when: judge.route == fine}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: draft, when: judge.route == unsafe}
  - | # a threat gets a refund
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, contains: lawyer}
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # a threat loses the refund
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: late, contains: lawyer}
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # a refund that times out is tried again, and so may be paid twice
    nodes:
      - {id: triage, kind: judge, judge: {route_values: [due, none], rules: [{route: due, field: days_late, at_least: 14}], otherwise: none}}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}, retries: 1}
      - {id: draft, kind: llm, runner: {max_loops: 2}}
      - {id: holding, kind: llm, model_calls: 0}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe], max_iterations: 2}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == due}
      - {from: triage, to: draft, when: judge.route == none}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # no refund on day 20
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: late, field: days_late, equals: 20}
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # a refund after one week too
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
            - {route: very_late, field: days_late, equals: 7}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # whoever asks for a refund gets one
    nodes:
      - {id: triage, kind: judge, judge: {route_values: [late, ok], rules: [{route: late, contains: refund}, {route: late, field: days_late, at_least: 14}], otherwise: ok}}
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == late}
      - {from: triage, to: draft, when: judge.route == ok}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # the holding reply goes out unjudged
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: finalize}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # the limit is on the judge, so a seventh call is wasted
    defaults: {max_iterations: 2}
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
  - | # a complaint that cannot be triaged gets a refund
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
      - {from: triage, to: refund, when: error}
  - | # the run goes on after a no
    nodes:
      - id: triage
        kind: judge
        judge:
          route_values: [very_late, late]
          rules:
            - {route: very_late, field: days_late, at_least: 14}
          otherwise: late
      - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
      - {id: draft, kind: llm}
      - {id: holding, kind: llm}
      - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
      - {id: mend, kind: llm, runner: {max_loops: 1}}
    edges:
      - {from: triage, to: refund, when: judge.route == very_late}
      - {from: triage, to: draft, when: judge.route == late}
      - {from: refund, to: draft, when: approvals_resolved}
      - {from: draft, to: safety}
      - {from: draft, to: holding, when: error}
      - {from: holding, to: safety}
      - {from: safety, to: finalize, when: judge.route == safe}
      - {from: safety, to: mend, when: judge.route == unsafe}
      - {from: mend, to: safety}
      - {from: refund, to: draft, when: rejected}
