format: 2
kind: choice
title: Which test notices?
task: |
  The desk has two tests, and both pass today.

  - The *decision test* calls the judge's function on a reply with no apology, and expects the route `revise`.
  - The *wiring test* runs the graph with the scripted verdicts `[revise, finalize]`, and expects the whole path.

  Someone breaks the judge's function, so that it says `finalize` to everything. Which tests fail now?
starter: |
  # Type one letter on a new line below this one.
options:
  - text: Both, because the path changes when the verdict does.
    why: A customer's path changes. The wiring test's does not, because its verdicts come from the script.
  - text: Only the wiring test, because it runs the whole graph.
    why: It runs every edge on its path, but a script stands in for the judge. The broken function is never called.
  - text: Only the decision test, because it checks what the judge says.
    why: It is the only one that calls the function. So the test that fails also tells you where to look.
  - text: Neither, because the graph is still valid.
    why: The graph is valid, but a test asks more than validation does. One of these two calls the broken function.
hints:
  - For each test, ask whether the broken function is ever called.
  - When verdicts are scripted, who picks the route?
  - A script takes the place of the judge's function, so a test with a script cannot see what that function does.
solution: c
hidden:
  - picks: c
wrong: [a, b, d]
