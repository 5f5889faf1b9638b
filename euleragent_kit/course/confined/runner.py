"""Loads one Python answer and tries it, inside the process that `worker` has prepared.

It is told the inputs and reports what happened. The expected values never come here, so an answer cannot read them.
There is one report for loading the answer and one for each check, and each lists what was seen in every trial.
"""

import copy
import faulthandler
import inspect
import io
import json
import linecache
import os
import signal
import sys
import threading
import traceback
import types
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache, partial
from itertools import chain, repeat
from numbers import Real
from typing import Any

ANSWER = "<your answer>"
MOST_TEXT = 2000
Seen = dict[str, Any]  # what happened in one trial
Names = dict[str, Any]  # the answer's global variables


class Printed(io.StringIO):
    """Keeps the beginning only: a loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_TEXT - self.tell(), 0)])
        return len(text)


def run(job: dict[str, Any], report: Callable[[dict[str, Any]], object], is_fork: bool) -> None:
    trials: list[Seen] = []

    def time_is_up() -> None:
        frames = [frame for top in sys._current_frames().values() for frame in [*traceback.walk_stack(top)][::-1]]
        report({"trials": [*trials, {"late": True, "line": _own_line(frames)}]})
        os._exit(0)

    _keep_time(job["seconds"], time_is_up, is_fork)
    # A real module, because LangGraph looks a state's type hints up in the module that defined them.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    loading = _watched(lambda _: _load(job, vars(module)))
    report({"trials": [loading]})
    for probe in () if "raised" in loading else job["probes"]:
        trials.clear()
        # An answer may change what it is given, and the copy shows whether it did.
        for trial, untouched in zip(probe["trials"], json.loads(json.dumps(probe["trials"])), strict=True):
            seen = _watched(partial(_try, probe, trial, vars(module)))
            trials.append(seen if trial == untouched else seen | {"mutated": True})
        report({"trials": trials})


def _keep_time(seconds: float, time_is_up: Callable[[], None], is_fork: bool) -> None:
    """The second timer ends the process outright. It is for code that gives the first no chance to run."""
    if sys.platform == "linux" and is_fork:  # there, two threads would cost as much as a plain answer does
        signal.signal(signal.SIGALRM, lambda *_: time_is_up())
        signal.setitimer(signal.ITIMER_REAL, seconds)
        signal.setitimer(signal.ITIMER_PROF, seconds + 1)
    else:
        threading.Timer(seconds, time_is_up).start()
        faulthandler.dump_traceback_later(seconds + 1, exit=True)


def _watched(work: Callable[[Seen], None]) -> Seen:
    seen: Seen = {}
    sys.stdout = sys.stderr = printed = Printed()
    try:
        work(seen)
    except BaseException as error:  # exit() too
        own = isinstance(error, SyntaxError) and error.filename == ANSWER
        seen["raised"] = [sort.__name__ for sort in type(error).__mro__]
        seen["message"] = str(getattr(error, "msg", error) if own else error)[:MOST_TEXT]
        seen["line"] = getattr(error, "lineno", 0) if own else _own_line(traceback.walk_tb(error.__traceback__))
        for innermost, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
            seen["raised_in"] = str(innermost.f_globals.get("__name__")).partition(".")[0]
    if printed.tell():
        seen["printed"] = printed.getvalue()
    return seen


def _load(job: dict[str, Any], names: Names) -> None:
    def restart() -> None:
        """For `given` to call: every global variable is forgotten, as in a program that is started again."""
        for name in [name for name in names if not name.startswith("__")]:
            del names[name]
        _load(job, names)

    idle = names["restart"] = lambda: None  # an answer that tries itself out would otherwise load for ever
    for code, file in ((job["given"], "<given>"), (job["answer"], ANSWER)):
        linecache.cache[file] = 0, None, code.splitlines(keepends=True), file  # the lint reads functions' source
        exec(compile(code, file, "exec"), names)
    if names["restart"] is idle:  # the code may have its own use for the name
        names["restart"] = restart


def _try(probe: dict[str, Any], trial: dict[str, Any], names: Names, seen: Seen) -> None:
    target = eval(_expression(probe["target"]), names)
    seen["found"] = True
    if probe["how"] == "lint":
        from euleragent_kit.lint.findings import lint_langgraph

        found = lint_langgraph(target, lang="en").diagnostics
        seen["lint"] = [[one.code, f"{one.message} {one.help}"] for one in found if one.severity != "hint"]
    elif probe["how"] == "test":
        _test(trial.get("fixtures", {}), names, seen)
    elif script := trial.get("script"):
        with _scripted(script, target, names):
            _use(target, probe, trial, seen)
    else:
        _use(target, probe, trial, seen)


@cache
def _expression(text: str) -> types.CodeType:
    return compile(text, "<check>", "eval")


def _use(target: Any, probe: dict[str, Any], trial: dict[str, Any], seen: Seen) -> None:
    if probe["how"] == "call":
        value = target(*trial.get("args", ()))
        seen["value"], seen["types"] = _plain(value), [sort.__name__ for sort in type(value).__mro__]
        return
    app, last = _compiled(target), None
    ways_out = Counter(source for source, _ in app.builder.edges)
    ways_out.update({source: len(routers) for source, routers in app.builder.branches.items()})
    seen["forks"] = sorted(source for source, count in ways_out.items() if count > 1)
    seen["path"] = []
    config = {"recursion_limit": probe["most_steps"], "configurable": {"thread_id": os.urandom(8).hex()}}
    try:
        for mode, chunk in app.stream(trial.get("input", {}), config, stream_mode=["updates", "values"]):
            if mode == "values":
                last = chunk
            else:
                seen["path"] += [node for node in chunk if not node.startswith("__")]
        seen["value"] = _plain(last)
    finally:  # a count that a router keeps may be the reason that the run does not end
        endless = len(seen["path"]) >= probe["most_steps"]
        if (probe["tries_routers"] or endless) and _a_router_writes(app.builder, last):
            seen["mutated"] = True


def _a_router_writes(builder: Any, state: Any) -> bool:
    """LangGraph drops what a router assigns, so no run would show it."""
    given = copy.deepcopy(state)
    for branches in builder.branches.values():
        for branch in branches.values():
            with suppress(Exception):
                branch.path.invoke(given)
    return bool(given != state)


@cache
def _compiled(graph: Any) -> Any:
    return graph if hasattr(graph, "stream") else graph.compile()


@contextmanager
def _scripted(script: dict[str, list[Any]], target: Any, names: Names) -> Iterator[None]:
    """Each named function gives its listed results in turn, and then the last one for ever.

    The graph already holds the function itself, so it is the function's code that is swapped, and not its name.
    """
    scripts = {name: chain(results, repeat(results[-1])) for name, results in script.items()}
    functions = {name: inspect.unwrap(_function(name, target, names)) for name in script}
    codes = {name: function.__code__ for name, function in functions.items()}
    try:
        for name, function in functions.items():
            function.__globals__["_scripts"] = scripts  # it may belong to an imported module
            function.__code__ = eval(f"lambda *args, **options: next(_scripts[{name!r}])").__code__
        yield
    finally:
        for name, function in functions.items():
            function.__code__ = codes[name]


def _function(name: str, target: Any, names: Names) -> Any:
    """The function of that name or, if the answer has renamed it or reused the name, that of the node so named."""
    nodes = getattr(getattr(target, "builder", target), "nodes", {})
    playing = getattr(getattr(nodes.get(name), "runnable", None), "func", None)
    if playing and (name not in names or getattr(playing, "__name__", "") == name):
        return playing
    return eval(name, names)


def _test(fixtures: dict[str, str], names: Names, seen: Seen) -> None:
    """Run the answer's tests as pytest would. The first that fails ends the trial with its exception."""
    values = {name: eval(_expression(text), names) for name, text in fixtures.items()}
    seen["ready"] = True
    for name, test in list(names.items()):
        if name.startswith("test") and inspect.isfunction(test):
            for row in _parameters(test):
                test(**_arguments(test, values, row))


