"""Faults in how nodes and routers use the state."""

from collections import Counter
from collections.abc import Iterator

from euleragent_kit.base.digraph import loops, reachable, reverse
from euleragent_kit.base.spelling import nearest
from euleragent_kit.lint.checks.finding import Finding, node_spot
from euleragent_kit.lint.nodes import WiredNode
from euleragent_kit.lint.reading.objects import MISSING, attribute, builder_of
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan
from euleragent_kit.lint.reading.statements import read
from euleragent_kit.lint.reading.values import ROOT, Constant, only
from euleragent_kit.lint.routers import Router, targets_in
from euleragent_kit.lint.targets import END, START, as_drawn, as_typed, node_named
from euleragent_kit.lint.wiring import Wiring


def routers_that_write(wiring: Wiring) -> Iterator[Finding]:
    for router in wiring.routers:
        for key, at in router.reading.assigns.items():
            yield Finding("ROUTER_WRITES_STATE", at, ("nodes", router.source), _facts(router, key))


def undeclared_writes(wiring: Wiring) -> Iterator[Finding]:
    for name, node in wiring.nodes.items():
        for key, entry in node.written.items():
            if not wiring.keeps(key):
                variant, facts = _advice(wiring, key)
                yield Finding(f"UNDECLARED_KEY/written{variant}", entry.at, ("nodes", name), facts | {"node": name})


def undeclared_reads(wiring: Wiring) -> Iterator[Finding]:
    builder = wiring.builder
    if ROOT in builder.channels:
        return
    for router in wiring.routers:
        node = wiring.nodes.get(router.source)
        schema = router.branch.input_schema or (node.spec.input_schema if node else builder.state_schema)
        # A router with no hint on its parameter is also shown what its node has just returned, declared or not.
        sees_update = router.branch.input_schema is None and issubclass(schema, dict)
        for key, use in router.reading.reads.items():
            if key in builder.schemas.get(schema, ()) or key in router.reading.assigns:
                continue
            if not issubclass(schema, dict) and (attribute(schema, key) is not MISSING or key.startswith("_")):
                continue  # a property or a method
            is_passed = sees_update and (node is None or key in node.written or not node.is_read)
            variant, facts = _advice(wiring, key)
            facts |= _facts(router, key) | {"schema": schema.__name__}
            if key not in builder.channels and is_passed and node is not None and key in node.written:
                yield Finding("UNDECLARED_KEY/passed", use.at, ("nodes", router.source), facts)
            elif not is_passed:
                variant = "_schema" if key in builder.channels else variant
                yield Finding(f"UNDECLARED_KEY/read{variant}", use.at, ("nodes", router.source), facts)


def defaults_that_end_the_run(wiring: Wiring) -> Iterator[Finding]:
    arrows = wiring.arrows()
    loop_of = {name: set(loop) for loop in loops(arrows) for name in loop}
    for router in wiring.routers:
        for key, use in router.reading.reads.items():
            default = only(use.default)
            if router.function is None or not isinstance(default, Constant):
                continue
            if not isinstance(default.value, str) and default.value is not True:  # 0, False and None only say "none"
                continue
            missing = targets_in([read(router.function, {key: None})])
            taken = {router.destination(target) for target in missing.each}
            is_returned = any(target.at == default.at for target in missing.each)
            if is_returned:
                taken = {router.destination(target) for target in missing.each if target.at == default.at}
            elif default.value == "" or _always_written(wiring, router, key):
                continue
            loop = loop_of.get(router.source, set())
            exits = {name for name in arrows.get(router.source, ()) if name not in loop} if loop else set()
            ends_run = taken == {END} or (is_returned and taken == exits)
            if missing.each and (is_returned or missing.complete) and ends_run:
                facts = _facts(router, key) | {"label": as_typed(default.value)}
                yield Finding("FAILS_OPEN/lint", use.at, ("nodes", router.source), facts)


def stale_verdicts(wiring: Wiring) -> Iterator[Finding]:
    """A judge is a node whose router reads a key that the node writes."""
    judges: dict[str, list[Router]] = {}
    for router in wiring.routers:
        node = wiring.nodes.get(router.source)
        for key in router.reading.reads:
            if node is not None and key in node.written and _keeps_last(wiring, key):
                judges.setdefault(key, []).append(router)
    backwards = reverse(wiring.arrows())
    for key, routers in judges.items():
        for router in routers:
            silent = [each for each in wiring.nodes[router.source].updates if key not in each.writes and not each.open]
            if not silent:
                continue
            earlier = reachable(backwards, router.source)
            others = [each.source for each in routers if each.source in earlier and each.source != router.source]
            if others := [name for name in others if _always_gives_a_verdict(wiring.nodes[name], key)]:
                facts = _facts(router, key) | {"other": others[0]}
                yield Finding("STALE_VERDICT", silent[0].at, ("nodes", router.source), facts)


