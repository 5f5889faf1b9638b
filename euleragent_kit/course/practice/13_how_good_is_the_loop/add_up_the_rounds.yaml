format: 2
kind: python
title: Add up the rounds
points: 2
task: |
  In each round a fresh draft is written, which is good with the chance `good`. The judge passes a good draft with the
  chance `pass_good`, and a bad one with the chance `pass_bad`. It never fails. A draft that passes is sent, and the run ends.
  After `limit` rounds, the run ends with nothing sent.

  Write `sent_bad(good, pass_good, pass_bad, limit)`. It returns the chance that a run sends a bad draft, not rounded.
  Each chance is from 0 to 1, and `limit` is 1 or more.
starter: |
  def sent_bad(good, pass_good, pass_bad, limit):
      ...
hints:
  - In one round, a bad draft is sent with the chance `(1 - good) * pass_bad`. What is the chance that a good one is?
  - Keep the share of runs that are still going. It starts at 1, and each round takes away those that send a draft, good or bad.
  - In each round, add `going * (1 - good) * pass_bad` to the total. Then multiply `going` by the chance of a refusal.
solution: |
  def sent_bad(good, pass_good, pass_bad, limit):
      sends_good, sends_bad = good * pass_good, (1 - good) * pass_bad
      total, going = 0, 1
      for _ in range(limit):
          total += going * sends_bad
          going *= 1 - sends_good - sends_bad
      return total
explanation: |
  Each round adds to the total, and none takes anything away. So in this loop a higher limit can never send fewer bad drafts.
  `ek.forecast` does the same sum for any graph.
checks:
  - {call: sent_bad, args: [0.5, 0.8, 0.2, 1], returns: 0.1}
  - {call: sent_bad, args: [0.5, 0.8, 0.2, 2], returns: 0.15}
hidden:
  - call: sent_bad
    tries: 100
    inputs:
      args:
        - {any_of: [0, 0.25, 0.5, 0.75, 1]}
        - {any_of: [0, 0.5, 0.75, 1]}
        - {any_of: [0, 0.25, 0.5, 1]}
        - {any_integer: [1, 6]}
  - call: sent_bad
    tries: 20
    inputs: # a judge that passes so little that late rounds still count
      args: [0.3, 0.07, 0.03, {any_integer: [7, 120]}]
right:
  - | # a geometric series
    def sent_bad(good, pass_good, pass_bad, limit):
        bad = (1 - good) * pass_bad
        sent = bad + good * pass_good
        return bad / sent * (1 - (1 - sent) ** limit) if sent else 0.0
  - | # by recursion
    def sent_bad(good, pass_good, pass_bad, limit):
        if limit == 0:
            return 0
        refused = good * (1 - pass_good) + (1 - good) * (1 - pass_bad)
        return (1 - good) * pass_bad + refused * sent_bad(good, pass_good, pass_bad, limit - 1)
wrong:
  - | # it stops counting after ten rounds
    def sent_bad(good, pass_good, pass_bad, limit):
        refused = 1 - good * pass_good - (1 - good) * pass_bad
        return sum((1 - good) * pass_bad * refused**n for n in range(min(limit, 10)))
  - | # every run has every round
    def sent_bad(good, pass_good, pass_bad, limit):
        return limit * (1 - good) * pass_bad
  - | # forgets that a good draft ends the run too
    def sent_bad(good, pass_good, pass_bad, limit):
        return 1 - (1 - (1 - good) * pass_bad) ** limit
  - | # mixes up good and bad, which does not show at one half
    def sent_bad(good, pass_good, pass_bad, limit):
        refused = 1 - good * pass_good - (1 - good) * pass_bad
        return sum(good * pass_bad * refused**n for n in range(limit))
  - | # one round too many
    def sent_bad(good, pass_good, pass_bad, limit):
        refused = 1 - good * pass_good - (1 - good) * pass_bad
        return sum((1 - good) * pass_bad * refused**n for n in range(limit + 1))
  - | # divides by zero when the judge passes nothing
    def sent_bad(good, pass_good, pass_bad, limit):
        bad = (1 - good) * pass_bad
        sent = bad + good * pass_good
        return bad / sent * (1 - (1 - sent) ** limit)
