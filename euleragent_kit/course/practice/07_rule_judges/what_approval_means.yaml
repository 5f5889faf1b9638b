format: 2
kind: choice
title: What did you approve?
task: |
  The judge has `otherwise: unsure` and `park: true`. It has parked the report `timed out after 60 s`, and you answer
  with `parked.resume(approve=True)`. What happens next?
options:
  - text: The report counts as a `pass`, and the form is shipped.
    why: You approved the route that the judge proposed, not the report.
  - text: The rules are tried again, and the run parks again.
    why: The judge has already decided. Resuming goes on from there, and repeats nothing.
  - text: The run asks you to choose among `pass`, `fail` and `unsure`.
    why: That is what a model judge does when it has no model and no scripted verdict. A parked judge asks only yes or no.
  - text: The run takes the `unsure` route, to `ask_person`.
    why: Approval lets the run take `otherwise`. Rejection would end it as `rejected`. Neither can pick another route.
starter: |
  # Type one letter on a new line below this one.
hints:
  - Where would this report have gone without `park`?
  - Parking changes when the run goes on. Does it change where?
  - Print `parked.waiting.question` in a new cell, to see what you are being asked.
solution: d
hidden:
  - picks: d
wrong: [a, b, c]
