import functools

from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import HumanMessage
from langchain_core.output_parsers import JsonOutputParser
from langchain_core.runnables import RunnableLambda
from langgraph.graph import END, START, MessagesState, StateGraph

members = ["Analyst", "Writer"]
llm = FakeListChatModel(responses=['{"next": "Analyst"}', '{"next": "Writer"}', '{"next": "FINISH"}'])
boss_chain = RunnableLambda(lambda s: s["messages"]) | llm | JsonOutputParser()


class Team(MessagesState):
    next: str


def worker(state, name):
    return {"messages": [HumanMessage(f"{name} did a bit", name=name)]}


workflow = StateGraph(Team)
workflow.add_node("boss", boss_chain)
for m in members:
    workflow.add_node(m, functools.partial(worker, name=m))
    workflow.add_edge(m, "boss")
routes = {m: m for m in members}
routes["FINISH"] = END
workflow.add_conditional_edges("boss", lambda x: x["next"], routes)
workflow.add_edge(START, "boss")
graph = workflow.compile()
