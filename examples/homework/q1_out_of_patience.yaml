format: 2
kind: predict
title: Out of patience
task: |
  A museum translates the labels of its exhibits with this graph. For one label, `review` says `awkward` every time that
  it is asked. Write the nodes in the order that they run, and then how the run ends.
graph: |
  nodes:
    - {id: translate, kind: llm}
    - id: review
      kind: judge
      judge: {route_values: [fluent, awkward], max_iterations: 3}
    - {id: rephrase, kind: llm, runner: {max_loops: 1}}
    - {id: simplify, kind: llm}
  edges:
    - {from: translate, to: review}
    - {from: review, to: finalize, when: judge.route == fluent}
    - {from: review, to: rephrase, when: judge.route == awkward}
    - {from: rephrase, to: review}
    - {from: rephrase, to: simplify, when: exhausted}
    - {from: simplify, to: review}
starter: |
  # Names with commas between them, and last `finalized` or `exhausted`.
hints:
  - A node that has used up its limit does not run, and is not on the path.
solution: translate, review, rephrase, review, simplify, review, simplify, exhausted
hidden: # A public check would let a student find the path by trying.
  - run: {verdicts: [awkward, awkward, awkward]}
    with_outcome: true
wrong:
  - translate, review, rephrase, review, simplify, review, exhausted
  - translate, review, rephrase, review, rephrase, simplify, review, simplify, exhausted
  - translate, review, rephrase, review, simplify, review, simplify, finalized
