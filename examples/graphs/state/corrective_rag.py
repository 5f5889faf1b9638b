"""Ordinary LangGraph node functions for corrective_rag.yaml, and the same graph wired by hand.

No model is called: shared words stand in for a retriever, a grader and a web search.
"""

import operator
import re
from typing import Annotated, TypedDict

from langchain_core.documents import Document
from langgraph.graph import END, START, StateGraph

HANDBOOK = [
    Document("A refund takes five working days.", metadata={"source": "handbook"}),
    Document("Every kettle has a guarantee of two years.", metadata={"source": "handbook"}),
    Document("Gift cards never expire.", metadata={"source": "handbook"}),
]
WEB = [
    Document("The postal strike ends on Friday.", metadata={"source": "news"}),
    Document("Snow has closed the northern roads.", metadata={"source": "news"}),
]


class State(TypedDict, total=False):
    text: str
    route: str
    question: str
    query: str
    documents: list[Document]
    searches: Annotated[int, operator.add]


def long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{5,}", text.lower()))


def nearest(documents: list[Document], query: str) -> list[Document]:
    """Like a real retriever, it returns its best two however poor they are."""
    return sorted(documents, key=lambda document: -len(long_words(query) & long_words(document.page_content)))[:2]


def retrieve(state: State):
    return {"question": state["text"], "documents": nearest(HANDBOOK, state["text"])}


def grade(state: State):
    wanted = long_words(state["question"])
    useful = [document for document in state["documents"] if wanted & long_words(document.page_content)]
    return {"route": "answer" if useful else "search", "documents": useful}


def rewrite(state: State):
    return {"query": " ".join(sorted(long_words(state["question"])))}


def search(state: State):
    return {"documents": nearest(WEB, state["query"]), "searches": 1}


def answer(state: State):
    return {"text": " ".join(f"{each.page_content} ({each.metadata['source']})" for each in state["documents"])}


def give_up(state: State):
    return {"text": f"I do not know, after {state['searches']} searches."}


NODES = {function.__name__: function for function in (retrieve, grade, rewrite, search, answer, give_up)}


def by_hand():
    """Here the router has to keep the limit, which the YAML states as `max_loops`."""

    def after_grade(state: State):
        if state["route"] == "answer":
            return "answer"
        return "rewrite" if state["searches"] < 2 else "give_up"

    builder = StateGraph(State)
    for name, function in NODES.items():
        builder.add_node(name, function)
    builder.add_edge(START, "retrieve")
    builder.add_edge("retrieve", "grade")
    builder.add_conditional_edges("grade", after_grade, ["answer", "rewrite", "give_up"])
    builder.add_edge("rewrite", "search")
    builder.add_edge("search", "grade")
    builder.add_edge("answer", END)
    builder.add_edge("give_up", END)
    return builder.compile()
