from langchain.agents import create_agent
from langchain_core.language_models import FakeListChatModel
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


def greet(state: MessagesState):
    wants = "sales" if "buy" in state["messages"][-1].content else "repairs"
    return Command(goto=wants, graph=Command.PARENT, update={"messages": [("ai", "One moment")]})


desk = StateGraph(MessagesState)
desk.add_node(greet)
desk.add_edge(START, "greet")

sales = create_agent(FakeListChatModel(responses=["That is 300."]), tools=[], name="sales")
repairs = create_agent(FakeListChatModel(responses=["Bring it in."]), tools=[], name="repairs")

graph = (
    StateGraph(MessagesState)
    .add_node("reception", desk.compile(), destinations=("sales", "repairs"))
    .add_node(sales)
    .add_node(repairs)
    .add_edge(START, "reception")
    .add_edge("sales", END)
    .add_edge("repairs", END)
    .compile()
)
