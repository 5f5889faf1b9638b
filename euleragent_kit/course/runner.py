"""Loads one Python answer and tries it, inside the process that `worker` has prepared.

It is told the inputs and reports what happened. The expected values never come here, so an answer cannot read them.
"""

import copy
import faulthandler
import io
import linecache
import os
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

ANSWER = "<your answer>"
MOST_STEPS = 200
MOST_TEXT = 2000


class Printed(io.StringIO):
    """Keeps the beginning only: a loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_TEXT - self.tell(), 0)])
        return len(text)


def run(job: dict[str, Any], report: Callable[[dict[str, Any]], object]) -> None:
    def time_is_up() -> None:
        frames = [frame for top in sys._current_frames().values() for frame in traceback.extract_stack(top)]
        report({"late": True, "line": _own_line(frames)})
        os._exit(0)

    threading.Timer(job["seconds"], time_is_up).start()
    faulthandler.dump_traceback_later(job["seconds"] + 1, exit=True)  # for code that lets no other thread run
    # A real module, because LangGraph looks a state's type hints up in the module that defined them.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    linecache.cache[ANSWER] = 0, None, job["answer"].splitlines(keepends=True), ANSWER
    for work in [partial(_load, job), *(partial(_probe, probe) for probe in job["probes"])]:
        seen: dict[str, Any] = {}
        sys.stdout = sys.stderr = printed = Printed()
        try:
            work(vars(module), seen)
        except BaseException as error:  # exit() too
            own = isinstance(error, SyntaxError) and error.filename == ANSWER
            seen["raised"] = [sort.__name__ for sort in type(error).__mro__]
            seen["message"] = str(getattr(error, "msg", error) if own else error)[:MOST_TEXT]
            seen["line"] = getattr(error, "lineno", 0) if own else _own_line(traceback.extract_tb(error.__traceback__))
        report(seen | {"printed": printed.getvalue()})


def _load(job: dict[str, Any], names: dict[str, Any], _: dict[str, Any]) -> None:
    exec(compile(job["given"], "<given>", "exec"), names)
    exec(compile(job["answer"], ANSWER, "exec"), names)


def _probe(probe: dict[str, Any], names: dict[str, Any], seen: dict[str, Any]) -> None:
    target = eval(probe["target"], names)
    seen["found"] = True
    given = copy.deepcopy(probe["given"])
    if probe["how"] == "lint":
        from euleragent_kit.lint.findings import lint_langgraph

        found = lint_langgraph(target, lang="en").diagnostics
        seen["lint"] = [[one.code, f"{one.message} {one.help}"] for one in found if one.severity != "hint"]
    elif probe["how"] == "call":
        seen["value"] = _plain(target(*given))
    else:
        _invoke(target if hasattr(target, "stream") else target.compile(), given, seen)
    seen["mutated"] = given != probe["given"]


def _invoke(app: Any, state: Any, seen: dict[str, Any]) -> None:
    seen["path"], last = [], None
    config = {"recursion_limit": MOST_STEPS, "configurable": {"thread_id": str(id(seen)) + os.urandom(4).hex()}}
    for mode, chunk in app.stream(state, config, stream_mode=["updates", "values"]):
        if mode == "values":
            last = chunk
        else:
            seen["path"] += [node for node in chunk if not node.startswith("__")]
    seen["value"] = _plain(last)


def _plain(value: Any) -> Any:
    """As JSON would have it."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, str | int | float) else f"<{type(value).__name__}>"


def _own_line(frames: Iterable[traceback.FrameSummary]) -> int:
    return [0, *(frame.lineno or 0 for frame in frames if frame.filename == ANSWER)][-1]
