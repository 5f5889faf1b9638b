"""All that a step needs to know: the graph, and who does each node's work."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from euleragent_kit.compiler.machine import Machine
from euleragent_kit.runtime.calling import Caller
from euleragent_kit.runtime.updates import Schema

Functions = Mapping[str, Any]  # each is a function, plain or async, or a LangChain runnable


@dataclass(frozen=True)
class Setup:
    machine: Machine
    defaults: Mapping[str, Any]
    schema: Schema
    functions: Functions
    tools: Functions | None = None  # with None, stand-ins play the tools
    confirming: Collection[str] = ()  # the judges whose verdict may need approval; LangGraph is wired for that
    caller: Caller = field(default_factory=lambda: Caller({}))

    # The step imports none of these parts, so an export can leave out what its graph does not use.
    rule_judges: Mapping[str, Any] = field(default_factory=dict)
    propose_calls: Callable[..., None] | None = None
    call_tools: Callable[..., Awaitable[bool]] | None = None
    ask_model: Callable[..., Any] | None = None

    # A script, for lessons and tests.
    verdicts: Sequence[Any] = ()
    outputs: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    errors: Collection[str] = ()
    approve: bool | None = None
