"""Answers that are a judge's rules, or a routing table."""

import json
import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from euleragent_kit.checks.judges import bad_rule
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, Mistakes, reported
from euleragent_kit.diagnostics import GraphError
from euleragent_kit.routing.rules import Rule, RuleFailure, RuleJudge
from euleragent_kit.spec.domains import read_table, table_rules
from euleragent_kit.spec.fields import Name, Part, RuleSpec
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.recover import read_strictly
from euleragent_kit.spec.source import Source


class Rules(Part):
    """The part of a judge that decides."""

    rules: Annotated[tuple[RuleSpec, ...], Field(min_length=1)]
    otherwise: Name = "unsure"
    park: bool = False


def read_rules(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    source, is_table = exercise.source(answer), re.search(r"(?m)^\W*domains\W*:", exercise.starter or answer)
    try:
        if is_table:
            written, otherwise, park = table_rules(read_table(source)), exercise.otherwise, False
        else:
            part = _read_judge(source)
            written, otherwise, park = [rule.to_ir() for rule in part.rules], part.otherwise, part.park
    except GraphError as error:
        return reported("invalid", error.report, "The table has an error." if is_table else "The rules have an error.")
    answered = RuleJudge(tuple(map(Rule.from_ir, written)), otherwise, park)

    def judge(check: Check) -> Iterator[Mistake]:
        inputs = {"text": check.text, "state": check.state}
        shown = {key: json.dumps(value, ensure_ascii=False) for key, value in inputs.items() if value}
        given = " and ".join(f"the {key} `{value}`" for key, value in shown.items()) or "an empty text and state"
        try:
            decision = answered.decide(check.text, check.state)
        except RuleFailure as error:
            yield Mistake("rule_fails", f"Given {given}, the route should be `{check.route}`. Your {error}.")
            return
        route, waits, rule = decision.route, decision.confirm, decision.rule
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
