format: 2
kind: choice
title: Layout or meaning?
task: Each of these edits to the three-route graph leaves it valid. **Two** of them change its IR. Which two?
starter: "# Two letters, with a comma between them"
options:
  - text: Listing the edges in reverse order
    why: Edges are not tried from top to bottom. Each route has exactly one, so their order means nothing.
  - text: Renaming the judge from `evaluate` to `review`, everywhere in the file
    why: Ids are part of the graph. They are in the wiring and in every path, and the path function becomes `route_review`.
  - text: Listing the node `escalate` before the node `revise`, with `draft` still first
    why: Only the first place in the list has a meaning. The compiler puts the other nodes in an order of its own.
  - text: Rewording the judge's `prompt`
    why: The wiring stays the same, but a model would be asked something else. The IR holds all that a run needs, prompts too.
  - text: "Deleting `when: approvals_resolved` from its edge"
    why: It is a plain edge either way. It is `plan` mode on the node that makes the run wait for approval.
hints:
  - The IR holds everything that a run needs or reports, and nothing else. Could anyone tell from a run that the edit was made?
  - Look again at where the approval was recorded, and at how the path function got its name.
  - The order of edges never matters, and the order of nodes matters only for the first. The wiring is not the whole IR.
solution: b, d
hidden:
  - picks: [b, d]
wrong: ["b", "b, e", "a, c"]
