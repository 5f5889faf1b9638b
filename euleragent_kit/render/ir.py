"""The IR: JSON, folded away in a notebook."""

from typing import Any

from euleragent_kit.base.text import json_text
from euleragent_kit.compiler.ir import IR
from euleragent_kit.render.page import fill

WIDTH = 100


def text(ir: IR) -> str:
    return compact(ir)


def html(ir: IR) -> str:
    return fill("listing.html", title="The compiled form (IR)", code=compact(ir), folded=True)


def compact(value: Any, width: int = WIDTH, indent: str = "", lead: int = 0) -> str:
    """JSON that keeps a list or mapping on one line where it fits."""
    line = json_text(value)
    if len(indent) + lead + len(line) <= width or not isinstance(value, dict | list):
        return line
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + compact(item, width, inner) for item in value) + f"\n{indent}]"
    keys = {key: json_text(key) + ": " for key in value}
    items = [inner + keys[key] + compact(item, width, inner, len(keys[key])) for key, item in value.items()]
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"
