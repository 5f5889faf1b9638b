format: 2
kind: write
title: Read before you write
task: |
  Some customers write three pages. Add an `llm` node named `summarise` that runs before `draft`.

  Every run should go `summarise`, then `draft`, then end.
starter: |
  nodes:
    - id: draft
      kind: llm
  edges:
    - {from: draft, to: finalize}
hints:
  - You need one more item under `nodes`, and one more under `edges`. Line each `-` up with the one that is there.
  - Edges do not say where a run starts. The order of the nodes does.
  - "List `summarise` above `draft`, and add the edge `{from: summarise, to: draft}`."
solution: |
  nodes:
    - id: summarise
      kind: llm
    - id: draft
      kind: llm
  edges:
    - {from: summarise, to: draft}
    - {from: draft, to: finalize}
explanation: The first node listed is the entry. That is the only thing that order decides here, so the edges may come in any order.
forbids: [nodes]
hidden:
  - like: solution
right:
  - |
    nodes:
      - {id: summarise, kind: llm, prompt: Say in one line what the customer wants.}
      - {id: draft, kind: llm}
    edges:
      - {from: draft, to: finalize}
      - {from: summarise, to: draft}
wrong:
  - | # the new node is listed last
    nodes:
      - {id: draft, kind: llm}
      - {id: summarise, kind: llm}
    edges:
      - {from: summarise, to: draft}
      - {from: draft, to: finalize}
  - | # no edge
    nodes:
      - {id: summarise, kind: llm}
      - {id: draft, kind: llm}
    edges:
      - {from: draft, to: finalize}
  - | # when `draft` fails, the summary is sent
    nodes:
      - id: summarise
        kind: llm
      - id: draft
        kind: llm
    edges:
      - {from: summarise, to: draft}
      - {from: draft, to: finalize}
      - {from: draft, to: finalize, when: error}
