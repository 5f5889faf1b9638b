"""What a call or a look-up gives. The reader knows a few builtins and LangGraph's classes, and reads helpers."""

import ast
from itertools import count
from types import FunctionType
from typing import NamedTuple, TypeGuard

from euleragent_kit.lint.reading.frame import Frame, KeyUse
from euleragent_kit.lint.reading.hints import field_choices
from euleragent_kit.lint.reading.objects import answer_schema, builder_of, function_in, is_a, is_installed, package_of
from euleragent_kit.lint.reading.source import CodeSpan, last_name
from euleragent_kit.lint.reading.values import (
    OUTSIDE,
    ROOT,
    UNKNOWN,
    Answer,
    Constant,
    Entries,
    Items,
    Jump,
    Live,
    Sent,
    Unknown,
    Value,
    Values,
    amount,
    constants,
    either,
    has_state_in,
    only,
    unsure,
)

TESTS = {"bool", "any", "all", "isinstance", "hasattr", "startswith", "endswith"}
AMOUNTS = {"len", "sum", "int", "float", "abs", "round", "min", "max", "list", "tuple", "set", "sorted"}
CLOCKS = {"time", "monotonic", "perf_counter", "now"}
LOGGING = {"debug", "info", "warning", "error", "pprint"}


class Call(NamedTuple):
    node: ast.Call
    args: list[Values]
    keywords: dict[str, Values]  # what `**` passes is under that name

    def argument(self, position: int, name: str = "", default: Values = ()) -> Values:
        return self.args[position] if position < len(self.args) else self.keywords.get(name, default)

    @property
    def given(self) -> Values:
        return either(*self.args, *self.keywords.values())


def look_up(frame: Frame, owner: Value, key: Value, at: CodeSpan, default: Values = ()) -> Values:
    """`owner[key]`, `owner.get(key, default)` or `owner.key`."""
    match owner, key:
        case Entries(), Constant(value=name) if entry := owner.find(name):
            return entry.values
        case Entries(holds_state=True), Constant(value=str(name)):
            frame.reading.reads.setdefault(name, KeyUse(at, default))
            value = frame.reading.assumed.get(name, Unknown(frozenset([name])))
            return default if value is None else (value,)
        case Entries(holds_state=True), _:
            frame.reading.shares_state = True
        case Entries(open=False), Constant():
            return default or UNKNOWN
        case Entries(open=False), _:
            return either(*(entry.values for entry in owner.entries), default) or UNKNOWN
        case Items(exact=True), Constant(value=int(index)) if -len(owner.slots) <= index < len(owner.slots):
            return owner.slots[index]
        case Answer(), Constant(value=str(name)) if allowed := field_choices(owner.schema, name):
            # A field that is optional is often filled whenever it matters.
            return tuple(Constant(each, at, sure=each is not None) for each in allowed)
        case Unknown(), Constant(value=int()):  # the last message says nothing of how many there are
            return UNKNOWN
        case Unknown(), _:  # a counter may be kept in a dict
            return (owner,)
    return UNKNOWN


def call_builtin(frame: Frame, name: str, call: Call) -> Values:
    frame.reading.calls.add(f"builtins.{name}")
    if name in TESTS:
        frame.reading.tests |= amount(call.given).keys
        return constants([True, False], frame.spot(call.node))
    if name == "getattr" and len(call.args) > 1:
        return look_up(frame, only(call.args[0]), only(call.args[1]), frame.spot(call.node), call.argument(2))
    if name == "next" and any(isinstance(each, Live) and is_a(each.thing, count) for each in call.argument(0)):
        return (Unknown(frozenset([OUTSIDE]), stepped=True),)
    if name == "dict" and all(isinstance(only(each), Entries) for each in call.args):
        return (merged_into(Entries(), call, frame),)
    if name == "len" and has_state_in(call.given):  # the state is itself a list
        return (Unknown(frozenset([ROOT])),)
    if name == "dict" or name in AMOUNTS:
        return (amount(call.given),)
    return UNKNOWN


