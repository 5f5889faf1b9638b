"""Checks on judges: their routes, and the rules that pick one."""

import re
from collections.abc import Iterator
from typing import Any

from euleragent_kit.base.spelling import MOST_COMPARED, nearest
from euleragent_kit.checks.repairs import Repairs, passes
from euleragent_kit.checks.wiring import Wires
from euleragent_kit.diagnostics import Change, Fault, Place, Repair
from euleragent_kit.routing.rules import FIELD_TESTS, TEXT_TESTS, Rule, fits, options_of, type_of
from euleragent_kit.spec.conditions import condition_of
from euleragent_kit.spec.edits import written
from euleragent_kit.spec.fields import Judge
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.patterns import compile_pattern

MOST_EARLIER = 100  # how many of the first rules each rule is compared with, to keep the check linear
# What a pattern has and plain words lack. `c++`, `$5`, `why?` and `[urgent]` are plain words.
PATTERN_SIGNS = re.compile(
    r"""
      \\[dsw][-+*?{\ ] | \\[dsw]$ | ^\\[bdsw] | \\b$ | \\[.(?$]  # a class, a word's edge, an escaped sign
    | \.[*+] | \(\? | \)[?*+] | \w\?\w | \][*+?] | [\w\])]\{\d+(,\d*)?\}  # a repeat, or an optional part
    | \w\|\w | \[\^?\w-\w | ^\^\w | [a-z]\$$  # alternatives, a range, an anchor
    | ^[\w\ ]*[a-z]\*$  # a wildcard
    """,
    re.VERBOSE,
)


def _judges(graph: Graph) -> Iterator[tuple[Place, str, Judge]]:
    for name, index in graph.index.items():
        node = graph.nodes[index]
        if node.judge and node.kind == "judge":
            yield ("nodes", index, "judge"), name, node.judge


def routes_are_covered(graph: Graph, wires: Wires) -> Iterator[Fault]:
    """Every declared route has an edge, and every route that is used is declared."""
    repairs = Repairs(graph)
    for place, name, judge in _judges(graph):
        routes, taken = dict.fromkeys(judge.route_values), wires.taken[name]
        if graph.damaged and any(graph.unread(*place, "route_values", n) for n in range(len(judge.route_values))):
            wires.unclear.add(name)
            continue
        yield from _bad_routes(place, name, judge)
        if judge.by_model and routes.keys() == taken.keys():
            continue
        missing = [route for route in routes if wires.may_lack(name, route) and not route.startswith(":")]
        uses = _uses(graph, wires, place, name, judge)
        for route in [route for route in uses if route not in routes]:
            wires.unclear.add(name)
            yield _undeclared(place, name, route, uses, missing if route in taken else list(routes))
        for route in missing:
            wires.unclear.add(name)
            yield _uncovered(repairs, place, name, judge, route, route in uses)


def _bad_routes(place: Place, name: str, judge: Judge) -> Iterator[Fault]:
    seen = set()
    for index, route in enumerate(judge.route_values):
        if route.startswith(":") or not route.isprintable():
            yield Fault("INVALID_VALUE/route", (*place, "route_values", index), {"node": name, "route": route})
        elif route in seen:
            here = *place, "route_values", index
            drop = Repair("drop_route", [Change("remove", here)])
            yield Fault("INVALID_VALUE/route_twice", here, {"node": name, "route": route}, (drop,))
        seen.add(route)


def _uses(graph: Graph, wires: Wires, place: Place, name: str, judge: Judge) -> dict[str, list[Place]]:
    """Where edges, rules and domains name each route."""
    edges = {} if name in wires.unclear else wires.taken[name]
    found: list[tuple[str, Place]] = [(c, ("edges", number, "when")) for c, number in edges.items() if c[0] != ":"]
    found += [(rule.route, (*place, "rules", index, "route")) for index, rule in enumerate(judge.rules or ())]
    if judge.table and judge.table in graph.tables:
        found += [(domain, (*place, "table")) for domain in graph.tables[judge.table].domains]
    if judge.otherwise and not judge.by_model:
        found.append((judge.otherwise, (*place, "otherwise")))
    uses: dict[str, list[Place]] = {}
    for route, where in found:
        if not graph.unread(*where):
            uses.setdefault(route, []).append(where)
    return uses


