"""What a call gives. The reader knows a few builtins, methods and LangGraph's classes, and reads a user's helpers."""

import ast
import builtins
from dataclasses import replace
from itertools import product
from math import prod
from types import BuiltinFunctionType, FunctionType
from typing import NamedTuple

from euleragent_kit.lint.reading.frame import Frame
from euleragent_kit.lint.reading.hints import field_choices, named, return_hint, returned_choices
from euleragent_kit.lint.reading.lookups import look_up
from euleragent_kit.lint.reading.objects import (
    Function,
    attribute,
    function_in,
    is_a,
    is_installed,
    package_of,
    steps_of,
)
from euleragent_kit.lint.reading.source import CodeSpan, last_name
from euleragent_kit.lint.reading.values import (
    UNKNOWN,
    Constant,
    DictEntry,
    Entries,
    Instance,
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
    elements,
    has_state_in,
    only,
    unsure,
    value_of,
)

MOST_ARGUMENT_MIXES = 8
TESTS = {"bool", "any", "all", "isinstance", "hasattr", "callable"}
AMOUNTS = {"len", "sum", "int", "float", "abs", "round", "min", "max"}
COLLECTIONS = {"list", "tuple", "set", "frozenset", "sorted", "reversed", "iter"}
TEXT_METHODS = {"lower", "upper", "strip", "casefold", "title", "capitalize", "replace"}
TEXT_TESTS = {"startswith", "endswith", "isdigit"}


class Call(NamedTuple):
    node: ast.Call
    at: CodeSpan
    args: list[Values]
    keywords: dict[str, Values]  # what `**` passes is under that name

    def argument(self, position: int, name: str = "", default: Values = ()) -> Values:
        return self.args[position] if position < len(self.args) else self.keywords.get(name, default)

    @property
    def given(self) -> Values:
        return either(*self.args, *self.keywords.values())

    @property
    def gets_state(self) -> bool:
        return has_state_in(self.given)


def call_builtin(frame: Frame, name: str, call: Call) -> Values:
    frame.reading.calls.add(f"builtins.{name}")
    first = call.argument(0, default=(Items(),))
    if name in TESTS:
        frame.reading.tests |= amount(call.given).keys
        return constants([True, False], call.at)
    if name == "getattr" and len(call.args) > 1:
        return look_up(frame, first, call.args[1], call.at, call.argument(2))
    if name == "dict":
        return _as_dict(call)
    if name == "next":
        return either(elements(first), call.argument(1)) or UNKNOWN
    if name in ("min", "max") and len(call.args) == 1 and isinstance(only(first), Entries):
        return elements(first)
    if name in COLLECTIONS and isinstance(only(first), Items | Entries):
        return (Items(tuple((each,) for each in elements(first)), exact=False, keys=amount(first).keys),)
    if name in AMOUNTS | COLLECTIONS:
        return (amount(call.given),)
    if name == "str" and all(isinstance(each, Constant) and type(each.value) is str for each in first):
        return first
    return UNKNOWN


def is_builtin(frame: Frame, name: str) -> bool:
    code = frame.function.__code__
    return hasattr(builtins, name) and name in code.co_names and name not in frame.function.__globals__


def call_method(frame: Frame, owner: Value, node: ast.Attribute, call: Call) -> Values:
    method = node.attr
    if method == "with_structured_output" and isinstance(schema := only(call.argument(0, "schema")), Live):
        return (Instance(schema.thing),) if is_a(schema.thing, type) and "include_raw" not in call.keywords else UNKNOWN
    if method == "get" and call.args and not isinstance(owner, Live):
        return look_up(frame, (owner,), call.args[0], call.at, call.argument(1, default=constants([None], call.at)))
    match owner:
        case Live() if method in ("invoke", "ainvoke") and (record := _answer_of(owner)):
            return (record,)
        case Live() if method == "choice" and attribute(owner.thing, "__name__") == "random":
            return elements(call.argument(0)) or UNKNOWN
        case Live():
            return call_value(frame, frame.member(owner.thing, node), call)
        case Instance() if method in ("invoke", "ainvoke", "with_retry", "with_config"):
            return (owner,)
        case Entries():
            return _dict_method(frame, owner, method, call)
        case Constant(value=str(text)) if method in TEXT_METHODS and not call.keywords:
            words = [each.value for each in map(only, call.args) if isinstance(each, Constant)]
            if len(words) == len(call.args) == (2 if method == "replace" else 0) and {*map(type, words)} <= {str}:
                return (replace(owner, value=getattr(str, method)(text, *words)),)
        case Unknown() if method in ("copy", "count", "values", "items", "keys"):
            return (owner,)
    return constants([True, False], call.at) if method in TEXT_TESTS else _not_read(frame, call)


