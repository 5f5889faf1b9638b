"""Answers that are a judge's rules, or a routing table."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import Field

from euleragent_kit.checks.judges import PATTERN_SIGNS, bad_rule
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, Mistakes, reported
from euleragent_kit.diagnostics import Fault, GraphError
from euleragent_kit.routing.rules import Decision, Rule, RuleFailure, RuleJudge, options_of
from euleragent_kit.spec.domains import read_table, table_rules
from euleragent_kit.spec.fields import Name, Part, RuleSpec
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.recover import read_strictly
from euleragent_kit.spec.source import Source

Decided = tuple[str, dict[str, Any], Decision]  # a text, a state, and what the solution makes of them

PATTERNS_GO = {"contains": "Write `regex` in place of `contains`.", "keyword": "Move it from `keywords` to `patterns`."}

_solutions_routes: dict[str, list[Decided]] = {}


class Rules(Part):
    """The part of a judge that decides."""

    rules: Annotated[tuple[RuleSpec, ...], Field(min_length=1)]
    otherwise: Name = "unsure"
    park: bool = False
    route_values: tuple[Name, ...] = ()  # not needed, but it comes along when a whole judge is copied


def read_rules(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    is_table = _is_table(exercise, answer)
    try:
        return partial(rule_mistakes, exercise, _read_judge(answer, is_table, exercise.otherwise))
    except GraphError as error:
        return reported("invalid", error.report, "The table has an error." if is_table else "The rules have an error.")


def rule_mistakes(exercise: Exercise, judge: RuleJudge, check: Check) -> Iterator[Mistake]:
    if check.route:
        yield from _misrouted(judge, check.text, check.state, check.route, check.confirm)
    elif check.not_route:
        with suppress(RuleFailure):  # a judge that fails takes no route
            if judge.decide(check.text, check.state).route == check.not_route:
                message = f"{_given(check.text, check.state)}, the route must not be `{check.not_route}`."
                yield Mistake("wrong_route", message)
    elif check.like:
        decided = solution_routes(exercise, check)
        if "words" in exercise.forbids:
            solution = solution_judge(exercise)
            own = _decided(solution, _own_words(judge.rules + solution.rules, decided))
            decided = decided + own + _decided(solution, _beside_a_hit(judge, solution.otherwise, decided))
        for text, state, wanted in decided:
            yield from _misrouted(judge, text, state, wanted.route, wanted.confirm)
    elif judge.may_confirm and not solution_judge(exercise).may_confirm and not _a_right_one_waits(exercise):
        yield Mistake("pauses", "Some of your decisions wait for a person, and the task asks for no pause.")


def _a_right_one_waits(exercise: Exercise) -> bool:
    for right in exercise.right:
        with suppress(GraphError):  # vetting says which one is not valid
            if _own_judge(exercise, right).may_confirm:
                return True
    return False


def solution_judge(exercise: Exercise) -> RuleJudge:
    return _own_judge(exercise, exercise.solution or "")


def solution_routes(exercise: Exercise, check: Check) -> list[Decided]:
    """The inputs of a check that the solution can decide, the smallest first."""
    key = repr([exercise.solution, exercise.otherwise, check.inputs, check.tries])
    if key not in _solutions_routes:
        inputs = ((str(given.get("text", "")), given.get("state", {})) for given in check.trials)
        _solutions_routes[key] = _decided(solution_judge(exercise), inputs)
    return _solutions_routes[key]


def _decided(solution: RuleJudge, inputs: Iterator[tuple[str, dict[str, Any]]]) -> list[Decided]:
    decided = []
    for text, state in inputs:
        with suppress(RuleFailure):  # then the input is not fair
            decided.append((text, state, solution.decide(text, state)))
    return decided


def _own_words(rules: tuple[Rule, ...], fair: list[Decided]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Fair inputs, changed to hold each word that the rules look for. No sample could guess those of an answer."""
    states = [state for _, state, _ in fair[::10]] if fair and fair[0][1] else [{}]
    for rule in rules if fair else ():
        if rule.field:
            words = [option for option in options_of(rule) if isinstance(option, str) and option]
            yield from ((fair[0][0], state | {rule.field: word}) for word in words for state in states)
        else:
            yield from ((word, state) for word in _text_words(rule) for state in states)


