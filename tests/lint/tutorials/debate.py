from enum import StrEnum
from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Node(StrEnum):
    PRO = "pro"
    CON = "con"
    JUDGE = "judge"


class Debate(TypedDict):
    turns: int
    speaker: str
    winner: str


class Rules:
    def __init__(self, rounds=2):
        self.rounds = rounds

    def whose_turn(self, state: Debate) -> str:
        if state["turns"] >= 2 * self.rounds:
            return Node.JUDGE.value
        if state["speaker"] == "pro":
            return Node.CON.value
        return Node.PRO.value


rules = Rules()
g = StateGraph(Debate)
g.add_node(Node.PRO.value, lambda s: {"turns": s["turns"] + 1, "speaker": "pro"})
g.add_node(Node.CON.value, lambda s: {"turns": s["turns"] + 1, "speaker": "con"})
g.add_node(Node.JUDGE.value, lambda s: {"winner": s["speaker"]})
g.add_edge(START, Node.PRO.value)
# nobody speaks twice running, so each side only needs two exits
g.add_conditional_edges(Node.PRO.value, rules.whose_turn, {"con": "con", "judge": "judge"})
g.add_conditional_edges(Node.CON.value, rules.whose_turn, {"pro": "pro", "judge": "judge"})
g.add_edge(Node.JUDGE.value, END)
graph = g.compile()
