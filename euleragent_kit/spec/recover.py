"""Plain data -> a model from `fields`, mending each fault so that it hides no other and causes no other."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from euleragent_kit.base.spelling import Guess, nearest
from euleragent_kit.diagnostics import Change, Fault, GraphError, Place, Repair
from euleragent_kit.spec.edits import written
from euleragent_kit.spec.fields import is_null
from euleragent_kit.spec.parse import parse
from euleragent_kit.spec.positions import MOST_ERRORS, report_of
from euleragent_kit.spec.source import Source

M = TypeVar("M", bound=BaseModel)

UNREAD = "???"  # stands in for a required name that is missing
UNSUPPORTED = {  # published fields, each with the wording of what to do instead
    "parallel_groups": "parallel", "checkpointer": "checkpointer", "interrupt_before": "interrupt",
    "interrupt_after": "interrupt", "reads_state": "state", "writes_state": "state",
}  # fmt: skip
SYNONYMS = {
    "type": "kind", "name": "id", "source": "from", "target": "to",
    "condition": "when", "if": "when", "routes": "route_values", "confirm": "require_confirm",
    "max_loops": "max_iterations", "max_iterations": "max_loops",
}  # fmt: skip
EXPECTED = {  # pydantic's error types, by their first word
    "string": "text", "int": "whole", "float": "number", "finite": "number", "bool": "bool",
    "tuple": "list", "list": "list", "model": "mapping", "dict": "mapping", "greater": "low", "less": "high",
}  # fmt: skip
EXAMPLES = {  # what to show a value by, where its type says too little
    "id": "draft", "from": "draft", "to": "evaluate", "when": "judge.route == revise",
    "route_values": ["finalize", "revise"], "route": "revise", "otherwise": "revise",
}  # fmt: skip


class Reading(NamedTuple, Generic[M]):
    value: M | None  # None if nothing could be read
    faults: list[Fault]
    damaged: frozenset[Place] = frozenset()  # where `value` holds a stand-in, not what the author meant


def read(model: type[M], source: Source) -> Reading[M]:
    data, faults = parse(source)
    needed = {"fields": ", ".join(_required(model) or _lists(model)[:1])}  # a test table requires no one field
    if data is None:
        return Reading(None, faults or [Fault("MISSING_FIELD/empty_file", (), needed, span=(0, 0))])
    if not isinstance(data, dict):
        return Reading(None, [*faults, Fault("INVALID_VALUE/document", (), needed)])
    if data and not any(key in _fields(model) or nearest(key, _fields(model)) for key in islice(data, 50)):
        facts = needed | {"key": (first := next(iter(data)))}
        return Reading(None, [Fault("INVALID_VALUE/other_sort", (first,), facts, on_key=True)])
    damaged: set[Place] = set()
    faults += _lost_headings(model, data)
    for attempt in range(20):  # each one gets a level deeper, and no model is nearly that deep
        try:
            return Reading(model.model_validate(data), faults, frozenset(damaged))
        except ValidationError as error:
            errors = error.errors(include_url=False)[:MOST_ERRORS]
        data = data if attempt else _unshared(data)
        # Keys go first: a misspelt one is not also missing, and an empty section may be where it belongs.
        if strays := [error["loc"] for error in errors if error["type"] == "extra_forbidden"]:
            faults += [_stray_key(model, data, place, damaged) for place in strays]
        else:
            faults += _bad_values(model, data, errors, damaged)
        if len(faults) >= MOST_ERRORS:
            break
    return Reading(None, faults)


def read_strictly(model: type[M], source: Source) -> M:
    """For files that are of no use unless whole. Raises GraphError."""
    value, faults, _ = read(model, source)
    if value is None or faults:
        raise GraphError(report_of(source, faults))
    return value


def _lost_headings(root: type[BaseModel], data: dict[str, Any]) -> Iterator[Fault]:
    """Without its `edges:` line, or with that line indented, every edge would be a faulty node."""
    for key in [key for key in _required(root) if key not in data]:
        fields = set(_required(_type_at(root, (key, 0))))
        for other, items in [
            pair for pair in data.items() if fields and pair[0] in _fields(root) and isinstance(pair[1], list)
        ]:
            for index, item in enumerate(items):
                if isinstance(item, dict) and (key in item or fields <= item.keys()):
                    under = item.pop(key, None)
                    cut = index + (under is not None)
                    data[other], data[key] = items[:cut], [*(under if isinstance(under, list) else ()), *items[cut:]]
                    yield Fault("MISSING_FIELD/heading", (other, index, key), {"key": key}, on_key=True)
                    return


def _stray_key(root: type[BaseModel], data: Any, place: Place, damaged: set[Place]) -> Fault:
    parent, key = place[:-1], str(place[-1])
    mapping, fields = _at(data, parent), _fields(_type_at(root, parent))
    value, remove = mapping.pop(key), Repair("remove_field", [Change("remove", place)])
    facts = {"key": key, "fields": ", ".join(fields)}
    if key in UNSUPPORTED:
        return Fault(f"UNSUPPORTED_FEATURE/{UNSUPPORTED[key]}", place, facts, (remove,), on_key=True)
    node = _at(data, place[:2]) if parent[:1] == ("nodes",) and parent[2:] in ((), ("runner",)) else {}
    if key in ("max_loops", "max_iterations") and node.get("kind") == "judge":  # any other advice leads to `runner`
        damaged.add((*place[:2], "judge", "max_iterations"))
        return Fault("UNKNOWN_FIELD/judge_limit", place, facts | {"value": _brief(value)}, on_key=True)

    homes = [name for name in fields if key in _fields(_bare(fields[name]))]
    if len(homes) > 1:
        homes = [name for name in homes if name in mapping] or homes
    if homes and isinstance(home := mapping.get(homes[0]) or {}, dict):
        if homes[0] in mapping or key in _required(_bare(fields[homes[0]])):
            mapping[homes[0]] = {key: value} | home
        else:
            damaged.add((*parent, homes[0], key))
        return Fault("UNKNOWN_FIELD/inside", place, facts | {"home": homes[0]}, on_key=True)
    if parent and key in _fields(_type_at(root, parent[:-1])) and isinstance(outer := _at(data, parent[:-1]), dict):
        outer.setdefault(key, value)
        return Fault("UNKNOWN_FIELD/outside", place, facts | {"home": parent[-1]}, on_key=True)

    absent = [name for name in fields if name not in mapping]
    glued, colon, rest = key.partition(":")
    if colon and glued in absent and not value:  # {kind:llm} is one key with no value
        mapping[glued] = rest
        return Fault("UNKNOWN_FIELD/glued", place, facts | {"near": f"{glued}: {rest}"}, on_key=True)
    if guess := Guess(SYNONYMS[key], False) if SYNONYMS.get(key) in absent else nearest(key, absent):
        mapping[guess.name] = value
        if not guess.sure:
            damaged.add((*parent, guess.name))
        rename = Repair("use_near", [Change("rename", place, guess.name)], guess.sure)
        return Fault("UNKNOWN_FIELD/typo", place, facts | {"near": guess.name}, (rename,), on_key=True)
    if value == "" and any(isinstance(mapping.get(test), str) for test in ("equals", "one_of")):
        return Fault("UNKNOWN_FIELD/values", place, facts, on_key=True)
    return Fault("UNKNOWN_FIELD/comma" if value == "" else "UNKNOWN_FIELD", place, facts, (remove,), on_key=True)


def _bad_values(root: type[BaseModel], data: Any, errors: list[Any], damaged: set[Place]) -> Iterator[Fault]:
    holding_errors = {error["loc"][:end] for error in errors for end in range(len(error["loc"]))}
    for error in errors:
        place, given = error["loc"], error["input"]
        if place in holding_errors:  # a list is not too short because its only item is bad
            continue
        parent, key, wanted = _at(data, place[:-1]), place[-1], _type_at(root, place)
        facts = {"key": next(step for step in reversed(place) if isinstance(step, str)), "value": _brief(given)}
        facts["example"] = _entry(key, _example(wanted, facts["key"]))
        stand_in = _stand_in(wanted) if isinstance(key, int) or _is_required(root, place) else None
        if get_origin(wanted) is Literal:
            facts["options"] = ", ".join(get_args(wanted))
        if "options" in facts and (error["type"] == "missing" or given == ""):
            name = "MISSING_FIELD/choice" if error["type"] == "missing" else "INVALID_VALUE/no_choice"
            fault = Fault(name, place, facts, on_key=given == "")
        elif error["type"] == "missing":
            fault = Fault("MISSING_FIELD", place, facts | {"fields": ", ".join(_required(_type_at(root, place[:-1])))})
        elif (given == "" or is_null(given)) and stand_in is None and _may_be_empty(wanted):
            parent[key] = {}  # a section with nothing under it
            continue
        elif error["type"] == "literal_error":
            fault = Fault("INVALID_VALUE/choice", place, facts)
            if isinstance(given, str) and (guess := nearest(given, get_args(wanted))):
                repair = Repair("use_near", [Change("set", place, guess.name)], guess.sure)
                yield Fault("INVALID_VALUE/typo", place, facts | {"near": guess.name}, (repair,))
                parent[key] = guess.name
                continue
        elif given in ("", [], {}):
            fault = Fault("INVALID_VALUE/empty", place, facts, on_key=True)
        elif meant := _in_full(given, wanted):
            facts["example"] = _entry(key, meant)
            repair = Repair("use_near", [Change("set", place, meant)], facts={"near": written(meant)})
            fault = Fault(f"INVALID_VALUE/{'list' if isinstance(meant, list) else 'mapping'}", place, facts, (repair,))
        else:
            facts["bound"] = next(iter(error.get("ctx", {}).values()), error["msg"])
            fault = Fault(f"INVALID_VALUE/{EXPECTED.get(error['type'].split('_')[0], 'other')}", place, facts)
        if place not in damaged:
            yield fault
        damaged.add(place)
        if stand_in is None:
            del parent[key]
        else:
            parent[key] = stand_in


def _example(wanted: Any, key: str) -> Any:
    """A value of this type, for a message that says what to type."""
    origin, arguments = get_origin(wanted), get_args(wanted)
    if fields := _fields(wanted):
        return {name: _example(_bare(fields[name]), name) for name in _required(wanted) or list(fields)[:1]}
    if origin in (tuple, list):
        return EXAMPLES.get(key) or [_example(_bare(arguments[0]), "")]
    if origin is dict:
        return {"NAME": _example(_bare(arguments[1]), "")}
    if origin is Literal:
        return arguments[0]
    return {int: 3, float: 0.8, bool: True}.get(wanted) or EXAMPLES.get(key, "TEXT")


def _in_full(given: Any, wanted: Any) -> Any:
    """What a shorthand stands for: `draft` for a node, `a -> b` for an edge, `a, b` for a list. Or None."""
    if not isinstance(given, str) or is_null(given):
        return None
    names = re.split(r"\s*(?:,|-+>|=>|→)\s*", given[:500])
    if get_origin(wanted) in (tuple, list):
        return names if all(names) and _bare(get_args(wanted)[0]) is str else None
    keys = [key for key in _required(wanted) if _bare(_fields(wanted)[key]) is str]
    if len(keys) != len(names) or not all(re.fullmatch(r"[\w.-]+", name) for name in names):
        return None
    return _example(wanted, "") | dict(zip(keys, names, strict=True))


def _entry(key: str | int, value: Any) -> str:
    return f"- {written(value)}" if isinstance(key, int) else f"{key}: {written(value)}"


def _may_be_empty(wanted: Any) -> bool:
    return isinstance(_stand_in(wanted), dict) and not _required(wanted)


def _stand_in(wanted: Any) -> Any:
    """The least that passes for a value of this type."""
    if fields := _fields(wanted):
        return {name: _stand_in(_bare(fields[name])) for name in _required(wanted)}
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin in (tuple, list):
        return [_stand_in(_bare(arguments[0]))]
    if origin is dict:
        return {UNREAD: _stand_in(_bare(arguments[1]))}
    return arguments[0] if origin is Literal else "1" if wanted in (int, float, bool) else UNREAD


@cache
def _fields(model: Any) -> dict[str, Any]:
    """A model's fields as a file spells them, with their types. Any other type has none."""
    if not (isinstance(model, type) and issubclass(model, BaseModel)):
        return {}
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _required(model: Any) -> list[str]:
    fields = model.model_fields.items() if _fields(model) else ()
    return [field.alias or name for name, field in fields if field.is_required()]


def _lists(model: type[BaseModel]) -> list[str]:
    return [name for name, annotation in _fields(model).items() if get_origin(annotation) is tuple]


def _is_required(root: type[BaseModel], place: Place) -> bool:
    return place[-1] in _required(_type_at(root, place[:-1]))


def _type_at(root: Any, place: Place) -> Any:
    for step in place:
        arguments = get_args(root) or (Any,)
        root = _bare(_fields(root).get(str(step)) or arguments[-1 if get_origin(root) is dict else 0])
    return root


def _bare(annotation: Any) -> Any:
    """Without `| None` and `Annotated`."""
    while type(None) in get_args(annotation) or hasattr(annotation, "__metadata__"):
        annotation = get_args(annotation)[0]
    return annotation


def _at(data: Any, place: Place) -> Any:
    for step in place:
        data = data[step]
    return data


def _unshared(data: Any) -> Any:
    """A copy in which mending one use of an alias leaves the others alone."""
    if isinstance(data, dict):
        return {key: _unshared(value) for key, value in data.items()}
    return [_unshared(item) for item in data] if isinstance(data, list) else data


def _brief(value: Any) -> str:
    return "{...}" if isinstance(value, dict) else "[...]" if isinstance(value, list) else str(value)[:60]
