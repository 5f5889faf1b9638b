"""Two graphs, walked side by side. Differences, missing test cases and the checker's likeness all search this way."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from euleragent_kit.analysis.search import Moves, Trail, advance, joined, labels, search
from euleragent_kit.compiler.machine import Machine, Position

M = TypeVar("M", bound=Hashable)  # what a question remembers of the run so far


class Pair(NamedTuple):
    """Where the two runs are, and the moves of the step that took them there."""

    here: Position
    there: Position
    ours: Moves = ()
    theirs: Moves = ()
    note: Any = None  # what the question wants to know of this step later


@dataclass(frozen=True)
class Lockstep:
    first: Machine
    second: Machine

    @property
    def start(self) -> Pair:
        return Pair(self.first.start, self.second.start)

    def step(self, at: Pair, choice: str, their_choice: str | None = None) -> Pair:
        """Both make the same choice, unless another is given for the second. If that one has ended, it stays."""
        ours, here = advance(self.first, at.here, choice)
        if at.there.outcome:
            return Pair(here, at.there, ours)
        theirs, there = advance(self.second, at.there, their_choice or choice)
        return Pair(here, there, ours, theirs)

    def walk(
        self, start: Pair, memory: M, ways: Callable[[Pair, M], Iterable[tuple[Pair, M]]]
    ) -> Iterator[tuple[Pair, M, Trail]]:
        """Each pair of positions once for each memory, nearest first. `ways` gives the steps on from one."""

        def steps(here: Position, other: tuple[Position, M]) -> Iterator[tuple[Pair, Position, tuple[Position, M]]]:
            there, before = other
            for pair, after in ways(Pair(here, there), before):
                yield pair, pair.here, (pair.there, after)

        for _, (_, remembered), trail in search(self.first, (start.there, memory), steps, start.here):
            yield trail[0] if trail else start, remembered, trail


def both_runs(start: Pair, trail: Trail) -> tuple[Moves, Moves]:
    """All the moves that led along a trail, in the first graph and in the second."""
    pairs = [start, *labels(trail)]
    return joined(pair.ours for pair in pairs), joined(pair.theirs for pair in pairs)
