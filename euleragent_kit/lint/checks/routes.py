"""Faults in what routers return, and in where nodes jump."""

import ast
from collections.abc import Iterator
from enum import Enum
from types import FunctionType
from typing import Any

from euleragent_kit.base.spelling import nearest
from euleragent_kit.base.text import first_few
from euleragent_kit.diagnostics import Place
from euleragent_kit.lint.checks.edges import advice_for
from euleragent_kit.lint.checks.finding import Finding, node_spot, wiring_spot
from euleragent_kit.lint.nodes import is_choice
from euleragent_kit.lint.reading.hints import Goto
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan
from euleragent_kit.lint.reading.values import ROOT, Constant, Entries, Items, Jump, Live
from euleragent_kit.lint.routers import Router
from euleragent_kit.lint.targets import END, Target, as_drawn, as_typed, node_named
from euleragent_kit.lint.wiring import Wiring, jump_link, link_of


def choices_that_lead_nowhere(wiring: Wiring) -> Iterator[Finding]:
    for router in wiring.routers:
        for target in _distinct(router.targets.each):
            is_mapped = router.path_map and not target.sent
            is_sound = target.choice in router.path_map if is_mapped else _can_go(wiring, target)
            if is_sound or target.choice is None:
                continue
            at, place = _spot(wiring, router, target.at), link_of(router, target).place
            facts = _facts(router) | {"label": as_typed(target.choice)}
            if not target.sure:
                yield Finding("NOT_CHECKED/label", at, (), facts)
            elif is_mapped:
                variant, advice = _advice_for_choice(wiring, router, target.choice)
                yield Finding(f"JUDGE_ROUTE_COVERAGE_ERROR/lint{variant}", at, place, facts | advice)
            else:
                yield _no_such_node(wiring, target._replace(at=at), place, facts)


def jumps_that_lead_nowhere(wiring: Wiring) -> Iterator[Finding]:
    for name, node in wiring.nodes.items():
        for target in _distinct(node.jumps.each):
            if target.choice is None or _can_go(wiring, target) or target.choice in (node.spec.ends or ()):
                continue
            facts = {"source": name, "function": name, "label": as_typed(target.choice)}
            if target.sure:
                yield _no_such_node(wiring, target, jump_link(name, target).place, facts)
            else:
                yield Finding("NOT_CHECKED/label", target.at, (), facts)


def routers_that_return_no_choice(wiring: Wiring) -> Iterator[Finding]:
    for router in wiring.routers:
        nones = [target for target in router.targets.each if target.choice is None and target.sure]
        if nones and None not in router.path_map:
            target = nones[0]
            at = _spot(wiring, router, target.at)
            yield Finding("ROUTER_RETURNS_NONE", at, link_of(router, target).place, _facts(router))
        for value, at in router.reading.results:
            if isinstance(value, Entries | Jump):
                yield Finding("JUDGE_ROUTE_COVERAGE_ERROR/lint_update", at, ("nodes", router.source), _facts(router))
                break
            if isinstance(value, Live) and type(value.thing) is FunctionType and value.thing not in router.path_map:
                facts = _facts(router) | {"label": value.thing.__name__}
                yield Finding("UNKNOWN_NODE/returned_function", at, ("nodes", router.source), facts)


def routers_added_as_nodes(wiring: Wiring) -> Iterator[Finding]:
    builder = wiring.builder
    if ROOT in builder.channels and builder.state_schema is not dict:  # such a state can be text itself
        return
    for name, node in wiring.nodes.items():
        choices = []  # each as it is typed, and where
        for value, at in node.reading.results:
            if isinstance(value, Constant) and value.value is not None and value.sure:
                choices.append((as_typed(value.value), value.at))
            elif isinstance(value, Items) and is_choice(value):
                choices.append(("[...]", at))
        hinted = [choice for choice in node.hint or () if choice is not None and not isinstance(choice, Goto)]
        if not choices and hinted and not node.is_read:
            choices = [(as_typed(hinted[0]), node.reading.hint_at)]
        if choices:
            label, at = choices[0]
            at = node_spot(wiring, name) if at == NOWHERE else at
            facts = {"node": name, "function": node.reading.name, "label": label}
            yield Finding("NODE_RETURNS_LABEL", at, ("nodes", name), facts)


def router_hints_that_disagree(wiring: Wiring) -> Iterator[Finding]:
    for router in wiring.routers:
        if not router.hint:
            continue
        returned = [target for target in _distinct(router.body.each) if not target.sent and target.choice is not None]
        for target in returned:
            if target.sure and target.choice not in router.hint and wiring.has(router.destination(target)):
                yield Finding("HINT_MISMATCH/lacks", target.at, (), _facts(router) | {"label": as_typed(target.choice)})
        is_right = all(target.choice in router.hint for target in returned)  # or one typo would be told twice
        used = [target.choice for target in router.body.each]
        unused = [as_typed(choice) for choice in router.hint if choice not in used and choice is not None]
        if router.body.complete and is_right and unused:
            facts = _facts(router) | {"label": ", ".join(unused)}
            yield Finding("HINT_MISMATCH/extra", router.reading.hint_at, (), facts)


