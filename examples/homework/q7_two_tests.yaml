format: 2
kind: tests
title: Two tests, no survivors
points: 2
task: |
  This graph is correct. Write a test table of at most two cases that passes on it, and fails on every mutant: the same
  graph with one edge or one limit changed.
graph: |
  nodes:
    - {id: caption, kind: llm}
    - id: review
      kind: judge
      judge: {route_values: [clear, vague, jargon], max_iterations: 2}
    - {id: explain, kind: llm}
  edges:
    - {from: caption, to: review}
    - {from: review, to: finalize, when: judge.route == clear}
    - {from: review, to: caption, when: judge.route == vague}
    - {from: review, to: explain, when: judge.route == jargon}
    - {from: explain, to: review}
starter: |
  cases:
    - {verdicts: [clear], outcome: finalized}
hints:
  - One case can take more than one route. Which run notices a limit that is too high?
solution: |
  cases:
    - {verdicts: [jargon, clear], path: [caption, review, explain, review], outcome: finalized}
    - {verdicts: [vague, vague], path: [caption, review, caption, review, caption], outcome: exhausted}
checks:
  - most_cases: 2
  - kills_mutants: true
wrong:
  - |
    cases:
      - {verdicts: [jargon, clear], path: [caption, review, explain, review], outcome: finalized}
      - {verdicts: [vague, clear], path: [caption, review, caption, review], outcome: finalized}
