format: 2
kind: choice
title: What can you promise?
task: |
  The manager has seen your two-judge graph, as the last task describes it, with no `exhausted` or `error` edges.
  Which of these can you promise for *every* reply that is sent? Pick all that hold.
starter: "# Type the letters, with commas between."
options:
  - text: "`safety_judge` called exactly this text `safe`."
    why: Its `safe` edge is the only way to `finalize`, and nothing rewrites the text on that edge.
  - text: "`quality_judge` called exactly this text `high_quality`."
    why: After `unsafe`, `sanitize` rewrites the reply, and only the safety judge reads it again.
  - text: It holds no card number.
    why: A graph can promise that the judge said so. Whether the judge was right is something that you measure.
  - text: "`quality_judge` called this text, or an earlier version of it, `high_quality`."
    why: The safety judge is first reached by the `high_quality` edge, so that verdict was given on the way.
hints:
  - Follow the verdicts `high_quality`, `unsafe`, `safe`. Who has read the text that goes out?
  - A guarantee is about verdicts and wiring. Can it make a judge right?
  - Two of the four hold.
solution: a, d
explanation: |
  To promise both verdicts on the final text, send `sanitize` back to `quality_judge`. Each repair then costs one more call, or several.
hidden:
  - picks: [a, d]
wrong: ["a", "a, b, d", "a, c, d"]
