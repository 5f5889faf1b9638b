from typing import List, TypedDict

from langgraph.graph import END, StateGraph


class Game(TypedDict):
    target: int
    low: int
    high: int
    guesses: List[int]
    attempts: int


def setup(state: Game) -> Game:
    state["low"], state["high"] = 1, 50
    state["guesses"] = []
    state["attempts"] = 0
    return state


def guess(state: Game) -> Game:
    n = (state["low"] + state["high"]) // 2
    state["guesses"].append(n)
    state["attempts"] += 1
    if n < state["target"]:
        state["low"] = n + 1
    else:
        state["high"] = n - 1
    return state


def keep_going(state: Game) -> str:
    if state["guesses"][-1] == state["target"]:
        return "exit"
    elif state["attempts"] >= 7:
        return "exit"
    else:
        return "loop"


g = StateGraph(Game)
g.add_node("setup", setup)
g.add_node("guess", guess)
g.add_edge("setup", "guess")
g.add_conditional_edges("guess", keep_going, {"loop": "guess", "exit": END})
g.set_entry_point("setup")
graph = g.compile()
