"""Python answers. Each runs in a process of its own, and so does the solution that it is compared with."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pprint import pformat
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.course.exercise import EXPECTATIONS, Check, Exercise
from euleragent_kit.course.processes import Reports, run_job
from euleragent_kit.course.result import Mistake, Mistakes, drawn_path, up_to_difference

Seen = dict[str, Any]  # what `runner` reports of one trial
SECONDS = 5.0
MOST_IN_A_SENTENCE = 120
CRASHED: Seen = {"crashed": True}
# LangGraph raises nothing for a route to no node. This line in its log is the only sign.
NO_SUCH_NODE = re.compile(r"Task .* wrote to unknown channel branch:to:(.*), ignoring it\.\n")

_solutions_seen: dict[str, list[Seen]] = {}  # by all that went into the job


def read_program(exercise: Exercise, answer: str, seconds: float) -> Mistake | Mistakes:
    checks = exercise.checks + exercise.hidden

    def fails(check: Check, trials: list[Seen]) -> bool:
        """Only the first mistake is shown, so the later checks need not run. A comparison is too dear to make twice."""
        tried = () if check.compares else _single_checks(exercise, check, trials)
        return any(mistake for one, seen in tried for mistake in _mistakes(one, seen, seconds))

    [loading], *reports = _run(exercise, answer, checks, seconds, fails)
    seen_by = dict(zip(map(id, checks), reports, strict=True))

    def shown(mistake: Mistake, seen: Seen, arguments: str = "") -> Mistake:
        number, lines = seen.get("line") or 0, answer.split("\n")
        own = f"line {number} | {lines[number - 1].strip()}\n" if 0 < number <= len(lines) else ""
        printed = loading.get("printed", "") + (seen.get("printed", "") if seen is not loading else "")
        if lost := NO_SUCH_NODE.search(printed):
            cause = f"The run was sent to `{lost[1]}`, which is not a node. Does the router need a path map?"
            mistake, printed = replace(mistake, message=f"{mistake.message} {cause}"), NO_SUCH_NODE.sub("", printed)
        listing = f"{own}Your code printed:\n{printed}" if printed else own
        return replace(mistake, listing=(arguments + listing).rstrip())

    def judge(check: Check) -> Iterator[Mistake]:
        for one, seen in _single_checks(exercise, check, seen_by[id(check)]):
            yield from (shown(mistake, seen, _arguments(one)) for mistake in _mistakes(one, seen, seconds))

    stopped = _stopped("Your code", loading, seconds)
    return shown(stopped, loading) if stopped else judge


def solution_seen(exercise: Exercise, check: Check) -> list[Seen]:
    """What the solution does with each input of a check. It runs once, in a process that no answer shares."""
    key = repr([exercise.given, exercise.solution, _target(check), check.inputs, check.tries, _steps(exercise, check)])
    if key not in _solutions_seen:
        [loading], trials = _run(exercise, exercise.solution or "", (check,), 2 * SECONDS)
        if stopped := _stopped("it", loading, 2 * SECONDS):
            raise KitError(f"The solution of {exercise.name} cannot be run: {stopped.message}")
        if any("late" in seen or "crashed" in seen for seen in trials):
            raise KitError(f"The solution of {exercise.name} does not end on one of its `inputs`.")
        _solutions_seen[key] = trials
    return _solutions_seen[key]


def is_fair(check: Check, wanted: Seen) -> bool:
    """An input is unfair if the solution itself raises an exception on it, other than the one that the check names."""
    return "raised" not in wanted or check.raises in wanted["raised"]


def _run(
    exercise: Exercise,
    code: str,
    checks: tuple[Check, ...],
    seconds: float,
    fails: Callable[[Check, list[Seen]], bool] = lambda check, trials: False,
) -> list[list[Seen]]:
    """The trials of loading the code, and those of each check as far as the first that fails."""

    def is_enough(reports: Reports) -> bool:
        done = len(reports) - 1  # the first report is of the loading
        return 0 < done < len(checks) and fails(checks[done - 1], reports[-1].get("trials") or [CRASHED])

    probes = [
        {
            "how": one.asks[0],
            "target": _target(one),
            "trials": one.trials,
            "most_steps": _steps(exercise, one),
            "tries_routers": one.unchanged,
        }
        for one in checks
    ]
    reports = run_job({"given": exercise.given, "answer": code, "seconds": seconds, "probes": probes}, is_enough)
    trials = [report.get("trials") or [CRASHED] for report in reports[: len(checks) + 1]]
    return trials + [[CRASHED]] * (len(checks) + 1 - len(trials))


def _steps(exercise: Exercise, check: Check) -> int:
    return check.most_steps or (200 if exercise.format == "1" else 50)


def _target(check: Check) -> str:
    return str(getattr(check, check.asks[0]))


def _single_checks(exercise: Exercise, check: Check, trials: list[Seen]) -> Iterator[tuple[Check, Seen]]:
    """A check with `inputs` stands for one plain check for each input, the smallest first."""
    if exercise.named:
        trials = [_without_own_nodes(seen, exercise.named) for seen in trials]
    if check.inputs is None or trials == [CRASHED]:
        yield check, trials[0]
        return
    trials = trials + [CRASHED] * (len(check.trials) - len(trials))
    if not check.compares:
        yield from ((check.on(given), seen) for given, seen in zip(check.trials, trials, strict=False))
        return
    for given, wanted, seen in zip(check.trials, solution_seen(exercise, check), trials, strict=False):
        if "late" in seen:  # whether or not this input is fair, the later ones were never tried
            yield check.on(given), seen
        elif repr(seen) == repr(wanted) or not is_fair(check, wanted):  # `repr`, as `True == 1`
            continue
        elif "raised" in wanted:
            yield check.on(given), seen
        else:
            yield check.on(given | {"returns": wanted["value"], "path": wanted.get("path"), "raises": None}), seen


def _without_own_nodes(seen: Seen, named: tuple[str, ...]) -> Seen:
    if "path" not in seen or "raised" in seen:
        return seen
    return seen | {"path": [node for node in seen["path"] if node in named]}


def _stopped(doing: str, seen: Seen, seconds: float) -> Mistake | None:
    raised = seen.get("raised", [""])[0]
    if "late" in seen:
        return Mistake("never_ends", f"{doing} was stopped after {seconds:g} seconds. Is there a loop with no way out?")
    if "crashed" in seen:
        return Mistake("crashed", f"{doing} gave no result: it ended its process, or ran out of time or memory.")
    if raised == "GraphRecursionError":
        path = " → ".join(seen.get("path", [])[:8])
        advice = "Which route leaves the loop, and when? If it goes by a count, is that a key of the state's class?"
        if seen.get("mutated"):
            advice = "A router assigns to the state, and LangGraph drops that. Only what a node returns is kept."
        return Mistake("never_ends", f"{doing} does not end: {path} → ... {advice}")
    if raised == "NameError":
        advice = "An answer sees only its own cell and any code given with the task, not the notebook's other cells."
        return Mistake("raises", f"{doing} raises `NameError`: {seen['message']}. {advice}")
    if raised == "SystemExit":
        return Mistake("raises", f"{doing} calls `exit()`. Take that out.")
    if raised == "TypeError" and "path" in seen and not seen["line"] and "unhashable type: 'dict'" in seen["message"]:
        advice = "Does a router return a dict, as a node does? It must return only the route."
        return Mistake("raises", f"{doing} raises `TypeError`: {seen['message']}. {advice}")
    if raised == "KeyError" and "path" in seen and seen.get("raised_in") == "langgraph":
        advice = "Does a router return that route? Its path map must have it too."
        return Mistake("raises", f"{doing} raises `KeyError`: {seen['message']}. {advice}")
    return Mistake("raises", f"{doing} raises `{raised}`: {seen['message']}") if raised else None


def _doing(check: Check) -> str:
    """What was tried, as the subject of a sentence."""
    if check.inputs is not None or not (check.call or check.invoke):
        return f"`{_target(check)}`"
    doing = f"`{check.invoke}` on `{check.input!r}`"
    if check.call:
        doing = f"`{check.call}({', '.join(map(repr, check.args))})`"
        if len(repr(check.args)) > MOST_IN_A_SENTENCE:
            doing = f"`{check.call}`, given the arguments below,"
        elif len(check.call) > MOST_IN_A_SENTENCE:  # an expression that drives the answer, and no name of the learner's
            subject = "your code" if check.script else "Your code"
            doing = f"{subject}, on `{', '.join(map(repr, check.args))}`,"
    scripts = [
        f"`{name}` returns {', then '.join(f'`{result!r}`' for result in results)}"
        for name, results in check.script.items()
    ]
    return f"When {' and '.join(scripts)}, {doing}" if scripts else doing


def _arguments(check: Check) -> str:
    """Those of a call, one below the other, if they are too long for a sentence."""
    if len(repr(check.args)) <= MOST_IN_A_SENTENCE:
        return ""
    texts = [pformat(each, width=100, sort_dicts=False) for each in check.args]
    return "".join(f"Argument {number}:\n{text}\n" for number, text in enumerate(texts, 1)) + "\n"


def _mistakes(check: Check, seen: Seen, seconds: float) -> Iterator[Mistake]:
    doing, raised = _doing(check), seen.get("raised", [""])
    for node in seen.get("forks", ()) if check.one_way_out else ():  # first, as a fork is why a run goes astray
        message = f"`{node}` has more than one way out, and LangGraph follows them all. Keep one edge, or one router."
        yield Mistake("wrong_next", message)
    if "found" not in seen and raised[0] == "NameError" and not seen["line"]:
        yield Mistake("missing", f"Your code must define `{_target(check)}`.")
    elif check.test and "late" in seen:
        message = f"Your test is run several times, and was stopped after {seconds:g} seconds in all."
        yield Mistake("too_large", f"{message} Try fewer inputs, or look for a loop with no way out.")
    elif check.test and "ready" in seen:
        yield from _test_mistakes(check, seen, seconds)
    elif "found" in seen and (check.raises in raised or ("raised" in seen and "path" in seen and _may_fail(check))):
        yield from _run_mistakes(check, seen, doing)
    elif stopped := _stopped(doing, seen, seconds):
        instead = f" It should raise `{check.raises}`." if check.raises else ""
        yield replace(stopped, message=stopped.message + instead)
    elif check.raises:
        yield Mistake("no_exception", f"{doing} should raise `{check.raises}`, but gives `{_brief(seen['value'])}`.")
    elif check.finishes is False:
        yield Mistake("fails_open", f"{doing} ends as if all were well.", actual=drawn_path(seen["path"]))
    else:
        yield from _run_mistakes(check, seen, doing)


def _may_fail(check: Check) -> bool:
    """A run that fails has kept the promise that some node `never` runs."""
    return check.finishes is False or check.model_fields_set & EXPECTATIONS == {"never"}


def _test_mistakes(check: Check, seen: Seen, seconds: float) -> Iterator[Mistake]:
    given = " and ".join(f"`{name} = {text}`" for name, text in check.fixtures.items())
    if check.passes and (stopped := _stopped(f"With {given}, your test", seen, seconds)):
        yield replace(stopped, key="test_fails", message=stopped.message.removesuffix(": "))
    elif not check.passes and "raised" not in seen:
        yield Mistake("survivor", f"With {given}, your test still passes.")


def _run_mistakes(check: Check, seen: Seen, doing: str) -> Iterator[Mistake]:
    for code, message in seen.get("lint", ()):
        if code in check.codes:
            yield Mistake(f"lint/{code}", f"`ek.lint_langgraph` reports {code}: {message}")
    path = seen.get("path", [])
    if check.path is not None and path != list(check.path):
        message = f"{doing} takes another path. Both are shown as far as they first differ."
        yield Mistake("wrong_path", message, *up_to_difference(None, list(check.path), path))
    for node, most in (check.most_runs | dict.fromkeys(check.never, 0)).items():
        if path.count(node) > most:
            allowed = f"It may run {counted(most, 'time')} at most." if most else "It must not run here."
            message = f"{doing} runs `{node}` {counted(path.count(node), 'time')}. {allowed}"
            yield Mistake("wrong_path", message, actual=drawn_path(path))
    for key in check.writes:
        if key not in (seen.get("value") or ()):
            yield Mistake("wrong_value", f"{doing} ends with no `{key}` in the state.")
    if check.returns_type and "types" in seen and check.returns_type not in seen["types"]:
        given = "None" if seen["types"][0] == "NoneType" else seen["types"][0]
        message = f"{doing} should give a value of type `{check.returns_type}`, not `{given}`."
        yield Mistake("wrong_value", message)
    if "returns" in check.model_fields_set:
        value = seen.get("value")
        if check.invoke and isinstance(value, dict) and isinstance(check.returns, dict):
            value = {key: value[key] for key in check.returns if key in value}
        if not _same(value, check.returns):
            yield Mistake("wrong_value", f"{doing} should give `{check.returns!r}`, but gives `{_brief(value)}`.")
    if check.unchanged and seen.get("mutated"):
        culprit = f"A router of `{check.invoke}`" if check.invoke else doing
        yield Mistake("mutates", f"{culprit} changes what it is given. It should only read it.")


def _same(one: Any, other: Any) -> bool:
    """As `==`, except that True is not 1, and that two ways to work out one fraction agree."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-12, abs_tol=1e-15)
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _brief(value: Any) -> str:
    text = re.sub(r"'<(\w+)>'", r"<an object of type \1>", repr(value))  # `runner` names what JSON cannot hold
    return text if len(text) <= 300 else text[:300] + "..."
