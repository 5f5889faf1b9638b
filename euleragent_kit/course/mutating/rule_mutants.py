"""Mutants of a solution that is a list of rules or a routing table: the same judge with one slip."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from euleragent_kit.course.mutating.code_mutants import neighbours
from euleragent_kit.routing.rules import TEXT_TESTS, Rule, RuleJudge
from euleragent_kit.spec.patterns import compile_pattern

# The parts of a pattern that are more than a letter: an escape, a class, a group's opening, a count or a sign.
SPECIAL = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]|\(\?[:=!]|\{[\d,]+\}|[.*+?^$]")
IN_PLACE_OF = {
    r"\A": ("", "^"), r"\Z": ("", "$"), "^": ("",), "$": ("",), r"\b": ("",),
    r"\d": ("[1-9]", "."), "[0-9]": ("[1-9]", "."), "[1-9]": (r"\d", "[2-9]"), r"\s": (".",), r"\w": (".",),
    "*": ("+", "?"), "+": ("*", ""), "?": ("", "*"),
}  # fmt: skip


def rule_mutants(judge: RuleJudge) -> Iterator[tuple[str, RuleJudge]]:
    """Each slip in words, and the judge that has it."""
    rules = judge.rules
    for at, rule in enumerate(rules):
        yield f"the rule {rule} is dropped", replace(judge, rules=(*rules[:at], *rules[at + 1 :]))
        for change, other in _slipped(rule):
            yield f"the rule {rule} {change}", replace(judge, rules=(*rules[:at], other, *rules[at + 1 :]))
    for (i, one), (j, other) in combinations(enumerate(rules), 2):
        if one.route != other.route:
            swapped = *rules[:i], other, *rules[i + 1 : j], one, *rules[j + 1 :]
            yield f"the rules {one} and {other} are swapped", replace(judge, rules=swapped)
    for route in dict.fromkeys(rule.route for rule in rules if rule.route != judge.otherwise):
        yield f"otherwise is {route}", replace(judge, otherwise=route)
    if judge.park:
        yield "park is dropped", replace(judge, park=False)


def _slipped(rule: Rule) -> Iterator[tuple[str, Rule]]:
    if rule.require_confirm:
        yield "needs no confirming", replace(rule, require_confirm=False)
    if rule.default:
        yield "has no default", replace(rule, default=())
    if rule.test == "keyword":
        yield "also hits inside a word", replace(rule, test="contains")
    elif rule.test in TEXT_TESTS and any(letter.isalpha() for letter in SPECIAL.sub("", rule.value)):
        change = "ignores letter case" if rule.case_sensitive else "heeds letter case"
        yield change, replace(rule, case_sensitive=not rule.case_sensitive)
    for other in _other_tests(rule):
        yield f"becomes {other}", other


def _other_tests(rule: Rule) -> Iterator[Rule]:
    value = rule.value
    if rule.test == "regex":
        yield from (replace(rule, value=pattern) for pattern in _other_patterns(value) if _compiles(pattern))
    elif rule.test == "one_of" and len(value) > 1:
        yield from (replace(rule, value=[*value[:at], *value[at + 1 :]]) for at in range(len(value)))
    elif isinstance(value, bool):
        yield replace(rule, value=not value)
    elif isinstance(value, int | float):
        yield from (replace(rule, value=moved) for moved in neighbours(value))
        yield replace(rule, test="below" if rule.test == "at_least" else "at_least")


def _other_patterns(pattern: str) -> Iterator[str]:
    for found in SPECIAL.finditer(pattern):
        for other in _other_parts(found[0]):
            yield pattern[: found.start()] + other + pattern[found.end() :]
    for found in re.finditer(r"\|[^|()\[\]]+(?=[|)]|$)", pattern):  # one alternative
        yield pattern[: found.start()] + pattern[found.end() :]


def _other_parts(part: str) -> Iterator[str]:
    yield from IN_PLACE_OF.get(part, ())
    if part.startswith("{"):
        for count in re.finditer(r"\d+", part):
            for moved in neighbours(int(count[0])):
                yield f"{part[: count.start()]}{abs(moved)}{part[count.end() :]}"
    elif re.fullmatch(r"\[\w{2,}\]", part):
        yield from (part[:at] + part[at + 1 :] for at in range(1, len(part) - 1))
        yield "."


def _compiles(pattern: str) -> bool:
    try:
        compile_pattern(pattern)
    except ValueError:
        return False
    return True
