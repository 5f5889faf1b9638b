"""What an expression may be, and which ways a test may go."""

import ast
from dataclasses import replace
from itertools import product
from math import prod

from euleragent_kit.lint.reading.calls import Call, call_builtin, call_method, call_value, is_builtin
from euleragent_kit.lint.reading.frame import Frame, Path
from euleragent_kit.lint.reading.lookups import look_up
from euleragent_kit.lint.reading.objects import is_plain
from euleragent_kit.lint.reading.values import (
    OUTSIDE,
    UNKNOWN,
    Constant,
    DictEntry,
    Entries,
    Instance,
    Items,
    Live,
    Unknown,
    Value,
    Values,
    amount,
    constants,
    either,
    elements,
    only,
    unsure,
)

MOST_EFFORT = 10_000  # expressions, for one function and its helpers
MOST_TEXTS = 64
OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In, ast.GtE: ast.Lt, ast.LtE: ast.Gt}
Fork = tuple[bool, Path]  # how a test came out, and the path that goes on from there


class TooTangled(Exception):
    """The function has more ways through it than are worth following."""


def evaluate(node: ast.expr, path: Path, frame: Frame) -> Values:
    frame.reading.effort += 1
    if frame.reading.effort > MOST_EFFORT:
        raise TooTangled
    pinned = path.pinned.get(frame.source.text_of(node)) if path.pinned else None
    values = (pinned,) if pinned else _values(node, path, frame)
    if path.facts and isinstance(node, (ast.Name, ast.Attribute, ast.Subscript, ast.Call)):
        varies = pinned or len(values) > 1 or frame.reading.assumed or getattr(node, "id", "") in path.names
        # A test that could not be worked out, such as `is_done(label)`, may be there to keep this label out.
        if varies and path.was_tested(frame.source.text_of(node)):
            return unsure(values)
    return values


def _values(node: ast.expr, path: Path, frame: Frame) -> Values:
    match node:
        case ast.Constant(value=value):
            # Text that the compiled code lacks shows that the file was edited after it was run.
            is_stale = isinstance(value, str) and value and value not in frame.words
            return (Constant(value, frame.spot(node)),) if is_plain(value) and not is_stale else UNKNOWN
        case ast.Name():
            return (frame.variable(node, path),)
        case ast.Call():
            return _call(node, path, frame)
        case ast.Attribute():
            return either(*(_attribute(owner, node, frame) for owner in evaluate(node.value, path, frame)))
        case ast.Subscript(slice=ast.Slice()):
            return (amount(_parts(node, path, frame), stepped=True),)
        case ast.Subscript():
            owners, keys = evaluate(node.value, path, frame), evaluate(node.slice, path, frame)
            return look_up(frame, owners, keys, frame.spot(node))
        case ast.Dict():
            return (_dict(node, path, frame),)
        case ast.List() | ast.Tuple() | ast.Set():
            return (_items(node.elts, path, frame),)
        case ast.IfExp():
            forks = split(node.test, path, frame)
            return either(*(evaluate(node.body if truth else node.orelse, way, frame) for truth, way in forks))
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return constants(dict.fromkeys(truth for truth, _ in split(node, path, frame)), frame.spot(node))
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return constants([-number], frame.spot(node))
        case ast.BoolOp():
            return _and_or(node, path, frame)
        case ast.BinOp():
            left, right = evaluate(node.left, path, frame), evaluate(node.right, path, frame)
            return operate(left, node.op, right)
        case ast.JoinedStr():
            return _formatted(node, path, frame)
        case ast.FormattedValue(conversion=-1, format_spec=None) | ast.Await() | ast.NamedExpr():
            return evaluate(node.value, path, frame)
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return (_comprehension(node, path, frame),)
    _parts(node, path, frame)
    return UNKNOWN


def _parts(node: ast.AST, path: Path, frame: Frame) -> Values:
    """Even where the whole is unknown, the parts may read the state or name a graph."""
    return either(*(evaluate(part, path, frame) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)))


def _attribute(owner: Value, node: ast.Attribute, frame: Frame) -> Values:
    if isinstance(owner, Live):
        return (frame.member(owner.thing, node),)
    if isinstance(owner, Constant):
        member = frame.member(owner.value, node)
        return (replace(member, sure=owner.sure) if isinstance(member, Constant) else member,)
    return look_up(frame, (owner,), constants([node.attr], frame.spot(node)), frame.spot(node))


def arguments(node: ast.Call, path: Path, frame: Frame) -> Call:
    args = _items(node.args, path, frame)
    keywords = {keyword.arg or "**": evaluate(keyword.value, path, frame) for keyword in node.keywords}
    if not args.exact:  # after a `*`, nothing is known of which parameter gets what
        return Call(node, frame.spot(node), [], keywords | {"**": either(*args.slots)})
    return Call(node, frame.spot(node), list(args.slots), keywords)


