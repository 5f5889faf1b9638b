"""Checks on edges. They also work out what each faulty edge was meant to be, so that later checks stay quiet."""

import re
from functools import cached_property
from itertools import islice
from typing import Any

from euleragent_kit.base.spelling import Guess, nearest
from euleragent_kit.checks.repairs import Repairs
from euleragent_kit.diagnostics import Change, Fault, Place, Repair
from euleragent_kit.spec.conditions import (
    ERROR,
    EXHAUSTED,
    FINALIZE,
    KEYWORDS,
    NEXT,
    REJECTED,
    SIDE_EXITS,
    choice_of,
    condition_of,
)
from euleragent_kit.spec.fields import SCORE, Edge, Node
from euleragent_kit.spec.graph import Graph

MOST_GUESSES = 50  # each one reads every id
OTHER_ENDS = {"end", "__end__", "finish", "done", "exit", "stop"}


class Wires:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.faults: list[Fault] = []
        self.taken: dict[str, dict[str, int]] = {name: {} for name in graph.index}  # node -> choice -> edge number
        self.unclear: set[str] = set()  # nodes with an edge whose choice is unknown, so none can be called missing
        self.strays: set[str | None] = set()  # the choices of edges whose source is unknown
        self._unknown: dict[str, list[Place]] = {}
        self._guesses: dict[str, Guess | None] = {}
        self._told: set[tuple[str, str]] = set()
        for number, edge in enumerate(graph.edges):
            self._connect(number, edge)
        self._report_unknown_nodes()

    @property
    def sound(self) -> bool:
        """Whether every edge that is there is as its author meant it."""
        return not (self.faults or self.unclear or self.strays or self._unknown)

    def may_lack(self, name: str, choice: str) -> bool:
        """Whether it is fair to say that a node has no edge for a choice."""
        return not (choice in self.taken[name] or name in self.unclear or self.strays & {choice, None})

    def _connect(self, number: int, edge: Edge) -> None:
        graph, choice = self.graph, choice_of(edge.when)
        source = edge.source if edge.source in graph.index else self._meant(edge.source, ("edges", number, "from"))
        if source not in graph.index:
            self.strays.add(None if graph.unread("edges", number, "from") else choice)
        elif graph.damaged and self._unreadable(source, number):
            self.unclear.add(source)
        elif choice := self._usable(graph.nodes[graph.index[source]], choice, number):
            first = self.taken[source].setdefault(choice, number)
            if first != number:
                self._repeated(source, choice, number, graph.edges[first])
                return
        if edge.target not in graph.index and edge.target != FINALIZE:
            self._meant(edge.target, ("edges", number, "to"))

    def _unreadable(self, source: str, number: int) -> bool:
        node = "nodes", self.graph.index[source]
        places = ("edges", number, "when"), (*node, "kind"), (*node, "judge", "route_values")
        return any(self.graph.unread(*place) for place in places)

    def _usable(self, node: Node, choice: str | None, number: int) -> str | None:
        """The choice, if it can leave this node. If not, report why, and give the one that was meant."""
        routes = node.judge.route_values if node.judge else ()
        if (choice in routes and node.kind == "judge") or (choice == NEXT and not routes and node.kind != "judge"):
            return choice
        if (node.kind == "judge") != bool(routes):  # the node's own fault has been reported
            self.unclear.add(node.id)
            return None
        if choice is None or (choice not in routes and re.search(r"[=<>&|'\"]|\s(and|or)\s", choice)):
            return self._unparsed(node, routes, number)
        if choice == REJECTED and "rejected" in routes and "rejected" not in self.graph.exits[node.id]:
            return self._unparsed(node, routes, number)  # the route of that name was meant
        if choice == EXHAUSTED:
            if has_limit(self.graph, node):
                return choice
            self._report("INVALID_CONDITION/exhausted", node, number)
        elif choice == ERROR:
            if node.kind != "until":
                return choice
            self._report("INVALID_CONDITION/error", node, number)
        elif choice == REJECTED:
            if self.graph.asks_approval(node) or not self.graph.whole:  # what asks for it may be what was not read
                return choice
            self._report("INVALID_CONDITION/rejected", node, number)
        elif choice == NEXT:
            self.unclear.add(node.id)
            example = self._unwired(node, routes, number)
            self._report("AMBIGUOUS_EDGE_CONDITION/judge", node, number, near=condition_of(example))
        elif not routes:
            self.unclear.add(node.id)
            self._report("INVALID_CONDITION/not_a_judge", node, number)
        else:
            return choice  # an undeclared route, which the judge's checks report
        return None

    def _unparsed(self, node: Node, routes: tuple[str, ...], number: int) -> str | None:
        when, place = self.graph.edges[number].when.strip(), ("edges", number, "when")
        guess = nearest(when, KEYWORDS)
        guess = guess and Guess(KEYWORDS[guess.name], guess.sure)
        # A route by itself, or after a near miss of `judge.route ==`. Not after `!=`, nor inside an expression.
        loose = re.fullmatch(r"""(?:[\w.\[\]"']{1,40}?\s*(?:=+|:| is )\s*)?["']?(.+?)["']?""", when[:500])
        if loose and loose[1] in routes:
            guess = Guess(loose[1], "route" in when.lower() or when in routes and not guess)
        if guess is None or (guess.name == NEXT and routes):
            self.unclear.add(node.id)
            example = condition_of(self._unwired(node, routes, number) if routes else NEXT)
            name = "INVALID_CONDITION/score" if SCORE in when else "INVALID_CONDITION"
            self.faults.append(Fault(name, place, {"when": when, "near": example}))
            return None
        near = condition_of(guess.name)
        repair = Repair("use_near", [Change("set", place, near)], guess.sure)
        self.faults.append(Fault("INVALID_CONDITION/typo", place, {"when": when, "near": near}, (repair,)))
        return guess.name

    def _unwired(self, node: Node, routes: tuple[str, ...], number: int) -> str:
        """The route that an edge is most likely for."""
        free = [route for route in routes if route not in self.graph.exits[node.id]]
        target = self.graph.edges[number].target
        return target if target in free else (free or routes)[0]

    def _report(self, name: str, node: Node, number: int, **facts: Any) -> None:
        """Once for a node, however many of its edges show the same mistake."""
        if (name, node.id) not in self._told:
            self._told.add((name, node.id))
            self.faults.append(Fault(name, ("edges", number, "when"), {"node": node.id, "kind": node.kind} | facts))

    def _repeated(self, source: str, choice: str, number: int, first: Edge) -> None:
        edge = self.graph.edges[number]
        name = "AMBIGUOUS_EDGE_CONDITION/twice" if choice.startswith(":") else "JUDGE_ROUTE_DUPLICATE_EDGE"
        facts = {"node": source, "route": choice, "when": edge.when, "first": first.target, "second": edge.target}
        same = edge.target == first.target and edge.label in (None, first.label) and edge.source == first.source
        remove = Repair("remove_edge", [Change("remove", ("edges", number))], same)
        self.faults.append(Fault(name, ("edges", number, "when"), facts, (remove,)))

    def _meant(self, name: str, place: Place) -> str:
        """Note an unknown name, and give the id that it is likely a typo for."""
        self._unknown.setdefault(name, []).append(place)
        if name not in self._guesses and len(self._guesses) < MOST_GUESSES and name != FINALIZE:
            ending = name.lower() in OTHER_ENDS and place[-1] == "to"
            guess = nearest(name, [*self.graph.index, FINALIZE] if place[-1] == "to" else self.graph.index)
            self._guesses[name] = guess or (Guess(FINALIZE, name in ("END", "__end__")) if ending else None)
        guess = self._guesses.get(name)
        # A typo is rare. A name that edges both enter and leave is a node that was never declared.
        sources, targets = self._ends
        if guess and name in sources and name in targets and (guess.name in sources or guess.name in targets):
            guess = self._guesses[name] = None
        return guess.name if guess else name

    @cached_property
    def _ends(self) -> tuple[set[str], set[str]]:
        return {edge.source for edge in self.graph.edges}, {edge.target for edge in self.graph.edges}

    def _report_unknown_nodes(self) -> None:
        graph = self.graph
        if graph.has_unread_id:
            return  # the unknown name may be that of the node whose id could not be read
        for name, places in self._unknown.items():
            if not (places := [place for place in places if not graph.unread(*place)]):
                continue
            facts = {"node": name, "nodes": ", ".join(islice(graph.index, 12))}
            declare = Repairs(graph).for_unknown(name)
            if name == FINALIZE:
                self.faults.append(Fault("UNKNOWN_NODE/finalize", places[0]))
            elif name.lower() in ("start", "__start__") and all(place[-1] == "from" for place in places):
                self.faults.append(Fault("UNKNOWN_NODE/start", places[0], facts))
            elif guess := self._guesses.get(name):
                use = Repair(
                    "use_near",
                    [Change("set", place, guess.name) for place in places],
                    self._is_sure(name, guess, places),
                )
                self.faults.append(Fault("UNKNOWN_NODE/typo", places[0], facts | {"near": guess.name}, (use,)))
            else:
                self.faults.append(Fault("UNKNOWN_NODE", places[0], facts, (declare,)))

    def _is_sure(self, name: str, guess: Guess, places: list[Place]) -> bool:
        """A near name may be that of a node that is merely missing, unless the graph has a gap just where it fits."""
        if not guess.sure or name.casefold() == guess.name.casefold():
            return guess.sure
        graph = self.graph
        for _, number, end in places:
            choice = choice_of(graph.edges[int(number)].when)
            if end == "to" and (guess.name in self._ends[1] or guess.name == graph.nodes[0].id):
                return False
            if end == "from" and (choice in (None, *SIDE_EXITS) or choice in graph.exits[guess.name]):
                return False
        return not any(other and other.name == guess.name for typo, other in self._guesses.items() if typo != name)


def has_limit(graph: Graph, node: Node) -> bool:
    """A limit that could not be read counts: its fault has been reported."""
    if graph.limit(node) is not None or not graph.damaged:
        return graph.limit(node) is not None
    here = "nodes", graph.index[node.id]
    places: list[Place] = [(*here, "kind"), (*here, "runner", "max_loops"), (*here, "judge", "max_iterations")]
    if node.kind == "judge":
        places.append(("defaults", "max_iterations"))
    return any(graph.unread(*place) for place in places)
