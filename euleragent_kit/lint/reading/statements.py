"""Follows each way through a function's body, and collects what it returns."""

import ast
import inspect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import FunctionType

from euleragent_kit.lint.reading.calls import annotated, merged_into
from euleragent_kit.lint.reading.expressions import TooTangled, arguments, bound, evaluate, joined, operate, split
from euleragent_kit.lint.reading.frame import Frame, Path, Reading, Result
from euleragent_kit.lint.reading.hints import choices
from euleragent_kit.lint.reading.objects import Function, outer_name, undecorated
from euleragent_kit.lint.reading.source import CHANGING_METHODS, Definition, Spot, last_name, source_file, words_in
from euleragent_kit.lint.reading.values import (
    STATE,
    UNKNOWN,
    Constant,
    Entries,
    Entry,
    Items,
    Unknown,
    Value,
    Values,
    amount,
    constants,
    either,
    elements,
    only,
    value_of,
)

MOST_PATHS = 64
MOST_CALLERS = 5
INJECTED = ("config", "runtime", "store", "writer")  # parameters that LangGraph fills
GENERATOR = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


def read(function: Function, assumed: Mapping[str, Value | None] | None = None, takes_state: bool = True) -> Reading:
    """What a node or router may do when it is called with the state. `assumed` gives values to some of its keys."""
    own = undecorated(function.plain)
    file = own.__code__.co_filename
    definition = source_file(file).definition_of(own.__code__)
    at = Spot.of(file, definition) if definition else Spot(file, own.__code__.co_firstlineno)
    hint = getattr(definition, "returns", None)
    name = "lambda" if own.__name__ == "<lambda>" else own.__qualname__.rpartition("<locals>.")[2]
    reading = Reading(name, at, Spot.of(file, hint) if hint else at, assumed=assumed or {})
    try:
        if takes_state:
            results = _read_call(function, [STATE], dict.fromkeys(INJECTED, Unknown()), reading, ())
        else:
            results = _read_call(function, [], {"**": Unknown()}, reading, ())
    except (TooTangled, RecursionError):
        results = None
    reading.has_source = results is not None
    reading.results = [Result(Unknown(), at)] if results is None else list(dict.fromkeys(results))
    if results is None:
        reading.shares_state = True
        for word in sorted(words_in(own.__code__)):
            reading.notice(value_of(outer_name(own, word), at))
    return reading


def _follow(caller: Frame, function: Function, args: list[Value], keywords: dict[str, Value]) -> Values:
    callers = (*caller.callers, caller.function)
    results = None
    if len(callers) <= MOST_CALLERS and function.plain not in callers:
        results = _read_call(function, args, keywords, caller.reading, callers)
    if results is None:
        caller.reading.shares_state |= _holds_state([*args, *keywords.values()])
        return UNKNOWN
    return either(result.value for result in results)


def _read_call(
    function: Function,
    args: list[Value],
    keywords: dict[str, Value],
    reading: Reading,
    callers: tuple[FunctionType, ...],
) -> list[Result] | None:
    code = function.plain.__code__
    source, words = source_file(code.co_filename), words_in(code)
    reading.words |= words
    definition = source.definition_of(code)
    if definition is None or code.co_flags & GENERATOR:
        return None
    has_state = _holds_state([*args, *keywords.values()])
    frame = Frame(function.plain, source, reading, words, has_state, _follow, callers)
    path = Path(_parameters(definition, function, args, keywords, frame), {}, {})
    if isinstance(definition, ast.Lambda):
        return [Result(value, frame.spot(definition.body)) for value in evaluate(definition.body, path, frame)]
    if _run(definition.body, [path], frame):
        end = frame.spot(definition.body[-1])
        frame.results.append(Result(Constant(None, end), end))
    return frame.results


def _holds_state(values: Iterable[Value]) -> bool:
    return any(isinstance(value, Entries) and value.holds_state for value in values)


