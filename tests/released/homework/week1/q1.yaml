format: 1
kind: choice
title: The end of a run
task: Which route ends a run?
options:
  - {text: "`finalize`", why: It ends the run.}
  - {text: "`revise`", why: It goes back to the writer.}
solution: a
hidden: [{picks: a}]
