from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


def trains(state):
    if "room" in state["messages"][0].content:
        return Command(goto="rooms", update={"messages": [("ai", "Passing you on")]})
    return {"messages": [("ai", "The 9:10 is best")]}


def rooms(state):
    return {"messages": [("ai", "Booked a double")]}


builder = StateGraph(MessagesState)
builder.add_node("trains", trains)
builder.add_node("rooms", rooms)
builder.add_edge(START, "trains")
graph = builder.compile()
