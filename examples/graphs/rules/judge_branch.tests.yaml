# Rules take no scripted verdicts. A case gives them an input to read.
graph: judge_branch.yaml

cases:
  - name: a clean pass needs no more work
    input: PASS
    path: [read_report]
    outcome: finalized
  - name: one failure is a failure
    input: 3 pass, 2 fail
    path: [read_report, file_bug]
    outcome: finalized
  - name: the word "pass" is not enough
    input: The tests did not pass
    path: [read_report, ask_person]
    outcome: finalized
