format: 2
kind: choice
title: Wording, or a fact?
task: |
  `revise` can reword a reply and read the shop's records. `escalate` can search the carrier's site, which takes a person's time.

  For which of these replies should the judge pick `escalate`? Choose all that apply.
options:
  - text: It has every fact, but it is rude, and the judge scores it 0.1 out of 1.
    why: A low score says how poor a reply is, and not what would mend it. Rewording cures rudeness.
  - text: It is nearly perfect and scores 0.9, but lacks a date that only the carrier knows.
    why: However good the rest is, no rewording can supply that date.
  - text: It lacks a date, and the date is in the shop's records.
    why: "`revise` can read the records, as it did for the kettle. There is no need to trouble a person."
  - text: It says "your parcel is at a depot", and the customer asked which. The shop's records do not say.
    why: That is a fact from outside the shop, so it takes a search.
starter: |
  # Type the letters on a new line below this one, with commas between them.
hints:
  - Of each reply, ask whether `revise` could mend it with what the shop already knows.
  - Pay no attention to the scores. Two of the four need something from outside.
solution: b, d
explanation: Routes are not grades from good to bad. Each one names a different remedy.
hidden:
  - picks: [b, d]
right: ["D B", bd, "- b\n- d"]
wrong: [a, b, "b, c, d", "a, b, d"]
