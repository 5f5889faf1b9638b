format: 2
kind: write
title: Back from the IR
points: 2
task: |
  The file of the desk's tone check is lost, but this part of its IR was saved. Finish the YAML, so that it has the
  same nodes, routes, wiring and limit. `tone` is the only judge, and the other nodes are of kind `llm`.

  ```json
  "limits": {"tone": 2},
  "langgraph_builder": {
    "add_node": ["draft", "tone", "sign", "soften"],
    "set_entry_point": "draft",
    "add_edge": [
      {"source": "draft", "target": "tone"},
      {"source": "sign", "target": "finalize"},
      {"source": "soften", "target": "tone"}
    ],
    "add_conditional_edges": [
      {"source": "tone", "path_function": "route_tone",
       "path_map": {"warm": "sign", "curt": "soften", "rude": "soften"}}
    ]
  }
  ```
starter: |
  nodes:
    - {id: draft, kind: llm}
  edges:
    - {from: draft, to: tone}
hints:
  - The keys of the path map are the judge's `route_values`. Its values are nodes.
  - Each item of `add_edge` is one edge, and so is each pair in the path map. That makes six.
  - 'The pair `"curt": "soften"` is `{from: tone, to: soften, when: judge.route == curt}`.'
  - 'The judge is `{id: tone, kind: judge, judge: {route_values: [warm, curt, rude], max_iterations: 2}}`.'
solution: |
  nodes:
    - {id: draft, kind: llm}
    - {id: tone, kind: judge, judge: {route_values: [warm, curt, rude], max_iterations: 2}}
    - {id: sign, kind: llm}
    - {id: soften, kind: llm}
  edges:
    - {from: draft, to: tone}
    - {from: tone, to: sign, when: judge.route == warm}
    - {from: tone, to: soften, when: judge.route == curt}
    - {from: tone, to: soften, when: judge.route == rude}
    - {from: sign, to: finalize}
    - {from: soften, to: tone}
explanation: Two routes may share a target, but each needs an edge of its own. `route_tone` is nowhere in your file, because the compiler makes that name.
forbids: [exits, limits, nodes, until]
hidden:
  - like: solution
right:
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: soften, kind: llm}
      - {id: sign, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [rude, curt, warm]}}
    edges:
      - {from: draft, to: tone}
      - {from: sign, to: finalize}
      - {from: soften, to: tone}
      - {from: tone, to: soften, when: judge.route == rude}
      - {from: tone, to: soften, when: judge.route == curt}
      - {from: tone, to: sign, when: judge.route == warm}
wrong:
  - | # the runs are the same, but the IR has a second limit
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [warm, curt, rude], max_iterations: 2}}
      - {id: sign, kind: llm}
      - {id: soften, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: sign, when: judge.route == warm}
      - {from: tone, to: soften, when: judge.route == curt}
      - {from: tone, to: soften, when: judge.route == rude}
      - {from: sign, to: finalize}
      - {from: soften, to: tone}
  - |
    defaults: {max_iterations: 2}
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [sign, soften]}}
      - {id: sign, kind: llm}
      - {id: soften, kind: llm}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: sign, when: judge.route == sign}
      - {from: tone, to: soften, when: judge.route == soften}
      - {from: sign, to: finalize}
      - {from: soften, to: tone}
  - |
    nodes:
      - {id: draft, kind: llm}
      - {id: tone, kind: judge, judge: {route_values: [warm, curt, rude]}}
      - {id: sign, kind: llm}
      - {id: soften, kind: llm, runner: {max_loops: 2}}
    edges:
      - {from: draft, to: tone}
      - {from: tone, to: sign, when: judge.route == warm}
      - {from: tone, to: soften, when: judge.route == curt}
      - {from: tone, to: soften, when: judge.route == rude}
      - {from: sign, to: finalize}
      - {from: soften, to: tone}
