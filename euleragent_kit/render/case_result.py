"""One case or guarantee of a test table."""

from euleragent_kit.analysis.search import PossibleRun, run_in_words
from euleragent_kit.analysis.testing.cases import CaseResult
from euleragent_kit.base.text import printable, shared_steps
from euleragent_kit.render.two_runs import Side, split, two_runs
from euleragent_kit.runtime import Run
from euleragent_kit.spec.conditions import REJECTED
from euleragent_kit.spec.source import UNNAMED


def text(check: CaseResult) -> str:
    details = [*check.problems, *check.notes]
    if sides := _sides(check):
        at = shared_steps(sides[0].steps, sides[1].steps)
        details += [f"{side.title.lower()}: {''.join(split(side.steps, at))}" for side in sides]
    elif not check.ok and check.run:
        details.append(f"run: {_told(check.run)}")
    return "\n".join(map(printable, [_title(check), *(f"    {line}" for line in details)]))


def html(check: CaseResult) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill

    sides, picture, run = _sides(check), "", ""
    if sides:
        picture = two_runs(*sides)
    elif not check.ok and check.run:
        side = Side.of("", check.run)
        picture, run = draw(side.graph, moves=side.moves, current=side.current).img(), _told(check.run)
    return fill("case_result.html", check=check, title=_title(check), run=run, picture=picture)


def _title(check: CaseResult) -> str:
    where = f"line {check.line}" if check.file == UNNAMED else f"{check.file}:{check.line}"
    return f"✓ {check.name}" if check.ok else f"✗ {check.name} ({where})"


def _told(run: Run | PossibleRun) -> str:
    if run.outcome in ("paused", "rejected") and (
        not run.moves or run.moves[-1][1] != REJECTED
    ):  # at a node that has made no choice
        return run_in_words(run.moves, f"{run.path[-1]} ({run.outcome})")
    return run_in_words(run.moves, run.outcome or run.path[-1])


def _sides(check: CaseResult) -> tuple[Side, Side] | None:
    if check.wanted is None:
        return None
    run = check.wanted.run
    return Side("Wanted", check.wanted.steps, run.graph, run.moves), Side.of("Actual", check.run)
