format: 1
kind: predict
title: Letter by letter
task: |
  Somebody has put the `fail` rule first, and added a rule for slow tests:

  ```yaml
  rules:
    - {route: fail, contains: fail}
    - {route: pass, contains: ok}
    - {route: slow, contains: timeout}
  otherwise: unsure
  ```

  The report is `TIMEOUT: THE FORM IS BROKEN`. Which nodes run?
graph: |
  nodes:
    - id: read_report
      kind: judge
      judge:
        route_values: [fail, pass, slow, unsure]
        rules:
          - {route: fail, contains: fail}
          - {route: pass, contains: ok}
          - {route: slow, contains: timeout}
        otherwise: unsure
    - {id: file_bug, kind: llm}
    - {id: ship, kind: llm}
    - {id: rerun, kind: llm}
    - {id: ask, kind: llm}
  edges:
    - {from: read_report, to: file_bug, when: judge.route == fail}
    - {from: read_report, to: ship, when: judge.route == pass}
    - {from: read_report, to: rerun, when: judge.route == slow}
    - {from: read_report, to: ask, when: judge.route == unsure}
    - {from: file_bug, to: finalize}
    - {from: ship, to: finalize}
    - {from: rerun, to: finalize}
    - {from: ask, to: finalize}
starter: |
  # The nodes in order, with commas between:
hints:
  - Go by the order of the rules, not by the order of the words in the report.
  - "`contains` ignores letter case, and does not need a whole word."
  - Spell out the last word of the report slowly.
solution: read_report, ship
explanation: |
  There is an `ok` in BR**OK**EN, as there is in "took" and "token". Putting `fail` first was not enough: a loose rule
  that approves is dangerous wherever it stands.
hidden:
  - run: {input: "TIMEOUT: THE FORM IS BROKEN"}
right:
  - read_report -> ship -> finalize
wrong: ["read_report, rerun", "read_report, file_bug", "read_report, ask"]
