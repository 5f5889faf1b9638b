"""The values that a type hint allows. `typing.get_type_hints` will not do: it runs a hint that is written as text."""

import ast
import inspect
import sys
import typing
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from types import FunctionType, GenericAlias, UnionType
from typing import Annotated, Any, ForwardRef, Literal, NamedTuple, NotRequired, Required, Union, get_args, get_origin

from euleragent_kit.lint.reading.objects import MISSING, attribute, is_a, is_plain, outer_name, undecorated

Lookup = Callable[[str], Any]
HOLDERS = (Union, UnionType, list, Sequence, Required, NotRequired)  # each allows what its arguments allow


class Goto(NamedTuple):
    """One of the names in `Command[Literal[...]]`."""

    target: Any


def return_hint(function: FunctionType) -> Any:
    try:
        return function.__annotations__.get("return", MISSING)
    except NameError:  # from Python 3.14, a hint is worked out only now
        return MISSING


def returned_choices(function: FunctionType) -> list[Any] | None:
    return choices(return_hint(function), lambda name: outer_name(undecorated(function), name))


def field_choices(schema: type, field: str) -> list[Any] | None:
    for base in schema.__mro__:
        if field in (hints := inspect.get_annotations(base)):
            names = vars(sys.modules[base.__module__]) if base.__module__ in sys.modules else {}
            return choices(hints[field], lambda name: names.get(name, MISSING))  # noqa: B023
    return None


def choices(hint: Any, lookup: Lookup = lambda name: MISSING) -> list[Any] | None:
    """Every value that a hint allows, or None if it leaves them open."""
    try:
        return _choices(hint, lookup)
    except (SyntaxError, ValueError, RecursionError):  # text that is no hint, or a hint that holds itself
        return None


def _choices(hint: Any, lookup: Lookup) -> list[Any] | None:
    if is_a(hint, ForwardRef):
        hint = hint.__forward_arg__
    if type(hint) is str:
        hint = ast.parse(hint.strip(), mode="eval").body
    if is_a(hint, ast.AST):
        return _written_choices(hint, lookup)
    if hint is bool:
        return [True, False]
    if hint is None or hint is type(None):
        return [None]
    if is_a(hint, type):
        members = list(attribute(hint, "_member_map_").values()) if issubclass(hint, Enum) else []
        return _plain_only(members)
    if not is_a(hint, GenericAlias, UnionType) and not type(hint).__module__.startswith("typing"):
        return None
    return _subscripted(get_origin(hint), get_args(hint), lookup)


def _subscripted(origin: Any, args: Sequence[Any], lookup: Lookup) -> list[Any] | None:
    if origin is Literal:
        return _plain_only([named(arg, lookup) if is_a(arg, ast.AST) else arg for arg in args])
    if origin is Annotated:
        return _choices(args[0], lookup)
    if origin is typing.Optional:
        return _union([*args, None], lookup)
    if is_a(origin, type) and origin.__name__ == "Command":
        return [Goto(target) for target in _union(args, lookup) or ()] or None
    return _union(args, lookup) if any(origin is holder for holder in HOLDERS) else None


def _written_choices(node: ast.expr, lookup: Lookup) -> list[Any] | None:
    if isinstance(node, ast.BinOp):
        return _union([node.left, node.right], lookup)
    if isinstance(node, ast.Subscript):
        origin = named(node.value, lookup)
        if type(origin).__module__ == "typing":
            origin = get_origin(origin) or origin
        return _subscripted(origin, node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice], lookup)
    return _choices(named(node, lookup), lookup)


def named(node: ast.expr, lookup: Lookup) -> Any:
    """What a constant, a name or a dotted name stands for."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        found = lookup(node.id)
        return {"bool": bool, "list": list}.get(node.id, MISSING) if found is MISSING else found
    return attribute(named(node.value, lookup), node.attr) if isinstance(node, ast.Attribute) else MISSING


def _union(hints: Iterable[Any], lookup: Lookup) -> list[Any] | None:
    parts = [_choices(hint, lookup) for hint in hints]
    return None if None in parts else [choice for part in parts for choice in part or ()] or None


def _plain_only(values: list[Any]) -> list[Any] | None:
    return values if values and all(map(is_plain, values)) else None
