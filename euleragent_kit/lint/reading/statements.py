"""Follows each way through a function's body, and collects what it returns."""

import ast
import inspect
from collections.abc import Mapping
from types import FunctionType

from euleragent_kit.lint.reading.changes import after_assignment, after_call, passed_over
from euleragent_kit.lint.reading.expressions import TooTangled, evaluate, split
from euleragent_kit.lint.reading.frame import Behaviour, Frame, Path, Returned, merged
from euleragent_kit.lint.reading.objects import Function, outer_name, undecorated
from euleragent_kit.lint.reading.source import CodeSpan, Definition, source_file, words_in
from euleragent_kit.lint.reading.values import (
    STATE,
    Constant,
    Items,
    Unknown,
    Value,
    Values,
    amount,
    either,
    elements,
    has_state_in,
    value_of,
)

MOST_CALLERS = 5
INJECTED: dict[str, Value] = dict.fromkeys(["config", "runtime", "store", "writer"], Unknown())  # LangGraph fills these
GENERATOR = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


def read(function: Function, assumed: Mapping[str, Value | None] | None = None, given: Value = STATE) -> Behaviour:
    """What a node or router may do when it is called with the state. `assumed` gives values to some of its keys."""
    own = undecorated(function.plain)
    file = own.__code__.co_filename
    definition = source_file(file).definition_of(own.__code__)
    at = CodeSpan(file, definition or ast.Pass(lineno=own.__code__.co_firstlineno, col_offset=0))
    hint = getattr(definition, "returns", None)
    name = "lambda" if own.__name__ == "<lambda>" else own.__qualname__.rpartition("<locals>.")[2]
    reading = Behaviour(name, at, CodeSpan(file, hint) if hint else at, assumed=assumed or {})
    try:
        results = _read_call(function, [given], INJECTED, reading, ())
    except (TooTangled, RecursionError):
        results = None
    reading.has_source = results is not None
    reading.results = [Returned(Unknown(), at)] if results is None else list(dict.fromkeys(results))
    if results is None:
        reading.shares_state = True
        for word in sorted(words_in(own.__code__)):
            reading.notice(value_of(outer_name(own, word), at))
    return reading


def _follow(caller: Frame, function: Function, args: list[Value], keywords: dict[str, Value]) -> Values | None:
    callers = (*caller.callers, caller.function)
    if len(callers) > MOST_CALLERS or function.plain in callers:
        return None
    results = _read_call(function, args, keywords, caller.reading, callers)
    return None if results is None else either(result.value for result in results)


def _read_call(
    function: Function,
    args: list[Value],
    keywords: dict[str, Value],
    reading: Behaviour,
    callers: tuple[FunctionType, ...],
) -> list[Returned] | None:
    code = function.plain.__code__
    source = source_file(code.co_filename)
    reading.words |= words_in(code)
    definition = source.definition_of(code)
    if definition is None or code.co_flags & GENERATOR:
        return None
    has_state = has_state_in([*args, *keywords.values()])
    frame = Frame(function.plain, code.co_filename, source, reading, has_state, _follow, callers)
    path = Path(_parameters(definition, function, args, keywords, frame), {}, {})
    if isinstance(definition, ast.Lambda):
        return [Returned(value, frame.spot(definition.body)) for value in evaluate(definition.body, path, frame)]
    if _run(definition.body, [path], frame):
        end = frame.spot(definition.body[-1])
        frame.results.append(Returned(Constant(None, end), end))
    return frame.results


def _parameters(
    definition: Definition, function: Function, args: list[Value], keywords: dict[str, Value], frame: Frame
) -> dict[str, Value]:
    at, written = frame.spot(definition), definition.args
    positional = [each.arg for each in written.posonlyargs + written.args]
    names: dict[str, Value] = {}
    if "**" not in keywords:  # or any default may be replaced
        defaults = zip(reversed(positional), reversed(function.plain.__defaults__ or ()), strict=False)
        for name, thing in [*defaults, *(function.plain.__kwdefaults__ or {}).items()]:
            names[name] = frame.outer_value(thing, at)
    for name, thing in function.keywords.items():
        names[name] = frame.outer_value(thing, at)
    for name in [*positional, *(each.arg for each in written.kwonlyargs)]:
        if name in keywords:
            names[name] = keywords[name]
    args = [frame.outer_value(thing, at) for thing in function.args] + args
    if written.vararg:
        names[written.vararg.arg] = Items(tuple((each,) for each in args[len(positional) :]))
    return names | dict(zip(positional, args, strict=False))


