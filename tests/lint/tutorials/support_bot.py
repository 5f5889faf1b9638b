from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


@tool
def track(order: int):
    """Where is the parcel."""
    return "at the depot"


@tool
def cancel(order: int):
    """Cancel an order."""
    return "cancelled"


class State(MessagesState):
    customer: str


def apologise(state):
    return {
        "messages": [
            ToolMessage(f"Failed: {state.get('error')}", tool_call_id=c["id"]) for c in state["messages"][-1].tool_calls
        ]
    }


def guarded(tools):
    return ToolNode(tools).with_fallbacks([RunnableLambda(apologise)], exception_key="error")


class Helper:
    def __init__(self, runnable):
        self.runnable = runnable

    def __call__(self, state: State, config: RunnableConfig):
        result = self.runnable.invoke(state["messages"])
        return {"messages": result}


llm = FakeMessagesListChatModel(
    responses=[
        AIMessage("", tool_calls=[{"name": "track", "args": {"order": 4}, "id": "1"}]),
        AIMessage("", tool_calls=[{"name": "cancel", "args": {"order": 4}, "id": "2"}]),
        AIMessage("Done"),
    ]
)
risky = {cancel.name}


def which_tools(state: State):
    nxt = tools_condition(state)
    if nxt == END:
        return END
    if state["messages"][-1].tool_calls[0]["name"] in risky:
        return "write_tools"
    return "read_tools"


builder = StateGraph(State)
builder.add_node("who", lambda state: {"customer": "Ada"})
builder.add_node("helper", Helper(llm))
builder.add_node("read_tools", guarded([track]))
builder.add_node("write_tools", guarded([cancel]))
builder.add_edge(START, "who")
builder.add_edge("who", "helper")
builder.add_conditional_edges("helper", which_tools, ["read_tools", "write_tools", END])
builder.add_edge("read_tools", "helper")
builder.add_edge("write_tools", "helper")
graph = builder.compile(checkpointer=MemorySaver(), interrupt_before=["write_tools"])
