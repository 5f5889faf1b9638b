"""Ordered rules: which one hits, and why."""

import json
import math
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from euleragent_kit.spec.patterns import compile_pattern

TEXT_TESTS = ("contains", "regex", "keyword")  # `keyword` comes from routing tables
FIELD_TESTS = ("equals", "one_of", "at_least", "below")
PATTERN_SECONDS = 0.5  # for all the patterns of one decision together
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: scripts with no spaces to mark the start of a word.
UNSPACED = (
    (0x0E00, 0x109F), (0x1780, 0x17FF), (0x3005, 0x30FF), (0x3400, 0x9FFF),
    (0xF900, 0xFAFF), (0xFF66, 0xFF9F), (0x20000, 0x323AF),
)  # fmt: skip


class RuleFailure(Exception):
    """A rule could not be tested. Skipping it instead might pass bad work."""

    def __init__(self, number: int, rule: object, why: str) -> None:
        super().__init__(f"rule {number} ({rule}) {why}")
        self.number = number


@dataclass(frozen=True)
class Rule:
    route: str
    test: str
    value: Any
    field: str | None = None
    default: tuple[Any, ...] = ()  # empty or one value, as null is a value too
    case_sensitive: bool = False
    priority: int | None = None
    require_confirm: bool = False

    @classmethod
    def from_ir(cls, rule: Mapping[str, Any]) -> "Rule":
        [test] = [name for name in TEXT_TESTS + FIELD_TESTS if name in rule]
        options = {key: rule[key] for key in ("field", "case_sensitive", "priority", "require_confirm") if key in rule}
        return cls(rule["route"], test, rule[test], default=(rule["default"],) if "default" in rule else (), **options)

    @property
    def domain(self) -> str:
        """What a routing table calls the route."""
        return self.route

    @cached_property
    def needle(self) -> str:
        """The text to look for, in the form that `Text` gives the haystack."""
        text = Text(self.value)
        return text.words if self.test == "keyword" else text.exact if self.case_sensitive else text.folded

    @cached_property
    def pattern(self) -> Any:
        return compile_pattern(self.value, self.case_sensitive)

    def __str__(self) -> str:
        value = f'"{self.value}"' if isinstance(self.value, str) else json.dumps(self.value, ensure_ascii=False)
        value = value.removesuffix(".0")
        return f"{self.field} {self.test} {value}" if self.field else f"{self.test} {value}"

    def __repr__(self) -> str:
        return f"<Rule {self} -> {self.route}>"


class Text:
    """One text in the three forms that rules read."""

    def __init__(self, text: str) -> None:
        self.exact = unicodedata.normalize("NFC", text).replace("\r\n", "\n")
        self.folded = self.exact.casefold()
        self.words = " ".join(self.folded.split())


def hits(rules: Iterable[Rule], text: str, state: Mapping[str, Any]) -> Iterator[tuple[int, Rule]]:
    """The rules that hit, in order, each with its number from 1. Later ones are tested only if asked for."""
    forms = Text(text)
    seconds_left = PATTERN_SECONDS
    for number, rule in enumerate(rules, 1):
        if rule.test == "keyword":
            hit = rule.needle in forms.words and _starts_a_word(rule.needle, forms.words)
        elif rule.test == "contains":
            hit = rule.needle in (forms.exact if rule.case_sensitive else forms.folded)
        elif rule.test == "regex":
            pattern, started = rule.pattern, time.perf_counter()
            try:
                hit = pattern.search(forms.exact, timeout=max(seconds_left, 1e-6)) is not None
            except (TimeoutError, MemoryError):
                raise RuleFailure(number, rule, "ran too long on this text") from None
            seconds_left -= time.perf_counter() - started
        else:
            hit = _field_hits(rule, number, state)
        if hit:
            yield number, rule


@dataclass(frozen=True)
class Decision:
    """Two are equal if a run would go on alike, whichever rules made them."""

    route: str
    confirm: bool = False  # a person must approve the route
    rule: Rule | None = field(default=None, compare=False)  # None if no rule hit
    number: int = field(default=0, compare=False)


@dataclass(frozen=True, eq=False)
class RuleJudge:
    """The first rule that hits decides. If none does, the route is `otherwise`."""

    rules: tuple[Rule, ...]
    otherwise: str = "unsure"
    park: bool = False

    @classmethod
    def from_ir(cls, judge: Mapping[str, Any]) -> "RuleJudge":
        return cls(tuple(map(Rule.from_ir, judge["rules"])), judge["otherwise"], judge["park"])

    def decide(self, text: str, state: Mapping[str, Any]) -> Decision:
        """Raises RuleFailure if a rule cannot be tested before one has hit."""
        number, _ = next(hits(self.rules, text, state), (0, None))
        return self.decision(number)

    def decision(self, number: int) -> Decision:
        """What follows when the first hit is the rule of this number. 0 stands for no hit."""
        if number == 0:
            return Decision(self.otherwise, self.park)
        rule = self.rules[number - 1]
        return Decision(rule.route, rule.require_confirm, rule, number)

    @property
    def may_confirm(self) -> bool:
        return self.park or any(rule.require_confirm for rule in self.rules)


def _starts_a_word(keyword: str, words: str) -> bool:
    at = words.find(keyword)
    if _unspaced(keyword[0]) or not keyword[0].isalnum():
        return True
    while at > 0 and words[at - 1].isalnum() and not _unspaced(words[at - 1]):
        at = words.find(keyword, at + 1)
    return at >= 0


def _unspaced(letter: str) -> bool:
    return any(first <= ord(letter) <= last for first, last in UNSPACED)


def _field_hits(rule: Rule, number: int, state: Mapping[str, Any]) -> bool:
    if rule.field not in state and not rule.default:
        raise RuleFailure(number, rule, f"reads the state field {rule.field!r}, which is missing")
    value = state[str(rule.field)] if rule.field in state else rule.default[0]
    if not fits(rule, value):
        raise RuleFailure(number, rule, f"cannot test {value!r}, which is {type_of(value)}")
    if rule.test == "at_least":
        return bool(value >= rule.value)
    if rule.test == "below":
        return bool(value < rule.value)
    value = unicodedata.normalize("NFC", value) if isinstance(value, str) else value
    return (type_of(value), value) in [(type_of(option), option) for option in options_of(rule)]


def options_of(rule: Rule) -> list[Any]:
    return list(rule.value) if rule.test == "one_of" else [rule.value]


def fits(rule: Rule, value: Any) -> bool:
    """Whether a field's value has a type that the rule tests. Anything can be compared with null alone."""
    types = {type_of(option) for option in options_of(rule)}
    return type_of(value) in types or types == {"null"}


def type_of(value: Any) -> str:
    """JSON's types, in which true is no number."""
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, int | float):
        return "not a number" if isinstance(value, float) and math.isnan(value) else "a number"
    return "null" if value is None else "text" if isinstance(value, str) else "a list or mapping"
