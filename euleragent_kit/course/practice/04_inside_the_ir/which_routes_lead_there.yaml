format: 2
kind: python
title: Which routes lead there?
task: |
  A reviewer's first question is which verdicts send the reply. Mend `routes_to(ast, node)`, where `ast` is a judge's AST, like the one above.

  It returns a list of the routes that lead to `node`, in the order of the branches. There may be one, several or none.
starter: |
  def routes_to(ast, node):
      return [branch["route_value"] for branch in ast["branches"]]
hints:
  - The starter returns every route. Which part of a branch says where it leads?
  - Keep a branch only if its `"target_node"` is `node`. The route's own name does not matter.
  - Put `if branch["target_node"] == node` just before the closing `]`.
solution: |
  def routes_to(ast, node):
      return [branch["route_value"] for branch in ast["branches"] if branch["target_node"] == node]
explanation: Your function never reads YAML, so no comment, spacing or order of edges can mislead it. That is what the IR is for.
checks:
  - call: routes_to
    args:
      - &ast
        type: conditional_router
        source_node: tone
        state_key: route
        branches:
          - {route_value: warm, target_node: finalize, condition: judge.route == warm}
          - {route_value: rude, target_node: soften, condition: judge.route == rude}
          - {route_value: soften, target_node: soften_more, condition: judge.route == soften}
          - {route_value: curt, target_node: soften, condition: judge.route == curt}
      - finalize
    returns: [warm]
    returns_type: list
  - {call: routes_to, args: [*ast, soften], returns: [rude, curt]}
  - {call: routes_to, args: [*ast, soften_more], returns: [soften]}
  - {call: routes_to, args: [*ast, tone], returns: [], returns_type: list}
hidden:
  - call: routes_to
    args:
      - type: conditional_router
        source_node: evaluate
        state_key: route
        branches:
          - {route_value: again, target_node: draft, condition: judge.route == again}
          - {route_value: fine, target_node: finalize, condition: judge.route == fine}
          - {route_value: superb, target_node: finalize, condition: judge.route == superb}
          - {route_value: good, target_node: finalize, condition: judge.route == good}
      - finalize
    returns: [fine, superb, good]
  - {call: routes_to, args: [*ast, Soften], returns: [], says: A node's name must match letter for letter.}
  - call: routes_to
    says: A route may lead back to the judge itself.
    args:
      - type: conditional_router
        source_node: evaluate
        state_key: route
        branches:
          - {route_value: fine, target_node: finalize, condition: judge.route == fine}
          - {route_value: unsure, target_node: evaluate, condition: judge.route == unsure}
      - evaluate
    returns: [unsure]
right:
  - |
    def routes_to(ast, node):
        found = []
        for branch in ast["branches"]:
            if branch["target_node"] == node:
                found.append(branch["route_value"])
        return found
  - |
    def routes_to(ast, node):
        targets = {branch["route_value"]: branch["target_node"] for branch in ast["branches"]}
        return [route for route in targets if targets[route] == node]
  - |
    def routes_to(ast, node):
        routes = {}
        for branch in ast["branches"]:
            routes.setdefault(branch["target_node"], []).append(branch["route_value"])
        return routes.get(node, [])
wrong:
  - | # leaves out a route back to the judge
    def routes_to(ast, node):
        B=ast["branches"]
        return [b["route_value"] for b in B if b["target_node"]==node and node!=ast["source_node"]]
  - | # another spelling is another node
    def routes_to(ast, node):
        return [branch["route_value"] for branch in ast["branches"] if branch["target_node"].lower() == node.lower()]
  - |
    def routes_to(ast, node):
        return [branch["route_value"] for branch in ast["branches"] if branch["route_value"] == node]
  - |
    def routes_to(ast, node):
        return [branch["route_value"] for branch in ast["branches"] if node in branch["target_node"]]
  - |
    def routes_to(ast, node):
        return [branch["route_value"] for branch in ast["branches"] if branch["target_node"] == "finalize"]
  - |
    def routes_to(ast, node):
        return sorted(branch["route_value"] for branch in ast["branches"] if branch["target_node"] == node)
  - |
    def routes_to(ast, node):
        for branch in ast["branches"]:
            if branch["target_node"] == node:
                return [branch["route_value"]]
        return []
  - | # the task asks for a list
    def routes_to(ast, node):
        return tuple(branch["route_value"] for branch in ast["branches"] if branch["target_node"] == node)
