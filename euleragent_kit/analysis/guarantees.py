"""Guarantees: "this node runs only if these judges approved the text as it now stands", over every possible run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from euleragent_kit.analysis.search import PossibleRun, shortest_run
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import nearest
from euleragent_kit.base.text import first_few
from euleragent_kit.diagnostics import Place
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, REJECTED
from euleragent_kit.spec.graph import Graph

OnlyIf = Mapping[str, Sequence[str]]  # for each judge, the routes that will do


@dataclass(frozen=True, repr=False)
class Proof:
    reach: str
    only_if: OnlyIf
    counterexample: PossibleRun | None  # the shortest run that breaks the guarantee
    reason: str = ""  # what that run lacks
    vacuous: bool = False  # it holds only because no run reaches the node

    @property
    def holds(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    @property
    def claim(self) -> str:
        return claim(self.reach, self.only_if)

    def __repr__(self) -> str:
        return f"<Proof {'holds' if self.holds else 'broken'}: {self.claim}>"


def claim(reach: str, only_if: OnlyIf) -> str:
    verdicts = [f"{judge} says {' or '.join(routes)}" for judge, routes in only_if.items()]
    return f"{reach} is reached only if {' and '.join(verdicts)}"


def prove(graph: Graph, reach: str, only_if: Mapping[str, str | Sequence[str]]) -> Proof:
    """Check one guarantee of a valid graph. Raises KitError if it names a node or route that the graph lacks."""
    wanted = {judge: (routes,) if isinstance(routes, str) else tuple(routes) for judge, routes in only_if.items()}
    for _, message in mistakes(graph, reach, wanted):
        raise KitError(message)
    writers = {node.id for node in graph.nodes if node.kind == "llm"}

    def remember(approving: frozenset[str], node: str, choice: str) -> frozenset[str]:
        if node in writers:
            return frozenset()
        if node not in wanted or choice == ERROR:  # a judge that fails gives no verdict, and takes none back
            return approving
        return approving | {node} if choice in wanted[node] else approving - {node}

    run = shortest_run(graph, lambda at, approving: at == reach and len(approving) < len(wanted), remember, frozenset())
    if run:
        return Proof(reach, wanted, run, next(_lacks(run, wanted, writers)))
    return Proof(reach, wanted, None, vacuous=shortest_run(graph, lambda at, _: at == reach) is None)


def _lacks(run: PossibleRun, wanted: OnlyIf, writers: set[str]) -> Iterator[str]:
    for judge, routes in wanted.items():
        verdict, writer = None, None
        for node, choice in run.moves:
            if node == judge and choice not in (ERROR, EXHAUSTED):
                verdict, writer = choice, None
            elif node in writers and choice != EXHAUSTED:
                writer = node
        if verdict is None:
            yield f"{judge} has given no verdict."
        elif verdict == REJECTED:
            yield f"a person refused the route that {judge} last picked."
        elif verdict not in routes:
            yield f"{judge} last said {verdict}."
        elif writer:
            yield f"{writer} ran after {judge} said {verdict}, so that verdict is on an older text."


def mistakes(graph: Graph, reach: str, only_if: OnlyIf) -> Iterator[tuple[Place, str]]:
    """The names in a guarantee that the graph lacks, each with its place."""
    if reach != FINALIZE and reach not in graph.index:
        yield ("reach",), unknown("node", reach, [*graph.index, FINALIZE])
    judges = {node.id: node.judge.route_values for node in graph.nodes if node.judge}
    for judge, routes in only_if.items():
        if judge not in judges:
            yield ("only_if", judge), unknown("judge", judge, list(judges))
            continue
        for index, route in enumerate(routes):
            if route not in judges[judge]:
                yield ("only_if", judge, index), unknown(f"route of {judge}", route, judges[judge])


def unknown(sort: str, name: str, names: Sequence[str]) -> str:
    guess, listed = nearest(name, names), first_few(names, 12)
    advice = f"Did you mean `{guess.name}`?" if guess else f"The graph has: {listed or 'none'}."
    return f"`{name}` is not a {sort}. {advice}"
