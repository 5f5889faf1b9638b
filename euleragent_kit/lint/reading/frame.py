"""What the reader keeps while it goes through a function, and what it has found at the end."""

import ast
import builtins
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from euleragent_kit.lint.reading.objects import MISSING, Function, attribute, graphs_and_tools, is_a, outer_name
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan, SourceFile, last_name
from euleragent_kit.lint.reading.values import (
    OUTSIDE,
    UNSET,
    Constant,
    Entries,
    Items,
    Live,
    Unknown,
    Value,
    Values,
    amount,
    either,
    only,
    value_of,
)

MOST_PATHS = 64
NAME = re.compile(r"(?<![\w.\"'])\w+")  # of a variable


class Returned(NamedTuple):
    value: Value
    at: CodeSpan  # its `return`


class KeyUse(NamedTuple):
    at: CodeSpan
    default: Values = ()  # in `state.get(key, default)`


@dataclass
class Behaviour:
    """What a function may do. The helpers that it calls count as part of it."""

    name: str = "?"
    at: CodeSpan = NOWHERE
    hint_at: CodeSpan = NOWHERE
    results: list[Returned] = field(default_factory=list)
    has_source: bool = False
    reads: dict[str, KeyUse] = field(default_factory=dict)  # keys of the state
    assigns: dict[str, CodeSpan] = field(default_factory=dict)  # `state[key] = ...`
    alters: set[str] = field(default_factory=set)  # `state[key].append(...)`
    compares: set[str] = field(default_factory=set)  # `len(state[key]) > 3`
    searches: set[str] = field(default_factory=set)  # `"done" in state[key]`
    tests: set[str] = field(default_factory=set)  # `if state[key]`
    raises: bool = False
    shares_state: bool = False  # it hands the state to code that is not read
    calls: set[str] = field(default_factory=set)  # such as "builtins.input"
    words: set[str] = field(default_factory=set)  # every name and piece of text
    runnables: dict[int, Any] = field(default_factory=dict)  # the compiled graphs and the tools that it names
    assumed: Mapping[str, Value | None] = field(default_factory=dict)  # values for the state's keys; None for absent
    effort: int = 0

    def notice(self, value: Value) -> None:
        """Keep the graphs and tools in a value that comes from outside the function."""
        if isinstance(value, Live) and not is_a(value.thing, FunctionType, ModuleType, type):
            self.runnables |= {id(each): each for each in graphs_and_tools(value.thing)}
        elif isinstance(value, Items | Entries):
            parts = value.slots if isinstance(value, Items) else [entry.values for entry in value.entries]
            for part in either(*parts):
                self.notice(part)


class Path(NamedTuple):
    """One way through a function, so far."""

    names: dict[str, Value]  # local variables
    facts: dict[str, bool]  # how the tests on the way came out, by their source text
    pinned: dict[str, Value]  # what those tests showed an expression to be, likewise

    def was_tested(self, text: str) -> bool:
        if text.isidentifier():
            return any(text in NAME.findall(test) for test in self.facts)
        return any(text in test for test in self.facts)

    def assigned(self, name: str, value: Value) -> "Path":
        facts = {test: truth for test, truth in self.facts.items() if name not in NAME.findall(test)}
        pinned = {text: known for text, known in self.pinned.items() if name not in NAME.findall(text)}
        return Path(self.names | {name: value}, facts, pinned)

    def bound(self, target: ast.expr, value: Value) -> "Path":
        """The path after a value is given to a name, or unpacked into several."""
        if isinstance(target, ast.Name):
            return self.assigned(target.id, value)
        if isinstance(target, ast.Starred):
            return self.bound(target.value, amount([value], stepped=True))
        path, parts = self, getattr(target, "elts", ())
        slots = value.slots if isinstance(value, Items) and value.exact else ()
        for index, part in enumerate(parts):
            path = path.bound(part, only(slots[index]) if len(slots) == len(parts) else amount([value]))
        return path


def merged(paths: list[Path]) -> list[Path]:
    """Paths with the same values become one. If there are still too many, what they differ in is forgotten."""
    if len(paths) < 2:
        return paths
    groups: dict[frozenset[tuple[str, Value]], list[Path]] = {}
    for path in paths:
        groups.setdefault(frozenset((path.names | path.pinned).items()), []).append(path)
    if len(groups) > MOST_PATHS:
        return [_common(paths)]
    return [_common(group) if len(group) > 1 else group[0] for group in groups.values()]


def _common(paths: list[Path]) -> Path:
    first = paths[0]
    names = {name: only(either(path.names.get(name, Unknown()) for path in paths)) for name in first.names}
    facts = {test: truth for test, truth in first.facts.items() if all(path.facts.get(test) is truth for path in paths)}
    pinned = {text: only(either(path.pinned.get(text, Unknown()) for path in paths)) for text in first.pinned}
    return Path(names, facts, pinned)


@dataclass
class Frame:
    """One call of one function."""

    function: FunctionType
    file: str
    source: SourceFile
    reading: Behaviour
    has_state: bool
    follow: Callable[["Frame", Function, list[Value], dict[str, Value]], Values | None]  # reads a helper
    callers: tuple[FunctionType, ...] = ()
    results: list[Returned] = field(default_factory=list)
    breaks: list[Path] = field(default_factory=list)
    continues: list[Path] = field(default_factory=list)

    def spot(self, node: ast.expr | ast.stmt | ast.keyword) -> CodeSpan:
        return CodeSpan(self.file, node)

    def is_builtin(self, name: str) -> bool:
        is_global = name in self.function.__code__.co_names
        return is_global and hasattr(builtins, name) and name not in self.function.__globals__

    def variable(self, node: ast.Name, path: Path) -> Value:
        code = self.function.__code__
        if node.id in self.source.rebound:
            return Unknown(frozenset([OUTSIDE]))
        if node.id in path.names:
            return path.names[node.id]
        if node.id in code.co_varnames or node.id in code.co_cellvars:
            return Unknown()
        return self._found(outer_name(self.function, node.id), node)

    def member(self, owner: Any, node: ast.Attribute) -> Value:
        return self._found(attribute(owner, node.attr), node)

    def outer_value(self, thing: Any, at: CodeSpan) -> Value:
        value = value_of(thing, at)
        self.reading.notice(value)
        return value

    def _found(self, thing: Any, node: ast.Name | ast.Attribute) -> Value:
        value = self.outer_value(thing, self.spot(node))
        # A constant under a plain name can change only by `global`, which `variable` has ruled out.
        is_fixed = isinstance(value, Live) or (isinstance(value, Constant) and isinstance(node, ast.Name))
        if thing is not MISSING and not is_fixed and last_name(node) in self.source.changed:
            return Unknown(frozenset([OUTSIDE]))
        if isinstance(value, Constant) and value.value in (None, ""):  # a placeholder, to be set somewhere else
            return UNSET
        return value
