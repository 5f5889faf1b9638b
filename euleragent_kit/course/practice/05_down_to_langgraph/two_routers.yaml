format: 2
kind: choice
title: Two routers
task: |
  Take the graph `both`, above. Suppose that a careless judge says `finalize` and gives a score of 0.4. So
  `route_evaluate` leads to `END`, while `very_poor` returns `"person"`. What happens?
starter: '# One letter'
options:
  - text: The run ends at once, because `END` stops the whole graph.
    why: '`END` closes only the way that led to it. It cancels nothing that another router has started.'
  - text: LangGraph raises an error, because the routers disagree.
    why: Several ways out of a node are how LangGraph runs work in parallel, so it sees no disagreement.
  - text: '`person` runs, and then the run ends.'
    why: LangGraph follows both answers. One leads to no more work and the other to `person`. A run ends when no node is left to run.
  - text: '`person` runs, and then the judge runs again.'
    why: No edge leaves `person`. A node does not return to the one before it, as a function would to its caller.
hints:
  - LangGraph calls every router of a node. Follow each answer by itself.
  - The kettle's second version scored 0.67, so `very_poor` returned `END`. Did that stop the run?
  - '`END` means "nothing more this way". Is anything left to run the other way, and does an edge lead on from there?'
solution: c
hidden:
  - {picks: c}
wrong: [a, b, d]
