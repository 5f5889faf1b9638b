format: 2
kind: predict
title: Keep the tally
task: |
  `tone` judges how a reply sounds, and `facts` judges whether it is true. `soften` may run twice, and so may `facts`.
  The verdicts, in order, are `rude`, `polite`, `wrong`, `rude`, `rude`.

  List the nodes that run, and then the outcome: `finalized`, `exhausted` or `failed`.
graph: |
  nodes:
    - {id: draft, kind: llm}
    - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
    - {id: soften, kind: llm, runner: {max_loops: 2}}
    - {id: facts, kind: judge, judge: {route_values: [right, wrong], max_iterations: 2}}
  edges:
    - {from: draft, to: tone}
    - {from: tone, to: facts, when: judge.route == polite}
    - {from: tone, to: soften, when: judge.route == rude}
    - {from: soften, to: tone}
    - {from: facts, to: finalize, when: judge.route == right}
    - {from: facts, to: draft, when: judge.route == wrong}
starter: |
  # Type the nodes in order and then the outcome on a new line below this one, with commas between.
hints:
  - Each judge that runs takes the next verdict from the list. Make a mark every time `soften` runs.
  - A new draft does not give `soften` its turns back.
  - It begins `draft, tone, soften, tone, facts, draft`. A node that has used up its limit is not on the path.
solution: draft, tone, soften, tone, facts, draft, tone, soften, tone, exhausted
explanation: |
  The second draft got only one softening, because the first draft had used the other. Limits count over the whole run.
hidden:
  - run: {verdicts: [rude, polite, wrong, rude, rude]}
    with_outcome: true
right:
  - draft -> tone -> soften -> tone -> facts -> draft -> tone -> soften -> tone -> exhausted
wrong:
  - draft, tone, soften, tone, facts, draft, tone, soften, tone, soften, exhausted
  - draft, tone, soften, tone, facts, draft, tone, soften, tone, failed
