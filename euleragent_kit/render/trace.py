"""A trace: the path of each input, and the routes that none took."""

import reprlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from euleragent_kit.base.text import counted, listed, printable
from euleragent_kit.lint.targets import as_drawn
from euleragent_kit.lint.tracing import CHOICES, Trace, TracedRun, TracedStep

MOST_STEPS = 30  # shown for one run
MOST_RUNS = 30  # shown in a notebook
LONGEST_ROUND = 12  # of a loop that is shown once, with a count
LONGEST_VALUE = 120
TONES = {"finished": "good", "paused": "info", "failed": "bad", "stopped": "bad"}


class TraceRow(NamedTuple):
    node: str
    wrote: str
    took: str


def text(trace: Trace) -> str:
    lines = [_headline(trace)]
    for number, run in enumerate(trace.runs, 1):
        lines += [f"{number:>3}. {_brief(run.input)}", f"     {_path(run)}", f"     {_ending(trace, run)}"]
    return "\n".join(map(printable, [*lines, *_coverage(trace)]))


def html(trace: Trace) -> str:
    from euleragent_kit.render.page import fill
    from euleragent_kit.render.wiring_diagram import draw_traced

    visited = {step.node for run in trace.runs for step in run.steps}
    taken = [link for run in trace.runs for link in run.links]
    runs = [
        {
            "input": _brief(run.input),
            "path": _path(run),
            "ending": _ending(trace, run),
            "tone": TONES[run.outcome],
            "rows": [_row(step) for step in run.steps[:MOST_STEPS]],
            "more": max(len(run.steps) - MOST_STEPS, 0),
        }
        for run in trace.runs[:MOST_RUNS]
    ]
    return fill(
        "trace.html",
        trace=trace,
        headline=_headline(trace),
        runs=runs,
        coverage=list(_coverage(trace)),
        picture=draw_traced(trace.wiring, visited, taken, trace.untaken_links).img(),
    )


def _headline(trace: Trace) -> str:
    outcomes = [run.outcome for run in trace.runs]
    ends = ", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in TONES if outcome in outcomes)
    return f"{counted(len(outcomes), 'run')}: {ends}."


def _path(run: TracedRun) -> str:
    """A loop is written once, with its number of rounds, if it goes round more than twice."""
    names = [f"{step.node} ({labels})" if (labels := _labels(step)) else step.node for step in run.steps]
    parts, at = [], 0
    while at < len(names):
        length, rounds = _repetition(names, at)
        way = " → ".join(names[at : at + length])
        parts.append(f"[{way}] × {rounds}" if rounds > 1 else way)
        at += length * rounds
    if len(parts) > MOST_STEPS:
        parts = [*parts[: MOST_STEPS - 1], "...", parts[-1]]
    return " → ".join(parts) or "No node ran."


def _repetition(names: list[str], at: int) -> tuple[int, int]:
    for length in range(1, LONGEST_ROUND + 1):
        rounds = 1
        while names[at + rounds * length : at + (rounds + 1) * length] == names[at : at + length]:
            rounds += 1
        if rounds > 2:
            return length, rounds
    return 1, 1


def _labels(step: TracedStep) -> str:
    """A label that is only the next node's name would say nothing new."""
    links = [link for link in step.took if link.sort in ("route", "unmapped") and link.label != link.target]
    return ", ".join(dict.fromkeys(link.label for link in links))


def _ending(trace: Trace, run: TracedRun) -> str:
    if run.outcome == "stopped":
        return f"✗ Stopped after {counted(trace.max_steps, 'step')}, with no end in sight. max_steps sets this limit."
    if lost := [link for link in run.links if link.sort == "unmapped"]:
        source, error = as_drawn(lost[0].source), type(run.error).__name__
        return f"✗ Failed with {error}: the router of {source} returned {lost[0].label}, which leads nowhere."
    if run.outcome == "failed":
        return f"✗ Failed with {type(run.error).__name__}: {_cut(str(run.error).strip().partition(chr(10))[0], 200)}"
    if run.outcome == "paused":
        return "Paused. To go on, give Command(resume=...) as the next input."
    return "✓ Finished."


def _coverage(trace: Trace) -> Iterator[str]:
    untaken = [_route(*route) for route in trace.untaken]
    unread = [as_drawn(link.source) for link in trace.wiring.links if link.sort == "hidden"]
    if untaken:
        yield f"No input took: {listed(untaken)}."
    elif any(link.sort in CHOICES for link in trace.wiring.links) and not unread:
        yield "Every route was taken."
    if unread:
        yield f"The routes after {listed(list(dict.fromkeys(unread)))} cannot be read, so some may not have been taken."


def _route(source: str, label: str, target: str) -> str:
    return f"{source} → {target}" if label in (target, "goto", "Send") else f"{source} ({label}) → {target}"


def _row(step: TracedStep) -> TraceRow:
    wrote = ", ".join(f"{key}={_brief(value)}" for key, value in step.wrote.items())
    took = ", ".join(dict.fromkeys(as_drawn(link.target or "nowhere") for link in step.took))
    return TraceRow(step.node, _cut(wrote, 2 * LONGEST_VALUE) or "nothing", took)


def _brief(value: Any) -> str:
    short = reprlib.Repr()
    short.maxstring = short.maxother = 60
    short.maxdict = 8
    return _cut(short.repr(value), LONGEST_VALUE)


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 3] + "..."