def _beside_a_hit(judge: RuleJudge, otherwise: str, fair: list[Decided]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A word that leads to `otherwise` looks harmless alone. So add it to the smallest input of each other route."""
    hits = {wanted.route: (text, state) for text, state, wanted in reversed(fair) if wanted.route != otherwise}
    for rule in judge.rules:
        if rule.route == otherwise and not rule.field:
            yield from ((f"{text} {word}", state) for word in _text_words(rule) for text, state in hits.values())


def _text_words(rule: Rule) -> list[str]:
    return _words_in(rule.value) if rule.test == "regex" else [rule.value]


def _words_in(pattern: str) -> list[str]:
    r"""The words and phrases that a pattern spells out: `\b(abroad|by\s+sea)` has "abroad" and "by sea".

    The last is all of them in a row, since `send.*back` hits neither of its words alone.
    """
    spaced = re.sub(r"\\s[+*?]?", " ", pattern)
    plain = re.sub(r"\\.|\[.*?\]", "|", spaced)  # the letters of `\b` and `[a-z]` spell nothing
    words = re.findall(r"[^\W\d]+(?: [^\W\d]+)*", plain)
    return [*words, " ".join(words)] if len(words) > 1 else words


def _misrouted(
    judge: RuleJudge, text: str, state: dict[str, Any], route: str, confirm: bool | None
) -> Iterator[Mistake]:
    try:
        decision = judge.decide(text, state)
    except RuleFailure as error:
        message = f"{_given(text, state)}, the route should be `{route}`. Your {error}."
        yield Mistake("rule_fails", message + _text_for_a_value(judge.rules[error.number - 1], state))
        return
    if decision.route != route:
        why = f"the first rule that hits is `{decision.rule}`" if decision.rule else "no rule hits"
        message = f"{_given(text, state)}, the route should be `{route}`, not `{decision.route}`: {why}."
        remark = _no_text(judge, route, text, state) or _misplaced_pattern(judge, route) or _no_way_to(judge, route)
        yield Mistake("wrong_route", message + remark)
    elif confirm not in (None, decision.confirm):
        should = "should" if confirm else "should not"
        yield Mistake("wrong_setting", f"{_given(text, state)}, the route is right, but it {should} wait for a person.")


def _text_for_a_value(rule: Rule, state: dict[str, Any]) -> str:
    """A remark, if the rule has a text such as `"true"` or `yes` where its field holds true, false or a number."""
    value = state.get(rule.field or "")
    if not isinstance(value, bool | int | float) or not all(isinstance(option, str) for option in options_of(rule)):
        return ""
    wanted = "`true` or `false`" if isinstance(value, bool) else "a number"
    return f" What it compares `{rule.field}` with is read as text. Write {wanted}, with no quotes."


def _no_text(judge: RuleJudge, route: str, text: str, state: dict[str, Any]) -> str:
    """A remark, if the rules for the route that was missed all read the text, and there is none."""
    rules = [rule for rule in judge.rules if rule.route == route]
    if text or not state or not rules or any(rule.field for rule in rules):
        return ""
    return f" `{rules[0].test}` reads the text, which is empty here. A rule needs a `field` to test the state."


def _misplaced_pattern(judge: RuleJudge, route: str) -> str:
    """A remark, if a rule for the route that was missed has a pattern where plain text is read."""
    for rule in judge.rules:
        if rule.route == route and rule.test in PATTERNS_GO and PATTERN_SIGNS.search(rule.value):
            if re.fullmatch(r"[\w ]+\*", rule.value):  # a wildcard, which a pattern would read otherwise
                return f" The `*` in `{rule.value}` is read as plain text. Take it out: longer words hit without it."
            return f" `{rule.value}` looks like a pattern, and is read as plain text. {PATTERNS_GO[rule.test]}"
    return ""


def _no_way_to(judge: RuleJudge, route: str) -> str:
    """A remark, if the route that was missed is left out or misspelt. The rule that hit instead is not to blame."""
    if route == judge.otherwise or any(rule.route == route for rule in judge.rules):
        return ""
    return f" Nothing in your answer leads to `{route}`."


def _given(text: str, state: dict[str, Any]) -> str:
    inputs = {"text": text, "state": state}
    shown = [f"the {key} `{json.dumps(value, ensure_ascii=False)}`" for key, value in inputs.items() if value]
    return f"Given {' and '.join(shown) or 'an empty text and state'}"


def _is_table(exercise: Exercise, answer: str) -> bool:
    return bool(re.search(r"(?m)^\W*domains\W*:", exercise.starter or answer))


def _own_judge(exercise: Exercise, text: str) -> RuleJudge:
    return _remembered_judge(text, _is_table(exercise, text), exercise.otherwise)


def _read_judge(text: str, is_table: bool, otherwise: str) -> RuleJudge:
    source = Source.of_text(text, "cell")
    if is_table:
        return RuleJudge(tuple(map(Rule.from_ir, table_rules(read_table(source)))), otherwise)
    part = read_strictly(Rules, source)
    faults = [fault for at, rule in enumerate(part.rules) if (fault := bad_rule(("rules", at), rule.to_ir()))]
    if faults := faults or _undeclared(part):
        raise GraphError(report_of(source, faults))
    return RuleJudge(tuple(Rule.from_ir(rule.to_ir()) for rule in part.rules), part.otherwise, part.park)


def _undeclared(part: Rules) -> list[Fault]:
    """The routes that the rules can pick and `route_values` lacks, if it is given at all."""
    picked = [(("rules", at, "route"), rule.route) for at, rule in enumerate(part.rules)]
    return [
        Fault("JUDGE_ROUTE_COVERAGE_ERROR/undeclared", place, {"node": "judge", "route": route})
        for place, route in [*picked, (("otherwise",), part.otherwise)]
        if part.route_values and route not in part.route_values
    ]


_remembered_judge = lru_cache(maxsize=256)(_read_judge)