def _undeclared(place: Place, name: str, route: str, every_use: dict[str, list[Place]], candidates: list[str]) -> Fault:
    """A typo accounts for the route that it was meant to be, so that one is taken out of `candidates`."""
    facts, uses = {"node": name, "route": route}, every_use[route]
    if guess := nearest(route, candidates[:MOST_COMPARED]):
        candidates.remove(guess.name)
        changes = [Change("set", use, condition_of(guess.name) if use[0] == "edges" else guess.name) for use in uses]
        # If a rule picks the near route already, this one may be a route of its own that is yet to be declared.
        in_use = {use[0] for use in uses} & {use[0] for use in every_use.get(guess.name, ())}
        sure = guess.sure and (route.casefold() == guess.name.casefold() or not in_use)
        repairs = () if (*place, "table") in uses else (Repair("use_near", changes, sure),)
        return Fault("JUDGE_ROUTE_COVERAGE_ERROR/typo", uses[0], facts | {"near": guess.name}, repairs)
    declare = Repair("declare_route", [Change("append", (*place, "route_values"), route)])
    remove = (Repair("remove_edge", [Change("remove", uses[0][:2])]),) if uses[0][0] == "edges" else ()
    return Fault("JUDGE_ROUTE_COVERAGE_ERROR/undeclared", uses[0], facts, (declare, *remove))


def _uncovered(repairs: Repairs, place: Place, name: str, judge: Judge, route: str, used: bool) -> Fault:
    here = *place, "route_values", judge.route_values.index(route)
    fixes = repairs.for_route(name, route)
    edge, *more = (change.value for change in fixes[0].changes)
    if not used and [*filter(passes, judge.route_values)] != [route]:  # without that one, no draft could pass
        fixes.append(Repair("drop_route", [Change("remove", here)]))
    facts = {"node": name, "route": route, "edge": written(edge)}
    return Fault("JUDGE_ROUTE_COVERAGE_ERROR/no_node" if more else "JUDGE_ROUTE_COVERAGE_ERROR", here, facts, (*fixes,))


def one_way_to_decide(graph: Graph, _: Wires) -> Iterator[Fault]:
    for place, name, judge in _judges(graph):
        if len(judge.model_fields_set) == 1:
            continue
        given = {"schema": judge.verdict_schema, "rules": judge.rules, "table": judge.table}
        ways = [way for way, value in given.items() if value or graph.unread(*place, way)]
        if len(ways) > 1:
            facts = {"node": name, "first": ways[0], "second": ways[1]}
            yield Fault("INVALID_VALUE/two_ways", (*place, ways[1]), facts, on_key=True)
        elif ways in ([], ["schema"]):
            for key in [key for key in ("otherwise", "park") if getattr(judge, key)][:1]:
                yield Fault("INVALID_VALUE/no_rules", (*place, key), {"node": name, "key": key}, on_key=True)
        elif not judge.otherwise and "unsure" not in judge.route_values:
            readable = not graph.unread(*place, "otherwise") and not graph.unread(*place, "route_values")
            if readable:
                yield Fault("MISSING_FIELD/otherwise", (*place, ways[0]), {"node": name}, on_key=True)


def rules_can_hit(graph: Graph, _: Wires) -> Iterator[Fault]:
    broken = {place[:5] for place in graph.damaged}
    for place, _name, judge in _judges(graph):
        earlier: list[tuple[int, Rule]] = []
        for index, spec in enumerate(judge.rules or ()):
            here = *place, "rules", index
            if here in broken or graph.unread(*here):
                continue
            if fault := bad_rule(here, spec.to_ir()):
                yield fault
                continue
            rule = Rule.from_ir(spec.to_ir())
            for number, first in earlier[:MOST_EARLIER]:
                if _shadows(first, rule):
                    yield Fault("RULE_SHADOWED", here, {"number": number, "first": first, "route": first.route})
                    break
            earlier.append((index + 1, rule))


