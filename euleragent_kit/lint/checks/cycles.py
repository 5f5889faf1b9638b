"""Loops that have no way out, or no limit that can be seen."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from euleragent_kit.base.digraph import loops, reachable
from euleragent_kit.base.text import first_few
from euleragent_kit.lint.checks.finding import Finding, node_spot, wiring_spot
from euleragent_kit.lint.checks.flags import able_to_repeat
from euleragent_kit.lint.nodes import WiredNode
from euleragent_kit.lint.reading.frame import Behaviour
from euleragent_kit.lint.reading.objects import steps_of
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan
from euleragent_kit.lint.reading.values import OUTSIDE, ROOT, Unknown, amount
from euleragent_kit.lint.targets import START
from euleragent_kit.lint.wiring import Wiring

Arrows = Mapping[str, Collection[str]]
MOST_CYCLES = 3  # reported for one tangle of loops
WAITS = {"langgraph.types.interrupt", "builtins.input"}
TOOL_WORDS = {"tool_calls", "function_call", "ToolMessage", "AgentFinish", "tools_condition"}


def endless_loops(wiring: Wiring) -> Iterator[Finding]:
    arrows = _arrows_in_use(wiring)
    closed = [loop for loop in loops(arrows) if not _has_way_out(wiring, arrows, set(loop))]
    trapped = {name for loop in closed for name in loop}
    plain = wiring.arrows("edge")  # these fire whatever a router says
    closed += loops(_among(plain, [name for name in arrows if name not in trapped and name not in wiring.routers_of]))
    for loop in closed:
        if not any(_waits(wiring, name) for name in loop):
            cycle = _cycle(wiring, arrows, loop)
            at = wiring_spot(wiring, ["add_edge"], cycle[-1], cycle[0]) or _deciding_spot(wiring, cycle)
            yield Finding("UNBOUNDED_CYCLE/no_way_out", at, ("nodes", cycle[-1]), _facts(wiring, cycle))
    trapped = {name for loop in closed for name in loop}
    yield from _loops_with_no_limit(wiring, _among(arrows, [name for name in arrows if name not in trapped]))


def _loops_with_no_limit(wiring: Wiring, arrows: Arrows) -> Iterator[Finding]:
    arrows = _among(arrows, [name for name in arrows if not _is_excused(wiring, name)])
    arrows = _without_tool_loops(wiring, arrows)
    reported: set[str] = set()
    for loop in _unlimited(wiring, arrows):
        clear = [name for name in loop if not _may_hide_a_limit(wiring, name)]
        cycles = list(islice(_cycles(wiring, arrows, clear), MOST_CYCLES))
        for cycle in cycles or [_cycle(wiring, arrows, loop)]:
            deciding = _deciding_node(wiring, cycle)
            has_source = all(router.reading.has_source for router in wiring.routers_of.get(deciding, ()))
            # Whoever set a recursion limit has thought of loops, and needs no hint that this one was not read.
            if deciding not in reported and (cycles or (has_source and _own_limit(wiring) is None)):
                reported.add(deciding)
                name = "UNBOUNDED_CYCLE/lint" if cycles else "NOT_CHECKED/loop"
                yield Finding(name, _deciding_spot(wiring, cycle), ("nodes", deciding), _facts(wiring, cycle))


def _cycles(wiring: Wiring, arrows: Arrows, names: list[str]) -> Iterator[list[str]]:
    """One way round for each router that needs a limit."""
    while found := loops(_among(arrows, names)):
        cycle = _cycle(wiring, arrows, found[0])
        yield cycle
        deciding = _deciding_node(wiring, cycle)
        names = [name for name in names if name != deciding]


def _deciding_node(wiring: Wiring, cycle: list[str]) -> str:
    return next((name for name in reversed(cycle) if _decides(wiring, name)), cycle[-1])


def _unlimited(wiring: Wiring, arrows: Arrows) -> Iterator[list[str]]:
    """A limit needs a node that counts and a test of the count, so a way round either of them has none."""
    waiting = [(loop, ["counting", "testing"]) for loop in loops(arrows)]
    while waiting:
        loop, roles = waiting.pop()
        nodes = [wiring.nodes[name] for name in loop]
        routed_on = {key for name in loop for router in wiring.routers_of.get(name, ()) for key in router.reading.reads}
        keys = {"counting": _counted(wiring, nodes), "testing": {n.name: _tested(wiring, n, routed_on) for n in nodes}}
        limits = set().union(*keys["counting"].values()) & set().union(*keys["testing"].values())
        unwatched = [name for name in loop if not _watches_outside(wiring, name, keys["testing"][name])]
        if not limits and len(unwatched) == len(loop):
            rest = able_to_repeat(wiring, _among(arrows, loop))
            if len(rest) == len(loop):
                yield loop
            else:
                waiting += [(inner, roles) for inner in loops(_among(arrows, rest))]
            continue
        for role in roles:  # with one role at a time from here on, or the work would double at each level
            rest = [name for name in unwatched if not keys[role][name] & limits]
            waiting += [(inner, [role]) for inner in loops(_among(arrows, rest))]


def _counted(wiring: Wiring, nodes: list[WiredNode]) -> dict[str, set[str]]:
    """For each node of a loop, the keys that it makes grow or shrink, and that no node of the loop sets afresh."""
    found = {node.name: _counted_by(wiring, node) for node in nodes}
    grown = set().union(*found.values())
    lost = set()
    for node in nodes:
        for key, entry in node.written.items():
            followed = amount(entry.values).keys
            if followed & (grown - {key}):  # such as `{"rounds": len(state["history"])}`
                found[node.name].add(key)
            is_afresh = key not in followed and key not in found[node.name] and node.always_writes(key)
            if is_afresh or not wiring.keeps(key):
                lost.add(key)
    return {name: keys - lost for name, keys in found.items()}


def _counted_by(wiring: Wiring, node: WiredNode) -> set[str]:
    found = {key for reading in _readings(wiring, node.name) for key in reading.alters}
    if node.runs_tools:
        found.add("messages")
    if wiring.has_reducer(ROOT):
        found.add(ROOT)
    for update in node.updates:
        for key, entry in update.writes.items():
            written = amount(entry.values)
            is_stepped = written.stepped and (key in written.keys or OUTSIDE in written.keys)
            # Such as `{"rounds": next_round(state["rounds"])}`, where the call cannot be read.
            may_be_stepped = (key in node.reading.reads or node.called_graphs) and Unknown() in entry.values
            if is_stepped or wiring.has_reducer(key) or (may_be_stepped and _is_number(wiring, key)):
                found.add(key)
    return found


def _is_number(wiring: Wiring, key: str) -> bool:
    return getattr(wiring.builder.channels.get(key), "typ", None) in (int, int | None)


def _tested(wiring: Wiring, node: WiredNode, routed_on: set[str]) -> set[str]:
    """The keys whose amount has a say in where the run goes after a node."""
    readings = [router.reading for router in wiring.routers_of.get(node.name, ())]
    if node.jumps.each or routed_on & node.written.keys() or node.reading.raises:
        readings.append(node.reading)
    found = {key for reading in readings for key in reading.compares}
    # That a draft grows does not mean that it will ever have a certain word in it.
    found |= {key for reading in readings for key in reading.searches if not wiring.may_be_text(key)}
    return found | {key for reading in readings for key in reading.tests if not wiring.has_reducer(key)}


def _watches_outside(wiring: Wiring, name: str, tested: set[str]) -> bool:
    """Whether it tests a count that is kept for it: by LangGraph, a clock or a variable outside the state."""
    if OUTSIDE in tested or tested & wiring.builder.managed.keys():
        return True
    return any("langgraph_step" in reading.words for reading in _readings(wiring, name))


def _may_hide_a_limit(wiring: Wiring, name: str) -> bool:
    node = wiring.nodes[name]
    for router in wiring.routers_of.get(name, ()):
        if not router.targets.complete or (router.reading.shares_state and not router.is_library):
            return True
    if not node.jumps.complete or (node.jumps.each and node.reading.shares_state):
        return True
    is_chain = len(steps_of(node.spec.runnable)) > 1  # only its last step is read
    return (is_chain or not node.is_read) and not node.runs_tools


def _is_excused(wiring: Wiring, name: str) -> bool:
    """A person can end a loop, and a library's own loops are its own affair."""
    if name == START or _waits(wiring, name):
        return True
    if wiring.nodes[name].is_library and not wiring.nodes[name].runs_tools:
        return True
    return any(each.is_library and not each.hint for each in wiring.routers_of.get(name, ()))


