"""What the checker says of an answer, as data. It is drawn only when someone looks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import shared_steps
from euleragent_kit.course.exercise import Check
from euleragent_kit.diagnostics import Report
from euleragent_kit.render.diagram import shape_of
from euleragent_kit.spec.conditions import EXHAUSTED, FINALIZE, NEXT
from euleragent_kit.spec.graph import Graph

Mistakes = Callable[[Check], Iterator["Mistake"]]  # an answer that has been read: what it gets wrong on one check
Status = Literal["untouched", "not yet", "solved", "not run"]

# Each sort of mistake, in words that give nothing away. A hidden check that fails says only this.
MISTAKES = {
    "too_large": "The answer is too large to check.",
    "invalid": "The answer has an error that validation reports.",
    "warning": "The graph has a warning.",
    "wrong_next": "A run goes to the wrong place.",
    "wrong_limit": "A limit is not the one that the task asks for.",
    "wrong_node": "A node is not of the sort that the task asks for.",
    "wrong_routes": "A judge lacks a route, or has one too many.",
    "wrong_setting": "A setting is not the one that the task asks for.",
    "shared_node": "One node does two jobs.",
    "missing": "Something that the task names is missing.",
    "fails_open": "A run gets through without the verdict or approval that it needs.",
    "pauses": "A run waits for a person where the task asks for no pause.",
    "ruled_out": "The answer has a part that the task rules out.",
    "unused": "A part of the graph is used by no run.",
    "guarantee": "Some run breaks a guarantee.",
    "too_costly": "Some run makes too many model calls.",
    "forecast": "The forecast is not within the figures that the task sets.",
    "case": "A scripted run does not go as it should.",
    "wrong_route": "An input takes the wrong route.",
    "rule_fails": "A rule cannot be tested on an input.",
    "unreadable": "The answer could not be read.",
    "no_outcome": "The answer does not say how the run ends.",
    "wrong_path": "The path is not the one that the run takes.",
    "wrong_choice": "That is not the right choice.",
    "test_fails": "A test fails on the correct graph.",
    "too_many_cases": "The table has more cases than the task allows.",
    "survivor": "A mutant passes every test.",
    "raises": "The code raises an exception.",
    "never_ends": "The code does not end in time.",
    "crashed": "The code ends its own process.",
    "wrong_value": "The code gives the wrong value.",
    "no_exception": "The code does not raise the exception that it should.",
    "mutates": "The code changes its input.",
    "lint": "The lint finds a fault in the graph.",
}


class DrawnStep(NamedTuple):
    name: str
    shape: str = "llm"  # as diagrams name them
    choice: str = ""  # what is written on the arrow that leaves it


DrawnRun = tuple[DrawnStep, ...]  # a run, or its beginning


@dataclass(frozen=True)
class Mistake:
    key: str  # a key of MISTAKES; `invalid`, `warning` and `lint` are followed by a slash and the diagnostic's code
    message: str
    wanted: DrawnRun = ()
    actual: DrawnRun = ()
    listing: str = ""  # a line of code, or what was printed
    report: Report | None = None
    sides: tuple[str, str] = "Wanted", "Yours"  # what the two runs are called


@dataclass(frozen=True, repr=False)
class Result(Shown):
    view = "course.feedback"

    status: Status
    points: float
    out_of: float
    mistake: Mistake | None = None
    failed: str = ""  # which check: "public 2" or "hidden 1"
    notes: tuple[str, ...] = ()  # in Markdown: why the answer is right
    remark: str = ""  # why an answer that was typed still counts as untouched
    held_back: int = 0  # hidden checks that this copy of the exercise lacks

    @property
    def key(self) -> str:
        """The sort of mistake, to count over a class. Empty unless the status is "not yet"."""
        return self.mistake.key if self.mistake else ""

    @property
    def text(self) -> str:
        return str(self)

    @property
    def html(self) -> str:
        from markupsafe import Markup

        return Markup(self.as_html())

    def __repr__(self) -> str:
        return f"<Result {self.status}{': ' + self.key if self.key else ''}>"


def meaning(key: str) -> str:
    return MISTAKES[key.partition("/")[0]]


def reported(sort: str, report: Report, message: str) -> Mistake:
    first = (report.errors or report.diagnostics)[0]
    return Mistake(f"{sort}/{first.code}", message, report=report)


def drawn_run(graph: Graph | None, moves: Iterable[tuple[str, str]], end: str | None = None) -> DrawnRun:
    """`end` is where the last move leads: a node, or one of the machine's ends."""
    words = {NEXT: "", EXHAUSTED: "skipped: limit reached"}
    steps = [
        DrawnStep(node, _shape(graph, node), words.get(choice, choice.removeprefix(":"))) for node, choice in moves
    ]
    if end is not None:
        steps.append(DrawnStep({":error": "failed"}.get(end, end.removeprefix(":")), _shape(graph, end)))
    return tuple(steps)


def drawn_path(path: list[str], graph: Graph | None = None, outcome: str | None = None) -> DrawnRun:
    last = "(a pause)" if outcome == "paused" else "(the end)"
    return *drawn_run(graph, [(node, NEXT) for node in path]), DrawnStep(last, "until")


def up_to_difference(
    graph: Graph | None, wanted: list[str], actual: list[str], outcomes: tuple[str | None, str | None] = (None, None)
) -> tuple[DrawnRun, DrawnRun]:
    """Two different paths, each as far as the first step where they differ."""
    shown = 1 + shared_steps(wanted, actual)
    return drawn_path(wanted, graph, outcomes[0])[:shown], drawn_path(actual, graph, outcomes[1])[:shown]


def _shape(graph: Graph | None, name: str) -> str:
    if graph is None or name not in graph.index:
        return "end" if name == FINALIZE else "stop" if name.startswith(":") else "llm"
    return shape_of(graph.nodes[graph.index[name]])