def parallel_writes(wiring: Wiring) -> Iterator[Finding]:
    reported = set()
    for group in _groups_in_one_step(wiring):
        writers: dict[str, list[tuple[str, CodeSpan]]] = {}
        for name in group:
            for key, at in _keys_written(wiring, wiring.nodes[name]).items():
                writers.setdefault(key, []).append((name, at))
        for key, found in writers.items():
            (first, _), (second, at) = found[0], found[-1]
            if len(found) > 1 and _keeps_last(wiring, key) and (first, second) not in reported:
                reported.add((first, second))
                variant = "/sent" if first == second else ""
                if any(update.whole and key not in update.writes for update in wiring.nodes[second].updates):
                    variant = "/whole"
                if wiring.nodes[second].subgraph and first != second:
                    variant = "/subgraph"
                at = node_spot(wiring, second) if at == NOWHERE else at
                facts = {"key": key, "node": second, "other": first}
                yield Finding(f"PARALLEL_WRITE{variant}", at, ("nodes", second), facts)


def _groups_in_one_step(wiring: Wiring) -> Iterator[tuple[str, ...]]:
    """Nodes that run side by side: where a run fans out, and then in step along plain edges."""
    plain, seen = wiring.arrows("edge"), set()
    for group in _fan_outs(wiring, plain):
        for _ in wiring.nodes:
            names = [name for name in group if name in wiring.nodes and not wiring.nodes[name].spec.defer]
            step = tuple(sorted(names, key=wiring.order.__getitem__))
            if len(step) < 2 or step in seen:
                break
            seen.add(step)
            yield step
            group = list({target for name in step for target in plain[name]})


def _fan_outs(wiring: Wiring, plain: dict[str, list[str]]) -> Iterator[list[str]]:
    for source in (START, *wiring.nodes):
        lists = []
        for router in wiring.routers_of.get(source, ()):
            singles = [[target] for target in router.targets.each] if plain[source] else []
            for targets in router.targets.together + singles:
                lists.append([(router.destination(target), target.sent) for target in targets])
        if source != START:
            for targets in wiring.nodes[source].jumps.together:
                lists.append([(node_named(target.choice), target.sent) for target in targets])
        yield plain[source]
        for found in lists:  # only `Send` can start one node twice
            sent = Counter(name for name, is_sent in found if is_sent)
            yield [*{*plain[source], *(name for name, _ in found)}, *(name for name in sent if sent[name] > 1)]


def _keys_written(wiring: Wiring, node: WiredNode) -> dict[str, CodeSpan]:
    if node.subgraph:
        inner = builder_of(node.subgraph)
        return dict.fromkeys(inner.schemas[inner.output_schema], NOWHERE)
    found = {key: entry.at for key, entry in node.written.items()}
    for update in node.updates:
        if update.whole:
            found = dict.fromkeys(wiring.builder.schemas[node.spec.input_schema], update.at) | found
    return found


def _keeps_last(wiring: Wiring, key: str) -> bool:
    """Whether a key has no reducer."""
    channels = wiring.builder.channels
    return key != ROOT and type(channels.get(key, channels.get(ROOT))).__name__ == "LastValue"


def _always_written(wiring: Wiring, router: Router, key: str) -> bool:
    """As far as can be seen."""
    node = wiring.nodes.get(router.source)
    return node is None or all(key in update.writes or update.open for update in node.updates)


def _always_gives_a_verdict(node: WiredNode, key: str) -> bool:
    """Not so a node that counts, or one that clears a key such as `error`."""
    values = [value for update in node.updates if key in update.writes for value in update.writes[key].values]
    clears = any(isinstance(value, Constant) and value.value in (None, "") for value in values)
    counts = any(key in getattr(value, "keys", ()) for value in values)
    return node.always_writes(key) and not clears and not counts


def _facts(router: Router, key: str) -> dict[str, str]:
    return {"source": as_drawn(router.source), "function": router.reading.name, "key": key}


def _advice(wiring: Wiring, key: str) -> tuple[str, dict[str, str]]:
    facts = {"key": key, "schema": wiring.builder.state_schema.__name__}
    guess = nearest(key, wiring.builder.channels)
    return ("_typo", facts | {"near": guess.name}) if guess else ("", facts)


CHECKS = (
    routers_that_write,
    undeclared_writes,
    undeclared_reads,
    defaults_that_end_the_run,
    stale_verdicts,
    parallel_writes,
)
