"""What an expression may be, and which ways a test may go."""

import ast

from euleragent_kit.lint.reading.calls import Call, call_builtin, call_method, call_value, look_up
from euleragent_kit.lint.reading.frame import Frame, KeyUse, Path
from euleragent_kit.lint.reading.objects import is_plain
from euleragent_kit.lint.reading.values import (
    OUTSIDE,
    UNKNOWN,
    UNSET,
    Answer,
    Constant,
    Entries,
    Items,
    Live,
    Unknown,
    Value,
    Values,
    amount,
    constants,
    either,
    elements,
    has_state_in,
    only,
    truth_of,
    unsure,
)

MOST_EFFORT = 10_000  # expressions, for one function and its helpers
TESTABLE = ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Compare  # an earlier test may tell more of these
OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In, ast.GtE: ast.Lt, ast.LtE: ast.Gt}
SWITCHED_OFF = "<switched off>"  # in the facts of a path that no run takes with the settings as they are now
Fork = tuple[bool, Path]  # how a test came out, and the path that goes on from there


class TooTangled(Exception):
    """The function has more ways through it than are worth following."""


def evaluate(node: ast.expr, path: Path, frame: Frame) -> Values:
    frame.reading.effort += 1
    if frame.reading.effort > MOST_EFFORT:
        raise TooTangled
    is_off = SWITCHED_OFF in path.facts  # `if self.tools: return "tools"`, with no tools and so no such node
    if not (path.facts or path.pinned) or not isinstance(node, TESTABLE):
        values = _values(node, path, frame)
        return unsure(values) if is_off else values
    text = frame.source.text_of(node)
    values = (path.pinned[text],) if text in path.pinned else _values(node, path, frame)
    varies = text in path.pinned or text in path.names or len(values) > 1 or frame.reading.assumed
    # A test that could not be worked out, such as `is_done(choice)`, may be there to keep this value out.
    return unsure(values) if is_off or (varies and path.was_tested(text)) else values


def _values(node: ast.expr, path: Path, frame: Frame) -> Values:
    match node:
        case ast.Constant(value=value):
            # Text that the compiled code lacks shows that the file was edited after it was run.
            is_stale = isinstance(value, str) and value and value not in frame.reading.words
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
            return either(*(look_up(frame, owner, key, frame.spot(node)) for owner in owners for key in keys))
        case ast.Dict():
            return (_dict(node, path, frame),)
        case ast.BinOp():
            return operate(evaluate(node.left, path, frame), node.op, evaluate(node.right, path, frame))
        case ast.List() | ast.Tuple() | ast.Set():
            return (_items(node.elts, path, frame),)
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return (_comprehension(node, path, frame),)
        case ast.IfExp():
            forks = split(node.test, path, frame)
            return either(*(evaluate(node.body if truth else node.orelse, way, frame) for truth, way in forks))
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return constants(dict.fromkeys(truth for truth, _ in split(node, path, frame)), frame.spot(node))
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return constants([-number], frame.spot(node))
        case ast.BoolOp():
            return _and_or(node, path, frame)
        case ast.Await() | ast.NamedExpr():
            return evaluate(node.value, path, frame)
    _parts(node, path, frame)
    return UNKNOWN


def _parts(node: ast.AST, path: Path, frame: Frame) -> Values:
    """Even where the whole is unknown, the parts may read the state or name a graph."""
    return either(*(evaluate(part, path, frame) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)))


def _attribute(owner: Value, node: ast.Attribute, frame: Frame) -> Values:
    if isinstance(owner, Live):
        return (frame.member(owner.thing, node),)
    if isinstance(owner, Constant):  # such as an Enum member's `.value`
        member = (frame.member(owner.value, node),)
        return member if owner.sure else unsure(member)
    return look_up(frame, owner, Constant(node.attr, frame.spot(node)), frame.spot(node))


def arguments(node: ast.Call, path: Path, frame: Frame) -> Call:
    args = _items(node.args, path, frame)
    keywords = {keyword.arg or "**": evaluate(keyword.value, path, frame) for keyword in node.keywords}
    if not args.exact:  # after a `*`, nothing is known of which parameter gets what
        return Call(node, [], keywords | {"**": either(*args.slots)})
    return Call(node, list(args.slots), keywords)


def _call(node: ast.Call, path: Path, frame: Frame) -> Values:
    call, callee = arguments(node, path, frame), node.func
    if isinstance(callee, ast.Name) and frame.is_builtin(callee.id):
        return call_builtin(frame, callee.id, call)
    if isinstance(callee, ast.Attribute):
        return either(*(call_method(frame, owner, callee, call) for owner in evaluate(callee.value, path, frame)))
    return either(*(call_value(frame, each, call) for each in evaluate(callee, path, frame)))


def _dict(node: ast.Dict, path: Path, frame: Frame) -> Entries:
    entries = Entries()
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:  # `**`
            entries = entries.updated(only(evaluate(value, path, frame)))
        else:
            entries = entries.stored(only(evaluate(key, path, frame)), evaluate(value, path, frame), frame.spot(key))
    return entries


def _items(nodes: list[ast.expr], path: Path, frame: Frame) -> Items:
    items = Items()
    for node in nodes:
        if isinstance(node, ast.Starred):
            items = items.extended(only(evaluate(node.value, path, frame)))
        else:
            items = items.appended(evaluate(node, path, frame))
    return items


