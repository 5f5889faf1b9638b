"""The caller's arguments, checked before anything runs."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.compiler.program import program_of
from euleragent_kit.runtime import models
from euleragent_kit.runtime.calling import Caller, checked_dict, checked_functions
from euleragent_kit.runtime.proposals import propose_calls
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RESERVED, RunState, Values, copied
from euleragent_kit.runtime.tools import call_tools
from euleragent_kit.runtime.updates import Schema, first_state
from euleragent_kit.spec.graph import Graph

MOST_SCRIPTED = 1_000_000


def prepare(
    graph: Graph,
    nodes: Any,
    tools: Any,
    model: Any,
    verdicts: Any,
    outputs: Any,
    errors: Any = (),
    approve: Any = None,
    config: Any = None,
) -> Setup:
    program = program_of(graph)
    if approve is not None and not isinstance(approve, bool):
        raise KitError(f"approve= takes True or False, not {approve!r}.")

    def node(option: str, name: Any, *kinds: str) -> str:
        name, known = unicodedata.normalize("NFC", str(name)), program.machine.nodes
        if name not in known:
            raise KitError(f"{option}= names {name!r}, but the graph has no such node.{did_you_mean(name, known)}")
        if known[name]["kind"] not in kinds:
            raise KitError(
                f"{option}= is for {' and '.join(kinds)} nodes, but {name!r} is a {known[name]['kind']} node."
            )
        return str(name)

    given = checked_functions("nodes", nodes)
    functions = {node("nodes", name, "llm", "judge"): function for name, function in given.items()}
    confirming = {name for name, judge in program.rule_judges.items() if name in functions or judge.may_confirm}
    confirming |= {name for name, function in functions.items() if hasattr(function, "record_feedback")}  # a RouteTable
    return Setup(
        program.machine,
        program.defaults,
        program.ir.get("state_schema", {}),
        functions,
        tools=None if tools is None else checked_functions("tools", tools),
        confirming=confirming,
        caller=Caller({"configurable": {}, **checked_dict("config", config)}),
        rule_judges=program.rule_judges,
        propose_calls=propose_calls,
        call_tools=call_tools,
        ask_model=None if model is None else partial(models.reply, model),
        verdicts=_list("verdicts", verdicts),
        outputs={
            node("outputs", name, "llm"): _list("outputs", each)
            for name, each in checked_dict("outputs", outputs).items()
        },
        errors={node("errors", name, "llm", "judge") for name in _list("errors", errors)},
        approve=approve,
    )


def begin(setup: Setup, text: Any, fields: Any) -> RunState:
    """A run that is about to start."""
    state = first_state(text, _fields(fields, setup.schema), setup.schema)
    return RunState(state, state["text"], setup.machine.start)


def _fields(given: Any, schema: Schema) -> Values:
    """A copy of the caller's fields, with names in the form that rules have them."""
    fields = {}
    for name, value in checked_dict("state", given).items():
        if name in RESERVED or not isinstance(name, str):
            hint = "Give the text as the run's input." if name == "text" else "Choose another name."
            raise KitError(f"A state field cannot be named {name!r}. {hint}")
        name = unicodedata.normalize("NFC", name)
        try:
            fields[name] = copied(value) if name in schema else json.loads(json.dumps(value, allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            advice = "A list or dict that is declared in state_schema may hold any objects."
            raise KitError(f"The state field {name!r} is not a JSON value: {error}. {advice}") from None
    return fields


def _list(option: str, given: Any) -> list[Any]:
    """One text or dict is a list of one, not of its letters or keys."""
    if isinstance(given, str | Mapping):
        return [given]
    if given is not None and not isinstance(given, Iterable):
        raise KitError(f"{option}= needs a list, not {type(given).__name__}.")
    items = [] if given is None else list(islice(given, MOST_SCRIPTED + 1))
    if len(items) > MOST_SCRIPTED:
        raise KitError(f"{option}= has over {MOST_SCRIPTED:,} items. For one that never runs out, give a function.")
    return items