def call_value(frame: Frame, callee: Value, call: Call) -> Values:
    if not isinstance(callee, Live):
        return _not_read(frame, call)
    thing = callee.thing
    title = f"{thing.__module__}.{thing.__name__}" if is_a(thing, type, FunctionType, BuiltinFunctionType) else ""
    frame.reading.calls.add(title)
    if title == "langgraph.types.Send":
        return (Sent(call.argument(0, "node", UNKNOWN)),)
    if title == "langgraph.types.Command":
        rest = UNKNOWN if "**" in call.keywords else ()
        parents = [each for each in call.keywords.get("graph", ()) if getattr(each, "value", "?") is not None]
        return (Jump(call.keywords.get("goto", rest), call.keywords.get("update", rest), bool(parents)),)
    if title == "typing.cast":
        value = call.argument(1, default=UNKNOWN)
        return _instance(only(call.argument(0))) if value == UNKNOWN else value
    if title in ("copy.copy", "copy.deepcopy", "dataclasses.replace"):
        return _as_dict(call) if call.gets_state else call.argument(0, default=UNKNOWN)
    if is_a(thing, type):
        if issubclass(thing, dict):  # a TypedDict
            return _as_dict(call)
        _not_read(frame, call)
        return _instance(callee)
    function = function_in(thing)
    if function is None or (is_installed(function.plain) and package_of(function.plain) != package_of(frame.function)):
        return _hinted(function, call) or _not_read(frame, call)
    return _helper_result(frame, function, call)


def _helper_result(frame: Frame, function: Function, call: Call) -> Values:
    results = _followed(frame, function, call)
    if any(isinstance(each, Unknown) for each in results) and (hinted := _hinted(function, call)):
        results = either((each for each in results if not isinstance(each, Unknown)), hinted)
    # "The value, or else None": its caller may well know that the value is there.
    if any(isinstance(each, Unknown) for each in results):
        results = either(*(unsure((each,)) if getattr(each, "value", "") is None else (each,) for each in results))
    # A helper with several callers, such as a stand-in for a model, may keep some of its answers for the others.
    shared = len(frame.source.calls.get(last_name(call.node.func), ())) > 1
    elsewhere = function.plain.__code__.co_filename != call.at.file or bool(function.args)
    return unsure(results) if (shared or elsewhere) and not call.gets_state else results


def _followed(frame: Frame, function: Function, call: Call) -> Values:
    arguments = [*call.args, *call.keywords.values()]
    if prod(map(len, arguments)) > MOST_ARGUMENT_MIXES:
        arguments = [(only(each),) for each in arguments]
    count = len(call.args)
    return either(
        *(
            frame.follow(frame, function, list(mix[:count]), dict(zip(call.keywords, mix[count:], strict=True)))
            for mix in product(*arguments)
        )
    )


def _hinted(function: Function | None, call: Call) -> Values:
    if function is None:
        return ()
    allowed = returned_choices(function.plain) or ()
    if allowed and not any(isinstance(each, tuple) for each in allowed):  # not `Command[...]`
        return constants(allowed, call.at)
    record = _instance(value_of(return_hint(function.plain), call.at))
    return () if record == UNKNOWN else record


def annotated(frame: Frame, hint: ast.expr) -> Values:
    """What is known of a variable from a hint that names a class."""
    return _instance(value_of(named(hint, frame.lookup), frame.spot(hint)))


def _instance(schema: Value) -> Values:
    if not isinstance(schema, Live) or not is_a(schema.thing, type):
        return UNKNOWN
    if schema.thing.__module__.startswith(("builtins", "langchain", "langgraph")):
        return UNKNOWN
    fields = getattr(schema.thing, "__annotations__", ())
    return (Instance(schema.thing),) if any(field_choices(schema.thing, name) for name in fields) else UNKNOWN


def _answer_of(model: Live) -> Instance | None:
    """`with_structured_output` makes a chain that ends in a parser, and that holds the class."""
    parser = steps_of(model.thing)[-1]
    schema, tools = attribute(parser, "pydantic_object"), attribute(parser, "tools")
    if attribute(parser, "first_tool_only") is True and type(tools) is list and len(tools) == 1:
        schema = tools[0]
    return Instance(schema) if is_a(schema, type) else None


def _dict_method(frame: Frame, owner: Entries, method: str, call: Call) -> Values:
    if method in ("copy", "model_copy", "model_dump", "dict"):
        return (replace(owner, is_state=False).updated(only(call.keywords.get("update", (Entries(),)))),)
    if owner.holds_state or owner.open:
        frame.reading.shares_state |= owner.holds_state and method not in ("update", "setdefault")
        return UNKNOWN
    keys = [constants([entry.key], entry.at) for entry in owner.entries]
    values = [entry.values for entry in owner.entries]
    pairs: list[Values] = [(Items(pair),) for pair in zip(keys, values, strict=True)]
    views = {"keys": keys, "values": values, "items": pairs}
    return (Items(tuple(views[method])),) if method in views else UNKNOWN


def _as_dict(call: Call) -> Values:
    if len(call.args) == 1 and not call.keywords and not isinstance(only(call.args[0]), Entries):
        return (amount(call.args[0]),)
    return (merged_into(Entries(), call),)


def merged_into(entries: Entries, call: Call) -> Entries:
    """As `dict.update` would leave them."""
    for values in call.args:
        entries = entries.updated(only(values))
    for keyword in call.node.keywords:
        values = call.keywords[keyword.arg or "**"]
        at = CodeSpan(call.at.file, keyword.lineno, keyword.col_offset, keyword.col_offset + len(keyword.arg or ""))
        entries = entries.updated(Entries((DictEntry(keyword.arg, values, at),)) if keyword.arg else only(values))
    return entries


def _not_read(frame: Frame, call: Call) -> Values:
    is_logging = last_name(call.node.func) in ("debug", "info", "warning", "error", "pprint")
    frame.reading.shares_state |= call.gets_state and not is_logging
    return UNKNOWN
