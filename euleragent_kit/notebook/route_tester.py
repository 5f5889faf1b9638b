"""The route tester: which rule wins for a text, and which lost."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import GraphLike, load, source_of
from euleragent_kit.compiler.program import program_of
from euleragent_kit.notebook.widget import Interactive, View, part
from euleragent_kit.routing.route_table import NO_HIT, RouteTable, in_order
from euleragent_kit.routing.rules import Rule, RuleFailure, RuleJudge, Text, hits
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.parse import parse

MOST_MISSES = 40
MOST_CORRECTIONS = 30


def route_tester(
    rules: RouteTable | GraphLike, text: str = "", *, judge: str | None = None, state: Mapping[str, Any] | None = None
) -> "RouteTester":
    """Type a text and see which rule wins. `rules` is a routing table, or a graph that has a rule judge."""
    return RouteTester(rules, text, judge, state)


class Explained(NamedTuple):
    route: str | None
    reason: str
    winner: Rule | None = None
    losers: tuple[tuple[Rule, str], ...] = ()  # each with why it lost
    tested: int | None = None  # how many rules were, if something stopped the rest


def _rule_judge(graph: Graph, name: str | None) -> tuple[str, RuleJudge]:
    judges = program_of(graph).rule_judges
    if not judges:
        raise KitError("This graph has no judge with `rules` or a `table`. To play a model judge, use ek.stepper.")
    if name is None and len(judges) == 1:
        [name] = judges
    if name not in judges:
        raise KitError(f"Say which rule judge to test, with judge=. This graph has: {', '.join(judges)}.")
    return name, judges[name]


def _explained(judge: RuleJudge, text: str, state: Mapping[str, Any]) -> Explained:
    try:
        decision = judge.decide(text, state)
    except RuleFailure as failure:
        return Explained(None, f"the judge fails: {failure}", tested=failure.number - 1)
    if decision.rule is None:
        how = "parks, then takes" if decision.confirm else "takes"
        return Explained(decision.route, f"{NO_HIT}, so it {how} `otherwise`")
    losers, tested = [], None
    try:
        for number, rule in hits(judge.rules, text, state):
            if number != decision.number:
                losers.append((rule, f"rule {decision.number} is first"))
    except RuleFailure as failure:  # a run stops at the first hit, and never meets a later rule's trouble
        tested = failure.number - 1
    reason = f"rule {decision.number}, {decision.rule}"
    if decision.confirm:
        reason += ", needs confirming"
    return Explained(decision.route, reason, decision.rule, tuple(losers), tested)


class RouteTester(Interactive):
    script = "panel.js"

    def __init__(
        self, rules: RouteTable | GraphLike, text: str, judge: str | None, state: Mapping[str, Any] | None
    ) -> None:
        if not isinstance(text, str):
            raise KitError(f"`text` must be a text, not {type(text).__name__}.")
        self._name, self._rules = _read(rules, judge)
        self._table = self._rules if isinstance(self._rules, RouteTable) else None
        self._text = text
        try:
            self._state = json.dumps(dict(state or {}), ensure_ascii=False)
        except (TypeError, ValueError):
            raise KitError("`state` must be a mapping of JSON values.") from None

    def view(self, remark: str = "", notice: str = "") -> View:
        decision = self._decide()
        regions = {
            "decision": part("decision", decision=decision),
            "losers": part("losers", decision=decision),
            "rules": part("rules", **self._rows(decision)),
            "correct": part("correct", domains=self._table and self._table.domains),
            "corrections": self._corrections(remark),
        }
        fields = sorted({rule.field for rule in self._rules.rules if rule.field})
        reads_text = not fields or any(not rule.field for rule in self._rules.rules)
        layout = part("tester", name=self._name, text=self._text, state=self._state, fields=fields, asks=reads_text)
        return {"kind": "tester", "layout": layout, "regions": regions, "notice": notice}

    def answer(self, question: dict[str, Any]) -> View:
        self._text, self._state = question["text"], question.get("state", self._state)
        try:
            if self._table and "domain" in question:
                return self.view(_record(self._table, self._text, question["domain"]))
            if self._table and "remove" in question:
                self._table.remove_feedback(question["remove"])
                return self.view("The correction is removed.")
        except KitError as error:
            return self.view(notice=str(error))
        return self.view()

    def _corrections(self, remark: str) -> str:
        """Those that bear on the text come first."""
        if self._table is None:
            return ""
        try:
            kept = self._table.corrections()
        except KitError:  # the decision says why
            return ""
        words = Text(self._text).words
        kept.sort(key=lambda correction: correction.text not in words)
        more = max(len(kept) - MOST_CORRECTIONS, 0)
        return part("corrections", corrections=kept[:MOST_CORRECTIONS], more=more, remark=remark)

    def _decide(self) -> Explained:
        try:
            if isinstance(self._rules, RuleJudge):
                return _explained(self._rules, self._text, _fields(self._state))
            found = self._rules.explain(self._text)
        except KitError as error:
            return Explained(None, str(error), tested=0)
        return Explained(found.domain, found.reason, found.rule, found.losers)

    def _rows(self, decision: Explained) -> dict[str, Any]:
        """A short list is in the order that the rules are tried. In a long one, those that hit come first."""
        rules = self._rules.rules
        results = {id(rule): "lost" for rule, _ in decision.losers} | {id(decision.winner): "won"}
        untested = set() if decision.tested is None else set(map(id, rules[decision.tested :]))
        hit = [rule for rule in (decision.winner, *(rule for rule, _ in decision.losers)) if rule]
        numbers = {id(rule): number for number, rule in enumerate(rules, 1)}
        learned = [rule for rule in hit if id(rule) not in numbers]
        shown = in_order([*rules, *learned]) if learned else list(rules)
        if len(rules) > MOST_MISSES:
            shown = hit + [rule for rule in rules if id(rule) not in results][:MOST_MISSES]
        rows = [(numbers.get(id(rule)), rule, results.get(id(rule), "missed"), id(rule) in untested) for rule in shown]
        return {"rows": rows, "more": len(rules) - sum(id(rule) in numbers for rule in shown)}

    def still(self) -> str:
        """Of the rules alone: what a table has learned differs from one learner to the next."""
        return part(
            "still",
            title="Route tester",
            words=f"Run this cell to type a text, and see which of these rules of {self._name} wins.",
            listing=[f"{rule} → {rule.route}" for rule in self._rules.rules],
            picture=None,
        )

    def __repr__(self) -> str:
        return f"<RouteTester {self._name}>"


def _record(table: RouteTable, text: str, domain: str) -> str:
    """Returns what to tell the learner."""
    now = table.record_feedback(text, domain)
    if now.domain != domain:
        return f"Recorded, but {now.domain} needs confirming, and nothing learned takes a text away from it."
    return f"Recorded in {table.feedback_path.name}."


def _read(rules: RouteTable | GraphLike, judge: str | None) -> tuple[str, RouteTable | RuleJudge]:
    if isinstance(rules, RouteTable):
        return rules.path.name, rules
    data, _ = parse(source_of(rules))
    if not (isinstance(data, dict) and "domains" in data):
        return _rule_judge(load(rules), judge)
    table = RouteTable(cast(str, rules))  # it refuses what is not a path
    return table.path.name, table


def _fields(typed: str) -> dict[str, Any]:
    try:
        state = json.loads(typed)
    except (ValueError, RecursionError):
        state = None
    if not isinstance(state, dict):
        raise KitError('The state must be a JSON object, such as {"score": 0.9}.')
    return state
