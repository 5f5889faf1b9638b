"""The course's story: the support desk of a small online shop.

A good reply apologises, names the order and gives a date. These functions stand where models would. They are plain
Python, so that every run is the same and needs no key.
"""

import re
from typing import Any

State = dict[str, Any]

LATE_KETTLE = "I ordered a kettle nine days ago (order A-1042) and it has not come. Where is it?"
LOST_LAMP = "My lamp (order A-2077) has been 'in transit' for three weeks. When will it arrive?"

DELIVERY_DATES = {"A-1042": "14 January"}  # the shop's own records, which have lost track of the lamp
CARRIER_DATES = {"A-2077": "21 January"}  # what a search of the carrier's site finds

ORDER = r"\b[A-Z]-\d{4}\b"
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
RUBRIC = {"apologise": r"(?i)\b(sorry|apolog)", "name the order": ORDER, "give a date": rf"\b\d\d? ({MONTHS})\b"}


def missing(reply: str) -> list[str]:
    """What a reply still has to do."""
    return [need for need, pattern in RUBRIC.items() if not re.search(pattern, reply)]


def order_in(text: str) -> str:
    found = re.search(ORDER, text)
    return found[0] if found else ""


def draft(state: State) -> str:
    """A first reply: true, and of little use."""
    order = order_in(state["text"])
    return f"Order {order} has left our warehouse." if order else "Your parcel has left our warehouse."


def evaluate(state: State) -> dict[str, Any]:
    """The judge with two routes."""
    needs = missing(state["text"])
    return {
        "route": "revise" if needs else "finalize",
        "score": round(1 - len(needs) / len(RUBRIC), 2),
        "reason": f"it does not {' or '.join(needs)}" if needs else "it has all three parts",
        "suggestions": needs,
    }


def revise(state: State) -> str:
    """Mends one thing at a time, and never makes up a fact."""
    reply: str = state["text"]
    if "apologise" in missing(reply):
        return f"We are sorry for the wait. {reply}"
    if "give a date" in missing(reply) and order_in(reply) in DELIVERY_DATES:
        return f"{reply} It will arrive on {DELIVERY_DATES[order_in(reply)]}."
    return reply


def evaluate_or_escalate(state: State) -> dict[str, Any]:
    """The judge with three routes. It knows when rewording cannot help."""
    verdict = evaluate(state)
    if verdict["suggestions"] == ["give a date"] and order_in(state["text"]) not in DELIVERY_DATES:
        return verdict | {"route": "escalate", "reason": "it needs a date, and our records have none"}
    return verdict


def escalate(state: State) -> dict[str, Any]:
    """Proposes a search. It runs only if a person approves."""
    return {"tool_calls": [("web.search", f"delivery date of order {order_in(state['text'])}")]}


def search(query: str) -> str:
    """Looks up an order with the carrier."""
    date = CARRIER_DATES.get(order_in(query))
    return f"The carrier now expects to deliver it on {date}." if date else "The carrier has no news of it."


TWO_ROUTE_NODES = {"draft": draft, "evaluate": evaluate, "revise": revise}
THREE_ROUTE_NODES = {"draft": draft, "evaluate": evaluate_or_escalate, "revise": revise, "escalate": escalate}
TOOLS = {"web.search": search}
