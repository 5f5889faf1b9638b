"""`ek.forecast`: the exact chance of each end of a run, given how the judges did in a trial."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from numbers import Real
from typing import Any, NamedTuple

from euleragent_kit.analysis.labelled import BAD, FAILED, GOOD
from euleragent_kit.analysis.measure import measure
from euleragent_kit.analysis.passing import hand_offs_of, names_from, routes_of
from euleragent_kit.analysis.search import search
from euleragent_kit.analysis.trial import Trial
from euleragent_kit.base.collector import collector_paused
from euleragent_kit.base.digraph import loops
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import counted, listed
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.compiler.machine import Move, Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT
from euleragent_kit.spec.graph import Graph

FUSE = ":fuse"  # stands for the choice of a node that the fuse stopped


@dataclass(frozen=True, repr=False)
class Forecast(Shown):
    view = "render.outlook"

    graph: Graph
    good: dict[str, float]
    hand_offs: tuple[str, ...]
    drafts: dict[str, int]  # in the trial, by label
    sent_good: float
    sent_bad: float
    why_not_sent: dict[str, float]  # handed off, exhausted or failed
    model_calls: float  # on average
    reach: dict[str, float]  # the chance that a node runs at least once
    traffic: dict[Move, float]  # how often a run makes each choice, on average

    @property
    def not_sent(self) -> float:
        return sum(self.why_not_sent.values(), 0.0)

    def to_json(self) -> dict[str, Any]:
        names = "sent_good", "sent_bad", "not_sent", "why_not_sent", "model_calls", "reach", "good", "hand_offs"
        traffic = [{"node": node, "choice": choice, "times": times} for (node, choice), times in self.traffic.items()]
        return {name: getattr(self, name) for name in names} | {"traffic": traffic}

    def __repr__(self) -> str:
        return f"<Forecast {self.sent_good:.1%} good, {self.sent_bad:.1%} bad, {self.not_sent:.1%} not sent>"


class Sort(NamedTuple):
    """The trial's rows that no judge tells apart."""

    label: str
    verdicts: tuple[tuple[str, ...], ...]  # each judge's


class Memory(NamedTuple):
    """What a run's future depends on, besides its position."""

    draft: Sort | str | None  # until a judge has read it, the name of the node that wrote it
    handed_off: bool = False
    calls: int = 0  # counted only where there is a fuse


State = tuple[Position, Memory]


class Branch(NamedTuple):
    """One thing that may happen at a node."""

    chance: float
    choice: str
    attempts: int
    after: State


@collector_paused()
def forecast(
    graph: GraphLike, trial: Any, *, good: Mapping[str, float], hand_offs: Iterable[str] | None = None
) -> Forecast:
    """How often a run sends a good draft, a bad one, or none. `trial` is from `measure`, or is a saved one.

    Each node in `good` writes a fresh draft, which is good with that chance. A run that goes through a node in
    `hand_offs` sends no draft; left out, they are the nodes that only a draft which was not passed can end at.
    """
    graph = load(graph)
    trial = trial if isinstance(trial, Trial) else measure(graph, trial)
    good = _checked_chances(graph, good)
    sorts = _sorts(graph, trial)
    if hand_offs is None:
        hand_offs = hand_offs_of(graph, {judge: trial[judge].passes for judge in routes_of(graph)}, good)
    others = [node.id for node in graph.nodes if node.kind == "llm" and node.id not in good]
    hand_offs = names_from("hand_offs", hand_offs, others, "the llm nodes that write no draft")
    chain = Chain(graph, sorts, good, hand_offs)

    ends: dict[str, float] = defaultdict(float)
    traffic: dict[Move, float] = defaultdict(float)
    model_calls = 0.0
    for (position, memory), chance in chain.chances.items():
        if position.node == FINALIZE and memory.draft and not memory.handed_off:
            for sort, share in chain.drawn(memory.draft):
                ends[sort.label] += chance * share
        elif position.outcome:
            ends["handed off" if position.node == FINALIZE else position.outcome] += chance
        for branch in chain.branches[position, memory]:
            traffic[position.node, branch.choice] += chance * branch.chance
            model_calls += chance * branch.chance * branch.attempts * chain.machine.calls(position.node)
    sent = ends.pop(GOOD, 0.0), ends.pop(BAD, 0.0)
    why_not = dict(sorted(ends.items()))
    return Forecast(graph, good, hand_offs, trial.drafts, *sent, why_not, model_calls, chain.reach(), dict(traffic))


