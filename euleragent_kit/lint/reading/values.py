"""What the reader can know of a value. An expression has a tuple of these: one for each thing that it may be."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from euleragent_kit.lint.reading.objects import MISSING, is_guarded, is_plain
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan

MOST_ITEMS = 200  # of a list or dict that is found outside the function
OUTSIDE = "<outside>"  # stands in `Unknown.keys` for a variable that changes outside the state
ROOT = "__root__"  # LangGraph's one channel for a state that declares no keys, such as `dict` or a list


class Unknown(NamedTuple):
    keys: frozenset[str] = frozenset()  # the keys of the state whose amount or length it follows
    stepped: bool = False  # something was added to that amount, or taken from it


class Constant(NamedTuple):
    value: Any  # text, a number, True, False, None or an Enum member
    at: CodeSpan
    sure: bool = True  # False if it may well be meant for another caller, or be ruled out in a way that is not read


@dataclass(frozen=True)
class Live:
    """An object that exists now: a module, a function, a model, a compiled graph."""

    thing: Any = field(compare=False)
    identity: int


class Answer(NamedTuple):
    """A model that answers with an instance of a class, or that answer."""

    schema: type


class Items(NamedTuple):
    """A list, tuple or set."""

    slots: tuple["Values", ...] = ()
    exact: bool = True  # False if a slot may be left out, or come several times
    keys: frozenset[str] = frozenset()  # as in Unknown

    def appended(self, values: "Values") -> "Items":
        return Items((*self.slots, values), self.exact, self.keys)

    def extended(self, more: "Value") -> "Items":
        if not isinstance(more, Items):
            more = Items((UNKNOWN,), exact=False, keys=amount([more]).keys)
        return Items(self.slots + more.slots, self.exact and more.exact, self.keys | more.keys)


class DictEntry(NamedTuple):
    key: Any
    values: "Values"
    at: CodeSpan


class Entries(NamedTuple):
    """A dict, or the state."""

    entries: tuple[DictEntry, ...] = ()
    open: bool = False  # it may have other keys too
    holds_state: bool = False  # it has all the keys of the state as well
    is_state: bool = False  # and it is no copy

    def find(self, key: Any) -> DictEntry | None:
        for entry in self.entries:
            if entry.key == key:
                return entry
        return None

    def stored(self, key: "Value", values: "Values", at: CodeSpan) -> "Entries":
        if not isinstance(key, Constant):
            return self.updated(amount(values))
        others = [entry for entry in self.entries if entry.key != key.value]
        return Entries((*others, DictEntry(key.value, values, at)), self.open, self.holds_state, self.is_state)

    def updated(self, other: "Value") -> "Entries":
        if not isinstance(other, Entries):  # which may replace any value
            blurred = [entry._replace(values=(*unsure(entry.values), Unknown())) for entry in self.entries]
            return self._replace(entries=(*blurred, DictEntry(MISSING, (other,), NOWHERE)), open=True)
        merged = {entry.key: entry for entry in (*self.entries, *other.entries)}
        holds_state = self.holds_state or other.holds_state
        return Entries(tuple(merged.values()), self.open or other.open, holds_state, self.is_state)


class Sent(NamedTuple):
    """A `Send`."""

    targets: "Values"


class Jump(NamedTuple):
    """A `Command`."""

    goto: "Values"
    update: "Values"
    to_parent: bool


Value = Unknown | Constant | Live | Answer | Items | Entries | Sent | Jump
Values = tuple[Value, ...]
UNKNOWN: Values = (Unknown(),)
UNSET = Unknown(frozenset(["<unset>"]))  # outside the function, and None or empty for now
STATE = Entries(holds_state=True, is_state=True)


def either(*groups: Iterable[Value]) -> Values:
    return tuple(dict.fromkeys(chain(*groups)))


def has_state_in(values: Iterable[Value]) -> bool:
    return any(isinstance(value, Entries) and value.holds_state for value in values)


def constants(values: Iterable[Any], at: CodeSpan) -> Values:
    return tuple(Constant(value, at) for value in values)


def unsure(values: Values) -> Values:
    return tuple(value._replace(sure=False) if isinstance(value, Constant) else value for value in values)


def only(values: Values) -> Value:
    """The one thing that it is, if there is only one."""
    return values[0] if len(values) == 1 else amount(values)


def truth_of(value: Value) -> bool | None:
    if isinstance(value, Constant) and not hasattr(value.value, "_value_"):  # an Enum may have its own `__bool__`
        return bool(value.value)
    if isinstance(value, Items) and value.exact:
        return bool(value.slots)
    return None


def value_of(thing: Any, at: CodeSpan, depth: int = 2) -> Value:
    """The reader's value for an object that exists now."""
    kind = type(thing)
    if is_plain(thing):
        return Constant(thing, at)
    if not any(kind is each for each in (dict, list, tuple, set, frozenset)):
        return Unknown() if thing is MISSING or is_guarded(thing) else Live(thing, id(thing))
    if not thing:  # it may be there to be filled
        return UNSET
    if depth == 0 or len(thing) > MOST_ITEMS:
        return Unknown()
    if kind is not dict:
        return Items(tuple((value_of(item, at, depth - 1),) for item in thing), exact=kind in (list, tuple))
    if not all(map(is_plain, thing)):
        return Unknown()
    return Entries(tuple(DictEntry(key, (value_of(item, at, depth - 1),), at) for key, item in thing.items()))


def elements(values: Values) -> Values:
    """What a `for` over it may give."""
    found: list[Value] = []
    for value in values:
        if isinstance(value, Items):
            found += either(*value.slots)
        elif isinstance(value, Entries) and not value.open and not value.holds_state:
            found += [Constant(entry.key, entry.at) for entry in value.entries]
        else:
            found.append(Unknown())
    return either(found)


def amount(values: Iterable[Value], stepped: bool = False) -> Unknown:
    """An unknown value that follows the same keys of the state as these do."""
    keys: frozenset[str] = frozenset()
    for value in values:
        if isinstance(value, Entries):
            value = amount(each for entry in value.entries for each in entry.values)
        elif isinstance(value, Items):
            value = Unknown(value.keys, stepped=bool(value.keys))
        if isinstance(value, Unknown):
            keys, stepped = keys | value.keys, stepped or value.stepped
    return Unknown(keys, stepped and bool(keys))
