format: 2
kind: write
title: Checked and cheap
points: 3
task: |
  Design the graph for the museum's audio guide. A script is written, and then meets two model judges:

  - First `length` says `fits` or `too_long`. Then `facts` says `sound` or `doubtful`.
  - A script that is too long once can still pass `length` and then `facts`, and be published.
  - So can a script that is doubtful once: it passes both judges again, in the same order.
  - Nothing is published unless both judges have accepted the final text.
  - No run makes more than 8 model calls. Meet that with limits, and not with `max_model_calls`.

  Name the other nodes as you like.
starter: |
  nodes:
    - {id: write, kind: llm}
  edges:
    - {from: write, to: finalize}
hints:
  - "`ek.paths` counts the model calls of the worst run. Try your design in a `%%graph` cell of its own."
solution: |
  nodes:
    - {id: write, kind: llm}
    - {id: length, kind: judge, judge: {route_values: [fits, too_long], max_iterations: 2}}
    - {id: facts, kind: judge, judge: {route_values: [sound, doubtful]}}
    - {id: cut, kind: llm}
    - {id: correct, kind: llm}
  edges:
    - {from: write, to: length}
    - {from: length, to: facts, when: judge.route == fits}
    - {from: length, to: cut, when: judge.route == too_long}
    - {from: cut, to: length}
    - {from: facts, to: finalize, when: judge.route == sound}
    - {from: facts, to: correct, when: judge.route == doubtful}
    - {from: correct, to: length}
free: [names, limits]
checks:
  - case: {verdicts: {length: [fits], facts: [sound]}, outcome: finalized}
  - case: {verdicts: {length: [too_long, fits], facts: [sound]}, outcome: finalized}
  - most_model_calls: 8
hidden:
  - case: {verdicts: {length: [fits], facts: [doubtful, sound]}, outcome: finalized}
    says: A corrected script passes both judges again.
  - guarantee: {reach: finalize, only_if: {length: fits, facts: sound}}
    says: Both judges must accept the final text.
  - guarantee: {reach: facts, only_if: {length: fits}}
    says: "`length` reads each version first."
equivalent:
  the edge from write leads to: A second writer before the judges is allowed, within the eight calls.
  the edge from cut leads to: A second writer before the judges is allowed, within the eight calls.
right:
  - |
    nodes:
      - {id: script, kind: llm, runner: {max_loops: 2}}
      - {id: length, kind: judge, judge: {route_values: [fits, too_long]}}
      - {id: facts, kind: judge, judge: {route_values: [sound, doubtful]}}
    edges:
      - {from: script, to: length}
      - {from: length, to: facts, when: judge.route == fits}
      - {from: length, to: script, when: judge.route == too_long}
      - {from: facts, to: finalize, when: judge.route == sound}
      - {from: facts, to: script, when: judge.route == doubtful}
wrong:
  - | # out of turns, it publishes anyway
    nodes:
      - {id: write, kind: llm, runner: {max_loops: 2}}
      - {id: length, kind: judge, judge: {route_values: [fits, too_long]}}
      - {id: facts, kind: judge, judge: {route_values: [sound, doubtful]}}
    edges:
      - {from: write, to: length}
      - {from: write, to: finalize, when: exhausted}
      - {from: length, to: facts, when: judge.route == fits}
      - {from: length, to: write, when: judge.route == too_long}
      - {from: facts, to: finalize, when: judge.route == sound}
      - {from: facts, to: write, when: judge.route == doubtful}
  - | # two judges, and nobody writes
    defaults: {max_iterations: 2}
    nodes:
      - {id: length, kind: judge, judge: {route_values: [fits, too_long]}}
      - {id: facts, kind: judge, judge: {route_values: [sound, doubtful]}}
    edges:
      - {from: length, to: facts, when: judge.route == fits}
      - {from: length, to: length, when: judge.route == too_long}
      - {from: facts, to: finalize, when: judge.route == sound}
      - {from: facts, to: length, when: judge.route == doubtful}