class Chain:
    """A Markov chain: every state that a run can be in, the branches from each, and the chance of coming to it."""

    def __init__(
        self, graph: Graph, sorts: dict[Sort, float], good: dict[str, float], hand_offs: Iterable[str]
    ) -> None:
        self.machine = program_of(graph).machine
        self.judges = {judge: number for number, judge in enumerate(routes_of(graph))}
        self.sorts, self.good, self.hand_offs = sorts, good, set(hand_offs)
        self.branches: dict[State, list[Branch]] = {}

        def steps(position: Position, memory: Memory) -> Iterator[tuple[None, Position, Memory]]:
            return ((None, *branch.after) for branch in self.branches[position, memory])

        entry = self.machine.start
        start = Memory(entry.node if entry.node in good else None)
        for position, memory, _ in search(self.machine, start, steps):
            self.branches[position, memory] = [] if position.outcome else list(self._branches(position, memory))
        # Every loop has a limit, so no state comes twice, and they can be taken in order.
        after = {state: [branch.after for branch in branches] for state, branches in self.branches.items()}
        self.chances = dict.fromkeys(reversed(list(TopologicalSorter(after).static_order())), 0.0)
        self.chances[entry, start] = 1.0
        for state, chance in self.chances.items():
            for branch in self.branches[state]:
                self.chances[branch.after] += chance * branch.chance

    def drawn(self, draft: Sort | str) -> list[tuple[Sort, float]]:
        """What a draft may turn out to be."""
        if isinstance(draft, Sort):
            return [(draft, 1.0)]
        labels = {GOOD: self.good[draft], BAD: 1 - self.good[draft]}
        return [(sort, share * labels[sort.label]) for sort, share in self.sorts.items() if labels[sort.label]]

    def _branches(self, position: Position, memory: Memory) -> Iterator[Branch]:
        machine, node = self.machine, position.node

        def branch(chance: float, choice: str, attempts: int, after: Memory) -> Branch:
            while attempts and machine.blows_fuse(memory.calls + attempts * machine.calls(node)):
                choice, attempts = FUSE, attempts - 1
            if choice == FUSE:
                return Branch(chance, FUSE, attempts, (Position(EXHAUSTED), Memory(None)))
            if machine.fuse is not None:
                after = after._replace(calls=memory.calls + attempts * machine.calls(node))
            return Branch(chance, choice, attempts, (machine.move(position, choice), after))

        if machine.spent(position):
            yield branch(1, EXHAUSTED, 0, memory)
        elif node in self.judges:
            if memory.draft is None:
                raise KitError(f"{node} can run before any draft is written. In `good`, name the node that writes it.")
            for sort, share in self.drawn(memory.draft):
                read = Memory(sort, memory.handed_off, memory.calls)
                for chance, choice, attempts in _readings(sort.verdicts[self.judges[node]], machine.attempts(node)):
                    yield branch(share * chance, choice, attempts, read)
        elif node in self.good and machine.nodes[node]["kind"] == "llm":
            yield branch(1, NEXT, 1, Memory(node))
        else:
            yield branch(1, NEXT, 1, memory._replace(handed_off=memory.handed_off or node in self.hand_offs))

    def reach(self) -> dict[str, float]:
        """Only a first visit counts. So each state keeps the chance of coming to it by way of each node of its loop."""
        arrows = {node: exits.values() for node, exits in self.machine.exits.items()}
        loop_of = {node: number for number, loop in enumerate(loops(arrows)) for node in loop}
        reach = dict.fromkeys(self.machine.nodes, 0.0)
        by_way_of: dict[State, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for state, chance in self.chances.items():
            node, earlier = state[0].node, by_way_of.pop(state, {})
            for branch in self.branches[state]:
                so_far = earlier
                if branch.attempts:
                    reach[node] += branch.chance * (chance - earlier.get(node, 0))
                    so_far = earlier | {node: chance}
                if loop_of.get(branch.after[0].node, -1) == loop_of.get(node):
                    onward = by_way_of[branch.after]
                    for name, part in so_far.items():
                        onward[name] += branch.chance * part
        return reach


def _readings(verdicts: tuple[str, ...], attempts: int) -> Iterator[tuple[float, str, int]]:
    """Each attempt gives one of the recorded verdicts. Yields a chance, the choice, and the attempts that it took."""
    unanswered = 1.0
    for attempt in range(1, attempts + 1):
        for route in dict.fromkeys(verdicts):
            if route != FAILED:
                yield unanswered * verdicts.count(route) / len(verdicts), route, attempt
        unanswered *= verdicts.count(FAILED) / len(verdicts)
        if not unanswered:
            return
    yield unanswered, ERROR, attempts


def _sorts(graph: Graph, trial: Trial) -> dict[Sort, float]:
    """Each sort of row, with its share of the rows that have its label."""
    if trial.pending:
        left = counted(trial.pending, "reading")
        raise KitError(f"The trial was stopped with {left} to go. Finish it: ek.measure(graph, trial, model=...).")
    judges = routes_of(graph)
    for judge, routes in judges.items():
        for route, labels in trial[judge].routes.items():
            if route not in routes and any(labels.values()):
                raise KitError(f"In the trial, {judge} chose {route!r}. In this graph its routes are {listed(routes)}.")
    times: Counter[Sort] = Counter()
    for row in trial.rows:
        times[Sort(row.label, tuple(tuple(sorted(row.verdicts[judge])) for judge in judges))] += row.times
    drafts = trial.drafts
    return {sort: count / drafts[sort.label] for sort, count in times.items() if count}


def _checked_chances(graph: Graph, good: Any) -> dict[str, float]:
    """An entry that writes nothing may be named too: then the run's input is the first draft."""
    if not isinstance(good, Mapping) or not good:
        raise KitError('good= gives each node that writes a draft its chance of a good one, such as {"draft": 0.5}.')
    writers = [node.id for node in graph.nodes if node.kind == "llm" or node is graph.nodes[0]]
    names_from("good", good, writers, "the nodes that can write a draft")
    for node, chance in good.items():
        if isinstance(chance, bool) or not isinstance(chance, Real) or not 0 <= float(chance) <= 1:
            raise KitError(f"The chance that {node} writes a good draft is a number from 0 to 1, not {chance!r}.")
    return {node: float(chance) for node, chance in good.items()}
