format: 2
kind: choice
title: Limit or fuse?
task: |
  Go back to `until_reenter`, with its fuse at 10. A colleague raises the `max` of `again` from 2 to 4, and changes
  nothing else. The judge refuses every draft. What happens?
options:
  - text: Five drafts are refused, and the customer gets the hand-off note.
    why: The run does take the `exhausted` edge. But `hand_off` is an `llm` node too. Which model call would it be?
  - text: Five drafts are refused, and the run ends `exhausted` with no note.
    why: Five drafts and five verdicts are ten calls. The hand-off would be the eleventh, so the fuse ends the run.
  - text: The fuse blows during the fourth round, and the run takes the `error` edge if there is one.
    why: Arrivals at an `until` node are not model calls, so four rounds cost only eight. And the fuse follows no edge.
  - text: Validation refuses the graph, because its worst case is above its fuse.
    why: The graph is valid, as its cycle is bounded. It is `ek.paths` that tells you when the fuse is below the worst case.
starter: |
  # Type one letter on a new line below this one.
hints:
  - With `max` at 2 there were three drafts. How many are there now?
  - Each draft costs two calls, one to write it and one to judge it. What does the hand-off cost?
  - Count up to the fifth verdict, and compare with the fuse. Is there a call left?
solution: b
hidden:
  - picks: b
wrong: [a, c, d]
