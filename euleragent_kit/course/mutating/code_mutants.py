"""Mutants of a Python solution: the same code with one slip."""

import ast
import copy
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.GtE), ast.LtE: (ast.Lt, ast.Eq, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE), ast.GtE: (ast.Gt, ast.Eq, ast.Lt),
    ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.Mult: (ast.Add,), ast.Div: (ast.FloorDiv,), ast.FloorDiv: (ast.Div,),
    ast.And: (ast.Or,), ast.Or: (ast.And,),
}  # fmt: skip
OTHER_NAMES = {"all": "any", "any": "all", "min": "max", "max": "min"}
TIDYING = "lower", "upper", "casefold", "strip"  # calls that are easy to forget
UNREAD = "annotation", "returns", "msg", "exc"  # hints and the words of an error, which no check reads
DROPPED = ast.If, ast.Expr, ast.AugAssign, ast.Assert, ast.Raise, ast.Break, ast.Continue


def code_mutants(code: str) -> Iterator[tuple[str, str]]:
    """Each slip in words, and the code that has it."""
    tree = ast.parse(code)
    for slip, changed in _slipped(tree):
        yield slip, ast.unparse(ast.fix_missing_locations(changed))


def neighbours(number: float) -> list[Any]:
    """One less and one more in the last digit: 99 and 101, or 0.7 and 0.9."""
    written = Decimal(repr(number).removesuffix(".0"))
    step = Decimal(1).scaleb(int(written.as_tuple().exponent))
    return [type(number)(written - step), type(number)(written + step)]


def _slipped(node: ast.AST) -> Iterator[tuple[str, Any]]:
    """Copies of a node with one slip, in the node itself or anywhere inside it."""
    if isinstance(node, ast.expr):
        for other in _in_place_of(node):
            yield f"{ast.unparse(node)} becomes {ast.unparse(other)} on line {node.lineno}", other
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST) and field not in UNREAD:
            yield from ((slip, _with(node, **{field: other})) for slip, other in _slipped(value))
        elif isinstance(value, list):
            yield from ((slip, _with(node, **{field: others})) for slip, others in _slipped_items(value))


def _slipped_items(items: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    for at, item in enumerate(items):
        if not isinstance(item, ast.AST) or (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant)):
            continue  # a docstring
        if isinstance(item, DROPPED):
            yield f"the statement on line {item.lineno} is dropped", [*items[:at], ast.Pass(), *items[at + 1 :]]
        yield from ((slip, [*items[:at], other, *items[at + 1 :]]) for slip, other in _slipped(item))
    for at, (one, other) in enumerate(pairwise(items)):
        if isinstance(one, ast.If) and isinstance(other, ast.If):
            slip = f"the tests on lines {one.lineno} and {other.lineno} are swapped"
            yield slip, [*items[:at], other, one, *items[at + 2 :]]


def _in_place_of(node: ast.expr) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=operators, comparators=compared):
            for at, operator in enumerate(operators):
                for other in OTHER_OPERATORS[type(operator)]:
                    yield _with(node, ops=[*operators[:at], other(), *operators[at + 1 :]])
            if isinstance(operators[0], ast.Is) and ast.unparse(compared[0]) in ("True", "False"):
                yield _with(node, ops=[ast.Eq(), *operators[1:]])
        case ast.BinOp(op=arithmetic):
            yield from (_with(node, op=other()) for other in OTHER_OPERATORS.get(type(arithmetic), ()))
        case ast.BoolOp(op=joining, values=values):
            yield from (_with(node, op=other()) for other in OTHER_OPERATORS[type(joining)])
            yield from (_with(node, values=[*values[:at], *values[at + 1 :]]) for at in range(len(values)))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (body, otherwise)
        case ast.Call(func=ast.Attribute(attr=name, value=text), args=[]) if name in TIDYING:
            yield text
        case ast.Call(func=ast.Attribute(attr="get", value=mapping), args=[key, *_]):
            yield ast.Subscript(mapping, key)
        case ast.Name(id=name) if name in OTHER_NAMES:
            yield ast.Name(OTHER_NAMES[name])
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)) if abs(number) < 1e15:
            yield from map(ast.Constant, neighbours(number))
        case ast.Constant(value=str(words)):
            yield ast.Constant(words + "x")


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