def command_hints_that_disagree(wiring: Wiring) -> Iterator[Finding]:
    for name, node in wiring.nodes.items():
        hinted = [choice.target for choice in node.hint or () if isinstance(choice, Goto)]
        jumps = [target for target in _distinct(node.jumps.each) if target.choice is not None]
        if not hinted or not jumps:
            continue
        strays = [target for target in jumps if target.choice not in node.declared]
        for target in strays:
            if target.sure and _can_go(wiring, target):
                facts = {"function": name, "label": as_typed(target.choice)}
                yield Finding("HINT_MISMATCH/lacks", target.at, (), facts)
        used = [target.choice for target in [*jumps, *node.parent_jumps.each]]
        used += [END] if node.may_stay else []
        unused = [as_typed(choice) for choice in hinted if choice not in used]
        if node.jumps.complete and node.is_read and not strays and unused:
            facts = {"function": name, "label": ", ".join(unused)}
            yield Finding("HINT_MISMATCH/extra", node.reading.hint_at, (), facts)


def not_checked(wiring: Wiring) -> Iterator[Finding]:
    for router in wiring.routers:
        if not router.targets.complete:
            variant = "send" if "langgraph.types.Send" in router.reading.calls else "router"
            unknown = [result.at for result in router.reading.results if not isinstance(result.value, Constant)]
            at = _spot(wiring, router, unknown[0] if unknown else router.reading.at)
            yield Finding(f"NOT_CHECKED/{variant if router.reading.has_source else 'source'}", at, (), _facts(router))
    for link in wiring.links:
        if link.sort == "hidden" and link.source in wiring.nodes:
            node = wiring.nodes[link.source]
            if not node.jumps.complete or link.source not in wiring.routers_of:
                yield Finding(
                    "NOT_CHECKED/command", node_spot(wiring, link.source), link.place, {"source": link.source}
                )
    for name, node in wiring.nodes.items():
        builds = "langgraph.graph.state.StateGraph" in node.reading.calls
        if builds and name not in wiring.inside:
            yield Finding("NOT_CHECKED/subgraph", node_spot(wiring, name), (), {"source": name})


def _distinct(targets: list[Target]) -> list[Target]:
    """Each choice once, where it is first sure."""
    found: dict[tuple[Any, bool], Target] = {}
    for target in sorted(targets, key=lambda target: not target.sure):
        found.setdefault((target.choice, target.sent), target)
    return list(found.values())


def _can_go(wiring: Wiring, target: Target) -> bool:
    name = node_named(target.choice)
    return name in wiring.nodes or (name == END and not target.sent)


def _facts(router: Router) -> dict[str, str]:
    return {"source": as_drawn(router.source), "function": router.reading.name}


def _spot(wiring: Wiring, router: Router, at: CodeSpan) -> CodeSpan:
    """A choice that comes from a library or a state's hint has no line of its own."""
    if at == NOWHERE:
        at = router.reading.at
    if at == NOWHERE:
        at = wiring_spot(wiring, ["add_conditional_edges"], router.source) or node_spot(wiring, router.source)
    return at


def _advice_for_choice(wiring: Wiring, router: Router, choice: Any) -> tuple[str, dict[str, str]]:
    facts = {"labels": first_few([as_typed(key) for key in router.path_map], 12)}
    returned = [target.choice for target in router.body.each or router.targets.each]
    facts["target"] = as_typed(choice) if wiring.has(choice) else "..."
    if router.is_library:  # only the map is the user's to mend
        return "", facts
    spare = {as_drawn(key): key for key in router.path_map if key not in returned}  # no `return` has these
    name = as_drawn(choice)
    if keys := [key for key in spare.values() if router.path_map[key] == choice]:
        return "_target", facts | {"near": as_typed(keys[0])}
    if router.hint and list(router.path_map.items()) == [(each, each) for each in router.hint] and wiring.has(choice):
        return "_hint", facts
    keys_by_name = {as_drawn(key): key for key in router.path_map}
    guess = nearest(name, spare) or nearest(name, keys_by_name)
    if guess and (choice != END or guess.name.strip("_").lower() == "end"):  # END is no typo for "send"
        return "_typo", facts | {"near": as_typed(keys_by_name[guess.name])}
    if joined := [key for key in spare if type(choice) is str and (key.endswith(name) or key.startswith(name))]:
        return "_joined", facts | {"near": as_typed(spare[joined[0]])}
    return "", facts


def _no_such_node(wiring: Wiring, target: Target, place: Place, facts: dict[str, str]) -> Finding:
    variant, advice = advice_for(wiring, node_named(target.choice))
    if isinstance(target.choice, Enum):
        variant = "_enum"
    elif target.sent and target.choice == END:
        variant = "_send"
    elif type(target.choice) is not str:
        variant = "_map"
    elif variant == "_constant" and isinstance(target.at.node, ast.Attribute | ast.Subscript):  # a model's word for END
        variant = "_finish"
    return Finding(f"UNKNOWN_NODE/returned{variant}", target.at, place, advice | facts)


CHECKS = (
    choices_that_lead_nowhere,
    jumps_that_lead_nowhere,
    routers_that_return_no_choice,
    routers_added_as_nodes,
    router_hints_that_disagree,
    command_hints_that_disagree,
    not_checked,
)