def call_method(frame: Frame, owner: Value, node: ast.Attribute, call: Call) -> Values:
    match owner, node.attr:
        case _, "with_structured_output" if "include_raw" not in call.keywords:
            schema = only(call.argument(0, "schema"))
            return (Answer(schema.thing),) if isinstance(schema, Live) and is_a(schema.thing, type) else UNKNOWN
        case Answer(), "invoke" | "ainvoke":
            return (owner,)
        case Live(), "invoke" | "ainvoke" if schema_class := answer_schema(owner.thing):
            return (Answer(schema_class),)
        case Live(), "compile" if builder_of(owner.thing) and "add_edge" not in frame.reading.words:
            frame.reading.runnables[owner.identity] = owner.thing
        case Live(), _:
            return call_value(frame, frame.member(owner.thing, node), call)
        case _, "get" if call.args:
            at = frame.spot(call.node)
            default = call.argument(1) or constants([None], at)
            return either(*(look_up(frame, owner, key, at, default) for key in call.args[0]))
        case Entries(), "copy" | "model_copy":
            update = call.keywords.get("update", (Entries(),))
            return (owner._replace(is_state=False).updated(only(update)),)
        case Constant(value=str(text)), "lower" | "upper" | "strip" if not call.args:
            return (owner._replace(value=getattr(text, node.attr)()),)
        case Unknown(), "copy" | "count" | "values" | "items" | "keys" | "total_seconds":
            return (owner,)
        case _, method if method in TESTS:
            return constants([True, False], frame.spot(call.node))
    frame.reading.shares_state |= has_state_in([owner])
    return _not_read(frame, call)


def call_value(frame: Frame, callee: Value, call: Call) -> Values:
    if not isinstance(callee, Live):
        return _not_read(frame, call)
    thing = callee.thing
    title = f"{thing.__module__}.{thing.__name__}" if is_a(thing, type, FunctionType) else ""
    frame.reading.calls.add(title)
    if title == "langgraph.types.Send":
        if has_state_in(call.argument(1, "arg")):  # what was assigned to the state goes with it
            frame.reading.assigns.clear()
        return (Sent(call.argument(0, "node", UNKNOWN)),)
    if title == "langgraph.types.Command":
        rest = UNKNOWN if "**" in call.keywords else ()
        to_parent = not all(map(_is_none, call.keywords.get("graph", ())))
        return (Jump(call.keywords.get("goto", rest), call.keywords.get("update", rest), to_parent),)
    if is_a(thing, type) and issubclass(thing, dict):  # a TypedDict
        return (merged_into(Entries(), call, frame),)
    function = function_in(thing)
    if function is None or (is_installed(function.plain) and package_of(function.plain) != package_of(frame.function)):
        return _not_read(frame, call)
    keywords = {name: only(values) for name, values in call.keywords.items()}
    results = frame.follow(frame, function, [only(values) for values in call.args], keywords)
    if results is None:
        return _not_read(frame, call)
    # A helper with several callers, such as a stand-in for a model, may keep some of its answers for the others.
    is_elsewhere = function.plain.__code__.co_filename != frame.file or bool(function.args)
    if not has_state_in(call.given) and (is_elsewhere or len(frame.source.calls[last_name(call.node.func)]) > 1):
        return unsure(results)
    if any(isinstance(each, Unknown) for each in results):  # "the value, or else None": it may be known to be there
        return tuple(Constant(None, each.at, sure=False) if _is_none(each) else each for each in results)
    return results


def _is_none(value: Value) -> TypeGuard[Constant]:
    return isinstance(value, Constant) and value.value is None


def merged_into(entries: Entries, call: Call, frame: Frame) -> Entries:
    """As `dict.update` would leave them."""
    for values in call.args:
        entries = entries.updated(only(values))
    for keyword in call.node.keywords:
        if keyword.arg is None:
            entries = entries.updated(only(call.keywords["**"]))
        else:
            at = frame.spot(keyword)
            entries = entries.stored(Constant(keyword.arg, at), call.keywords[keyword.arg], at)
    return entries


def _not_read(frame: Frame, call: Call) -> Values:
    if has_state_in(call.given) and last_name(call.node.func) not in LOGGING:
        frame.reading.shares_state = True
    return (Unknown(frozenset([OUTSIDE])),) if last_name(call.node.func) in CLOCKS else UNKNOWN
