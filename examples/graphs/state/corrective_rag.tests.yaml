# The verdicts are scripted, so these cases need no functions.
graph: corrective_rag.yaml

cases:
  - name: the handbook has the answer
    verdicts: [answer]
    path: [retrieve, grade, answer]
    outcome: finalized
  - name: a search finds it
    verdicts: [search, answer]
    path: [retrieve, grade, rewrite, search, grade, answer]
    outcome: finalized
  - name: after two searches it says that it does not know
    verdicts: [search, search, search]
    path: [retrieve, grade, rewrite, search, grade, rewrite, search, grade, give_up]
    outcome: finalized

guarantees:
  - {reach: answer, only_if: {grade: answer}}