def _parameters(
    definition: Definition, function: Function, args: list[Value], keywords: dict[str, Value], frame: Frame
) -> dict[str, Value]:
    at, written = frame.spot(definition), definition.args
    positional = [each.arg for each in written.posonlyargs + written.args]
    defaults = dict(zip(reversed(positional), reversed(function.plain.__defaults__ or ()), strict=False))
    defaults |= function.plain.__kwdefaults__ or {}
    fixed = function.keywords if "**" in keywords else defaults | function.keywords
    args = [*(value_of(each, at) for each in function.args), *args]
    names = {name: value_of(each, at) for name, each in fixed.items()}
    for value in [*args, *names.values()]:
        frame.reading.notice(value)
    declared = {*positional, *(each.arg for each in written.kwonlyargs)}
    names |= {name: value for name, value in keywords.items() if name in declared}
    if written.vararg:
        names[written.vararg.arg] = Items(tuple((each,) for each in args[len(positional) :]))
    return names | dict(zip(positional, args, strict=False))


def _run(block: list[ast.stmt], paths: list[Path], frame: Frame) -> list[Path]:
    """The paths that come out at the end of a block."""
    for statement in block:
        if paths:
            paths = _merged(_statement(statement, paths, frame))
    return paths


def _merged(paths: list[Path]) -> list[Path]:
    """Paths with the same variables become one. If there are still too many, what they differ in is forgotten."""
    if len(paths) < 2:
        return paths
    groups: dict[frozenset[tuple[str, Value]], list[Path]] = {}
    for path in paths:
        groups.setdefault(frozenset(path.names.items()), []).append(path)
    if len(groups) > MOST_PATHS:
        return [_common(paths)]
    return [kept for group in groups.values() for kept in _merged_group(group)]


def _merged_group(paths: list[Path]) -> list[Path]:
    """What a test has ruled out must stay ruled out, so paths that pin different values stay apart."""
    groups: dict[frozenset[tuple[str, Value]], list[Path]] = {}
    for path in paths:
        groups.setdefault(frozenset(path.pinned.items()), []).append(path)
    return [_common(group) for group in groups.values()]


def _common(paths: list[Path]) -> Path:
    first, *others = paths
    if not others:
        return first
    names = {name: only(either(path.names.get(name, Unknown()) for path in paths)) for name in first.names}
    facts = {test: truth for test, truth in first.facts.items() if all(p.facts.get(test) is truth for p in others)}
    pinned = {text: only(either(path.pinned.get(text, Unknown()) for path in paths)) for text in first.pinned}
    return Path(names, facts, pinned)


def _statement(node: ast.stmt, paths: list[Path], frame: Frame) -> list[Path]:
    match node:
        case ast.Return():
            at = frame.spot(node.value or node)
            for path in paths:
                values = evaluate(node.value, path, frame) if node.value else constants([None], at)
                frame.results += [Result(value, at) for value in values]
            return []
        case ast.If():
            passed, failed = _tested(node.test, paths, frame)
            return _run(node.body, passed, frame) + _run(node.orelse, failed, frame)
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            return [onward for path in paths for onward in _assignment(node, path, frame)]
        case ast.Expr(value=ast.Call() as call):
            paths = [_called(call, path, frame) for path in paths]
            return [] if last_name(call.func) in ("assert_never", "exit") else paths
        case ast.For() | ast.AsyncFor() | ast.While():
            return _loop(node, paths, frame)
        case ast.Try() | ast.TryStar():
            finished = _run(node.body, paths, frame)
            onward = _run(node.orelse, finished, frame)
            for handler in node.handlers:
                onward = onward + _run(handler.body, _merged(paths + finished), frame)
            return _run(node.finalbody, onward, frame)
        case ast.With() | ast.AsyncWith():
            return _run(node.body, [_passed_over(node.items, path, frame) for path in paths], frame)
        case ast.Match():
            return _match(node, paths, frame)
        case ast.Assert():
            return _tested(node.test, paths, frame)[0]
        case ast.Break():
            frame.breaks += paths
            return []
        case ast.Continue():
            frame.continues += paths
            return []
        case ast.Raise():
            frame.reading.raises |= frame.has_state
            return []
        case ast.Expr(value=ast.Await(value=ast.Call() as call)):
            return [_called(call, path, frame) for path in paths]
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return paths
    return [_passed_over([node], path, frame) for path in paths]