def _call(node: ast.Call, path: Path, frame: Frame) -> Values:
    call, callee = arguments(node, path, frame), node.func
    if isinstance(callee, ast.Name) and callee.id not in path.names and is_builtin(frame, callee.id):
        return call_builtin(frame, callee.id, call)
    if isinstance(callee, ast.Attribute):
        return either(*(call_method(frame, owner, callee, call) for owner in evaluate(callee.value, path, frame)))
    return either(*(call_value(frame, each, call) for each in evaluate(callee, path, frame)))


def _dict(node: ast.Dict, path: Path, frame: Frame) -> Entries:
    entries, written = Entries(), {}
    for key_node, value_node in zip(node.keys, node.values, strict=True):
        values = evaluate(value_node, path, frame)
        if key_node is not None and isinstance(key := only(evaluate(key_node, path, frame)), Constant):
            written[key.value] = DictEntry(key.value, values, frame.spot(key_node))
        else:
            more = only(values) if key_node is None else amount(values)
            entries, written = entries.updated(Entries(tuple(written.values()))).updated(more), {}
    last = Entries(tuple(written.values()))
    return entries.updated(last) if entries.entries or entries.holds_state else last


def _items(nodes: list[ast.expr], path: Path, frame: Frame) -> Items:
    items = Items()
    for node in nodes:
        if isinstance(node, ast.Starred):
            items = joined(items, only(evaluate(node.value, path, frame)))
        else:
            items = Items((*items.slots, evaluate(node, path, frame)), items.exact, items.keys)
    return items


def joined(items: Items, more: Value) -> Items:
    if not isinstance(more, Items):
        more = Items((UNKNOWN,), exact=False, keys=amount([more]).keys)
    return Items(items.slots + more.slots, items.exact and more.exact, items.keys | more.keys)


def _comprehension(node: ast.ListComp | ast.SetComp | ast.GeneratorExp, path: Path, frame: Frame) -> Items:
    paths, keys, times = [path], frozenset[str](), 1
    for loop in node.generators:
        source = either(*(evaluate(loop.iter, way, frame) for way in paths))
        keys |= amount(source).keys
        if Unknown() in elements(source):
            times = 2  # which stands for any number
        paths = [bound(loop.target, each, way) for way in paths for each in elements(source)]
        for test in loop.ifs:
            paths = [onward for way in paths for truth, onward in split(test, way, frame) if truth]
    return Items(tuple(evaluate(node.elt, way, frame) for way in paths) * times, exact=False, keys=keys)


def bound(target: ast.expr, value: Value, path: Path) -> Path:
    """The path after a value is given to a name, or unpacked into several."""
    if isinstance(target, ast.Name):
        return path.assigned(target.id, value)
    if isinstance(target, ast.Starred):
        return bound(target.value, amount([value], stepped=True), path)
    parts = getattr(target, "elts", ())
    slots = value.slots if isinstance(value, Items) and value.exact else ()
    for index, part in enumerate(parts):
        path = bound(part, only(slots[index]) if len(slots) == len(parts) else amount([value]), path)
    return path


def operate(left: Values, operator: ast.operator, right: Values) -> Values:
    match only(left), operator, only(right):
        case Items() as items, ast.Add(), more:
            return (joined(items, more),)
        case Entries() as entries, ast.BitOr(), more:
            return (replace(entries, is_state=False).updated(more),)
        case _, ast.BitOr(), Instance():  # prompt | model
            return right
    texts = _concatenated([left, right]) if isinstance(operator, ast.Add) else ()
    return texts or (amount([*left, *right], stepped=True),)


def _formatted(node: ast.JoinedStr, path: Path, frame: Frame) -> Values:
    texts = _concatenated([evaluate(part, path, frame) for part in node.values])
    return tuple(replace(text, at=frame.spot(node)) for text in texts) or UNKNOWN


def _concatenated(parts: list[Values]) -> tuple[Constant, ...]:
    texts = [[each for each in part if isinstance(each, Constant) and type(each.value) is str] for part in parts]
    if not parts or prod(map(len, parts)) > MOST_TEXTS or list(map(len, texts)) != list(map(len, parts)):
        return ()
    return tuple(
        Constant("".join(each.value for each in mix), mix[0].at, all(each.sure for each in mix))
        for mix in product(*texts)
    )