def _comprehension(node: ast.ListComp | ast.SetComp | ast.GeneratorExp, path: Path, frame: Frame) -> Items:
    paths, keys, times = [path], frozenset[str](), 1
    for loop in node.generators:
        source = either(*(evaluate(loop.iter, way, frame) for way in paths))
        keys |= amount(source).keys
        if Unknown() in elements(source):
            times = 2  # which stands for any number
        paths = [way.bound(loop.target, each) for way in paths for each in elements(source)]
        for test in loop.ifs:
            paths = [onward for way in paths for truth, onward in split(test, way, frame) if truth]
    return Items(tuple(evaluate(node.elt, way, frame) for way in paths) * times, exact=False, keys=keys)


def operate(left: Values, operator: ast.operator, right: Values) -> Values:
    match only(left), operator, only(right):
        case Items() as items, ast.Add(), more:
            return (items.extended(more),)
        case Entries() as entries, ast.BitOr(), more:
            return (entries._replace(is_state=False).updated(more),)
        case _, ast.BitOr(), Answer():  # prompt | model
            return right
    return (amount([*left, *right], stepped=True),)


def _and_or(node: ast.BoolOp, path: Path, frame: Frame) -> Values:
    stops_at = isinstance(node.op, ast.Or)
    found: list[Value] = []
    for part in node.values[:-1]:
        values = evaluate(part, path, frame)
        found += [value for value in values if truth_of(value) in (stops_at, None)]
        if all(truth_of(value) is stops_at for value in values):
            return either(found)
    last = evaluate(node.values[-1], path, frame)
    for key, use in frame.reading.reads.items():
        if stops_at and use.at.node is node.values[0]:  # `state.get(key) or default`
            frame.reading.reads[key] = KeyUse(use.at, last)
    return either(found, last)


def split(test: ast.expr, path: Path, frame: Frame) -> list[Fork]:
    """Each way that a test may come out."""
    match test:
        case ast.UnaryOp(op=ast.Not()):
            return [(not truth, way) for truth, way in split(test.operand, path, frame)]
        case ast.BoolOp():
            goes_on = isinstance(test.op, ast.And)
            forks = [(goes_on, path)]
            for part in test.values:
                undecided = [way for truth, way in forks if truth == goes_on]
                forks = [(truth, way) for truth, way in forks if truth != goes_on]
                for way in undecided:
                    forks += split(part, way, frame)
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
        return _both_ways(frame.source.text_of(test), path)  # such as `choice.startswith("x")`
    for value, way in options:
        _note(frame.reading.tests, (value,), frame)
        truth, now = truth_of(value), False if value == UNSET else None
        forks += _both_ways(frame.source.text_of(test), way, now) if truth is None else [(truth, way)]
    return forks


def _compare(left: ast.expr, kind: type, right: ast.expr, path: Path, frame: Frame) -> list[Fork]:
    others = evaluate(right, path, frame)
    matching = _matching(kind, others)
    are_texts = bool(matching) and all(isinstance(each.value, str) for each in matching)
    test = f"{frame.source.text_of(left)} {kind.__name__} {frame.source.text_of(right)}"
    forks = []
    for value, way in each_value(left, path, frame):
        if kind is ast.In and isinstance(value, Constant) and has_state_in(others):  # `"error" in state`
            look_up(frame, only(others), value, frame.spot(left))
            if value.value in frame.reading.assumed:
                forks.append((frame.reading.assumed[value.value] is not None, way))
                continue
        if kind is not ast.Is:
            _note(frame.reading.searches if kind is ast.In else frame.reading.compares, (value, *others), frame)
        if matching and isinstance(value, Constant):
            forks.append((any(value.value == each.value for each in matching), way))
            continue
        if matching and truth_of(value) and all(truth_of(each) is False for each in matching):  # `[x] is None`
            forks.append((False, way))
            continue
        for truth, onward in _both_ways(test, way, _as_it_is_now(value, kind, only(others))):
            if truth and are_texts:  # from here on, it is known to be one of them
                forks += [(True, _pinned(left, each, way, frame)) for each in matching]
            else:
                forks.append((truth, onward))
    return forks


def _as_it_is_now(left: Value, kind: type, right: Value) -> bool | None:
    """How a test of a setting comes out, unless something changes the setting. None for any other test."""
    match left, right:
        case _, Unknown() if right == UNSET and kind is ast.In:
            return False
        case Unknown(), Constant() if left == UNSET and kind is not ast.In:  # such as `len(self.tools) > 0`
            return kind is not ast.Gt
        case Constant(value=int(one)), Constant(value=int(other)) if kind in (ast.Lt, ast.Gt):
            return one < other if kind is ast.Lt else one > other
    return None


def _matching(kind: type, others: Values) -> list[Constant]:
    """The values that would pass `== others` or `in others`; none unless all are known."""
    if kind is ast.In:
        others = elements(others)
    elif kind not in (ast.Eq, ast.Is) or len(others) > 1:
        return []
    known = [each for each in others if isinstance(each, Constant)]
    return known if len(known) == len(others) else []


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
        return Path(path.names | {node.id: value}, path.facts, path.pinned)
    return Path(path.names, path.facts, path.pinned | {frame.source.text_of(node): value})


def _both_ways(test: str, path: Path, now: bool | None = None) -> list[Fork]:
    if test in path.facts:
        return [(path.facts[test], path)]
    facts = {truth: path.facts | {test: truth} for truth in (True, False)}
    if now is not None:
        facts[not now][SWITCHED_OFF] = True
    return [(truth, Path(path.names, known, path.pinned)) for truth, known in facts.items()]


def _note(keys: set[str], values: Values, frame: Frame) -> None:
    """A helper that never sees the state, such as a stand-in for a model, sets no limit with counters of its own."""
    followed = amount(values).keys
    keys |= followed if frame.has_state else followed - {OUTSIDE}
