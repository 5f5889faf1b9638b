# Corrective RAG: answer from documents, but first check that they are about the question.
# corrective_rag.py has a function for each node.
id: graph.corrective_rag
description: Retrieved documents are graded, and a search replaces them if none is of use

state_schema:
  question: {type: string, merge: first_write}
  query: {type: string}
  documents: {type: list}
  searches: {type: integer, merge: sum_int}

nodes:
  - id: retrieve
    kind: llm
    model_calls: 0  # plain code
  - id: grade
    kind: judge
    prompt: Keep each document that helps to answer the question. If none does, search.
    model_calls: 2  # one for each document
    judge:
      route_values: [answer, search]
  - id: rewrite
    kind: llm
    prompt: Turn the question into a query for a web search.
    runner: {max_loops: 2}
  - id: search
    kind: llm
    model_calls: 0
  - id: answer
    kind: llm
    prompt: Answer the question from these documents alone.
  - id: give_up
    kind: llm
    model_calls: 0

edges:
  - {from: retrieve, to: grade}
  - {from: grade, to: answer, when: judge.route == answer}
  - {from: grade, to: rewrite, when: judge.route == search}
  - {from: rewrite, to: search}
  - {from: rewrite, to: give_up, when: exhausted}
  - {from: search, to: grade}
  - {from: answer, to: finalize}
  - {from: give_up, to: finalize}
