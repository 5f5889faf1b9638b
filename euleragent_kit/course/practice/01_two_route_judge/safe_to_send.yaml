format: 2
kind: choice
title: Safe to send?
task: |
  You are connecting this lesson's graph to the shop's email. After each run comes `if ...: send(run.text)`.

  Which test sends the replies that the judge accepted, and no others?
options:
  - text: "`run.text != \"\"`"
    why: Every run keeps its latest text, accepted or not. The lamp's run has a text, and the judge refused it.
  - text: "`run.path[-1] == \"evaluate\"`"
    why: The lamp's path ends at `evaluate` too. The path says that the judge ran, and not what it said.
  - text: "`\"revise\" not in run.path`"
    why: That holds back the kettle's reply, which was revised twice and then accepted.
  - text: "`run.outcome == \"finalized\"`"
    why: The only edge to `finalize` is the one for the judge's `finalize` route, so this outcome means that the judge accepted the text.
starter: |
  # Type one letter on a new line below this one.
hints:
  - Try each test on two runs. The kettle's reply must go out, and the lamp's must not.
  - The two runs have the very same path, and both have a text. What is left that differs?
solution: d
hidden:
  - picks: d
wrong: [a, b, c, "b, d"]
