format: 2
kind: python
title: The lowest threshold that will do
points: 2
task: |
  `bad_scores` is a list of the scores, from 0 to 9, that a judge gave to bad drafts. It is never empty. Where the judge
  failed, the score is `None`: that draft still counts, and passes at no threshold.

  Write `lowest_threshold(bad_scores, most)`. It returns the lowest threshold, from 0 to 9, at which the share of these
  drafts that pass is `most` or less. If even 9 passes too many, it returns `None`.
starter: |
  def lowest_threshold(bad_scores, most):
      ...
hints:
  - Try each threshold in `range(10)`, and return the first that will do.
  - A draft passes if `score is not None and score >= threshold`. Divide the number that pass by `len(bad_scores)`.
solution: |
  def lowest_threshold(bad_scores, most):
      for threshold in range(10):
          passed = [score for score in bad_scores if score is not None and score >= threshold]
          if len(passed) / len(bad_scores) <= most:
              return threshold
      return None
explanation: |
  You want the lowest, because each step higher refuses more good drafts. `None` is a real result: GPT-4 gave a 9 to 61 of
  the 419 bad drafts, so no threshold brings its false passes down to one in ten.
checks:
  - {call: lowest_threshold, args: [[2, 5, 7, 8], 0.25], returns: 8}
  - {call: lowest_threshold, args: [[9, 9, 3, 1], 0.25], returns: null}
  - {call: lowest_threshold, args: [[6, null], 0.5], returns: 0}
hidden:
  - {call: lowest_threshold, args: [[3, 5, 8], 0.3333], returns: 9} # a third is just too many
  - call: lowest_threshold
    inputs:
      args:
        - {any_list: {any_of: [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, null]}, length: [1, 8]}
        - {any_of: [0, 0.125, 0.25, 0.5, 0.75, 1]}
right:
  - |
    def lowest_threshold(bad_scores, most):
        scores = [-1 if score is None else score for score in bad_scores]
        fine = [t for t in range(10) if sum(s >= t for s in scores) <= most * len(scores)]
        return min(fine, default=None)
  - |
    def lowest_threshold(bad_scores, most):
        best, passed = None, 0
        for threshold in range(9, -1, -1):
            passed += bad_scores.count(threshold)
            if passed / len(bad_scores) <= most:
                best = threshold
        return best
wrong:
  - | # a score equal to the threshold does not pass
    def lowest_threshold(bad_scores, most):
        for t in range(10):
            if sum(s is not None and s > t for s in bad_scores) / len(bad_scores) <= most:
                return t
  - | # leaves the failures out of the count
    def lowest_threshold(bad_scores, most):
        scores = [s for s in bad_scores if s is not None] or [-1]
        for t in range(10):
            if sum(s >= t for s in scores) / len(scores) <= most:
                return t
  - | # never tries 9
    def lowest_threshold(bad_scores, most):
        for t in range(9):
            if sum(s is not None and s >= t for s in bad_scores) / len(bad_scores) <= most:
                return t
  - | # takes a score of 0 for a failure
    def lowest_threshold(bad_scores, most):
        for t in range(10):
            if sum(1 for s in bad_scores if s and s >= t) / len(bad_scores) <= most:
                return t
  - | # goes past 9
    def lowest_threshold(bad_scores, most):
        for t in range(11):
            if sum(s is not None and s >= t for s in bad_scores) / len(bad_scores) <= most:
                return t
  - | # rounds the share
    def lowest_threshold(bad_scores, most):
        for t in range(10):
            if round(sum(s is not None and s >= t for s in bad_scores) / len(bad_scores), 2) <= most:
                return t
