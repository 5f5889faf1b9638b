"""A result, as text and as HTML."""

from functools import cache, lru_cache
from typing import Any

from euleragent_kit.base.text import counted
from euleragent_kit.course.result import DrawnRun, DrawnStep, Result
from euleragent_kit.render import report as report_view
from euleragent_kit.render.page import fill
from euleragent_kit.render.picture import Arrow, Box, Diagram

LOOKS = {
    "untouched": ("quiet", "○ Untouched"),
    "not yet": ("warn", "✗ Not yet"),
    "solved": ("good", "✓ Solved"),
    "not run": ("info", "– Not run"),
}
MOST_STEPS = 6  # of a drawn run; the last ones are those that matter
MOST_DIAGNOSTICS = 5


def headline(result: Result) -> tuple[str, str, str]:
    """A tone, a few words, and a sentence."""
    if result.held_back:
        return "info", "✓ Nothing wrong so far", f"{counted(result.held_back, 'hidden check')} will decide the mark."
    sentences = {"untouched": "Answer in this cell, then run it.", "not run": "Python answers run only when asked to."}
    sentence = result.mistake.message if result.mistake else result.remark or sentences.get(result.status, "")
    return *LOOKS[result.status], sentence


def text(result: Result) -> str:
    _, words, sentence = headline(result)
    lines = [f"{words}. {sentence}".rstrip(), *result.notes]
    if mistake := result.mistake:
        lines += [f"  {side}: {_told(run)}" for side, run in _sides(result)]
        lines += [f"  {line}" for line in mistake.listing.splitlines()]
        for found in mistake.report.diagnostics[:MOST_DIAGNOSTICS] if mistake.report is not None else ():
            lines += ["", *report_view.diagnostic(found, "en")]
    return "\n".join(lines)


def html(result: Result, verdict: str = "") -> str:
    """`verdict` replaces the first words, for a page that is read when it is too late to try again."""
    from markupsafe import Markup

    mistake, sides = result.mistake, _sides(result)
    report = mistake.report if mistake else None
    tone, words, sentence = headline(result)
    return fill(
        "feedback.html",
        headline=(tone, verdict or words, sentence),
        sides=[
            (side, _drawn(shown, "fault" if mistake and run is mistake.actual else "current"))
            for (side, run), shown in zip(sides, _cut_alike([run for _, run in sides]), strict=True)
        ],
        listing=mistake.listing if mistake else "",
        report="" if report is None else Markup(report_view.html(report)),
        notes=[markdown(note) for note in result.notes],
    )


def markdown(source: str) -> str:
    """HTML in the source stays text."""
    from markupsafe import Markup

    return Markup(_markdown()(source).replace("<pre>", '<pre style="margin: 8px 0">'))


@cache
def _markdown() -> Any:
    import mistune

    return mistune.create_markdown(escape=True, plugins=["table"])


def _sides(result: Result) -> list[tuple[str, DrawnRun]]:
    mistake = result.mistake
    sides = zip(mistake.sides, (mistake.wanted, mistake.actual), strict=True) if mistake else ()
    shown = [(side, run) for side, run in sides if run]
    return shown[1:] if mistake and mistake.wanted == mistake.actual else shown  # the fault is in the last node itself


def _told(run: DrawnRun) -> str:
    return " → ".join(f"{step.name} ({step.choice})" if step.choice else step.name for step in _shortened(run, 24))


def _shortened(run: DrawnRun, most: int) -> DrawnRun:
    return run if len(run) <= most else (DrawnStep(f"{len(run) - most + 1} earlier steps", "unknown"), *run[1 - most :])


def _cut_alike(runs: list[DrawnRun]) -> list[DrawnRun]:
    """Runs that are drawn one above the other lose the same first steps, so that they can be compared."""
    longest = max(map(len, runs), default=0)
    if longest <= MOST_STEPS:
        return runs
    return [_shortened(run, max(2, MOST_STEPS - (longest - len(run)))) for run in runs]


@lru_cache(maxsize=256)  # a class makes the same mistakes again and again
def _drawn(run: DrawnRun, last_mark: str) -> str:
    """A run unrolled, and not the graph that it comes from: that might be the solution."""
    *before, last = run
    boxes = [*(Box(step.name, step.shape) for step in before), Box(last.name, last.shape, mark=last_mark)]
    arrows = [Arrow(at, at + 1, step.choice) for at, step in enumerate(run[:-1])]
    return Diagram(tuple(boxes), tuple(arrows), sideways=True).img()
