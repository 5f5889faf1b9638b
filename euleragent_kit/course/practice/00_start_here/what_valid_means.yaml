format: 2
kind: choice
title: What "valid" promises
task: |
  `ek.validate` says that a graph is valid. What do you now know?
options:
  - text: Every reply that it sends is a good one.
    why: Validation reads the wiring and never sees a reply. As the judge, you could send a poor one through a valid graph.
  - text: Whichever route a judge picks, an edge leads on from there.
    why: That is a fact about the wiring, so it can be checked before anything runs.
  - text: It was run once on a test message, and worked.
    why: Nothing runs. That is why validation is instant and free, and covers even the routes that a test message would miss.
  - text: It sends only text that the judge has accepted.
    why: The graph that you mended in the first exercise was valid all along, and it sent revised replies unread. Valid wiring can still be the wrong wiring.
starter: |
  # Type one letter on a new line below this one.
hints:
  - "`ek.validate` was given the graph and nothing else: no customer's message, and no functions."
  - Look at the two lines with a tick in the report on `my_linear`. What does each of them check?
solution: b
hidden:
  - picks: b
wrong: [a, c, d, "b, d"]
