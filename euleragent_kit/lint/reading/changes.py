"""How a statement changes the local variables, and the lists and dicts in them."""

import ast
from collections.abc import Iterable
from dataclasses import replace

from euleragent_kit.lint.reading.calls import annotated, merged_into
from euleragent_kit.lint.reading.expressions import (
    arguments,
    bound,
    each_value,
    evaluate,
    joined,
    operate,
)
from euleragent_kit.lint.reading.frame import Frame, Path
from euleragent_kit.lint.reading.hints import choices
from euleragent_kit.lint.reading.source import CHANGING_METHODS, last_name
from euleragent_kit.lint.reading.values import (
    UNKNOWN,
    Constant,
    DictEntry,
    Entries,
    Items,
    Unknown,
    Value,
    Values,
    amount,
    constants,
    has_state_in,
    only,
)


def after_assignment(node: ast.Assign | ast.AnnAssign | ast.AugAssign, path: Path, frame: Frame) -> list[Path]:
    if node.value is None:
        return [path]
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Attribute | ast.Subscript):
        target, *others = node.targets
        if isinstance(target, ast.Name) and not others:  # `goto = reply.next`: a test of either holds for both
            return [bound(target, value, way) for value, way in each_value(node.value, path, frame)]
    values = evaluate(node.value, path, frame)
    if isinstance(node, ast.AugAssign):
        values = operate(evaluate(node.target, path, frame), node.op, values)
    elif isinstance(node, ast.AnnAssign) and values == UNKNOWN:
        allowed = choices(node.annotation, frame.lookup)
        values = constants(allowed, frame.spot(node.annotation)) if allowed else annotated(frame, node.annotation)
    paths = [path]
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Subscript | ast.Attribute):
            paths = [_stored(target, values, way, frame) for way in paths]
        else:
            paths = [bound(target, value, way) for way in paths for value in values]
    return paths


def _stored(target: ast.Subscript | ast.Attribute, values: Values, path: Path, frame: Frame) -> Path:
    at, owner = frame.spot(target), only(evaluate(target.value, path, frame))
    if isinstance(target, ast.Attribute):
        key: Value = Constant(target.attr, at)
    else:
        key = only(evaluate(target.slice, path, frame))
    added = Entries((DictEntry(key.value, values, at),)) if isinstance(key, Constant) else amount(values)
    return _changed(target.value, owner, owner.updated(added) if isinstance(owner, Entries) else None, path, frame)


def after_call(node: ast.Call, path: Path, frame: Frame) -> Path:
    """A call whose result is not used is there to change something."""
    if not isinstance(node.func, ast.Attribute) or node.func.attr not in CHANGING_METHODS:
        evaluate(node, path, frame)
        if last_name(node.func) != "print":
            for name in [each.id for each in node.args if isinstance(each, ast.Name)]:
                if isinstance(value := path.names.get(name), Items | Entries):
                    path = path.assigned(name, value.updated(Unknown()) if isinstance(value, Entries) else Unknown())
        return path
    owner, call = only(evaluate(node.func.value, path, frame)), arguments(node, path, frame)
    after: Value | None = None
    match owner, node.func.attr, call.args:
        case Items(), "append" | "add", [values]:
            after = joined(owner, Items((values,)))
        case Items(), "extend", [values]:
            after = joined(owner, only(values))
        case Entries(), "update", _:
            after = merged_into(owner, call)
        case Entries(), "setdefault", [(Constant() as key,), _]:
            after = owner.updated(Entries((DictEntry(key.value, UNKNOWN, call.at),)))
    return _changed(node.func.value, owner, after, path, frame)


def _changed(node: ast.expr, before: Value, after: Value | None, path: Path, frame: Frame) -> Path:
    """The path after a list or dict is changed in place. `after` is None if the change is not understood."""
    if isinstance(before, Unknown):
        frame.reading.alters |= before.keys
    if isinstance(after, Entries) and after.is_state:
        for entry in after.entries:
            if isinstance(entry.key, str):
                frame.reading.assigns.setdefault(entry.key, entry.at)
    while not isinstance(node, ast.Name):  # a part of something was changed, so the whole is no longer known
        if not isinstance(node, ast.Subscript | ast.Attribute):
            return path
        node, after = node.value, None
    whole = path.names.get(node.id)
    if whole is None or (after is None and has_state_in([whole])):
        return path
    if after is None and isinstance(whole, Entries):
        after = replace(whole, entries=tuple(entry._replace(values=UNKNOWN) for entry in whole.entries), open=True)
    return path.assigned(node.id, after or amount([whole], stepped=True))


def passed_over(nodes: Iterable[ast.AST], path: Path, frame: Frame) -> Path:
    """For code that is not followed, such as an inner function: whatever it might change becomes unknown."""
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name):
            value = frame.variable(node, path)
            if has_state_in([value]):
                frame.reading.shares_state = True
            elif isinstance(value, Items | Entries) or not isinstance(node.ctx, ast.Load):
                path = path.assigned(node.id, Unknown())
    return path