def keywords_can_hit(graph: Graph, _: Wires) -> Iterator[Fault]:
    """A table's keyword hits the start of a word, so `log` takes every text that `login` would."""
    for place, _name, judge in _judges(graph):
        earlier: dict[str, Rule] = {}
        for rule in map(Rule.from_ir, graph.rules(judge) if judge.table in graph.tables else ()):
            if rule.test == "keyword":
                starts = (rule.needle[:end] for end in range(1, min(len(rule.needle), MOST_EARLIER) + 1))
                first = next((earlier[start] for start in starts if start in earlier), None)
                if first and first.route != rule.route:
                    facts = {"later": rule, "first": first, "route": first.route}
                    yield Fault("RULE_SHADOWED/table", (*place, "table"), facts)
                earlier.setdefault(rule.needle, rule)


def plain_text_is_no_pattern(graph: Graph, _: Wires) -> Iterator[Fault]:
    for place, _name, judge in _judges(graph):
        for index, rule in enumerate(graph.rules(judge)):
            if "keyword" in rule and PATTERN_SIGNS.search(rule["keyword"]):
                facts = {"table": judge.table, "route": rule["route"], "value": rule["keyword"]}
                yield Fault("LOOKS_LIKE_PATTERN/table", (*place, "table"), facts)
            elif rule.get("contains") and PATTERN_SIGNS.search(rule["contains"]):
                here = *place, "rules", index, "contains"
                rename = Repair("use_regex", [Change("rename", here, "regex")])
                yield Fault("LOOKS_LIKE_PATTERN", here, {"value": rule["contains"]}, (rename,))


def bad_rule(place: Place, fields: dict[str, Any]) -> Fault | None:
    tests = [test for test in TEXT_TESTS + FIELD_TESTS if test in fields]
    if len(tests) != 1:
        return Fault("INVALID_RULE/many_tests" if tests else "INVALID_RULE/no_test", place, {"tests": ", ".join(tests)})
    rule, [test] = Rule.from_ir(fields), tests
    if test in FIELD_TESTS and not rule.field:
        return Fault("INVALID_RULE/no_field", (*place, test), {"test": test}, on_key=True)
    if test in TEXT_TESTS and (rule.field or rule.default):
        key = "field" if rule.field else "default"
        return Fault("INVALID_RULE/text_field", (*place, key), {"test": test, "key": key}, on_key=True)
    if test in FIELD_TESTS and any(isinstance(value, list | dict) for value in options_of(rule)):
        return Fault("INVALID_RULE/not_scalar", (*place, test), {"test": test})
    if rule.default and not fits(rule, rule.default[0]):
        return Fault("INVALID_RULE/default", (*place, "default"), {"test": test})
    if test == "regex":
        try:
            compile_pattern(rule.value, rule.case_sensitive)
        except ValueError as error:
            return Fault("INVALID_RULE/pattern", (*place, test), {"reason": error})
    return None


def _shadows(first: Rule, later: Rule) -> bool:
    """Whether `first` plainly hits whenever `later` would."""
    if first.field != later.field or (first.case_sensitive and not later.case_sensitive):
        return False
    if first.default and later.default and first.default != later.default:
        return False
    if first.test == later.test == "contains":
        return first.needle in (later.needle if first.case_sensitive else later.needle.casefold())
    if first.test == later.test == "at_least":
        return bool(first.value <= later.value)
    if first.test == later.test == "below":
        return bool(first.value >= later.value)
    if {first.test, later.test} <= {"equals", "one_of"}:
        return {(type_of(v), v) for v in options_of(later)} <= {(type_of(v), v) for v in options_of(first)}
    return first.test == later.test == "regex" and first.value == later.value


CHECKS = (routes_are_covered, one_way_to_decide, rules_can_hit, keywords_can_hit, plain_text_is_no_pattern)
