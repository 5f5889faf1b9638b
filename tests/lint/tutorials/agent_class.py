from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import END, MessagesState, StateGraph


class Bot:
    def __init__(self, model, tools):
        self.model = model
        self.tools = tools
        g = StateGraph(MessagesState)
        g.add_node("llm", self.think)
        g.add_node("act", self.act)
        g.add_conditional_edges("llm", self.wants_tool, {True: "act", False: END})
        g.add_edge("act", "llm")
        g.set_entry_point("llm")
        self.graph = g.compile()

    def wants_tool(self, state):
        return len(state["messages"][-1].tool_calls) > 0

    def think(self, state):
        return {"messages": [self.model.invoke(state["messages"])]}

    def act(self, state):
        calls = state["messages"][-1].tool_calls
        return {"messages": [ToolMessage(self.tools[c["name"]](**c["args"]), tool_call_id=c["id"]) for c in calls]}


fake = FakeMessagesListChatModel(
    responses=[AIMessage("", tool_calls=[{"name": "shout", "args": {"s": "hi"}, "id": "1"}]), AIMessage("HI")]
)
bot = Bot(fake, {"shout": lambda s: s.upper()})
graph = bot.graph
