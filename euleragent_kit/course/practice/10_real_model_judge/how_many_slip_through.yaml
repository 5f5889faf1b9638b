format: 2
kind: python
title: How many slip through?
points: 2
task: |
  Write `false_pass_rate(labels, routes)`. The two lists are in the same order. A label is `"finalize"` or `"revise"`,
  and a route can also be `"failed"`.

  Of the bad drafts, those labelled `"revise"`, return the share that the judge would have sent, from 0 to 1 and not rounded. A judge that failed
  sent nothing. If no draft is labelled bad, there is nothing to measure: return `None`.
starter: |
  def false_pass_rate(labels, routes):
      ...
hints:
  - Begin by keeping only the routes of the drafts that are labelled `"revise"`. `zip(labels, routes)` pairs them up.
  - Divide by the number of bad drafts, not of all drafts. Otherwise adding good drafts would make the judge look safer.
  - With those routes in a list `bad`, the share is `bad.count("finalize") / len(bad)`, unless the list is empty.
solution: |
  def false_pass_rate(labels, routes):
      bad = [route for label, route in zip(labels, routes) if label == "revise"]
      return bad.count("finalize") / len(bad) if bad else None
explanation: |
  `None` is not 0. A set of drafts with nothing bad in it cannot show that a judge catches anything.
checks:
  - {call: false_pass_rate, args: [[revise, revise], [finalize, revise]], returns: 0.5}
hidden:
  - call: false_pass_rate
    tries: 60
    inputs:
      args:
        any_columns: [{any_of: [finalize, revise]}, {any_of: [finalize, revise, failed]}]
        length: [0, 12]
right:
  - | # an exact fraction
    from fractions import Fraction
    def false_pass_rate(labels, routes):
        bad = [r for l, r in zip(labels, routes) if l == "revise"]
        if not bad: return None
        return Fraction(bad.count("finalize"), len(bad))
  - |
    def false_pass_rate(labels, routes):
        if "revise" not in labels:
            return None
        return list(zip(labels, routes)).count(("revise", "finalize")) / labels.count("revise")
  - | # the same share, from the other side
    def false_pass_rate(labels, routes):
        bad = [route for label, route in zip(labels, routes) if label == "revise"]
        return 1 - sum(route != "finalize" for route in bad) / len(bad) if bad else None
wrong:
  - | # a share of all the drafts
    def false_pass_rate(labels, routes):
        return list(zip(labels, routes)).count(("revise", "finalize")) / len(labels)
  - | # counts a failure as sent
    def false_pass_rate(labels, routes):
        bad = [route != "revise" for label, route in zip(labels, routes) if label == "revise"]
        return sum(bad) / len(bad) if bad else None
  - | # rounded
    def false_pass_rate(labels, routes):
        bad = [route for label, route in zip(labels, routes) if label == "revise"]
        return round(bad.count("finalize") / len(bad), 2) if bad else None
