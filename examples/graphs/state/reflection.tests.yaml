# The verdicts are scripted, so these cases need no functions.
graph: reflection.yaml

cases:
  - name: the first draft will do
    verdicts: [accept]
    path: [write, reflect]
    outcome: finalized
  - name: the third draft will do
    verdicts: [again, again, accept]
    path: [write, reflect, write, reflect, write, reflect]
    outcome: finalized
  - name: there is no fourth draft
    verdicts: [again, again, again]
    path: [write, reflect, write, reflect, write, reflect]
    outcome: exhausted

guarantees:
  - {reach: finalize, only_if: {reflect: accept}}
