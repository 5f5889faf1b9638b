state_schema:
  findings: {type: string, merge: append_list}
nodes:
  - {id: search, kind: llm}
edges:
  - {from: search, to: finalize}
