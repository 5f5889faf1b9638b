format: 2
kind: choice
title: When do you find out?
task: |
  The judge in `desk` can pick `escalate`, and the dict that we gave LangGraph has no such key. The shop compiles this graph,
  and runs it on one reply after another.

  What do you expect? A guess is fine, and the next cells will show you.
options:
  - text: "`compile()` refuses the graph."
    why: LangGraph cannot see what a Python function might return, and nothing here lists the judge's routes.
  - text: The very first run fails, whatever the reply.
    why: A route is looked up only when the judge picks it. A run that never escalates never meets the gap.
  - text: All goes well until the judge first picks `escalate`. That run fails.
    why: The route is looked up in the dict at that moment, and a missing key raises `KeyError`.
  - text: Nothing fails. An unknown route takes the first edge in the dict.
    why: There is no default edge, which is just as well. The first one here would send the reply.
starter: |
  # Type one letter on a new line below this one.
hints:
  - The kit caught this by comparing the edges with `route_values`. Does the LangGraph code have such a list?
  - Think of `routes[route]` on an ordinary dict. When does a missing key show?
solution: c
hidden:
  - picks: c
wrong: [a, b, d]
