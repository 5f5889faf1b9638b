"""Which valid name a typo stands for."""

from collections.abc import Collection
from typing import NamedTuple

MOST_COMPARED = 200  # difflib is too slow to try on more names than this


class Guess(NamedTuple):
    name: str
    sure: bool  # no other reading is likely


def nearest(typo: str, names: Collection[str]) -> Guess | None:
    folded = {name: name.casefold() for name in names}
    typo = typo.casefold()
    if same := [name for name in names if folded[name] == typo]:
        return Guess(same[0], len(same) == 1)
    if close := [name for name in names if len(typo) > 1 and one_typo_apart(typo, folded[name])]:
        return Guess(close[0], len(close) == 1 and not _siblings(typo, folded[close[0]]))
    if len(names) > MOST_COMPARED or len(typo) > MOST_COMPARED:
        return None
    from difflib import get_close_matches

    alike = get_close_matches(typo, names, n=1, cutoff=0.7)
    return Guess(alike[0], False) if alike else None


def did_you_mean(typo: str, names: Collection[str]) -> str:
    return f" Did you mean {guess.name!r}?" if (guess := nearest(typo, names)) else ""


def one_typo_apart(a: str, b: str) -> bool:
    """One letter is added, dropped or changed, or two neighbours are swapped."""
    if abs(len(a) - len(b)) > 1:
        return False
    shared = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[shared:], b[shared:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _siblings(a: str, b: str) -> bool:
    """Whether the typo `a` may well be a name of its own.

    So are `check2` beside `check`, `preview` beside `review` and `model` beside `mode`. In Korean or Chinese, one
    character can turn a word into its opposite, so only ASCII names are trusted.
    """
    if a[1:] in (b, b[1:]) or a == b[1:] or a[:-1] in (b, b[:-1]) or not (a + b).isascii():
        return True
    return [c for c in a if c.isdigit()] != [c for c in b if c.isdigit()]
