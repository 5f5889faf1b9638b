import operator
from typing import Annotated, List, Tuple, TypedDict

from langgraph.graph import END, START, StateGraph


class Job(TypedDict):
    input: str
    plan: List[str]
    done: Annotated[List[Tuple], operator.add]
    response: str


async def make_plan(state: Job):
    return {"plan": state["input"].split(" then ")}


async def do_step(state: Job):
    return {"done": [(state["plan"][0], "ok")]}


async def replan(state: Job):
    rest = state["plan"][1:]
    if rest:
        return {"plan": rest}
    return {"response": "%d steps done" % len(state["done"])}


def finished(state: Job):
    if "response" in state and state["response"]:
        return END
    else:
        return "worker"


flow = StateGraph(Job)
flow.add_node("planner", make_plan)
flow.add_node("worker", do_step)
flow.add_node("replan", replan)
flow.add_edge(START, "planner")
flow.add_edge("planner", "worker")
flow.add_edge("worker", "replan")
flow.add_conditional_edges("replan", finished, ["worker", END])
graph = flow.compile()
