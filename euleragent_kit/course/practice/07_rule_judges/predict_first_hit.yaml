format: 2
kind: choice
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

  The report is `TIMEOUT: THE FORM IS BROKEN`. Which route does the judge pick?
options:
  - text: "`fail`"
    why: A person would call it a failure, but the letters `fail` are not in it.
  - text: "`pass`"
    why: There is an `ok` in BR**OK**EN, as there is in "took" and "token".
  - text: "`slow`"
    why: That rule hits, but it wins only if no rule above it does.
  - text: "`unsure`"
    why: That is for a report that hits no rule, and capitals do not stop a hit.
starter: |
  # Type one letter on a new line below this one.
hints:
  - Go by the order of the rules, not by the order of the words in the report.
  - "`contains` ignores letter case, and does not need a whole word."
  - Spell out the last word of the report slowly.
solution: b
explanation: |
  Putting `fail` first was not enough. A loose rule that approves is dangerous wherever it stands.
hidden:
  - picks: b
right: [pass]
wrong: [a, c, d, slow]
