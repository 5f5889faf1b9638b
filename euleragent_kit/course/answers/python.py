"""Python answers. Each runs in a process of its own, with a time limit and a memory limit. That is no sandbox."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.processes import run_job
from euleragent_kit.course.result import Mistake, up_to_difference

Seen = dict[str, Any]  # what `runner` reports of one check
SECONDS = 5.0


def read_program(exercise: Exercise, answer: str, seconds: float) -> Mistake | Callable[[Check], Iterator[Mistake]]:
    checks = exercise.checks + exercise.hidden
    job = {"given": exercise.given, "answer": answer, "seconds": seconds, "probes": [_probe(one) for one in checks]}
    reports = run_job(job)
    reports += [{"crashed": True}] * (len(checks) + 1 - len(reports))
    loading, seen_by = reports[0], dict(zip(map(id, checks), reports[1:], strict=False))

    def shown(mistake: Mistake, seen: Seen) -> Mistake:
        number, lines = seen.get("line") or 0, answer.split("\n")
        own = f"line {number} | {lines[number - 1].strip()}\n" if 0 < number <= len(lines) else ""
        printed = loading.get("printed", "") + (seen.get("printed", "") if seen is not loading else "")
        listing = f"{own}Your code printed:\n{printed}" if printed else own
        return replace(mistake, listing=listing.rstrip())

    def judge(check: Check) -> Iterator[Mistake]:
        seen = seen_by[id(check)]
        return (shown(mistake, seen) for mistake in _mistakes(check, seen, seconds))

    stopped = _stopped("Your code", loading, seconds)
    return shown(stopped, loading) if stopped else judge


def _probe(check: Check) -> dict[str, Any]:
    [how] = check.asks
    return {"how": how, "target": getattr(check, how), "given": check.input if how == "invoke" else list(check.args)}


def _stopped(doing: str, seen: Seen, seconds: float) -> Mistake | None:
    raised = seen.get("raised", [""])[0]
    if "late" in seen:
        return Mistake("never_ends", f"{doing} was stopped after {seconds:g} seconds. Is there a loop with no way out?")
    if "crashed" in seen:
        return Mistake("crashed", f"{doing} gave no result: it ended its process, or ran out of time or memory.")
    if raised == "GraphRecursionError":
        path = " → ".join(seen.get("path", [])[:8])
        return Mistake("never_ends", f"{doing} does not end: {path} → ... Which route leads to `END`, and when?")
    if raised == "SystemExit":
        return Mistake("raises", f"{doing} calls `exit()`. Take that out.")
    return Mistake("raises", f"{doing} raises `{raised}`: {seen['message']}") if raised else None


def _mistakes(check: Check, seen: Seen, seconds: float) -> Iterator[Mistake]:
    doing = f"`{check.call}({', '.join(map(repr, check.args))})`" if check.call else f"`{check.lint}`"
    doing = f"`{check.invoke}` on `{check.input!r}`" if check.invoke else doing
    expected = "found" in seen and check.raises in seen.get("raised", ())
    if "found" not in seen and seen.get("raised", [""])[0] == "NameError" and not seen["line"]:
        yield Mistake("missing", f"Your code must define `{check.call or check.invoke or check.lint}`.")
    elif not expected and (stopped := _stopped(doing, seen, seconds)):
        instead = f" It should raise `{check.raises}`." if check.raises else ""
        yield replace(stopped, message=stopped.message + instead)
    elif check.raises and not expected:
        yield Mistake("no_exception", f"{doing} should raise `{check.raises}`, but gives `{_brief(seen['value'])}`.")
    for code, message in seen.get("lint", ()):
        yield Mistake(f"lint/{code}", f"`ek.lint_langgraph` reports {code}: {message}")
    if check.path is not None and seen.get("path") != list(check.path):
        yield Mistake(
            "wrong_path", f"{doing} takes another path.", *up_to_difference(None, list(check.path), seen["path"])
        )
    if "returns" in check.model_fields_set:
        value = seen.get("value")
        if check.invoke and isinstance(value, dict) and isinstance(check.returns, dict):
            value = {key: value[key] for key in check.returns if key in value}
        if not _same(value, check.returns):
            yield Mistake("wrong_value", f"{doing} should give `{check.returns!r}`, but gives `{_brief(value)}`.")
    if check.unchanged and seen.get("mutated"):
        yield Mistake("mutates", f"{doing} changes what it is given. It should only read it.")


def _same(one: Any, other: Any) -> bool:
    """As `==`, except that True is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _brief(value: Any) -> str:
    return text if len(text := repr(value)) <= 300 else text[:300] + "..."
