"""YAML text -> dicts, lists and text, in one pass over the C parser's events.

`yaml.load` will not do: it turns `no` into False, drops a repeated key in silence, and has no limits.
"""

import re
import unicodedata
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from euleragent_kit.diagnostics import Fault
from euleragent_kit.spec import yaml_errors
from euleragent_kit.spec.source import MOST_BYTES, Source

MOST_LEVELS = 50
MOST_VALUES = 1_000_000
LONG_ENOUGH_TO_ENCODE = MOST_BYTES // 4
UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"


class Quoted(str):
    """Text that was in quotes, so that a rule can tell "true" from true."""


class _Refused(Exception):
    def __init__(self, name: str, event: Any, /, **facts: Any) -> None:
        self.fault = Fault(name, (), facts, span=(event.start_mark.index, event.end_mark.index))


def parse(source: Source) -> tuple[Any, list[Fault]]:
    """The data, or None if the text is empty or cannot be read; and the faults."""
    text = source.text
    if source.fault:
        return None, [source.fault]
    if len(text) > LONG_ENOUGH_TO_ENCODE and len(text[: MOST_BYTES + 1].encode(errors="replace")) > MOST_BYTES:
        return None, [Fault("LIMIT_EXCEEDED/size", (), span=(0, 0))]
    faults: list[Fault] = []
    try:
        data = _build(text, faults)
    except _Refused as refused:
        return None, [refused.fault]
    except yaml.MarkedYAMLError as error:
        return None, [yaml_errors.explain(text, error)]
    except (yaml.reader.ReaderError, UnicodeError):
        found = re.search(UNPRINTABLE, text)
        facts = {"code": f"U+{ord(found[0]):04X}" if found else "?"}
        return None, [Fault("YAML_SYNTAX_ERROR/control", (), facts, span=found.span() if found else (0, 0))]
    if pasted := [fault for fault in faults if fault.name.startswith("YAML_SYNTAX_ERROR")]:
        return None, [yaml_errors.merge(pasted)]  # the data is not what its author sees, so it is not checked
    if not data and not isinstance(data, dict):
        return None, []
    return data, faults


def _build(text: str, faults: list[Fault]) -> Any:
    plain_ascii = text.isascii() and "\\" not in text
    documents: list[Any] = []
    # The open list or mapping, its pending key, its anchor, and the counts when it opened.
    into: Any = documents
    key: str | None = None
    outer: list[tuple[Any, str | None, Any, int, int, int]] = []
    anchors: dict[str, tuple[Any, int, int, int] | None] = {}  # value, values, characters, levels; None while open
    values = aliased = deepest = 0  # `aliased` counts the characters that aliases add

    event: Any
    for event in iter(yaml.CBaseLoader(text).get_event, None):
        kind = type(event)
        if kind is ScalarEvent:
            value = event.value
            if not plain_ascii and not value.isascii():
                value = unicodedata.normalize("NFC", value)
                if not event.style:
                    faults += yaml_errors.in_plain_text(text, event.start_mark.index, event.end_mark.index, key)
            if event.style or event.tag:
                value = _quoted(value, event)
            if event.anchor:
                _define(anchors, event, (value, 1, len(value), 0))
            values += 1
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            outer.append((into, key, event, values, aliased, deepest))
            into, key, deepest = ({} if kind is MappingStartEvent else []), None, len(outer)
            if deepest > MOST_LEVELS:
                raise _Refused("LIMIT_EXCEEDED/nesting", event)
            if event.tag:
                raise _Refused("YAML_SYNTAX_ERROR/tag", event)
            if event.anchor:
                _define(anchors, event, None)
            values += 1
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value, end = into, event
            into, key, event, values_before, aliased_before, deepest_before = outer.pop()
            if kind is MappingEndEvent and "<<" in value:
                value = _merged(value, event)
            if event.anchor:
                size = end.end_mark.index - event.start_mark.index + aliased - aliased_before
                anchors[event.anchor] = value, values - values_before, size, deepest - len(outer)
            if deepest_before > deepest:
                deepest = deepest_before
        elif kind is AliasEvent:
            value, count, size, levels = _aliased(anchors, event)
            values, aliased, deepest = values + count, aliased + size, max(deepest, len(outer) + levels)
            if deepest > MOST_LEVELS:
                raise _Refused("LIMIT_EXCEEDED/nesting", event)
            if values <= MOST_VALUES and len(text) + aliased > MOST_BYTES:
                raise _Refused("LIMIT_EXCEEDED/size", event)
        else:
            continue

        if values > MOST_VALUES:
            raise _Refused("LIMIT_EXCEEDED/values", event)
        if key is not None:
            into.setdefault(key, value)
            key = None
        elif type(into) is list:
            if into is not documents or not documents:
                into.append(value)
            elif value:
                raise _Refused("YAML_SYNTAX_ERROR/documents", event)
        elif isinstance(value, str):
            key = value
            if key in into:
                if key == next(iter(into)) and len(into) > 1 and _is_block_item(outer):
                    raise _Refused("DUPLICATE_KEY/dash", event, key=key)  # two items have run into one
                faults.append(_Refused("DUPLICATE_KEY", event, key=key).fault)
        else:
            raise _Refused("YAML_SYNTAX_ERROR/key", event)
    return documents[0] if documents else None


def _is_block_item(outer: list[Any]) -> bool:
    container, _, opening, *_ = outer[-1]
    return len(outer) > 1 and isinstance(container, list) and not opening.flow_style


def _quoted(value: str, event: Any) -> Quoted:
    if event.tag not in (None, "tag:yaml.org,2002:str"):
        raise _Refused("YAML_SYNTAX_ERROR/tag", event)
    return Quoted(value)


def _define(anchors: dict[str, Any], event: Any, meaning: Any) -> None:
    if event.anchor in anchors:
        raise _Refused("YAML_SYNTAX_ERROR/anchor_twice", event, name=event.anchor)
    anchors[event.anchor] = meaning


def _aliased(anchors: dict[str, tuple[Any, int, int, int] | None], event: Any) -> tuple[Any, int, int, int]:
    if event.anchor not in anchors:
        raise _Refused("YAML_SYNTAX_ERROR/alias", event, name=event.anchor)
    meaning = anchors[event.anchor]
    if meaning is None:
        raise _Refused("LIMIT_EXCEEDED/self_alias", event, name=event.anchor)
    return meaning


def _merged(mapping: dict[str, Any], event: Any) -> dict[str, Any]:
    """`<<` supplies the keys that a mapping lacks, and the first of several suppliers wins."""
    bases = mapping.pop("<<")
    for base in bases if isinstance(bases, list) else [bases]:
        if not isinstance(base, dict):
            raise _Refused("YAML_SYNTAX_ERROR/merge", event)
        for key, value in base.items():
            mapping.setdefault(key, value)
    return mapping
