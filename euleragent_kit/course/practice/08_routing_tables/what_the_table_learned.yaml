format: 2
kind: choice
title: What has the table learned?
task: |
  Start from a new copy of `routes.yaml`. Today, `wrong address` is corrected to `shipping` three times, and
  `invoice lost in the post` is corrected to `shipping` once.

  **Two** of these messages now go to `shipping`. Which two?
options:
  - text: "`The invoice went to the wrong address`"
    why: The learned phrase hits at 70, and `invoice` hits at 100. Billing wins.
  - text: "`Invoice lost in the post`"
    why: This is the very text that was corrected, apart from a capital. Its correction comes before any priority.
  - text: "`Help, invoice lost in the post`"
    why: One correction covers only its own text, and this one is longer. `invoice` sends it to billing.
  - text: "`The address is wrong`"
    why: The table learned a phrase, not its meaning. These words are in another order, so nothing hits.
  - text: "`You sent my lamp to the wrong address`"
    why: Three corrections promoted the phrase, so it hits inside a longer message, and nothing outranks it here.
starter: |
  # Type two letters on a new line below this one, with a comma between them.
hints:
  - Which of the two corrections has been promoted? Only that one can hit inside a longer message.
  - For each message, list all that hits. A correction of the very text comes first, then 100, then 70.
  - You can check by experiment. Make the corrections on a new `ek.RouteTable(fresh_copy())`, and call `explain`.
solution: b, e
hidden:
  - picks: [b, e]
wrong: ["a, e", "b, c", "d, e", b]