def _waits(wiring: Wiring, name: str) -> bool:
    if name in wiring.pauses("before") or name in wiring.pauses("after"):
        return True
    for reading in _readings(wiring, name):
        if reading.calls & WAITS or reading.words & {"interrupt", "NodeInterrupt"}:
            return True
    return any(_waits(inner, each) for inner in wiring.inside.get(name, ()) for each in inner.nodes)


def _without_tool_loops(wiring: Wiring, arrows: Arrows) -> Arrows:
    """An agent calls tools until it has an answer. That is ordinary, so the way back from the tools is left out."""
    plain = wiring.arrows("edge")
    asking = {name for name in arrows if _decides(wiring, name) and _mentions_tools(_readings(wiring, name))}
    asked = {target for name in asking for target in arrows[name]}
    found = {}
    for name, targets in arrows.items():
        runs_tools = wiring.nodes[name].runs_tools or "tool" in name.lower()
        if runs_tools or name in asked:
            targets = [target for target in targets if target not in plain[name] and target != name]
        if runs_tools or (name in asked and _mentions_tools([wiring.nodes[name].reading])):
            targets = [target for target in targets if name not in arrows.get(target, ())]
        found[name] = targets
    return found


def _mentions_tools(readings: list[Behaviour]) -> bool:
    return any(reading.words & TOOL_WORDS for reading in readings)