def _and_or(node: ast.BoolOp, path: Path, frame: Frame) -> Values:
    stops_at = isinstance(node.op, ast.Or)
    found: list[Value] = []
    for part in node.values[:-1]:
        values = evaluate(part, path, frame)
        found += [value for value in values if _truth(value) in (stops_at, None)]
        if all(_truth(value) is stops_at for value in values):
            return either(found)
    return either(found, evaluate(node.values[-1], path, frame))


def _truth(value: Value) -> bool | None:
    if isinstance(value, Constant) and not hasattr(value.value, "_value_"):  # an Enum may have its own `__bool__`
        return bool(value.value)
    if isinstance(value, Items) and value.exact:
        return bool(value.slots)
    return None


def split(test: ast.expr, path: Path, frame: Frame) -> list[Fork]:
    """Each way that a test may come out."""
    match test:
        case ast.UnaryOp(op=ast.Not()):
            return [(not truth, way) for truth, way in split(test.operand, path, frame)]
        case ast.BoolOp():
            goes_on = isinstance(test.op, ast.And)
            forks = [(goes_on, path)]
            for part in test.values:
                decided = [fork for fork in forks if fork[0] != goes_on]
                forks = decided + [fork for truth, way in forks if truth == goes_on for fork in split(part, way, frame)]
            return forks
        case ast.Compare(ops=[operator], comparators=[right]):
            kind = OPPOSITES.get(type(operator), type(operator))
            forks = _compare(test.left, kind, right, path, frame)
            return forks if kind is type(operator) else [(not truth, way) for truth, way in forks]
        case ast.Compare():
            _note(frame.reading.compares, _parts(test, path, frame), frame)
            return [(True, path), (False, path)]
    forks, options = [], each_value(test, path, frame)
    if isinstance(test, ast.Call) and {getattr(value, "value", None) for value, _ in options} == {True, False}:
        return _both_ways(frame.source.text_of(test), path)  # such as `label.startswith("x")`
    for value, way in options:
        _note(frame.reading.tests, (value,), frame)
        truth = _truth(value)
        forks += _both_ways(frame.source.text_of(test), way) if truth is None else [(truth, way)]
    return forks


def _compare(left: ast.expr, kind: type, right: ast.expr, path: Path, frame: Frame) -> list[Fork]:
    others = evaluate(right, path, frame)
    options = elements(others) if kind is ast.In else others
    is_exact = len(others) == 1 and getattr(others[0], "exact", True) and kind in (ast.Eq, ast.Is, ast.In)
    known = [each for each in options if isinstance(each, Constant)]
    all_known = len(known) == len(options)
    forks = []
    for value, way in each_value(left, path, frame):
        if kind is ast.In:
            _note(frame.reading.searches, (value, *others), frame)
        elif kind is not ast.Is:
            _note(frame.reading.compares, (value, *others), frame)
        if isinstance(value, Constant) and all_known and (is_exact or kind is ast.In):
            matches = any(value.value == each.value for each in known)
            forks.append((matches, way))
            continue
        for truth, onward in _both_ways(
            f"{frame.source.text_of(left)} {kind.__name__} {frame.source.text_of(right)}", way
        ):
            if truth and kind is ast.In and all_known and isinstance(value, Unknown):
                forks += [(True, _pinned(left, each, way, frame)) for each in known]
            elif truth and is_exact and all_known and isinstance(value, Unknown) and type(known[0].value) is str:
                forks.append((True, _pinned(left, known[0], way, frame)))
            else:
                forks.append((truth, onward))
    return forks


def each_value(node: ast.expr, path: Path, frame: Frame) -> list[tuple[Value, Path]]:
    """Each thing that an expression may be, with a path on which it stays that."""
    values = evaluate(node, path, frame)
    if len(values) == 1 and not isinstance(node, ast.NamedExpr):
        return [(values[0], path)]
    return [(value, _pinned(node, value, path, frame)) for value in values]


def _pinned(node: ast.expr, value: Value, path: Path, frame: Frame) -> Path:
    if isinstance(node, ast.NamedExpr):
        return path.assigned(node.target.id, value)
    if isinstance(node, ast.Name):
        return path._replace(names=path.names | {node.id: value})
    return path._replace(pinned=path.pinned | {frame.source.text_of(node): value})


def _both_ways(test: str, path: Path) -> list[Fork]:
    if test in path.facts:
        return [(path.facts[test], path)]
    return [(truth, Path(path.names, path.facts | {test: truth}, path.pinned)) for truth in (True, False)]


def _note(keys: set[str], values: Values, frame: Frame) -> None:
    """A helper that never sees the state, such as a stand-in for a model, sets no limit with counters of its own."""
    followed = amount(values).keys
    keys |= followed if frame.has_state else followed - {OUTSIDE}
