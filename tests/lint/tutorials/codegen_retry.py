import ast
from typing import TypedDict

from langchain_core.language_models import FakeListChatModel
from langgraph.graph import END, START, StateGraph

max_tries = 3
use_reflection = False
coder = FakeListChatModel(responses=["def f(:", "def f(): return 1"])


class CodeState(TypedDict):
    task: str
    code: str
    error: str
    iterations: int


def generate(state):
    iterations = state["iterations"]
    code = coder.invoke(state["task"]).content
    iterations = iterations + 1
    return {"code": code, "iterations": iterations}


def check(state):
    try:
        ast.parse(state["code"])
    except SyntaxError:
        return {"error": "yes"}
    return {"error": "no"}


def reflect(state):
    return {"task": state["task"] + " (mind the syntax)"}


def what_next(state):
    error = state["error"]
    iterations = state["iterations"]
    if error == "no" or iterations == max_tries:
        return "end"
    if use_reflection:
        return "reflect"
    return "generate"


w = StateGraph(CodeState)
w.add_node("generate", generate)
w.add_node("check", check)
w.add_node("reflect", reflect)
w.add_edge(START, "generate")
w.add_edge("generate", "check")
w.add_conditional_edges("check", what_next, {"end": END, "reflect": "reflect", "generate": "generate"})
w.add_edge("reflect", "generate")
graph = w.compile()