def _arrows_in_use(wiring: Wiring) -> Arrows:
    """As the links, but for routes that are in a path map and that their router never returns."""
    found = {name: set(targets) for name, targets in wiring.arrows("edge", "join", "send", "goto", "error").items()}
    for router in wiring.routers:
        returned = {router.destination(target) for target in router.targets.each}
        is_known = router.body.complete and None not in returned
        found.setdefault(router.source, set()).update(returned if is_known else [*returned, *router.path_map.values()])
    ordered = {name: sorted(map(str, targets)) for name, targets in found.items()}
    return {name: ordered[name] for name in reachable(ordered, START) if name in wiring.nodes or name == START}


def _has_way_out(wiring: Wiring, arrows: Arrows, loop: set[str]) -> bool:
    for name in loop:
        node, routers = wiring.nodes[name], wiring.routers_of.get(name, ())
        if not loop.issuperset(arrows[name]) or node.parent_jumps.each:
            return True
        if node.reading.raises and node.reading.compares:  # it may give up after some rounds
            return True
        if any(router.targets.together for router in routers):  # a list may be empty
            return True
        if not node.jumps.complete or any(not (router.targets.complete or router.path_map) for router in routers):
            return True
        if (node.jumps.each or node.declared) and not routers and (node.may_stay or node.jumps.together):
            return True
    return False


def _among(arrows: Arrows, names: list[str]) -> Arrows:
    return {name: arrows[name] for name in names}


def _cycle(wiring: Wiring, arrows: Arrows, loop: list[str]) -> list[str]:
    """One shortest way round, from the node of the loop that was added first."""
    inside = _among(arrows, loop)
    first = min(loop, key=wiring.order.__getitem__)
    came_from = reachable(inside, first)
    cycle = [next(name for name in came_from if first in inside.get(name, ()))]
    while (before := came_from[cycle[-1]]) is not None:
        cycle.append(before)
    return cycle[::-1]


def _readings(wiring: Wiring, name: str) -> list[Behaviour]:
    return [wiring.nodes[name].reading, *(router.reading for router in wiring.routers_of.get(name, ()))]


def _decides(wiring: Wiring, name: str) -> bool:
    return name in wiring.routers_of or bool(wiring.nodes[name].jumps.each)


def _deciding_spot(wiring: Wiring, cycle: list[str]) -> CodeSpan:
    """The last choice that sends the run round."""
    for name, onward in reversed(list(zip(cycle, [*cycle[1:], cycle[0]], strict=True))):
        for router in wiring.routers_of.get(name, ()):
            spots = [target.at for target in router.body.each if router.destination(target) == onward]
            if router.reading.at != NOWHERE:
                return spots[0] if spots else router.reading.at
        for target in wiring.nodes[name].jumps.each:
            if target.choice == onward:
                return target.at
    return node_spot(wiring, cycle[-1])


def _own_limit(wiring: Wiring) -> int | None:
    return (getattr(wiring.graph, "config", None) or {}).get("recursion_limit")


def _facts(wiring: Wiring, cycle: list[str]) -> dict[str, str]:
    from langgraph._internal._config import DEFAULT_RECURSION_LIMIT

    limit = int(_own_limit(wiring) or DEFAULT_RECURSION_LIMIT)
    way = first_few([*cycle, cycle[0]], 8).replace(", ", " → ")
    return {"loop": way, "node": cycle[0], "steps": f"{limit:,}", "rounds": f"{limit // len(cycle):,}"}


CHECKS = (endless_loops,)
