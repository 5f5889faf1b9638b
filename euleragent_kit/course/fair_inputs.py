"""The `inputs` of a check: a description of the inputs that are fair, and a seeded sample of them.

A description is an ordinary value in which some parts are left open, such as `{amount: {any_integer: [0, 500]}}`.
"""

import json
import re
import string
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any

Draw = Callable[[Random], Any]
LEFT_OUT = object()  # what `maybe` draws when it gives nothing
NEAR = 0, 0, 0, 1e-6, -1e-6, 0.001, -0.001, 0.5, -0.5
MOST_ITEMS = 1000
MORE_REPEATS = 3  # what `*` and `+` add at most
LETTERS = string.ascii_letters + string.digits + " .,!?-"  # what `.` stands for
CATEGORIES = {"DIGIT": string.digits, "SPACE": " ", "WORD": string.ascii_letters + string.digits}


def sample(description: Any, tries: int) -> list[Any]:
    """Up to `tries` different values, the smallest first, and the same ones every time."""
    draw, chance = drawer(description), Random(0)
    found: dict[str, Any] = {}
    for _ in range(4 * tries):
        value = draw(chance)
        found[json.dumps(value)] = value
        if len(found) == tries:
            break
    return [found[text] for text in sorted(found, key=len)]


def drawer(part: Any) -> Draw:
    """A function that draws one value. Raises ValueError if the description is faulty."""
    if isinstance(part, list):
        items = [drawer(item) for item in part]
        return lambda chance: [value for item in items if (value := item(chance)) is not LEFT_OUT]
    if not isinstance(part, dict):
        return lambda _: part
    word = next((key for key in part if key.startswith("any_") or key == "maybe"), None)
    if word is None:
        fields = {key: drawer(value) for key, value in part.items()}
        return lambda chance: {key: value for key, field in fields.items() if (value := field(chance)) is not LEFT_OUT}
    if word not in WORDS:
        raise ValueError(f"`{word}` is not one of {', '.join(WORDS)}")
    make, form = WORDS[word]
    try:
        return make(part[word], **{key: value for key, value in part.items() if key != word})
    except TypeError:
        raise ValueError(f"`{word}` is written like this: {form}") from None


def _any_of(options: Any) -> Draw:
    if not (isinstance(options, list) and options):
        raise TypeError
    draws = [drawer(option) for option in options]
    return lambda chance: chance.choice(draws)(chance)


def _maybe(part: Any) -> Draw:
    draw = drawer(part)
    return lambda chance: draw(chance) if chance.random() < 0.75 else LEFT_OUT


def _any_integer(span: Any, near: Any = ()) -> Draw:
    low, high = _span(span, int)
    edges = [low, high, *(at + step for at in near for step in (0, 0, 1, -1) if low <= at + step <= high)]
    return lambda chance: chance.choice(edges) if chance.random() < 0.7 else chance.randint(low, high)


def _any_number(span: Any, near: Any = ()) -> Draw:
    low, high = _span(span, int | float)
    edges = [low, low, high, high, *(round(at + step, 9) for at in near for step in NEAR if low <= at + step <= high)]

    def draw(chance: Random) -> Any:
        if chance.random() < 0.85:
            return chance.choice(edges)
        return min(max(round(chance.uniform(low, high), 2), low), high)

    return draw


def _any_list(item: Any, length: Any) -> Draw:
    columns = _any_columns([item], length)
    return lambda chance: columns(chance)[0]


def _any_columns(items: Any, length: Any) -> Draw:
    """Several lists of one length."""
    low, high = _span(length, int)
    if not isinstance(items, list) or low < 0 or high > MOST_ITEMS:
        raise TypeError
    draws = [drawer([item]) for item in items]

    def draw(chance: Random) -> Any:
        count = chance.randint(low, high)
        return [[value for _ in range(count) for value in one(chance)] for one in draws]

    return draw


def _span(span: Any, sort: Any) -> tuple[Any, Any]:
    if not (isinstance(span, list) and len(span) == 2 and all(isinstance(end, sort) for end in span)):
        raise TypeError
    return min(span), max(span)


def _any_text(pattern: Any) -> Draw:
    try:
        parsed = import_module("re._parser").parse(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(f"the pattern of `any_text` is faulty: {error}") from None
    return _speller(parsed, bool(parsed.state.flags & re.IGNORECASE))


def _speller(parsed: Any, any_case: bool) -> Draw:
    pieces = [_piece(str(operation), value, any_case) for operation, value in parsed]
    return lambda chance: "".join([piece(chance) for piece in pieces])


def _piece(operation: str, value: Any, any_case: bool) -> Draw:
    if operation == "BRANCH":
        branches = [_speller(branch, any_case) for branch in value[1]]
        return lambda chance: chance.choice(branches)(chance)
    if operation == "SUBPATTERN":
        return _speller(value[-1], any_case or bool(value[1] & re.IGNORECASE))
    if operation == "MAX_REPEAT" and value[0] <= MOST_ITEMS:
        low, inner = value[0], _speller(value[2], any_case)
        high = value[1] if value[1] <= MOST_ITEMS else low + MORE_REPEATS
        return lambda chance: "".join([inner(chance) for _ in range(chance.randint(low, high))])
    letters = _letters(operation, value)
    if any_case:
        letters += letters.swapcase()
    return lambda chance: chance.choice(letters)


def _letters(operation: str, value: Any) -> str:
    """The letters that one place in a pattern may hold."""
    match operation:
        case "LITERAL":
            return chr(value)
        case "RANGE":
            return "".join(map(chr, range(value[0], value[1] + 1)))
        case "ANY":
            return LETTERS
        case "CATEGORY" if (name := str(value).removeprefix("CATEGORY_")) in CATEGORIES:
            return CATEGORIES[name]
        case "IN":
            return "".join(_letters(str(inner), item) for inner, item in value)
    raise ValueError("`any_text` reads only letters, `.`, `\\d`, `\\w`, `\\s`, `[...]`, groups, `|` and repeats")


WORDS: dict[str, tuple[Callable[..., Draw], str]] = {
    "any_of": (_any_of, "{any_of: [send, revise]}"),
    "any_integer": (_any_integer, "{any_integer: [0, 500], near: [100]}"),
    "any_number": (_any_number, "{any_number: [0, 1], near: [0.8]}"),
    "any_text": (_any_text, "{any_text: 'order A-\\d{4}'}"),
    "any_list": (_any_list, "{any_list: ITEM, length: [0, 5]}"),
    "any_columns": (_any_columns, "{any_columns: [ITEM, ITEM], length: [0, 5]}"),
    "maybe": (_maybe, "{maybe: VALUE}"),
}
