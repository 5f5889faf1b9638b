format: 1
kind: choice
title: The judge runs out of turns
task: |
  A judge with `max_iterations: 3` has sent a reply back three times, because it still gives no date. The graph has no
  `exhausted` edge. `revise` has just written a fourth version. What happens next?
options:
  - text: The fourth version is sent to the customer.
    why: No judge has read that version. A limit never counts as approval, unless you draw an `exhausted` edge to `finalize`.
  - text: The judge reads it, and the run ends whatever the verdict.
    why: That would be the judge's fourth run, and its limit is three.
  - text: The run ends `exhausted`, and nothing is sent.
    why: The judge has used up its limit, so it does not run. The run keeps its last text, for a person to read.
  - text: LangGraph raises `GraphRecursionError`.
    why: That error ends a loop that has no limit of its own. This loop has one, and it comes first.
starter: |
  # The letter of your choice:
hints:
  - Has any judge approved the fourth version?
  - A node that has used up its limit does not run. With no `exhausted` edge, there is nowhere to go from there.
solution: c
hidden:
  - picks: c
wrong: [a, b, d, "a, c"]
