"""Ordinary async LangGraph node functions for reflection.yaml, and the same graph wired by hand.

No model is called: the writer adds a stock sentence for each criticism, and the critic looks for two words.
"""

import operator
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph

CRITICISM = {"sorry": "Apologise.", "Friday": "Give a date."}  # of a reply that lacks this word
SENTENCES = {"Apologise.": "We are sorry for the wait.", "Give a date.": "It arrives on Friday."}


class State(TypedDict, total=False):
    text: str
    route: str
    messages: Annotated[list[AnyMessage], operator.add]
    drafts: Annotated[int, operator.add]


async def write(state: State, config: RunnableConfig):
    added = [SENTENCES[message.content] for message in state["messages"] if message.content in SENTENCES]
    signature = config["configurable"].get("signature", "The support desk")
    reply = " ".join(["Your order is on its way.", *added, signature])
    return {"text": reply, "messages": [AIMessage(reply)], "drafts": 1}


async def reflect(state: State):
    for word, criticism in CRITICISM.items():
        if word not in state["messages"][-1].content:
            return {"route": "again", "messages": [HumanMessage(criticism)]}
    return {"route": "accept"}


NODES = {"write": write, "reflect": reflect}


def by_hand():
    """This one has no limit: a critic that is never content keeps it going."""
    builder = StateGraph(State)
    builder.add_node("write", write)
    builder.add_node("reflect", reflect)
    builder.add_edge(START, "write")
    builder.add_edge("write", "reflect")
    builder.add_conditional_edges("reflect", lambda state: state["route"], {"accept": END, "again": "write"})
    return builder.compile()
