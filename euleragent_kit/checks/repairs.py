"""The fixes that add or move an edge. None is `sure`: each is a button for the author to choose.

They must not fail open. So `finalize` is offered only for work that no judge has held back, and all that tells a
passing route from the others is its name.
"""

import re
from functools import cached_property
from typing import Any

from euleragent_kit.base.digraph import reachable
from euleragent_kit.diagnostics import Change, Repair
from euleragent_kit.spec.conditions import EXHAUSTED, FINALIZE, NEXT, SIDE_EXITS, choice_of, condition_of
from euleragent_kit.spec.graph import Graph

PASSING = re.compile(
    r"finali[sz]e|send|ship|publish|release|accept(ed)?|approved?|pass(ed)?|ok(ay)?|good|done|finish(ed)?"
    r"|합격|통과|승인|전송"
)
HOLDING_BACK = re.compile(
    r"not?|dont|never|un.+|in(valid|correct|complete)|re(vis|ject|tr[yi]|do|work|writ|word|fus|view|pair).*|again|back"
    r"|bad|fail.*|wrong|needs?|fix|edit|improve|escalate|ask|clarify"
    r"|human|hand|hold|wait|block|deny|stop|error|more|불합격|반려|거절|수정|보류"
)
MOST_CHOICES = 2  # buttons of one sort
MOST_LOOSE = 10  # each costs a walk of the graph
NEW_LIMIT = 3


def passes(route: str) -> bool:
    """Plainly. `ok_to_send` does; `send_back` and `send_to_legal` do not."""
    words = [word for word in _words(route) if word not in ("to", "it", "enough", "looks", "ready", "reply", "all")]
    return bool(words) and all(map(PASSING.fullmatch, words))


def holds_back(route: str) -> bool:
    return any(map(HOLDING_BACK.fullmatch, _words(route)))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _is_route(choice: str) -> bool:
    return not choice.startswith(":")


def new_edge(source: str, target: str, choice: str = NEXT) -> dict[str, str]:
    edge = {"from": source, "to": target}
    return edge if choice == NEXT else edge | {"when": condition_of(choice)}


