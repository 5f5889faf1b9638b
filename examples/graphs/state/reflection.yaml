# Reflection: a writer and a critic take turns in one list of messages.
# reflection.py has a function for each node.
id: graph.reflection
description: A reply is written again until its critic has no more to say

state_schema:
  messages: {type: list, merge: append_list}
  drafts: {type: integer, merge: sum_int}

nodes:
  - id: write
    kind: llm
    prompt: Write the reply, and heed all the criticism so far.
    runner: {max_loops: 3}
  - id: reflect
    kind: judge
    prompt: Accept a reply that apologises and gives a date. Otherwise say what it lacks.
    judge:
      route_values: [accept, again]

edges:
  - {from: write, to: reflect}
  - {from: reflect, to: finalize, when: judge.route == accept}
  - {from: reflect, to: write, when: judge.route == again}
