"""Answers that are tables: a judge's rules, a routing table, or a table of tests."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from euleragent_kit.analysis.differences import compare
from euleragent_kit.analysis.runs import counted
from euleragent_kit.analysis.table_file import Table
from euleragent_kit.analysis.tables import run_tests
from euleragent_kit.checks import load
from euleragent_kit.checks.judges import bad_rule
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, reported, track
from euleragent_kit.diagnostics import GraphError
from euleragent_kit.rules import Rule, RuleFailure, hits
from euleragent_kit.spec.fields import Name, Part, RuleSpec
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.source import Source
from euleragent_kit.spec.table import read_table, table_rules
from euleragent_kit.spec.typed import read_strictly

if TYPE_CHECKING:
    from euleragent_kit.course.checker import Judge

MOST_CASES = 50


class Rules(Part):
    """The part of a judge that decides."""

    rules: Annotated[tuple[RuleSpec, ...], Field(min_length=1)]
    otherwise: Name = "unsure"
    park: bool = False


def read_rules(exercise: Exercise, answer: str) -> "Judge | Mistake":
    source, is_table = exercise.source(answer), re.search(r"(?m)^\W*domains\W*:", exercise.starter or answer)
    try:
        if is_table:
            written, otherwise, park = table_rules(read_table(source)), exercise.otherwise, False
        else:
            part = _read_judge(source)
            written, otherwise, park = [rule.to_ir() for rule in part.rules], part.otherwise, part.park
    except GraphError as error:
        return reported("invalid", error.report, "The table has an error." if is_table else "The rules have an error.")
    rules = [Rule.from_ir(rule) for rule in written]

    def judge(check: Check) -> Iterator[Mistake]:
        inputs = {"text": check.text, "state": check.state}
        shown = {key: json.dumps(value, ensure_ascii=False) for key, value in inputs.items() if value}
        given = " and ".join(f"the {key} `{value}`" for key, value in shown.items()) or "an empty text and state"
        try:
            _, rule = next(hits(rules, check.text, check.state), (0, None))
        except RuleFailure as error:
            yield Mistake("rule_fails", f"Given {given}, the route should be `{check.route}`. Your {error}.")
            return
        route, waits = (rule.route, rule.require_confirm) if rule else (otherwise, park)
        why = f"the first rule that hits is `{rule}`" if rule else "no rule hits"
        if route != check.route:
            yield Mistake("wrong_route", f"Given {given}, the route should be `{check.route}`, not `{route}`: {why}.")
        elif check.confirm not in (None, waits):
            should = "should" if check.confirm else "should not"
            yield Mistake("wrong_setting", f"Given {given}, the route is right, but it {should} wait for a person.")

    return judge


def _read_judge(source: Source) -> Rules:
    part = read_strictly(Rules, source)
    if faults := [fault for at, rule in enumerate(part.rules) if (fault := bad_rule(("rules", at), rule.to_ir()))]:
        raise GraphError(report_of(source, faults))
    return part


def read_tests(exercise: Exercise, answer: str) -> "Judge | Mistake":
    source, graph = exercise.source(answer), load(exercise.source(exercise.graph or "", "graph"))
    try:
        table = read_strictly(Table, source)
        if len(table.cases) + len(table.guarantees) > MOST_CASES:
            return Mistake("too_large", f"An answer may have {MOST_CASES} cases and guarantees.")
        if not (table.cases or table.guarantees):
            return Mistake("unreadable", "The table tests nothing. Give it `cases`.")
        tested = run_tests(source, mutate=True, graph=graph)
    except GraphError as error:
        return reported("invalid", error.report, "The test table has an error.")
    for test in tested.checks:
        if not test.ok:
            start = (
                f"`{test.name}` has a mistake." if test.faulty else f"The graph is correct, but `{test.name}` fails."
            )
            return Mistake("test_fails", " ".join([start, *test.problems, *test.notes]))

    def judge(check: Check) -> Iterator[Mistake]:
        if check.most_cases and len(table.cases) > check.most_cases:
            yield Mistake("too_many_cases", f"Use {counted(check.most_cases, 'case')} at most.")
        if check.kills_mutants and tested.mutation and (survivors := tested.mutation.survivors):
            first, parted = survivors[0], compare(graph, survivors[0].graph)
            one, other = (track(run.graph, run.moves, run.end) if run else () for run in (parted.a, parted.b))
            left = f"Your tests still pass on {counted(len(survivors), 'mutant')}. In this one, {first.slip}."
            if one == other:  # they differ in how a node decides, which a drawn run does not show
                left, one, other = f"{left} {parted.reason}".rstrip(), (), ()
            yield Mistake("survivor", left, one, other, sides=("The graph", "The mutant"))

    return judge
