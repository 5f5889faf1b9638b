"""A graph from `to_langgraph`: the nodes and edges that LangGraph was really given."""

from typing import Any

from euleragent_kit.render.show import show


def text(app: Any) -> str:
    return str(show(app))


def html(app: Any) -> str:
    return show(app).img()
