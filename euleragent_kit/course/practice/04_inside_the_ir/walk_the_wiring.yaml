format: 2
kind: python
title: Walk the wiring
points: 2
task: |
  Finish `walk(wiring, verdicts)`, which returns the path of a run: the list of nodes that run, without `"finalize"`.

  `wiring` is the `langgraph_builder` part of an IR, like those above. Start at its entry point. Each time that you leave a judge,
  use the next route from the list `verdicts`. There are always enough of them, and you can ignore limits.
starter: |
  def walk(wiring, verdicts):
      plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
      maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
      routes = iter(verdicts)  # next(routes) gives the next verdict
      path = []
      # Your loop goes here.
      return path
hints:
  - Keep the current node in a variable, starting from `wiring["set_entry_point"]`. Go on until it is `"finalize"`.
  - In the loop, add the node to `path`, then find the next one. A node is either in `plain` or in `maps`.
  - After a judge, the next node is `maps[node][next(routes)]`. After any other, it is `plain[node]`.
solution: |
  def walk(wiring, verdicts):
      plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
      maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
      routes = iter(verdicts)
      path = []
      node = wiring["set_entry_point"]
      while node != "finalize":
          path.append(node)
          node = maps[node][next(routes)] if node in maps else plain[node]
      return path
explanation: Add the nodes' work, limits and pauses to this loop, and you have a program that runs graphs. The next lesson hands that job to LangGraph.
checks:
  - call: walk
    args:
      - &loop
        add_node: [draft, evaluate, revise]
        set_entry_point: draft
        add_edge: [{source: draft, target: evaluate}, {source: revise, target: evaluate}]
        add_conditional_edges:
          - {source: evaluate, path_function: route_evaluate, path_map: {finalize: finalize, revise: revise}}
      - [finalize]
    returns: [draft, evaluate]
    returns_type: list
  - {call: walk, args: [*loop, [revise, finalize]], returns: [draft, evaluate, revise, evaluate]}
hidden:
  - call: walk
    says: A graph may begin anywhere and have two judges, and a route need not be named after its target.
    args:
      - add_node: [facts, tone, sign, soften]
        set_entry_point: facts
        add_edge: [{source: soften, target: tone}, {source: sign, target: finalize}]
        add_conditional_edges:
          - {source: facts, path_function: route_facts, path_map: {right: tone}}
          - {source: tone, path_function: route_tone, path_map: {warm: sign, curt: soften}}
      - [right, curt, warm]
    returns: [facts, tone, soften, tone, sign]
  - call: walk
    says: A graph may have no judge at all.
    args:
      - add_node: [summarise, draft]
        set_entry_point: summarise
        add_edge: [{source: summarise, target: draft}, {source: draft, target: finalize}]
        add_conditional_edges: []
      - []
    returns: [summarise, draft]
  - call: walk
    says: Only `finalize` ends a run. Any other name is a node.
    args:
      - add_node: [draft, final, end]
        set_entry_point: draft
        add_edge: [{source: draft, target: final}, {source: final, target: end}, {source: end, target: finalize}]
        add_conditional_edges: []
      - []
    returns: [draft, final, end]
  - call: walk
    tries: 25
    inputs:
      args:
        - add_node: [draft, tone, facts, mend, sign]
          set_entry_point: draft
          add_edge:
            - {source: draft, target: {any_of: [tone, mend]}}
            - {source: mend, target: tone}
            - {source: sign, target: finalize}
          add_conditional_edges:
            - {source: tone, path_function: route_tone, path_map: {finalize: facts, mend: {any_of: [draft, mend, tone]}}}
            - {source: facts, path_function: route_facts, path_map: {finalize: sign, mend: {any_of: [mend, finalize]}}}
        - any_of: # each of these ends a run, at the latest with its last verdict
            - [finalize, finalize]
            - [mend, finalize, finalize]
            - [mend, mend, mend, mend, mend, mend, finalize, mend, finalize, finalize]
  - call: walk
    says: A run may be long, so do not cut it short.
    tries: 1
    inputs:
      args:
        - *loop
        - [revise, revise, revise, revise, revise, revise, revise, revise, revise, revise, revise, revise, finalize]
right:
  - |
    def walk(wiring, verdicts):
        path = [wiring["set_entry_point"]]
        while path[-1] != "finalize":
            targets = [edge["target"] for edge in wiring["add_edge"] if edge["source"] == path[-1]]
            for entry in wiring["add_conditional_edges"]:
                if entry["source"] == path[-1]:
                    targets.append(entry["path_map"][verdicts.pop(0)])
            path += targets
        return path[:-1]
  - | # stops at whatever is not a node
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
        routes = iter(verdicts)
        path = []
        node = wiring["set_entry_point"]
        while node in wiring["add_node"]:
            path.append(node)
            node = maps[node][next(routes)] if node in maps else plain[node]
        return path
wrong:
  - | # stops at a node named `end`
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
        routes = iter(verdicts)  # next(routes) gives the next verdict
        path = []
        n = wiring["set_entry_point"]
        while n not in ("finalize","end","END"):
            path.append(n)
            n = maps[n][next(routes)] if n in maps else plain[n]
        return path
  - | # stops at any part of the word
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
        routes = iter(verdicts)  # next(routes) gives the next verdict
        path = []
        n = wiring["set_entry_point"]
        while n not in "finalize":
            path.append(n)
            n = maps[n][next(routes)] if n in maps else plain[n]
        return path
  - | # cuts a long run short
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
        routes = iter(verdicts)  # next(routes) gives the next verdict
        path = []
        n = wiring["set_entry_point"]
        while n != "finalize" and len(path)<20:
            path.append(n)
            n = maps[n][next(routes)] if n in maps else plain[n]
        return path
  - | # the task asks for a list
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        maps = {entry["source"]: entry["path_map"] for entry in wiring["add_conditional_edges"]}
        routes, path, node = iter(verdicts), (), wiring["set_entry_point"]
        while node != "finalize":
            path += (node,)
            node = maps[node][next(routes)] if node in maps else plain[node]
        return path
  - |
    def walk(wiring, verdicts):
        plain = {edge["source"]: edge["target"] for edge in wiring["add_edge"]}
        routes, path, node = iter(verdicts), [], wiring["set_entry_point"]
        while node != "finalize":
            path.append(node)
            node = plain[node] if node in plain else next(routes)
        return path
