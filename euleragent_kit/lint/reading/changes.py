"""How a statement changes the local variables, and the lists and dicts in them."""

import ast
from collections.abc import Iterable

from euleragent_kit.lint.reading.calls import merged_into
from euleragent_kit.lint.reading.expressions import arguments, each_value, evaluate, operate
from euleragent_kit.lint.reading.frame import Frame, Path
from euleragent_kit.lint.reading.source import CHANGING_METHODS, last_name
from euleragent_kit.lint.reading.values import UNKNOWN, Constant, Entries, Items, Unknown, Value, amount, only


def after_assignment(node: ast.Assign | ast.AnnAssign | ast.AugAssign, path: Path, frame: Frame) -> list[Path]:
    if node.value is None:
        return [path]
    if isinstance(node.value, ast.Attribute | ast.Subscript):  # after `goto = reply.next`, one test holds for both
        options = each_value(node.value, path, frame)
    elif isinstance(node.value, ast.Call) and last_name(node.value.func) in CHANGING_METHODS:  # `task = queue.pop()`
        options = [(Unknown(), way) for way in after_call(node.value, path, frame)]
    else:
        options = [(value, path) for value in evaluate(node.value, path, frame)]
    paths = []
    for value, way in options:
        if isinstance(node, ast.AugAssign):
            value = only(operate(evaluate(node.target, way, frame), node.op, (value,)))
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            way = _assigned(target, value, way, frame)
        paths.append(way)
    return paths


def _assigned(target: ast.expr, value: Value, path: Path, frame: Frame) -> Path:
    if isinstance(target, ast.Attribute):
        key: Value = Constant(target.attr, frame.spot(target))
    elif isinstance(target, ast.Subscript):
        key = only(evaluate(target.slice, path, frame))
    else:
        return path.bound(target, value)
    owner = only(evaluate(target.value, path, frame))
    if owner == Unknown():  # `step.done = True`, where the step may be from any key that was read
        frame.reading.alters |= frame.reading.reads.keys()
    after = owner.stored(key, (value,), frame.spot(target)) if isinstance(owner, Entries) else None
    return _changed(target.value, owner, after, path, frame)


def after_call(node: ast.Call, path: Path, frame: Frame) -> list[Path]:
    """A call whose result is not used is there to change something, or to raise an error."""
    if not isinstance(node.func, ast.Attribute) or node.func.attr not in CHANGING_METHODS:
        if not evaluate(node, path, frame) or last_name(node.func) in ("assert_never", "exit"):
            return []
        if last_name(node.func) != "print":
            for name in [each.id for each in node.args if isinstance(each, ast.Name)]:
                path = _blurred(name, path)
        return [path]
    owner, call = only(evaluate(node.func.value, path, frame)), arguments(node, path, frame)
    after: Value | None = None
    match owner, node.func.attr, call.args:
        case Items(), "append" | "add", [values]:
            after = owner.appended(values)
        case Items(), "extend", [values]:
            after = owner.extended(only(values))
        case Entries(), "update", _:
            after = merged_into(owner, call, frame)
        case Entries(holds_state=False), "pop" | "clear", _:
            after = Entries(open=True)
        case Entries(), "setdefault", [key, _]:
            after = owner.stored(only(key), UNKNOWN, frame.spot(node))
    return [_changed(node.func.value, owner, after, path, frame)]


def _changed(node: ast.expr, before: Value, after: Value | None, path: Path, frame: Frame) -> Path:
    """The path after a list or dict is changed in place. `after` is None if the change is not understood."""
    if isinstance(before, Unknown):
        frame.reading.alters |= before.keys
    if isinstance(after, Entries) and after.is_state:
        for entry in after.entries:
            if isinstance(entry.key, str):
                frame.reading.assigns.setdefault(entry.key, entry.at)
    while isinstance(node, ast.Subscript | ast.Attribute):  # a part was changed, so the whole is no longer known
        node, after = node.value, None
    if not isinstance(node, ast.Name) or node.id not in path.names:
        return path
    whole = path.names[node.id]
    if after is None and isinstance(whole, Entries):
        return path if whole.holds_state else _blurred(node.id, path)
    return path.assigned(node.id, after or amount([whole], stepped=True))


def _blurred(name: str, path: Path) -> Path:
    """The path after code that is not followed has had a variable, and may have changed what is in it."""
    value = path.names.get(name)
    if isinstance(value, Entries):
        return path.assigned(name, value.updated(Unknown()))
    return path.assigned(name, Unknown()) if isinstance(value, Items) else path


def passed_over(nodes: Iterable[ast.AST], path: Path, frame: Frame) -> Path:
    """For code that is not followed, such as an inner function: whatever it might change becomes unknown."""
    for node in (inner for outer in nodes for inner in ast.walk(outer) if isinstance(inner, ast.Name)):
        value = frame.variable(node, path)
        if isinstance(value, Entries) and value.holds_state:
            frame.reading.shares_state = True
        elif isinstance(value, Items | Entries) or not isinstance(node.ctx, ast.Load):
            path = path.assigned(node.id, Unknown())
    return path
