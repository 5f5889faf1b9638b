from typing import Literal, TypedDict

from langgraph.graph import START, StateGraph


class Child(TypedDict):
    words: list


class Parent(TypedDict):
    text: str
    headline: str


def drop_word(state: Child):
    return {"words": state["words"][:-1]}


def short_enough(state: Child) -> Literal["drop_word", "__end__"]:
    return "drop_word" if len(state["words"]) > 3 else "__end__"


trimmer = (
    StateGraph(Child)
    .add_node(drop_word)
    .add_conditional_edges(START, short_enough)
    .add_conditional_edges("drop_word", short_enough)
    .compile()
)


def make_headline(state: Parent):
    out = trimmer.invoke({"words": state["text"].split()})
    return {"headline": " ".join(out["words"])}


graph = StateGraph(Parent).add_node(make_headline).add_edge(START, "make_headline").compile()
