"""One breadth-first search over the machine's positions. Each step runs one node, so the shortest runs come first."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import log
from typing import Any, TypeVar

from euleragent_kit.base.digraph import loops
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import first_few
from euleragent_kit.compiler.machine import OUTCOMES, Machine, Move, Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT, REJECTED
from euleragent_kit.spec.graph import Graph

MOST_STATES = 100_000
# A state can be dear in itself: a judge may have thousands of routes, and a loop thousands of counts to copy.
MOST_EFFORT, STEP_EFFORT = 10_000_000, 20

M = TypeVar("M", bound=Hashable)  # what a question remembers of the run so far
Moves = tuple[Move, ...]
Trail = tuple[Any, "Trail"] | None  # the last step and the trail before it, so that runs share their beginnings


class TooManyStates(KitError):
    """The graph is valid and runs, but has too many states to search."""


@dataclass(frozen=True, repr=False)
class PossibleRun:
    """A run, or the beginning of one."""

    graph: Graph
    moves: Moves
    end: str  # where the last move leads: the node that runs next, or an end

    @property
    def outcome(self) -> str | None:
        """None for the beginning of a run."""
        return OUTCOMES.get(self.end)

    @property
    def path(self) -> list[str]:
        ran = [node for node, choice in self.moves if choice != EXHAUSTED]
        return ran if self.outcome else [*ran, self.end]

    def __str__(self) -> str:
        return run_in_words(self.moves, self.outcome or self.end)

    def __repr__(self) -> str:
        return f"<PossibleRun {self}>"


def run_in_words(moves: Iterable[Move], end: str) -> str:
    """A run on one line, with each choice in brackets."""
    notes = {NEXT: "", ERROR: " (fails)", REJECTED: " (rejected)", EXHAUSTED: " (skipped: limit reached)"}
    words = [*(node + notes.get(choice, f" ({choice})") for node, choice in moves), end]
    return " → ".join(words if len(words) <= 24 else [*words[:8], f"... {len(words) - 16:,} more ...", *words[-8:]])


def advance(machine: Machine, position: Position, choice: str) -> tuple[Moves, Position]:
    """Make a choice, and go on past the nodes that have used up their limits."""
    moves = [(position.node, choice)]
    position = machine.move(position, choice)
    while machine.spent(position):
        moves.append((position.node, EXHAUSTED))
        position = machine.move(position, EXHAUSTED)
    return tuple(moves), position


def search(
    machine: Machine,
    memory: M,
    steps: Callable[[Position, M], Iterable[tuple[Any, Position, M]]],
    start: Position | None = None,
) -> Iterator[tuple[Position, M, Trail]]:
    """Each state once, nearest first. `steps` gives the ways on from one: a label, a position and a memory."""
    start = start or machine.start
    seen = {(start, memory)}
    queue: deque[tuple[Position, M, Trail]] = deque([(start, memory, None)])
    effort = 0
    while queue:
        position, memory, trail = queue.popleft()
        yield position, memory, trail
        for label, after, remembered in () if position.outcome else steps(position, memory):
            effort += STEP_EFFORT + len(after.counts) // 4
            if (after, remembered) not in seen:
                seen.add((after, remembered))
                queue.append((after, remembered, (label, trail)))
            if len(seen) > MOST_STATES or effort > MOST_EFFORT:
                raise TooManyStates(_refusal(machine, len(seen)))


def labels(trail: Trail) -> list[Any]:
    found = []
    while trail:
        label, trail = trail
        found.append(label)
    return found[::-1]


def joined(steps: Iterable[Moves]) -> Moves:
    return tuple(move for moves in steps for move in moves)


def shortest_run(
    graph: Graph,
    goal: Callable[[str, Any], bool],
    remember: Callable[[Any, str, str], Hashable] = lambda memory, node, choice: memory,
    memory: Hashable = None,
) -> PossibleRun | None:
    """The shortest beginning of a run of a valid graph after which `goal(next node or end, memory)` is true.

    Each node that runs updates the memory with `remember(memory, node, choice)`. A skipped node does not.
    """
    machine = program_of(graph).machine

    def steps(position: Position, memory: Hashable) -> Iterator[tuple[Moves, Position, Hashable]]:
        for choice in machine.choices(position):
            yield *advance(machine, position, choice), remember(memory, position.node, choice)

    for position, remembered, trail in search(machine, memory, steps):
        if goal(position.node, remembered):
            return PossibleRun(graph, joined(labels(trail)), position.node)
    return None


def _refusal(machine: Machine, states: int) -> str:
    if states > MOST_STATES:
        message = f"This graph has more than {MOST_STATES:,} states, which is the most that the kit searches."
    else:
        message = (
            f"This graph's first {states:,} states take the work of {MOST_STATES:,}, the most that the kit searches."
        )
    message += " A state is a node, with how often each limited node of its loop has run."
    arrows = {node: exits.values() for node, exits in machine.exits.items()}
    limited = [[node for node in loop if node in machine.limits] for loop in loops(arrows)]
    worst = max(limited, key=lambda nodes: sum(log(machine.limits[node] + 1) for node in nodes), default=[])
    named = first_few([f"{node} (max {machine.limits[node]:,})" for node in worst], 4)
    if len(worst) > 1:
        message += f" One loop holds {len(worst):,} limited nodes, whose counts multiply: {named}."
        message += " Lower their limits, or split the loop."
    elif worst:
        message += f" The highest limit is that of {named}. Lower it."
    return message + " The graph is still valid, and runs."
