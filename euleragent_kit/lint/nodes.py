"""What each node of a hand-written graph may write, and where it may jump."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from euleragent_kit.lint.reading.frame import Behaviour, Returned
from euleragent_kit.lint.reading.hints import Goto, returned_choices
from euleragent_kit.lint.reading.objects import (
    FRAMEWORKS,
    Function,
    attribute,
    builder_of,
    fallbacks_of,
    function_in,
    function_of,
    graphs_and_tools,
    is_from,
    package_of,
    steps_of,
    undecorated,
    unwrapped,
)
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan, words_in
from euleragent_kit.lint.reading.statements import read
from euleragent_kit.lint.reading.values import Constant, DictEntry, Entries, Items, Jump, Sent, Unknown, Value
from euleragent_kit.lint.targets import Targets


class Update(NamedTuple):
    """What one `return` of a node writes."""

    writes: dict[str, DictEntry]
    at: CodeSpan
    open: bool = False  # it may write other keys too
    whole: bool = False  # it hands back the state that it was given


@dataclass
class WiredNode:
    name: str
    spec: Any  # LangGraph's own record of it
    reading: Behaviour
    is_library: bool  # such as a ToolNode, or a node that the kit made
    hint: list[Any] | None  # what its return hint allows
    subgraph: Any = None  # the compiled graph that it is
    called_graphs: list[Any] = field(default_factory=list)
    runs_tools: bool = False
    updates: list[Update] = field(default_factory=list)
    jumps: Targets = field(default_factory=Targets)
    parent_jumps: Targets = field(default_factory=Targets)
    may_stay: bool = False  # some `return` has no `goto`

    @property
    def is_read(self) -> bool:
        return not any(update.open for update in self.updates)

    @cached_property
    def written(self) -> dict[str, DictEntry]:
        return {key: entry for update in reversed(self.updates) for key, entry in update.writes.items()}

    @property
    def declared(self) -> list[Any]:
        """The destinations in its hint, or in `destinations=`. LangGraph sees only a hint's first `Command`."""
        hinted = [choice.target for choice in self.hint or () if isinstance(choice, Goto)]
        return list(dict.fromkeys([*(self.spec.ends or ()), *hinted]))

    def always_writes(self, key: str) -> bool:
        return bool(self.updates) and all(key in update.writes for update in self.updates)


def is_library(function: Function | None) -> bool:
    return function is not None and package_of(undecorated(function.plain)) in FRAMEWORKS


def reading_of(runnable: Any, assumed: dict[str, Value] | None = None) -> Behaviour:
    """A library's own functions are not read: their faults would be nothing that a user could mend."""
    *earlier, last = steps_of(runnable)
    function = function_of(last)
    if function is None or is_library(function):
        reading = Behaviour(type(last).__name__, results=[Returned(Unknown(), NOWHERE)], shares_state=True)
        if function is not None:
            reading.name, reading.words = function.plain.__name__, words_in(function.plain.__code__)
    elif earlier:  # a chain gives what its last step returns, and that step is not given the state
        reading = read(function, given=Unknown())
        reading.shares_state = True
    else:
        reading = read(function, assumed)
    for fallback in fallbacks_of(runnable):
        reading.results += reading_of(fallback).results
    return reading


def read_node(name: str, spec: Any, assumed: dict[str, Value] | None = None) -> WiredNode:
    runnable = unwrapped(spec.runnable)
    function = function_of(runnable)
    reading = reading_of(spec.runnable, assumed)
    node = WiredNode(name, spec, reading, is_library(function), function and returned_choices(function.plain))
    if builder_of(runnable):
        node.subgraph = runnable
    else:
        node.called_graphs = _called_graphs(runnable, reading)
    for value, at in reading.results:
        _add_result(node, value, at)
    if not node.is_read and not node.is_library and _may_hide_a_jump(reading):
        node.jumps.complete = False
    if is_from(runnable, "langgraph.prebuilt.tool_node", "ToolNode"):
        node.runs_tools = True
        node.jumps.complete = "goto" not in reading.words  # a tool can return a Command, which the node passes on
    return node


def _called_graphs(runnable: Any, reading: Behaviour) -> list[Any]:
    """Those that a node calls itself, and those that its tools call. The tools' calls and words become the node's."""
    called = list(reading.runnables.values())
    if "bind_tools" in reading.words:  # it only tells a model of them
        called = list(filter(builder_of, called))
    called += graphs_and_tools(runnable)
    for each in called:
        if not builder_of(each) and (tool := function_of(each) or function_in(attribute(each, "_run"))):
            inner = read(tool, given=Unknown())
            reading.calls |= inner.calls
            reading.words |= inner.words
            called += [more for key, more in inner.runnables.items() if key not in map(id, called)]
    return list({id(each): each for each in called if builder_of(each)}.values())


def is_choice(value: Value) -> bool:
    """Whether it is what only a router may return: a constant, or a list of constants and `Send`s."""
    if isinstance(value, Items):
        return bool(value.slots) and all(isinstance(each, Constant | Sent) for slot in value.slots for each in slot)
    return isinstance(value, Constant)


def _add_result(node: WiredNode, value: Value, at: CodeSpan) -> None:
    node.may_stay |= not isinstance(value, Jump) or not value.goto
    if isinstance(value, Jump):
        (node.parent_jumps if value.to_parent else node.jumps).add(value.goto)
        updates = value.update if value.update and not value.to_parent else (Entries(),)
        node.updates += [_update(each, at) for each in updates]
    else:
        node.updates.append(_update(value, at))


def _update(value: Value, at: CodeSpan) -> Update:
    if isinstance(value, Entries):
        writes = {entry.key: entry for entry in value.entries if type(entry.key) is str}
        return Update(writes, at, value.open, value.holds_state)
    return Update({}, at, open=not is_choice(value))


def _may_hide_a_jump(reading: Behaviour) -> bool:
    """Such as one in a list of Commands."""
    is_unknown = any(isinstance(result.value, Unknown | Items | Sent) for result in reading.results)
    return is_unknown and ("Command" in reading.words or "langgraph.types.Send" in reading.calls)
