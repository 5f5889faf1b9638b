"""The fields that a node returns: which are allowed, and how each joins the state."""

from collections.abc import Collection, Mapping
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.state import RESERVED, NodeFailure, RunState, Values, brief, copied
from euleragent_kit.spec.fields import SCORE

Schema = Mapping[str, Mapping[str, str]]  # for each declared field, its type and its merge
TYPES: dict[str, Any] = {"string": str, "integer": int, "float": float, "list": list, "dict": dict}
ADDING = {"list": "append_list", "integer": "sum_int", "string": "concat_str"}  # each of these merges is `old + new`


def adds(schema: Schema, name: str) -> bool:
    return name in schema and schema[name]["merge"] in ADDING.values()


def first_state(text: Any, fields: Values, schema: Schema) -> Values:
    """A field that is added to starts as [], 0 or "". Any other is absent until it is given or written."""
    texts = text if isinstance(text, list | tuple) else [text]
    for part in texts:
        if not isinstance(part, str):
            raise KitError(
                f"A run's input is a text or a list of texts, not {type(part).__name__}. Fields go in state=."
            )
    for name, value in fields.items():
        if problem := misfit(schema, name, value):
            raise KitError(problem)
    empty = {name: TYPES[field["type"]]() for name, field in schema.items() if adds(schema, name)}
    return {"text": "\n\n".join(texts), "route": None, "error": None, **empty, **fields}


def misfit(schema: Schema, name: str, value: Any) -> str | None:
    """Why a field cannot take this value, if it cannot."""
    kind = schema[name]["type"] if name in schema else None
    if kind not in TYPES or (value is None and not adds(schema, name)):
        return None
    if isinstance(value, bool):  # there is no boolean type, so an integer that is no sum holds True and False
        fits = kind == "integer" and not adds(schema, name)
    else:
        fits = isinstance(value, int | float if kind == "float" else TYPES[kind])
    if fits:
        return None
    advice = " Put one item in a list of its own." if kind == "list" else ""
    return f"The field {name!r} has the type {kind}, so it cannot take {brief(value)}.{advice}"


def fields_in(reply: Mapping[str, Any], run: RunState, schema: Schema, others: Collection[str]) -> Values:
    """The fields in a node's reply, checked. `others` are the keys that mean something else in such a reply."""
    fields = {}
    for name, value in reply.items():
        if name in others and name not in schema:
            continue
        if name in RESERVED:
            if name in run.state and value != run.state[name]:
                raise NodeFailure(f"This node cannot change {name!r}. Write a field of another name.")
        elif name not in schema and name not in run.state:
            if name == SCORE:
                continue  # the function has handed back what it was shown
            known = [*schema, *run.state, *others]
            raise NodeFailure(f"There is no field {name!r} in state_schema.{did_you_mean(str(name), known)}")
        elif problem := misfit(schema, name, value):
            raise NodeFailure(problem)
        else:
            fields[name] = copied(value)
    return fields


def merge(state: Values, fields: Values, schema: Schema) -> Values:
    """Puts the fields into the state, and returns those that it took."""
    taken = {}
    for name, value in fields.items():
        if name in schema and schema[name]["merge"] == "first_write" and state.get(name) is not None:
            continue
        state[name] = state[name] + value if adds(schema, name) else value
        taken[name] = value
    return taken
