format: 2
kind: write
title: Within the budget
points: 4
task: |
  Design a graph that sends a bad draft in at most 10% of runs and a good one in at least 75%, for at most 6 model calls
  on average. Use any of these nodes, by these names, and `until` nodes if you like:

  - `draft` writes a good draft half the time. `expert` does so 80% of the time, and has `model_calls: 3`.
  - The judges `gpt35`, `gpt4` and `gpt4_prepared` pass at 8, with the routes `finalize` and `revise`.
  - `hand_off` sends a note and no draft. Its only edge leads to `finalize`.

  All but `expert` cost one call. No `error` or `exhausted` edge may lead straight to `finalize`.
starter: |
  nodes:
    - {id: draft, kind: llm, runner: {max_loops: 3}}
    - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
  edges:
    - {from: draft, to: gpt4}
    - {from: gpt4, to: finalize, when: judge.route == finalize}
    - {from: gpt4, to: draft, when: judge.route == revise}
hints:
  - |
    With `draft` as the only writer, even the best of these judges sends about one bad draft for every five good ones.
    No limit changes that, and the brief needs one for every seven or eight.
  - |
    So some drafts must come from `expert`: `{id: expert, kind: llm, model_calls: 3}`. It could write them all, or only
    take over when a draft by `draft` has been refused.
  - |
    One judge is enough. Put the limit on `expert`, with `runner: {max_loops: 2}`. With the limit on the judge, you pay
    three calls for a last draft that nobody reads.
solution: |
  nodes:
    - {id: draft, kind: llm}
    - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
    - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 2}}
    - {id: hand_off, kind: llm}
  edges:
    - {from: draft, to: gpt4_prepared}
    - {from: expert, to: gpt4_prepared}
    - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
    - {from: gpt4_prepared, to: expert, when: judge.route == revise}
    - {from: expert, to: hand_off, when: exhausted}
    - {from: hand_off, to: finalize}
explanation: |
  Several designs meet this brief, and every one of them uses `expert`. A judge can only choose among the drafts that it
  is given, so a better writer does what no limit and no second judge could.
free: [limits, exits]
forbids: [shortcuts]
checks:
  - forecast:
      good: {draft: 0.5, expert: 0.8}
      hand_offs: [hand_off]
      costs: {expert: 3}
      most_sent_bad: 0.1
      least_sent_good: 0.75
      most_model_calls: 6
      verdicts: # LLMBar's scores, passing at 8: see course/scores.py for the credit
        - {label: bad, gpt35: finalize, gpt4: finalize, gpt4_prepared: finalize, count: 51}
        - {label: bad, gpt35: finalize, gpt4: finalize, gpt4_prepared: revise, count: 36}
        - {label: bad, gpt35: finalize, gpt4: revise, gpt4_prepared: finalize, count: 2}
        - {label: bad, gpt35: finalize, gpt4: revise, gpt4_prepared: revise, count: 235}
        - {label: bad, gpt35: revise, gpt4: finalize, gpt4_prepared: revise, count: 4}
        - {label: bad, gpt35: revise, gpt4: revise, gpt4_prepared: revise, count: 91}
        - {label: good, gpt35: finalize, gpt4: finalize, gpt4_prepared: finalize, count: 236}
        - {label: good, gpt35: finalize, gpt4: finalize, gpt4_prepared: revise, count: 39}
        - {label: good, gpt35: finalize, gpt4: revise, gpt4_prepared: finalize, count: 2}
        - {label: good, gpt35: finalize, gpt4: revise, gpt4_prepared: revise, count: 36}
        - {label: good, gpt35: revise, gpt4: finalize, gpt4_prepared: finalize, count: 27}
        - {label: good, gpt35: revise, gpt4: finalize, gpt4_prepared: revise, count: 18}
        - {label: good, gpt35: revise, gpt4: revise, gpt4_prepared: finalize, count: 3}
        - {label: good, gpt35: revise, gpt4: revise, gpt4_prepared: revise, count: 54}
        - {label: good, gpt35: revise, gpt4: null, gpt4_prepared: revise, count: 2}
        - {label: good, gpt35: null, gpt4: finalize, gpt4_prepared: finalize, count: 2}
right:
  - | # the expert writes every draft
    nodes:
      - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 2}}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: expert, to: gpt4}
      - {from: gpt4, to: finalize, when: judge.route == finalize}
      - {from: gpt4, to: expert, when: judge.route == revise}
  - | # a strict judge for the cheap writer, and a milder one for the expert
    nodes:
      - {id: draft, kind: llm}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: twice, kind: until, max: 2}
      - {id: expert, kind: llm, model_calls: 3}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: hand_off, kind: llm}
    edges:
      - {from: draft, to: gpt4_prepared}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: twice, when: judge.route == revise}
      - {from: twice, to: expert}
      - {from: expert, to: gpt4}
      - {from: gpt4, to: finalize, when: judge.route == finalize}
      - {from: gpt4, to: twice, when: judge.route == revise}
      - {from: gpt4, to: hand_off, when: error}
      - {from: twice, to: hand_off, when: exhausted}
      - {from: hand_off, to: finalize}
  - | # a second judge stands in when the first fails
    nodes:
      - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 2}}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: expert, to: gpt4}
      - {from: gpt4, to: finalize, when: judge.route == finalize}
      - {from: gpt4, to: expert, when: judge.route == revise}
      - {from: gpt4, to: gpt4_prepared, when: error}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: expert, when: judge.route == revise}
wrong:
  - | # no run takes the last edge, but the task rules it out
    nodes:
      - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 2}}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise], max_iterations: 3}}
    edges:
      - {from: expert, to: gpt4}
      - {from: gpt4, to: finalize, when: judge.route == finalize}
      - {from: gpt4, to: expert, when: judge.route == revise}
      - {from: gpt4, to: finalize, when: exhausted}
  - | # the best judge, but only the cheap writer
    nodes:
      - {id: draft, kind: llm, runner: {max_loops: 5}}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: draft, to: gpt4_prepared}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: draft, when: judge.route == revise}
  - | # two judges in a row cost too much
    nodes:
      - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 3}}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: expert, to: gpt4}
      - {from: gpt4, to: gpt4_prepared, when: judge.route == finalize}
      - {from: gpt4, to: expert, when: judge.route == revise}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: expert, when: judge.route == revise}
  - | # the limit is on the judge, so the expert's last draft is wasted
    nodes:
      - {id: expert, kind: llm, model_calls: 3}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise], max_iterations: 2}}
    edges:
      - {from: expert, to: gpt4_prepared}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: expert, when: judge.route == revise}
  - | # within the figures, but it fails open
    nodes:
      - {id: expert, kind: llm, model_calls: 3}
      - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise], max_iterations: 2}}
    edges:
      - {from: expert, to: gpt4}
      - {from: gpt4, to: finalize, when: judge.route == finalize}
      - {from: gpt4, to: expert, when: judge.route == revise}
      - {from: gpt4, to: finalize, when: exhausted}
  - | # the expert at the price of one call
    nodes:
      - {id: expert, kind: llm, runner: {max_loops: 3}}
      - {id: gpt4_prepared, kind: judge, judge: {route_values: [finalize, revise]}}
    edges:
      - {from: expert, to: gpt4_prepared}
      - {from: gpt4_prepared, to: finalize, when: judge.route == finalize}
      - {from: gpt4_prepared, to: expert, when: judge.route == revise}
