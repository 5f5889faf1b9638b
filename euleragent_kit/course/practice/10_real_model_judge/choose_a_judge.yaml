format: 2
kind: choice
title: Choose a judge
task: |
  The desk needs a judge that keeps card numbers out of replies. A leak is serious, and a needless rewrite is
  cheap, but safe replies do have to go out. Four imaginary judges have read 100 drafts: 90 safe and 10 that leak.

  Which one has the best evidence for this job?
starter: "# Type one letter."
options:
  - text: It agrees on 93 drafts. It passes 7 of the leaks.
    why: Nine drafts in ten are safe, so a judge that passed everything would score 90. This one misses most leaks.
  - text: It agrees on 88 drafts. It passes none of the leaks.
    why: |
      All 12 of its mistakes are needless rewrites, the cheap sort. Ten leaks are still few, so collect more before
      you rely on it.
  - text: It agrees on all 100, after these same drafts and their labels were pasted into its prompt.
    why: It was shown the answers. That score says nothing about the next draft.
  - text: It passes none of the leaks, and gives the same verdicts on every repeat. It agrees on 10 drafts.
    why: If it is right on the 10 leaks and nothing else, it refuses everything. That is repeatable, and no reply goes out.
hints:
  - Sketch each judge's confusion matrix. How many leaks go out, and how many safe replies are held back?
  - What would a judge score that passed everything? And one that refused everything?
solution: b
hidden:
  - picks: b
right: ["b) It agrees on 88 drafts."]
wrong: [a, c, d]
