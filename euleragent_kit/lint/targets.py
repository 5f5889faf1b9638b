"""Where a router's result, or a `goto`, sends the run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from euleragent_kit.lint.reading.source import CodeSpan
from euleragent_kit.lint.reading.values import Constant, Items, Sent, Value

START, END = "__start__", "__end__"


class Target(NamedTuple):
    choice: Any  # a key of the path map, or a node's name
    at: CodeSpan
    sure: bool = True
    sent: bool = False  # by `Send`, which goes past the path map


@dataclass
class Targets:
    each: list[Target] = field(default_factory=list)
    together: list[list[Target]] = field(default_factory=list)  # those that come in one list
    complete: bool = True

    def add(self, values: Iterable[Value]) -> None:
        for value in values:
            if not isinstance(value, Items):
                self.each += self._single(value)
                continue
            slots = [[target for each in slot for target in self._single(each)] for slot in value.slots]
            self.each += [target for slot in slots for target in slot]
            self.together.append([slot[0] for slot in slots if len(slot) == 1])

    def _single(self, value: Value, sent: bool = False) -> list[Target]:
        if isinstance(value, Constant):
            return [Target(value.value, value.at, value.sure, sent)]
        if isinstance(value, Sent):
            return [target for each in value.targets for target in self._single(each, sent=True)]
        self.complete = False
        return []


def node_named(choice: Any) -> Any:
    """The node that LangGraph looks for. It formats the choice, and so a member of `(str, Enum)` gives its own name."""
    if isinstance(choice, Enum) and choice._value_ != END and type(choice).__str__ is Enum.__str__:
        return f"{type(choice).__name__}.{choice._name_}"
    return choice._value_ if isinstance(choice, Enum) else choice


def as_drawn(choice: Any) -> str:
    """For a diagram."""
    if isinstance(choice, Enum):
        choice = choice._value_ if isinstance(choice, str) else choice._name_
    if type(choice) not in (str, bool, int, float, type(None)):
        return f"<{type(choice).__name__}>"
    return {START: "START", END: "END"}.get(choice, str(choice))


def as_typed(choice: Any) -> str:
    """For a message: as it would be written in Python."""
    if isinstance(choice, Enum):
        return f"{type(choice).__name__}.{choice._name_}"
    if type(choice) is str and choice not in (START, END):
        return f'"{" ".join(choice.splitlines())}"'
    return as_drawn(choice)
