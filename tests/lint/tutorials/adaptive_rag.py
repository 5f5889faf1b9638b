from typing import Literal, TypedDict

from langchain_core.language_models import FakeListChatModel
from langchain_core.output_parsers import PydanticOutputParser
from langgraph.graph import END, StateGraph
from pydantic import BaseModel


class Source(BaseModel):
    datasource: Literal["index", "web"]


picker = FakeListChatModel(responses=['{"datasource": "index"}']) | PydanticOutputParser(pydantic_object=Source)


class State(TypedDict):
    question: str
    docs: list
    answer: str


def pick_source(state):
    source = picker.invoke(state["question"])
    if source.datasource == "web":
        return "web"
    elif source.datasource == "index":
        return "index"


def web(state):
    return {"docs": ["web page"]}


def lookup(state):
    return {"docs": ["handbook page 3"]}


def answer(state):
    return {"answer": f"See {state['docs'][0]}"}


wf = StateGraph(State)
wf.add_node("web", web)
wf.add_node("lookup", lookup)
wf.add_node("write", answer)
wf.set_conditional_entry_point(pick_source, {"web": "web", "index": "lookup"})
wf.add_conditional_edges("lookup", lambda s: "write" if s["docs"] else "web")
wf.add_edge("web", "write")
wf.add_edge("write", END)
graph = wf.compile()
