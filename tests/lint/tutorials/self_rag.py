from typing import TypedDict

from langchain_core.language_models import FakeListChatModel
from langchain_core.output_parsers import StrOutputParser
from langgraph.graph import END, START, StateGraph

grounded = FakeListChatModel(responses=["no", "yes", "yes"]) | StrOutputParser()
on_topic = FakeListChatModel(responses=["no", "yes"]) | StrOutputParser()


class RagState(TypedDict):
    question: str
    documents: list[str]
    generation: str


def retrieve(state):
    return {"documents": ["note on " + state["question"]]}


def generate(state):
    return {"generation": state["documents"][0].upper()}


def rephrase(state):
    return {"question": "exactly " + state["question"]}


def any_docs(state):
    if not state["documents"]:
        return "rephrase"
    return "generate"


def judge(state):
    score = grounded.invoke(state["generation"])
    if score == "yes":
        score = on_topic.invoke(state["question"])
        if score == "yes":
            return "good"
        else:
            return "off topic"
    else:
        return "made up"


g = StateGraph(RagState)
g.add_node(retrieve)
g.add_node(generate)
g.add_node(rephrase)
g.add_edge(START, "retrieve")
g.add_conditional_edges("retrieve", any_docs, ["rephrase", "generate"])
g.add_edge("rephrase", "retrieve")
g.add_conditional_edges("generate", judge, {"made up": "generate", "off topic": "rephrase", "good": END})
graph = g.compile()