def _run(block: list[ast.stmt], paths: list[Path], frame: Frame) -> list[Path]:
    """The paths that come out at the end of a block."""
    for statement in block:
        if paths:
            paths = merged(_statement(statement, paths, frame))
    return paths


def _statement(node: ast.stmt, paths: list[Path], frame: Frame) -> list[Path]:
    match node:
        case ast.Return():
            at = frame.spot(node.value or node)
            for path in paths:
                values = evaluate(node.value, path, frame) if node.value else (Constant(None, at),)
                frame.results += [Returned(value, at) for value in values]
            return []
        case ast.If():
            passed, failed = _tested(node.test, paths, frame)
            return _run(node.body, passed, frame) + _run(node.orelse, failed, frame)
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            return [onward for path in paths for onward in after_assignment(node, path, frame)]
        case ast.Expr(value=(ast.Call() as call) | ast.Await(value=ast.Call() as call)):
            return [onward for path in paths for onward in after_call(call, path, frame)]
        case ast.For() | ast.AsyncFor() | ast.While():
            return _loop(node, paths, frame)
        case ast.Try() | ast.TryStar():
            finished = _run(node.body, paths, frame)
            onward = _run(node.orelse, finished, frame)
            for handler in node.handlers:
                onward = onward + _run(handler.body, merged(paths + finished), frame)
            return _run(node.finalbody, onward, frame)
        case ast.With() | ast.AsyncWith():
            return _run(node.body, [passed_over(node.items, path, frame) for path in paths], frame)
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
    return [passed_over([node], path, frame) for path in paths]


def _tested(test: ast.expr, paths: list[Path], frame: Frame) -> tuple[list[Path], list[Path]]:
    forks = [fork for path in paths for fork in split(test, path, frame)]
    return merged([way for truth, way in forks if truth]), merged([way for truth, way in forks if not truth])


def _loop(node: ast.For | ast.AsyncFor | ast.While, paths: list[Path], frame: Frame) -> list[Path]:
    outer = frame.breaks, frame.continues
    frame.breaks, finished = [], []
    for _ in range(3):  # a later lap sees what an earlier one set
        if isinstance(node, ast.While):
            entering, leaving = _tested(node.test, [path._replace(facts={}) for path in paths], frame)
        else:
            values = elements(either(*(evaluate(node.iter, path, frame) for path in paths)))
            entering, leaving = [path.bound(node.target, value) for path in paths for value in values], paths
        finished += leaving
        frame.continues = []
        paths = merged(_run(node.body, merged(entering), frame) + frame.continues)
    broken = frame.breaks
    frame.breaks, frame.continues = outer
    return _run(node.orelse, merged(finished), frame) + broken


def _match(node: ast.Match, paths: list[Path], frame: Frame) -> list[Path]:
    onward, subject = [], amount(either(*(evaluate(node.subject, path, frame) for path in paths)))
    frame.reading.compares |= subject.keys
    for case in node.cases:
        passed, paths = _matched(node.subject, case.pattern, paths, frame)
        for part in ast.walk(case.pattern):
            if name := getattr(part, "name", None):
                passed = [path.assigned(name, subject) for path in passed]
        if case.guard:
            passed, refused = _tested(case.guard, passed, frame)
            paths = paths + refused
        onward += _run(case.body, passed, frame)
    return onward + paths


def _matched(subject: ast.expr, pattern: ast.pattern, paths: list[Path], frame: Frame) -> tuple[list[Path], list[Path]]:
    """The paths on which a `case` may match, and those on which it may not."""
    match pattern:
        case ast.MatchValue():
            return _tested(ast.Compare(subject, [ast.Eq()], [pattern.value]), paths, frame)
        case ast.MatchSingleton():
            value = ast.copy_location(ast.Constant(pattern.value), pattern)
            return _tested(ast.Compare(subject, [ast.Is()], [value]), paths, frame)
        case ast.MatchOr():
            passed = []
            for each in pattern.patterns:
                more, paths = _matched(subject, each, paths, frame)
                passed += more
            return passed, paths
        case ast.MatchAs(pattern=None):
            return paths, []
    return paths, paths
