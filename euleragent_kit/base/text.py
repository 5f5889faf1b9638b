"""Small helpers for the sentences that the kit writes."""

import json
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji


def counted(number: int, noun: str = "") -> str:
    """Such as "1 run", "1,024 runs" and "about 1.4e+143 runs"."""
    amount = f"{number:,}" if number < 10**15 else f"about {Decimal(number):.1e}"
    if not noun:
        return amount
    return f"{amount} {noun}" if number == 1 else f"{amount} {noun}s"


def listed(names: Sequence[str], most: int = 20) -> str:
    """Such as "a, b and 12 more"."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def first_few(names: Sequence[str], most: int) -> str:
    """Such as "a, b, ..."."""
    return ", ".join([*names[:most], "..."] if len(names) > most else names)


def printable(line: str) -> str:
    """A file's text must not send commands to the terminal."""
    if line.isprintable():
        return line
    return "".join(map(_printable_letter, line))


def printable_lines(text: str) -> str:
    """As `printable`, for a text whose line breaks are meant."""
    return "\n".join(map(printable, text.split("\n")))


def _printable_letter(letter: str) -> str:
    if letter.isprintable() or letter in JOINERS:
        return letter
    return " " if letter.isspace() else "?"


def shared_steps(one: Sequence[str], other: Sequence[str]) -> int:
    """How many steps two paths share before they differ."""
    for count, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return count
    return min(len(one), len(other))


def json_text(value: Any, indent: int | None = None) -> str:
    """JSON that keeps letters as they are, and escapes whatever a terminal might obey."""
    text = json.dumps(value, indent=indent, ensure_ascii=False, default=repr)
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c == "\n" or c.isprintable() else json.dumps(c)[1:-1].replace("\x7f", "\\u007f") for c in text)
