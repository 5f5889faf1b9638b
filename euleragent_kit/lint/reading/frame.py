"""What the reader keeps while it goes through a function, and what it has found at the end."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from euleragent_kit.lint.reading.objects import MISSING, Function, attribute, builder_of, is_a, outer_name, steps_of
from euleragent_kit.lint.reading.source import CodeSpan, SourceFile
from euleragent_kit.lint.reading.values import (
    OUTSIDE,
    Constant,
    Entries,
    Items,
    Live,
    Unknown,
    Value,
    Values,
    either,
    value_of,
)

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
    at: CodeSpan = CodeSpan()
    hint_at: CodeSpan = CodeSpan()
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
    graphs: dict[int, Any] = field(default_factory=dict)  # the compiled graphs that it names
    assumed: Mapping[str, Value | None] = field(default_factory=dict)  # values for the state's keys; None for absent
    effort: int = 0

    def notice(self, value: Value) -> None:
        """Keep the graphs in a value that comes from outside the function."""
        if isinstance(value, Live) and not is_a(value.thing, FunctionType, ModuleType, type):
            self.graphs |= {id(step): step for step in steps_of(value.thing) if builder_of(step) not in (None, step)}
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
        return any(text in (NAME.findall(test) if text.isidentifier() else test) for test in self.facts)

    def assigned(self, name: str, value: Value) -> "Path":
        facts = {test: truth for test, truth in self.facts.items() if name not in NAME.findall(test)}
        pinned = {text: known for text, known in self.pinned.items() if name not in NAME.findall(text)}
        return Path(self.names | {name: value}, facts, pinned)


@dataclass
class Frame:
    """One call of one function."""

    function: FunctionType
    source: SourceFile
    reading: Behaviour
    words: set[str]  # of its compiled code
    has_state: bool
    follow: Callable[["Frame", Function, list[Value], dict[str, Value]], Values]  # reads a call of a helper
    callers: tuple[FunctionType, ...] = ()
    results: list[Returned] = field(default_factory=list)
    breaks: list[Path] = field(default_factory=list)
    continues: list[Path] = field(default_factory=list)

    def spot(self, node: ast.expr | ast.stmt) -> CodeSpan:
        return CodeSpan.of(self.function.__code__.co_filename, node)

    def lookup(self, name: str) -> Any:
        return outer_name(self.function, name)

    def variable(self, node: ast.Name, path: Path) -> Value:
        code = self.function.__code__
        if node.id in self.source.rebound:
            return Unknown(frozenset([OUTSIDE]))
        if node.id in path.names or node.id in code.co_varnames or node.id in code.co_cellvars:
            return path.names.get(node.id, Unknown())
        return self._found(self.lookup(node.id), node.id, node)

    def member(self, owner: Any, node: ast.Attribute) -> Value:
        return self._found(attribute(owner, node.attr), node.attr, node)

    def _found(self, thing: Any, name: str, node: ast.expr) -> Value:
        value = value_of(thing, self.spot(node))
        self.reading.notice(value)
        if thing is not MISSING and name in self.source.changed and not isinstance(value, Live):
            return Unknown(frozenset([OUTSIDE]))
        if isinstance(value, Constant) and value.value in (None, ""):  # a placeholder, to be set somewhere else
            return Unknown()
        return value