def _arguments(test: Any, fixtures: dict[str, Any], row: dict[str, Any]) -> dict[str, Any]:
    """They go by name, but a test may call the only fixture what it likes."""
    wanted = inspect.signature(test).parameters
    given = {key: value for key, value in (fixtures | row).items() if key in wanted}
    missing = [key for key, parameter in wanted.items() if key not in given and parameter.default is parameter.empty]
    if len(missing) == len(fixtures) == 1 and fixtures.keys().isdisjoint(wanted):
        (given[missing[0]],) = fixtures.values()
    return given


def _parameters(test: Any) -> list[dict[str, Any]]:
    """The rows that `pytest.mark.parametrize` gives a test. A test without it has one, which is empty."""
    rows: list[dict[str, Any]] = [{}]
    for mark in getattr(test, "pytestmark", ()):
        if mark.name != "parametrize":
            continue
        given = dict(zip(("argnames", "argvalues"), mark.args, strict=False)) | mark.kwargs
        keys, own = given["argnames"], []
        is_text = isinstance(keys, str)
        keys = keys.replace(",", " ").split() if is_text else keys
        for values in given["argvalues"]:
            if hasattr(values, "marks"):  # pytest.param(...)
                values = values.values
            elif is_text and len(keys) == 1:
                values = [values]
            own.append(dict(zip(keys, values, strict=True)))
        rows = [row | more for row in rows for more in own]
    return rows


def _plain(value: Any) -> Any:
    """As JSON would have it."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, str | int | float):
        return value
    return float(value) if isinstance(value, Real | Decimal) else f"<{type(value).__name__}>"


def _own_line(frames: Iterable[tuple[types.FrameType, int]]) -> int:
    """The innermost line that is the learner's."""
    return [0, *(line for frame, line in frames if frame.f_code.co_filename == ANSWER)][-1]
