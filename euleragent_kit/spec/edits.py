"""A repair's changes as edits to the text, which keep its comments and layout."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from yaml import MappingNode, ScalarNode

from euleragent_kit.diagnostics import Change, Edit, Place


class Spot(NamedTuple):
    """A value in the text, as PyYAML nodes."""

    parent: Any
    key: Any  # None in a list
    value: Any
    rest: Place  # the steps that the text does not have


class _NoEdit(Exception):
    """The layout is one that an edit might break, so no fix is offered."""


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


def edits_for(changes: list[Change], text: str, find: Callable[[Place], Spot]) -> tuple[Edit, ...]:
    try:
        edits = [
            change.value if isinstance(change.value, Edit) else _edit(change, text, find(change.place))
            for change in changes
        ]
    except _NoEdit:
        return ()
    spans = sorted(edit[:2] for edit in set(edits))
    if any(start < end for (_, end), (start, _) in pairwise(spans)):  # two removals want the same comma
        return ()
    return tuple(dict.fromkeys(edits))


def _edit(change: Change, text: str, spot: Spot) -> Edit:
    action, _, value = change
    if action == "put" and spot.rest:
        for step in reversed(spot.rest[1:]):
            value = {step: value}
        return _add_key(text, spot, str(spot.rest[0]), value)
    if spot.rest:
        raise _NoEdit
    if action == "remove":
        return _remove(text, spot)
    if action == "append":
        return _append(text, spot.value, value)
    node = spot.key if action == "rename" else spot.value
    start, end = node.start_mark.index, end_of(node, text)
    if not isinstance(node, ScalarNode) or start == end or text[start] in "&!":
        raise _NoEdit
    return Edit(start, end, written(value, node.style))


def _add_key(text: str, spot: Spot, key: str, value: Any) -> Edit:
    mapping = spot.value
    if not isinstance(mapping, MappingNode):
        raise _NoEdit
    entry = f"{key}: {written(value)}"
    if mapping.flow_style:
        return _after_last(text, mapping, entry)
    indent = " " * mapping.value[0][0].start_mark.column
    if spot.parent is None:  # a section of the file reads best above the long lists
        at = next((key for key, _ in mapping.value if key.value == "nodes"), mapping.value[0][0]).start_mark.index
        return Edit(at, at, f"{entry}\n{indent}")
    return _after_last(text, mapping, indent + entry)


def _append(text: str, sequence: Any, item: Any) -> Edit:
    if isinstance(sequence, ScalarNode | MappingNode):
        raise _NoEdit
    if sequence.flow_style:
        return _after_last(text, sequence, written(item))
    last = sequence.value[-1]
    lead = text[last.start_mark.index - last.start_mark.column : last.start_mark.index]
    if not re.fullmatch(" *- +", lead):
        raise _NoEdit
    if isinstance(last, MappingNode) and not last.flow_style:
        lines = [f"{key}: {written(value)}" for key, value in item.items()]
        return _after_last(text, sequence, lead + f"\n{' ' * len(lead)}".join(lines))
    return _after_last(text, sequence, lead + written(item))


def _after_last(text: str, collection: Any, new: str) -> Edit:
    spans = _entries(text, collection)
    if not collection.flow_style:
        at = _line_end(text, spans[-1][1])
        return Edit(at, at, "\n" + new)
    if text[collection.end_mark.index - 1] not in "]}":  # `[a: b]` holds a mapping with no braces
        raise _NoEdit
    at = spans[-1][1] if spans else collection.end_mark.index - 1
    return Edit(at, at, f", {new}" if spans else new)


def _remove(text: str, spot: Spot) -> Edit:
    first = spot.key or spot.value
    start, end = first.start_mark.index, end_of(spot.value, text)
    if len(spot.parent.value) == 1 or not _plainly_inside(text, spot.parent, start, end):
        raise _NoEdit
    if spot.parent.flow_style:
        if after := re.compile(r"\s*, *").match(text, end):
            return Edit(start, after.end(), "")
        if end != _entries(text, spot.parent)[-1][1]:  # a comment stands between it and its comma
            raise _NoEdit
        before = re.search(", *$", text[max(start - 80, 0) : start])
        return Edit(start - len(before[0]) if before else start, end, "")
    line_start, line_end = start - first.start_mark.column, _line_end(text, end)
    lead = text[line_start:start]
    if not re.fullmatch(" *" if spot.key else " *- +", lead):
        raise _NoEdit
    indent = lead.partition("-")[0]
    comments = re.findall(r"""(?:"[^"\n]*"|'[^'\n]*')|(?<!\S)(#.*)""", text[start:line_end])
    return Edit(line_start, min(line_end + 1, len(text)), "".join(f"{indent}{c}\n" for c in comments if c))


def _plainly_inside(text: str, parent: Any, start: int, end: int) -> bool:
    """False where an anchor or alias is involved: its marks are those of another part of the text."""
    around = text[parent.start_mark.index : parent.end_mark.index]
    shared = ("&" in around or "*" in around) and re.search(r"(?<![^\s\[{,])[&*]\w", around)
    return parent.start_mark.index <= start < end and not shared


def _entries(text: str, collection: Any) -> list[tuple[int, int]]:
    """The spans of the last two entries, which must be where they seem to be."""
    pairs = [entry if isinstance(entry, tuple) else (entry, entry) for entry in collection.value[-2:]]
    spans = [(first.start_mark.index, end_of(last, text)) for first, last in pairs]
    if spans:
        tail = text[spans[-1][1] : collection.end_mark.index]
        if spans[-1][0] > spans[-1][1] or re.sub(r"#.*|[\s,\]}]", "", tail):
            raise _NoEdit
    return spans


def end_of(node: Any, text: str) -> int:
    """Where a value's last character is. PyYAML's own mark for a block takes in the comments after it."""
    while not isinstance(node, ScalarNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    start = node.start_mark.index
    return int(start + len(text[start : node.end_mark.index].rstrip()))


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def written(value: Any, quote: str | None = None) -> str:
    """A value as YAML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{written(key)}: {written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(written, value)) + "]"
    if not isinstance(value, str) or quote == '"' or not value.isprintable():
        return json.dumps(value, ensure_ascii=False)
    if quote != "'" and re.fullmatch(r"\w(?:[\w .=/-]*\w)?", value):
        return value
    return "'" + value.replace("'", "''") + "'"