class Repairs:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def for_route(self, judge: str, route: str) -> list[Repair]:
        """For a route with no edge. The first change of each repair adds that edge."""

        def to(target: str, title: str) -> Repair:
            return Repair(title, [Change("append", ("edges",), new_edge(judge, target, route))], facts={"to": target})

        if route in self.graph.index or (route == FINALIZE and not self._waiting_judges(judge)):
            return [to(route, "add_edge")]
        if passes(route):
            onward = self._waiting_judges(judge) or [name for name, end in self._loose.items() if end == FINALIZE]
            return [to(name, "add_edge_to") for name in onward[:MOST_CHOICES] or [FINALIZE]]
        loose = [name for name, end in self._loose.items() if end in (judge, None) and name != judge]
        repairs = [to(name, "add_edge_to") for name in loose[:MOST_CHOICES]]
        repairs.append(self._with_node(judge, route))
        if self._may_pass(judge, route):
            repairs.append(to(FINALIZE, "finish_on"))
        return repairs

    def for_unknown(self, name: str) -> Repair:
        """A node that routes leave is a judge."""
        choices = [choice_of(edge.when) for edge in self.graph.edges if edge.source == name]
        node: dict[str, Any] = {"id": name, "kind": "llm"}
        if routes := [choice for choice in dict.fromkeys(choices) if choice and _is_route(choice)]:
            node |= {"kind": "judge", "judge": {"route_values": routes}}
        return Repair("add_node", [Change("append", ("nodes",), node)])

    def for_dead_end(self, name: str, choice: str = NEXT) -> list[Repair]:
        return [
            Repair("add_edge_from", [Change("append", ("edges",), new_edge(name, to, choice))], facts={"to": to})
            for to in self._next_after(name)
        ]

    def for_trap(self, loop: list[str]) -> list[Repair]:
        """For a loop with no way out."""
        judges = [name for name in loop if self._kind(name) == "judge"]
        for judge in judges:
            for route in filter(passes, self.graph.exits[judge]):
                return [self._finish_after(judge, route)]
        if judges:
            return [self._add_passing_route(judges[-1])]
        for name in loop:
            if self._kind(name) == "until" and EXHAUSTED not in self.graph.exits[name]:
                return self.for_dead_end(name, EXHAUSTED)
        return [self._point(loop[-1], NEXT, target) for target in self._next_after(loop[-1])]

    def for_unreached(self, names: list[str]) -> Repair:
        gone = set(names)
        changes = [Change("remove", ("nodes", self.graph.index[name])) for name in names]
        changes += [Change("remove", ("edges", n)) for n, edge in enumerate(self.graph.edges) if edge.source in gone]
        return Repair("remove_nodes", changes)

    def _with_node(self, judge: str, route: str) -> Repair:
        """The new node leads back to the judge, so that what it writes is read."""
        changes = [
            Change("append", ("edges",), new_edge(judge, route, route)),
            Change("append", ("edges",), new_edge(route, judge)),
            Change("append", ("nodes",), {"id": route, "kind": "llm"}),
        ]
        index = self.graph.index[judge]
        if self.graph.limit(self.graph.nodes[index]):
            return Repair("add_edge_and_node", changes)
        limit = Change("put", ("nodes", index, "judge", "max_iterations"), NEW_LIMIT)
        changes.insert(2, limit)  # before the new node, which may be written at the very same spot
        return Repair("add_edge_node_and_limit", changes, facts={"limit": NEW_LIMIT})

    def _finish_after(self, judge: str, route: str) -> Repair:
        """A node that only this route leads to, such as `send`, still gets to do its work."""
        target = self.graph.exits[judge][route]
        if self._kind(target) == "llm" and self._entries[target] == [(judge, route)] and target != self._entry:
            return self._point(target, NEXT, FINALIZE)
        return self._point(judge, route, FINALIZE)

    def _add_passing_route(self, judge: str) -> Repair:
        routes = "nodes", self.graph.index[judge], "judge", "route_values"
        edge = new_edge(judge, FINALIZE, FINALIZE)
        changes = [Change("append", routes, FINALIZE), Change("append", ("edges",), edge)]
        return Repair("add_passing_route", changes, facts={"node": judge})

    def _point(self, source: str, choice: str, target: str) -> Repair:
        ways = [(edge.source, choice_of(edge.when)) for edge in self.graph.edges]
        change = Change("set", ("edges", ways.index((source, choice)), "to"), target)
        facts = {"node": source, "old": self.graph.exits[source][choice], "to": target}
        return Repair("point_edge", [change], facts=facts)

    def _next_after(self, name: str) -> list[str]:
        """Where a node's work may go: back to a judge that held it back, else onward."""
        verdicts = self._verdicts_before(name)
        if held := [(judge, route) for judge, route in verdicts if _is_route(route) and not passes(route)]:
            may_pass = all(self._may_pass(judge, route) for judge, route in held)
            return [held[0][0], FINALIZE] if may_pass else [held[0][0]]
        if name not in self._reached and not verdicts:  # nothing says what its work is, so a judge should see it
            return self._judges[:1] or [FINALIZE]
        if any(route in SIDE_EXITS for _, route in verdicts):  # a hand-off ends the run; a bare counter must not
            return [FINALIZE] if self._kind(name) == "llm" else []
        onward = self._waiting_judges(name) or ([] if verdicts else list(self._loose))
        return onward[:1] or [FINALIZE]

    def _verdicts_before(self, name: str) -> list[tuple[str, str]]:
        """Each judge, with its choice, that can be the last one before this node."""
        verdicts, queue, seen = [], [name], {name}
        for node in queue:
            for source, choice in self._entries.get(node, ()):
                if self._kind(source) == "judge" or _is_route(choice):  # its judge may not be declared yet
                    verdicts.append((source, choice))
                elif source not in seen:
                    seen.add(source)
                    queue.append(source)
        return verdicts

    def _may_pass(self, name: str, route: str) -> bool:
        """For a name that says neither: the author may say that it passes, if no other route does."""
        judge = self.graph.nodes[self.graph.index[name]].judge if name in self.graph.index else None
        if judge is None or holds_back(route) or any(map(passes, judge.route_values)) or self._waiting_judges(name):
            return False
        return not judge.by_model or FINALIZE not in self.graph.exits[name].values()

    def _waiting_judges(self, after: str) -> list[str]:
        """Loose ways into another judge that no run reaches yet. Going to `finalize` would skip it."""
        index = self.graph.index
        earliest = -1 if after in self._reached else index[after]  # among loose parts, the file's order is the guide
        ends = self._loose.items()
        return [name for name, end in ends if end in index and end not in self._reached and index[end] > earliest]

    @cached_property
    def _loose(self) -> dict[str, str | None]:
        """The first node of each part that no run reaches, with where it leads: a judge, `finalize` or nowhere."""
        loose: dict[str, str | None] = {}
        covered = set(self._reached)
        for name in sorted(self.graph.index, key=lambda name: name in self._entries):
            if name not in covered and len(loose) < MOST_LOOSE:
                covered.update(reachable(self._arrows, name))
                plain = reachable(self._plain_arrows, name)
                loose[name] = next((end for end in plain if end == FINALIZE or self._kind(end) == "judge"), None)
        return loose

    @cached_property
    def _entries(self) -> dict[str, list[tuple[str, str]]]:
        entries: dict[str, list[tuple[str, str]]] = {}
        for edge in self.graph.edges:
            entries.setdefault(edge.target, []).append((edge.source, choice_of(edge.when) or edge.when))
        return entries

    @cached_property
    def _arrows(self) -> dict[str, Any]:
        return {name: exits.values() for name, exits in self.graph.exits.items()}

    @cached_property
    def _plain_arrows(self) -> dict[str, Any]:
        return {name: targets for name, targets in self._arrows.items() if self._kind(name) != "judge"}

    @cached_property
    def _reached(self) -> dict[str, Any]:
        return reachable(self._arrows, self._entry)

    @cached_property
    def _judges(self) -> list[str]:
        return [name for name in self.graph.index if self._kind(name) == "judge"]

    @property
    def _entry(self) -> str:
        return self.graph.nodes[0].id

    def _kind(self, name: str) -> str | None:
        return self.graph.nodes[self.graph.index[name]].kind if name in self.graph.index else None