def _passed_over(nodes: Iterable[ast.AST], path: Path, frame: Frame) -> Path:
    """For code that is not followed, such as an inner function: whatever it might change becomes unknown."""
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name):
            value = frame.variable(node, path)
            if _holds_state([value]):
                frame.reading.shares_state = True
            elif isinstance(value, Items | Entries) or not isinstance(node.ctx, ast.Load):
                path = path.assigned(node.id, Unknown())
    return path


def _tested(test: ast.expr, paths: list[Path], frame: Frame) -> tuple[list[Path], list[Path]]:
    forks = [fork for path in paths for fork in split(test, path, frame)]
    return _merged([way for truth, way in forks if truth]), _merged([way for truth, way in forks if not truth])


def _loop(node: ast.For | ast.AsyncFor | ast.While, paths: list[Path], frame: Frame) -> list[Path]:
    outer = frame.breaks, frame.continues
    frame.breaks = []
    finished = _while(node, paths, frame) if isinstance(node, ast.While) else _for(node, paths, frame)
    broken = frame.breaks
    frame.breaks, frame.continues = outer
    return _run(node.orelse, _merged(finished), frame) + broken


def _while(node: ast.While, paths: list[Path], frame: Frame) -> list[Path]:
    finished = []
    for _ in range(3):  # a later lap sees what an earlier one set
        entering, leaving = _tested(node.test, [path._replace(facts={}) for path in paths], frame)
        finished += leaving
        paths = _lap(node.body, entering, frame)
    return finished


def _for(node: ast.For | ast.AsyncFor, paths: list[Path], frame: Frame) -> list[Path]:
    source = either(*(evaluate(node.iter, path, frame) for path in paths))
    known = only(source)
    is_exact = isinstance(known, Items) and known.exact
    finished = []
    for values in known.slots if isinstance(known, Items) and known.exact else [elements(source)] * 2:
        finished += [] if is_exact else paths
        paths = _lap(node.body, [bound(node.target, value, path) for path in paths for value in values], frame)
    return finished + paths


def _lap(body: list[ast.stmt], paths: list[Path], frame: Frame) -> list[Path]:
    frame.continues = []
    finished = _run(body, _merged(paths), frame)
    return _merged(finished + frame.continues)


def _match(node: ast.Match, paths: list[Path], frame: Frame) -> list[Path]:
    onward = []
    for case in node.cases:
        test = _as_test(node.subject, case.pattern, frame)
        passed, paths = _tested(test, paths, frame)
        for part in ast.walk(case.pattern):
            if name := getattr(part, "name", None):
                passed = [path.assigned(name, Unknown()) for path in passed]
        if case.guard:
            passed, refused = _tested(case.guard, passed, frame)
            paths += refused
        onward += _run(case.body, passed, frame)
    return onward + paths


def _as_test(subject: ast.expr, pattern: ast.pattern, frame: Frame) -> ast.expr:
    """The test of an `if` that does what a `case` does."""
    match pattern:
        case ast.MatchValue():
            return ast.Compare(subject, [ast.Eq()], [pattern.value])
        case ast.MatchSingleton():
            return ast.Compare(subject, [ast.Is()], [ast.copy_location(ast.Constant(pattern.value), pattern)])
        case ast.MatchOr():
            return ast.BoolOp(ast.Or(), [_as_test(subject, each, frame) for each in pattern.patterns])
        case ast.MatchAs(pattern=None):
            return ast.copy_location(ast.Constant(True), pattern)
    return ast.Compare(subject, [ast.Lt(), ast.Lt()], [subject, subject])  # which may go either way


def _assignment(node: ast.Assign | ast.AnnAssign | ast.AugAssign, path: Path, frame: Frame) -> list[Path]:
    if node.value is None:
        return [path]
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
    added = Entries((Entry(key.value, values, at),)) if isinstance(key, Constant) else amount(values)
    return _changed(target.value, owner, owner.updated(added) if isinstance(owner, Entries) else None, path, frame)


def _called(node: ast.Call, path: Path, frame: Frame) -> Path:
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
            after = owner.updated(Entries((Entry(key.value, UNKNOWN, call.at),)))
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
    if whole is None or (after is None and _holds_state([whole])):
        return path
    if after is None and isinstance(whole, Entries):
        after = replace(whole, entries=tuple(entry._replace(values=UNKNOWN) for entry in whole.entries), open=True)
    return path.assigned(node.id, after or amount([whole], stepped=True))
