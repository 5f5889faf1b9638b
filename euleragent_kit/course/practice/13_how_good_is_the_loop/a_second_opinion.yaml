format: 2
kind: choice
title: A second opinion
task: |
  Two imaginary judges have read the same 100 bad drafts. One passed 20 of them, and the other 10. You put them in a row,
  so that a draft must pass both. From these figures alone, how many of the 100 get through?
starter: "# Type one letter."
options:
  - text: 2, which is 10% of 20.
    why: That is what to expect if their mistakes are independent, and nothing here says that they are.
  - text: 10, as many as the stricter judge passes.
    why: That happens only if every draft that misleads the stricter judge misleads the other too. It may be so, but you have not been told.
  - text: Anything from 0 to 10.
    why: The 10 may all be among the 20, or none of them may be. To find out, compare the two verdicts draft by draft.
  - text: Anything from 10 to 30.
    why: A draft needs both passes, so the pair cannot let more through than its stricter judge does.
hints:
  - Picture the 20 drafts that one judge passed, and the 10 that the other did. A draft gets through if it is in both heaps.
  - How much can the two heaps overlap, at most? And at least?
solution: c
explanation: |
  The two GPT-4 judges were close to the worst end of their range: 51, where the most possible was 53.
hidden:
  - picks: c
wrong: [a, b, d, "a, c"]
