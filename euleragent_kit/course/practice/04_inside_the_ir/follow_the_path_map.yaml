format: 2
kind: predict
title: Follow the path map
task: |
  This is all that you know of a graph:

  ```json
  {
    "add_node": ["draft", "review", "polish", "revise"],
    "set_entry_point": "draft",
    "add_edge": [
      {"source": "draft", "target": "review"},
      {"source": "polish", "target": "finalize"},
      {"source": "revise", "target": "review"}
    ],
    "add_conditional_edges": [
      {"source": "review", "path_function": "route_review",
       "path_map": {"good": "polish", "shorten": "revise", "revise": "draft"}}
    ]
  }
  ```

  The judge says `revise`, then `shorten`, then `good`. No limit is reached. List the nodes that run, in order.
starter: "# The nodes in order, with commas between them"
hints:
  - Begin at `set_entry_point`. After each node, find the entry that has that node as its `source`.
  - The route `revise` is a key of the path map. Which node is its value?
  - The run begins `draft, review, draft`. After `good`, one more node runs before the end.
solution: draft, review, draft, review, revise, review, polish
explanation: |
  The route `revise` leads to `draft`, and the node `revise` is reached by the route `shorten`. A route's name decides
  nothing. Only the path map does.
hidden:
  - path_is: [draft, review, draft, review, revise, review, polish]
right:
  - draft -> review -> draft -> review -> revise -> review -> polish -> finalize
wrong:
  - draft, review, revise, review, revise, review, polish
  - draft, review, draft, review, revise, review
  - draft, review, revise, review, shorten, review, good
