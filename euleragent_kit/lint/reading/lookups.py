"""`owner[key]`, `owner.get(key)` and `owner.field`, for the state and for the other values that the reader knows."""

from euleragent_kit.lint.reading.frame import Frame, KeyUse
from euleragent_kit.lint.reading.hints import field_choices
from euleragent_kit.lint.reading.source import CodeSpan
from euleragent_kit.lint.reading.values import (
    UNKNOWN,
    Constant,
    Entries,
    Instance,
    Items,
    Unknown,
    Value,
    Values,
    constants,
    either,
    unsure,
)


def look_up(frame: Frame, owners: Values, keys: Values, at: CodeSpan, default: Values = ()) -> Values:
    return either(*(_look_up(frame, owner, key, at, default) for owner in owners for key in keys))


def _look_up(frame: Frame, owner: Value, key: Value, at: CodeSpan, default: Values) -> Values:
    match owner, key:
        case Entries(), Constant(value=name) if entry := owner.find(name):
            return entry.values
        case Entries(holds_state=True), Constant(value=str(name)):
            return _from_state(frame, name, at, default)
        case Entries(holds_state=True), _:
            frame.reading.shares_state = True
        case Entries(open=False), Constant():
            return default or UNKNOWN
        case Entries(open=False), _:
            return either(*(entry.values for entry in owner.entries), default) or UNKNOWN
        case Items(exact=True), Constant(value=int(index)) if -len(owner.slots) <= index < len(owner.slots):
            return owner.slots[index]
        case Items(), _:
            return unsure(either(*owner.slots)) or UNKNOWN
        case Instance(), Constant(value=str(name)) if allowed := field_choices(owner.schema, name):
            return either(constants([each for each in allowed if each is not None], at), _none_in(allowed, at))
        case Unknown(), Constant(value=int()):  # the last message says nothing of how many there are
            return UNKNOWN
        case Unknown(), _:  # a counter may be kept in a dict
            return (owner,)
    return UNKNOWN


def _from_state(frame: Frame, key: str, at: CodeSpan, default: Values) -> Values:
    reading = frame.reading
    reading.reads.setdefault(key, KeyUse(at, default))
    if key not in reading.assumed:
        return (Unknown(frozenset([key])),)
    value = reading.assumed[key]
    return default if value is None else (value,)


def _none_in(allowed: list[object], at: CodeSpan) -> Values:
    """A field that is optional is often filled whenever it matters."""
    return (Constant(None, at, sure=False),) if None in allowed else ()
