"""Keeps the number of paths through a function small."""

from euleragent_kit.lint.reading.frame import Path
from euleragent_kit.lint.reading.values import (
    Unknown,
    Value,
    either,
    only,
)

MOST_PATHS = 64


def merged(paths: list[Path]) -> list[Path]:
    """Paths with the same variables become one. If there are still too many, what they differ in is forgotten."""
    if len(paths) < 2:
        return paths
    groups: dict[frozenset[tuple[str, Value]], list[Path]] = {}
    for path in paths:
        groups.setdefault(frozenset(path.names.items()), []).append(path)
    if len(groups) > MOST_PATHS:
        return [_common(paths)]
    return [kept for group in groups.values() for kept in _merged_group(group)]


def _merged_group(paths: list[Path]) -> list[Path]:
    """What a test has ruled out must stay ruled out, so paths that pin different values stay apart."""
    groups: dict[frozenset[tuple[str, Value]], list[Path]] = {}
    for path in paths:
        groups.setdefault(frozenset(path.pinned.items()), []).append(path)
    return [_common(group) for group in groups.values()]


def _common(paths: list[Path]) -> Path:
    first, *others = paths
    if not others:
        return first
    names = {name: only(either(path.names.get(name, Unknown()) for path in paths)) for name in first.names}
    facts = {test: truth for test, truth in first.facts.items() if all(p.facts.get(test) is truth for p in others)}
    pinned = {text: only(either(path.pinned.get(text, Unknown()) for path in paths)) for text in first.pinned}
    return Path(names, facts, pinned)
