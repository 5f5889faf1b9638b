"""Values -> Python source that reads back the same, in lines of a readable width."""

import re
import unicodedata
from typing import Any, NamedTuple

WIDTH = 100
INDENT = "    "


class Code(str):
    """Source, where a plain str is a value to be quoted."""


class Group(NamedTuple):
    """Items between brackets. Each has a lead, such as `limit=` or `"key": `."""

    opening: str
    items: list[tuple[str, Any]]
    closing: str


def call(function: str, /, *arguments: Any, **keywords: Any) -> Group:
    items = [("", argument) for argument in arguments] + [(f"{key}=", value) for key, value in keywords.items()]
    return Group(f"{function}(", items, ")")


def quoted(text: str) -> str:
    """Whatever cannot be seen is escaped, so the source shows all that it says."""
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return '"' + "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in text) + '"'


def lines(value: Any, indent: str = "", lead: str = "", trail: str = "") -> list[str]:
    """On one line if it fits, else with a line for each item."""
    line, group, inner = indent + lead + _flat(value) + trail, _group(value), indent + INDENT
    if _width(line) <= WIDTH:
        return [line]
    if group:
        body = [row for key, item in group.items for row in lines(item, inner, key, ",")]
        return [indent + lead + group.opening, *body, indent + group.closing + trail]
    if type(value) is str:
        body = [inner + quoted(piece) for piece in _pieces(value, WIDTH - len(inner) - 2)]
        return [f"{indent}{lead}(", *body, f"{indent}){trail}"]
    return [line]


def _group(value: Any) -> Group | None:
    if isinstance(value, dict):
        return Group("{", [(f"{quoted(key)}: ", item) for key, item in value.items()], "}")
    if isinstance(value, list):
        return Group("[", [("", item) for item in value], "]")
    return value if isinstance(value, Group) else None


def _flat(value: Any) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Code) else quoted(value)
    if group := _group(value):
        return group.opening + ", ".join([lead + _flat(item) for lead, item in group.items]) + group.closing
    return repr(value)


def _pieces(text: str, room: int) -> list[str]:
    pieces, used = [""], 0
    for word in re.findall(r"\S{1,20} ?|\s", text):
        width = _width(quoted(word)) - 2
        if used + width > room or pieces[-1].endswith("\n"):
            pieces.append("")
            used = 0
        pieces[-1] += word
        used += width
    return pieces


def _width(line: str) -> int:
    """A Korean letter takes two columns."""
    return len(line) + (0 if line.isascii() else sum(unicodedata.east_asian_width(letter) in "WF" for letter in line))
