import operator
from dataclasses import dataclass, field
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from typing_extensions import Literal


@dataclass(kw_only=True)
class Research:
    topic: str = None
    query: str = None
    sources: Annotated[list, operator.add] = field(default_factory=list)
    loops: int = 0
    report: str = None


@dataclass(kw_only=True)
class In:
    topic: str = None


@dataclass(kw_only=True)
class Out:
    report: str = None


def next_query(state: Research):
    return {"query": f"{state.topic} part {state.loops}"}


def browse(state: Research):
    return {"sources": [state.query], "loops": state.loops + 1}


def wrap_up(state: Research):
    return {"report": "\n".join(state.sources)}


def more(state: Research, config: RunnableConfig) -> Literal["next_query", "wrap_up"]:
    depth = config["configurable"].get("depth", 2)
    if state.loops <= depth:
        return "next_query"
    else:
        return "wrap_up"


builder = StateGraph(Research, input_schema=In, output_schema=Out)
builder.add_sequence([next_query, browse])
builder.add_node("wrap_up", wrap_up)
builder.add_edge(START, "next_query")
builder.add_conditional_edges("browse", more)
builder.add_edge("wrap_up", END)
graph = builder.compile()
