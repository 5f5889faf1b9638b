"""Who does each node's work in a run. The caller's arguments are checked here, before anything runs."""

import inspect
import json
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.compiler.program import Program, program_of
from euleragent_kit.runtime.state import RESERVED, State
from euleragent_kit.spec.graph import Graph

MOST_SCRIPTED = 1_000_000
Functions = Mapping[str, Callable[[Any], Any]]


@dataclass(frozen=True)
class Setup:
    program: Program
    functions: Functions
    tools: Functions
    verdicts: list[Any]
    outputs: Mapping[str, list[Any]]
    errors: Collection[str]
    model: Any
    approve: bool | None
    signals: tuple[type[Exception], ...] = ()  # exceptions that are meant for the engine, and are no failure
    once: Callable[[Callable[[], Any]], Any] = lambda work: work()  # how the engine does what must not be repeated


def prepare(
    graph: Graph, nodes: Any, tools: Any, model: Any, verdicts: Any, outputs: Any, errors: Any = (), approve: Any = None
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

    functions = {node("nodes", name, "llm", "judge"): each for name, each in _functions("nodes", nodes).items()}
    scripts = {node("outputs", name, "llm"): _list("outputs", each) for name, each in _dict("outputs", outputs).items()}
    failing = {node("errors", name, "llm", "judge") for name in _list("errors", errors)}
    tools, verdicts = _functions("tools", tools), _list("verdicts", verdicts)
    return Setup(program, functions, tools, verdicts, scripts, failing, model, approve)


def text_of(given: Any) -> str:
    texts = given if isinstance(given, list | tuple) else [given]
    if odd := [text for text in texts if not isinstance(text, str)]:
        raise KitError(f"A run's input is a text or a list of texts, not {type(odd[0]).__name__}. Fields go in state=.")
    return "\n\n".join(texts)


def fields_of(given: Any) -> State:
    """A copy of the caller's state fields, with names in the form that rules have them."""
    fields = {}
    for name, value in _dict("state", given).items():
        if name in RESERVED or not isinstance(name, str):
            hint = "Give the text as the run's input." if name == "text" else "Choose another name."
            raise KitError(f"A state field cannot be named {name!r}. {hint}")
        try:
            fields[unicodedata.normalize("NFC", name)] = json.loads(json.dumps(value, allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise KitError(f"The state field {name!r} is not a JSON value: {error}.") from None
    return fields


def _dict(option: str, given: Any) -> dict[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise KitError(f"{option}= takes a dict, not {type(given).__name__}.")
    return dict(given or {})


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


def _functions(option: str, given: Any) -> Functions:
    functions = _dict(option, given)
    for name, function in functions.items():
        if not callable(function) or inspect.iscoroutinefunction(function):
            what = "an async function" if callable(function) else type(function).__name__
            raise KitError(f"{option}[{name!r}] must be a plain function of one argument, not {what}.")
    return functions
