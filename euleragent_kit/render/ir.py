"""The IR: JSON, folded away in a notebook."""

import re
from typing import Any

from euleragent_kit.base.text import json_text
from euleragent_kit.compiler.ir import IR
from euleragent_kit.diagnostics import Place
from euleragent_kit.render.colours import Span
from euleragent_kit.render.page import fill

WIDTH = 100
JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[][{}]|[^][{}\s,:]+')


def text(ir: IR) -> str:
    return compact(ir)


def html(ir: IR) -> str:
    return fill("listing.html", title="The compiled form (IR)", code=compact(ir), language="json", folded=True)


def compact(value: Any, width: int = WIDTH, indent: str = "", lead: int = 0) -> str:
    """JSON that keeps a list or mapping on one line where it fits."""
    line = json_text(value)
    if len(indent) + lead + len(line) <= width or not isinstance(value, dict | list):
        return line
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + compact(item, width, inner) for item in value) + f"\n{indent}]"
    keys = {key: json_text(str(key)) + ": " for key in value}
    items = [inner + keys[key] + compact(item, width, inner, len(keys[key])) for key, item in value.items()]
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


def json_spans(data: Any, text: str) -> dict[Place, Span]:
    """Walks the data and its JSON text together. A value's span takes in its key."""
    tokens = JSON_TOKEN.finditer(text)
    spans: dict[Place, Span] = {}

    def walk(value: Any, place: Place, key_at: int | None) -> None:
        first = last = next(tokens)
        if isinstance(value, dict):
            for key, item in value.items():
                walk(item, (*place, key), next(tokens).start())
            last = next(tokens)
        elif isinstance(value, list | tuple):
            for index, item in enumerate(value):
                walk(item, (*place, index), None)
            last = next(tokens)
        spans[place] = key_at or first.start(), last.end()

    walk(data, (), None)
    return spans
