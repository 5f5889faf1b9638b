"""Runs side by side: each one's path, marked from where they part, above its diagram."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from euleragent_kit.base.text import shared_steps
from euleragent_kit.compiler.machine import Move
from euleragent_kit.spec.graph import Graph

AROUND = 8  # how many steps are shown on either side of the first difference


class Side(NamedTuple):
    title: str
    steps: Sequence[str]  # the path, then the outcome if there is one
    graph: Graph
    moves: Sequence[Move]
    current: str | None = None

    @classmethod
    def of(cls, title: str, run: Any) -> "Side":
        """From a Run or a PossibleRun."""
        stopped = run.outcome in (None, "paused", "rejected")
        steps = [*run.path, *([run.outcome] if run.outcome else [])]
        return cls(title, steps, run.graph, run.moves, run.path[-1] if stopped else None)


def two_runs(one: Side, other: Side) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill

    at = shared_steps(one.steps, other.steps)
    columns = [
        (side.title, *split(side.steps, at), draw(side.graph, moves=side.moves, current=side.current).img())
        for side in (one, other)
    ]
    return fill("two_runs.html", columns=columns)


def split(steps: Sequence[str], at: int) -> tuple[str, str]:
    """The steps before a place, and those from it on."""
    before, after = list(steps[:at]), list(steps[at:])
    if len(before) > AROUND:
        before = ["...", *before[-AROUND:]]
    if len(after) > AROUND:
        after = [*after[:AROUND], "..."]
    if before and after:
        before.append("")  # for the arrow between the two
    return " → ".join(before), " → ".join(after)
