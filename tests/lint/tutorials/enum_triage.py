from enum import Enum
from typing import Optional

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Kind(str, Enum):
    BILLING = "billing"
    BUG = "bug"
    OTHER = "other"


class Ticket(BaseModel):
    text: str
    kind: Optional[Kind] = None
    reply: str = ""


def classify(t: Ticket):
    for k in Kind:
        if k.value in t.text:
            return {"kind": k}
    return {"kind": Kind.OTHER}


def by_kind(t: Ticket) -> Kind:
    return t.kind


sg = StateGraph(Ticket)
sg.add_node("classify", classify)
sg.add_node("accounts", lambda t: {"reply": "Invoice resent"})
sg.add_node("engineering", lambda t: {"reply": "Logged"})
sg.add_node("front_desk", lambda t: {"reply": "Thanks"})
sg.add_edge(START, "classify")
sg.add_conditional_edges(
    "classify", by_kind, {Kind.BILLING: "accounts", Kind.BUG: "engineering", Kind.OTHER: "front_desk"}
)
for name in ["accounts", "engineering", "front_desk"]:
    sg.add_edge(name, END)
graph = sg.compile()
