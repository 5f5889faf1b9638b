from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


def rainfall(year: int):
    """Rain in mm."""
    return 812


llm = FakeMessagesListChatModel(
    responses=[
        AIMessage("", tool_calls=[{"name": "rainfall", "args": {"year": 2020}, "id": "r"}]),
        AIMessage("812mm"),
        AIMessage("ALL DONE: a wet year"),
    ]
)


class State(MessagesState):
    sender: str


def agent(name):
    return lambda state: {"messages": [llm.invoke(state["messages"])], "sender": name}


def router(state):
    last = state["messages"][-1]
    if last.tool_calls:
        return "tool"
    if "ALL DONE" in last.content:
        return "__end__"
    return "pass"


w = StateGraph(State)
w.add_node("Scout", agent("Scout"))
w.add_node("Author", agent("Author"))
w.add_node("tool", ToolNode([rainfall]))
w.add_conditional_edges("Scout", router, {"pass": "Author", "tool": "tool", "__end__": END})
w.add_conditional_edges("Author", router, {"pass": "Scout", "tool": "tool", "__end__": END})
w.add_conditional_edges("tool", lambda x: x["sender"], {"Scout": "Scout", "Author": "Author"})
w.add_edge(START, "Scout")
graph = w.compile()
