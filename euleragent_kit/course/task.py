"""An exercise's task as HTML. The extension puts it above the answer; elsewhere it is in the cell's output."""

from euleragent_kit.checks import validate
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.feedback import markdown
from euleragent_kit.diagnostics import Report
from euleragent_kit.render.diagram import draw
from euleragent_kit.render.page import fill

MOST_GIVEN_LINES = 6  # more are folded


def task_html(exercise: Exercise, *, with_words: bool = True, with_starter: bool = True) -> str:
    """Beside the words is the graph that the task gives or, `with_starter`, the one to repair and its faults."""
    to_repair = with_starter and exercise.kind == "repair"
    drawn = f"\n{exercise.starter}" if to_repair else exercise.graph  # a cell's first line is not the starter's
    report = validate(exercise.source(drawn), lang="en") if drawn else None
    return fill(
        "task.html",
        exercise=exercise,
        with_words=with_words,
        markdown=markdown,
        picture=picture(report),
        to_repair=to_repair,
        diagnostics=report.diagnostics if report is not None and to_repair else (),
        fold_given=len(exercise.given.splitlines()) > MOST_GIVEN_LINES,
    )


def picture(report: Report | None) -> str:
    if report is None or report.graph is None:
        return ""
    return draw(report.graph, report).img()
