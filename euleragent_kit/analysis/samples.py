"""Texts and field values that are worth trying on a set of rules."""

import re
import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import chain, combinations, islice, pairwise
from typing import Any

from euleragent_kit.routing.rules import Rule, fits, options_of, type_of

MOST_JOINED = 1000
MISSING = object()  # the value of a field that the state lacks
APART = " | "  # joins two texts without making a phrase of them
CLASSES = {"DIGIT": "1", "SPACE": " ", "NOT_WORD": " "}


def values_for(rules: Sequence[Rule]) -> list[Any]:
    """For the rules of one field: a value of every sort that they can tell apart, the well-formed ones first."""
    named = [option for rule in rules for option in options_of(rule)]
    numbers = sorted({value for value in named if type_of(value) == "a number"})
    gaps = [low + 1 if low + 1 < high else (low + high) / 2 for low, high in pairwise(numbers)]
    gaps += [numbers[0] - max(1, abs(numbers[0]) // 2), numbers[-1] + max(1, abs(numbers[-1]))] if numbers else [0]
    other = next(word for n in range(len(named) + 1) if (word := "other" + "s" * n) not in named)
    values = [int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 1e15 else v for v in [*named, *gaps]]
    distinct = {(type_of(value), value): value for value in [*values, other, True, False, None]}
    ranked = sorted(distinct.values(), key=lambda value: not all(fits(rule, value) for rule in rules))
    well_formed = sum(all(fits(rule, value) for rule in rules) for value in ranked)
    return [*ranked[:well_formed], MISSING, *ranked[well_formed:]]


def texts_for(lists: Sequence[Sequence[Rule]]) -> tuple[list[str], bool]:
    """For the text rules of several judges: texts to try, and whether no other text could be decided differently.

    One rule decides for each list. If the rules are plain words, then those rules' words together are decided alike.
    """
    rules = list(dict.fromkeys(chain.from_iterable(lists)))
    examples = {rule: _examples(rule.value) if rule.test == "regex" else [rule.value] for rule in rules}
    words = list(dict.fromkeys(chain.from_iterable(examples.values())))
    plain = {rule.test for rule in rules} in (set(), {"contains"}, {"keyword"})
    plain &= not any(rule.case_sensitive or "|" in rule.value or rule.value != rule.value.strip() for rule in rules)
    pairs = ((a, b) for one, other in _rivals(lists) for a in examples[one] for b in examples[other] if a != b)
    larger = (group for size in range(3, min(len(lists), len(words)) + 1) for group in combinations(words, size))
    groups = list(islice(chain(pairs, larger), MOST_JOINED + 1))
    texts = ["hello", "", *words, *(APART.join(group) for group in groups)]
    if not plain:  # anchors, word starts and letter case count too
        texts += [
            form for word in words for form in (word.upper(), word.lower(), f"x{word}", f"{word}x", f"a {word} b")
        ]
        texts += [gap.join(order) for group in groups for order in (group, group[::-1]) for gap in (" ", "\n")]
    return list(dict.fromkeys(texts)), plain and len(groups) <= MOST_JOINED


def _rivals(lists: Sequence[Sequence[Rule]]) -> Iterator[tuple[Rule, Rule]]:
    """Two rules that could both hit one text, with one the first to hit in one list and the other in another."""
    keys = [[(rule.test, rule.value, rule.case_sensitive) for rule in rules] for rules in lists]
    places = [{key: place for place, key in reversed(list(enumerate(each)))} for each in keys]
    for a, b in combinations(range(len(lists)), 2):
        in_a = [places[a].get(key, len(keys[a])) for key in keys[b]]
        for place, one in enumerate(lists[a]):
            ahead_in_b = places[b].get(keys[a][place], len(keys[b]))
            yield from ((one, lists[b][other]) for other in range(ahead_in_b) if in_a[other] > place)


def _examples(pattern: str) -> list[str]:
    """Texts that a pattern is likely to match. They are only guesses: each is then tried on the real rule."""
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = import_module("re._parser").parse(pattern)
        return list(dict.fromkeys(_spelt(parsed, turn) for turn in range(4)))
    except (re.error, RecursionError, OverflowError):  # syntax that only the `regex` package reads
        return [pattern]


def _spelt(parsed: Any, turn: int) -> str:
    """Each turn takes other alternatives, and even turns repeat once more than they must."""
    text = ""
    for operation, value in parsed:
        match str(operation):
            case "LITERAL":
                text += chr(value)
            case "ANY":
                text += " "
            case "NOT_LITERAL" | "NEGATE":
                text += "~"
            case "RANGE":
                text += chr(value[turn % 2])
            case "CATEGORY":
                text += CLASSES.get(str(value).removeprefix("CATEGORY_"), "a")
            case "IN":
                text += _spelt([value[0 if str(value[0][0]) == "NEGATE" else turn % len(value)]], turn)
            case "BRANCH":
                text += _spelt(value[1][turn % len(value[1])], turn)
            case "SUBPATTERN":
                text += _spelt(value[-1], turn)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                piece = _spelt(value[2], turn)
                text += piece * min(value[0] + (turn % 2 == 0 and len(piece) < 40), value[1])
    return text
