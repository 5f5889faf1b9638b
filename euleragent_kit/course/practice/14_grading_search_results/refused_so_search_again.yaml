format: 2
kind: write
title: Refused, so search again
points: 2
task: |
  At another desk, a reply is usually refused because it quotes the wrong page, so writing it again would not help.
  Add to this graph, and leave the rest as it is. (Its fields are left out, to keep it short.)

  - A reply from `write` is sent only if a person approves it.
  - A refusal leads to a new query, a new search and a new grading.
  - The person is asked about two replies at most. Where a third would be written, `hand_off` runs instead.
starter: |
  nodes:
    - {id: retrieve, kind: llm, model_calls: 0}
    - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
    - {id: rewrite, kind: llm, runner: {max_loops: 3}}
    - {id: write, kind: llm}
    - {id: hand_off, kind: llm, model_calls: 0}
  edges:
    - {from: retrieve, to: grade}
    - {from: grade, to: write, when: judge.route == found}
    - {from: grade, to: rewrite, when: judge.route == nothing}
    - {from: rewrite, to: retrieve}
    - {from: rewrite, to: hand_off, when: exhausted}
    - {from: write, to: finalize}
    - {from: hand_off, to: finalize}
hints:
  - You need two settings in the `runner` of `write`, and two more edges out of it.
  - Which node makes a new query? The `rejected` edge goes there, and the edges that exist do the rest.
  - 'Give `write` the runner `{mode: plan, max_loops: 2}`, and an edge with `when: exhausted`.'
solution: |
  nodes:
    - {id: retrieve, kind: llm, model_calls: 0}
    - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
    - {id: rewrite, kind: llm, runner: {max_loops: 3}}
    - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
    - {id: hand_off, kind: llm, model_calls: 0}
  edges:
    - {from: retrieve, to: grade}
    - {from: grade, to: write, when: judge.route == found}
    - {from: grade, to: rewrite, when: judge.route == nothing}
    - {from: rewrite, to: retrieve}
    - {from: rewrite, to: hand_off, when: exhausted}
    - {from: write, to: finalize}
    - {from: hand_off, to: finalize}
    - {from: write, to: rewrite, when: rejected}
    - {from: write, to: hand_off, when: exhausted}
explanation: The person is now a second judge of the search. A refusal that leads to `rewrite` uses up one of its turns, just as the route `nothing` does, so both ways round the loop share one limit, and every run that gives up ends at `hand_off`.
free: [names]
forbids: [tools]
named: [retrieve, grade, rewrite, write, hand_off]
checks:
  - has: {nodes: [{id: write, runner: {mode: plan}}]}
    says: '`write` must wait for an approval, so it needs plan mode.'
  - runs: {write: 2}
hidden:
  - either:
      - like: solution
      - like: | # a node of its own writes the new query
          nodes:
            - {id: retrieve, kind: llm, model_calls: 0}
            - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
            - {id: rewrite, kind: llm, runner: {max_loops: 3}}
            - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
            - {id: hand_off, kind: llm, model_calls: 0}
            - {id: new_query, kind: llm}
          edges:
            - {from: retrieve, to: grade}
            - {from: grade, to: write, when: judge.route == found}
            - {from: grade, to: rewrite, when: judge.route == nothing}
            - {from: rewrite, to: retrieve}
            - {from: rewrite, to: hand_off, when: exhausted}
            - {from: write, to: finalize}
            - {from: hand_off, to: finalize}
            - {from: write, to: new_query, when: rejected}
            - {from: new_query, to: retrieve}
            - {from: write, to: hand_off, when: exhausted}
right:
  - | # a node of its own writes the new query
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
      - {id: ask_otherwise, kind: llm}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: ask_otherwise, when: rejected}
      - {from: ask_otherwise, to: retrieve}
      - {from: write, to: hand_off, when: exhausted}
  - | # the same, in other words
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {max_loops: 2, mode: plan}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize, when: approvals_resolved}
      - {from: hand_off, to: finalize}
      - {from: write, to: hand_off, when: exhausted}
      - {from: write, to: rewrite, when: rejected}
  - | # a safe exit for a judge that fails
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
      - {from: grade, to: hand_off, when: error}
wrong:
  - | # the fuse ends the run before the second reply
    defaults: {max_model_calls: 4}
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
  - | # a tool came along with plan mode
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, force_tool: web.search, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
  - | # when `write` fails, the query is sent with no approval
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
      - {from: write, to: finalize, when: error}
  - | # writes again from the same pages
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: write, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
  - | # searches with the same query
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: retrieve, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
  - | # no hand-off after two refusals
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
  - | # a refusal ends the run
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: hand_off, when: exhausted}
  - | # sends the query as the reply
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 2}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: finalize, when: exhausted}
  - | # asks three times
    nodes:
      - {id: retrieve, kind: llm, model_calls: 0}
      - {id: grade, kind: judge, judge: {route_values: [found, nothing]}}
      - {id: rewrite, kind: llm, runner: {max_loops: 3}}
      - {id: write, kind: llm, runner: {mode: plan, max_loops: 3}}
      - {id: hand_off, kind: llm, model_calls: 0}
    edges:
      - {from: retrieve, to: grade}
      - {from: grade, to: write, when: judge.route == found}
      - {from: grade, to: rewrite, when: judge.route == nothing}
      - {from: rewrite, to: retrieve}
      - {from: rewrite, to: hand_off, when: exhausted}
      - {from: write, to: finalize}
      - {from: hand_off, to: finalize}
      - {from: write, to: rewrite, when: rejected}
      - {from: write, to: hand_off, when: exhausted}
