from typing import Literal

from langchain_core.language_models import FakeListChatModel, FakeMessagesListChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


@tool
def wiki(q: str):
    """Search the staff wiki."""
    return "25 days of leave"


llm = FakeMessagesListChatModel(
    responses=[AIMessage("", tool_calls=[{"name": "wiki", "args": {"q": q}, "id": q}]) for q in ("off", "leave")]
)
grader = FakeListChatModel(responses=["no", "yes"])


def relevant(state) -> Literal["respond", "reword"]:
    score = grader.invoke(state["messages"][-1].content).content
    if score == "yes":
        return "respond"
    else:
        return "reword"


workflow = StateGraph(MessagesState)
workflow.add_node("agent", lambda s: {"messages": [llm.invoke(s["messages"])]})
workflow.add_node("retrieve", ToolNode([wiki]))
workflow.add_node("reword", lambda s: {"messages": [HumanMessage("How much annual leave?")]})
workflow.add_node("respond", lambda s: {"messages": [AIMessage(s["messages"][-1].content)]})
workflow.add_edge(START, "agent")
workflow.add_conditional_edges("agent", tools_condition, {"tools": "retrieve", END: END})
workflow.add_conditional_edges("retrieve", relevant)
workflow.add_edge("reword", "agent")
workflow.add_edge("respond", END)
graph = workflow.compile()
