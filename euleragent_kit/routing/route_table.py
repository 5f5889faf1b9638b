"""A routing table that learns from corrections."""

import os
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import first_few
from euleragent_kit.routing.corrections import PROMOTED_AFTER, Correction, Corrections
from euleragent_kit.routing.rules import Rule, RuleFailure, Text, hits
from euleragent_kit.spec.domains import read_table, table_rules
from euleragent_kit.spec.source import Source

LEARNED_PRIORITY = 70
NO_HIT = "no rule hits"


@dataclass(frozen=True, repr=False)
class Learned(Rule):
    """A correction. For its own text it has no priority; promoted, it is a keyword of priority 70 in longer ones."""

    times: int = 1

    def __str__(self) -> str:
        return f'{"correction" if self.priority is None else "learned phrase"} "{self.value}"'


class Loser(NamedTuple):
    rule: Rule
    why: str


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    view = "render.route_table"

    text: str
    rule: Rule | None  # the winner
    reason: str
    losers: tuple[Loser, ...]  # the other rules that hit, in the order tried

    @property
    def domain(self) -> str | None:
        return self.rule.domain if self.rule else None

    def __repr__(self) -> str:
        return f"<Explanation {self.domain + ': ' if self.domain else ''}{self.reason}>"


class RouteTable:
    """The table is read once. Its corrections are read at every match. `clock` gives seconds, as `time.time` does."""

    def __init__(self, path: str | os.PathLike[str], clock: Callable[[], float] = time.time) -> None:
        if not isinstance(path, str | os.PathLike):
            raise KitError("Corrections are kept beside a table's file, so give its path.")
        table = read_table(Source.of_file(path))
        self.path = Path(path).absolute()
        self.feedback_path = self.path.with_suffix(".feedback.sqlite")
        self.domains = tuple(table.domains)
        self.rules = tuple(Rule.from_ir(rule) for rule in table_rules(table))
        self._confirms = {name: domain.require_confirm for name, domain in table.domains.items()}
        self._corrections = Corrections(self.feedback_path)
        self._clock = clock

    def match(self, text: str) -> tuple[Rule | None, str]:
        """The first rule that hits, or None, and the reason in words."""
        rule = next(self._hits(text), None)
        if isinstance(rule, Learned):
            self._corrections.mark_used(rule.value, self._now())
        return rule, _reason(rule)

    def explain(self, text: str) -> Explanation:
        """What `match` would say, and every other rule that hits. It changes nothing, so it keeps no rule alive."""
        found = list(self._hits(text))
        winner = found[0] if found else None
        losers = tuple(Loser(rule, _why_lost(rule, found[0])) for rule in found[1:])
        return Explanation(text, winner, _reason(winner), losers)

    def record_feedback(self, text: str, domain: str) -> Explanation:
        """Say where a text should have gone. The result shows where it goes now."""
        domain = unicodedata.normalize("NFC", str(domain))
        if domain not in self._confirms:
            some = first_few(self.domains, 20)
            raise KitError(f"{self.path.name} has no domain {domain!r}. Its domains are: {some}.")
        if not (words := Text(_storable(text)).words):
            raise KitError("There is nothing to learn from an empty text.")
        self._corrections.record(words, domain, self._now())
        return self.explain(text)

    def remove_feedback(self, text: str) -> Explanation:
        """Take back the correction of a text, however often it was made. The result shows where the text goes now."""
        if not self._corrections.remove(Text(_storable(text)).words):
            raise KitError(f"{self.path.name} has no correction for {text!r}. Its .corrections() lists them.")
        return self.explain(text)

    def corrections(self) -> list[Correction]:
        """The text, domain and count of each correction that is kept, latest first."""
        return self._corrections.all(self._now())

    def __call__(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """As a judge's function. The route is None when no rule hits."""
        if not isinstance(state, Mapping) or "text" not in state:
            raise KitError("Call a table with a state that has a `text` field. For a text alone, use .match(text).")
        rule, reason = self.match(state["text"])
        return {"route": rule and rule.domain, "reason": reason, "require_confirm": bool(rule and rule.require_confirm)}

    def __repr__(self) -> str:
        return f"<RouteTable {self.path.name}: {first_few(self.domains, 8)}>"

    def _hits(self, text: str) -> Iterator[Rule]:
        text = _storable(text)
        words = Text(text).words
        learned = [
            Learned(
                domain,
                "keyword",
                phrase,
                priority=None if phrase == words else LEARNED_PRIORITY,
                require_confirm=self._confirms[domain],
                times=times,
            )
            for phrase, domain, times in self._corrections.about(words, self._now())
            if domain in self._confirms  # the domain may have left the table since
        ]
        try:
            for _, rule in hits(in_order([*self.rules, *learned]) if learned else self.rules, text, {}):
                yield rule
        except RuleFailure as failure:
            raise KitError(f"{self.path.name}: {failure}.") from None

    def _now(self) -> float:
        now = self._clock() if callable(self._clock) else None
        if not isinstance(now, int | float):
            raise KitError("`clock` must be a function that returns seconds, as time.time does.")
        return now


def _storable(text: str) -> str:
    if not isinstance(text, str):
        raise KitError(f"A table routes text, not {type(text).__name__}.")
    return text.encode(errors="replace").decode()  # SQLite refuses half of an emoji


def in_order(rules: list[Rule]) -> list[Rule]:
    """A table's own rules, then its learned ones -> all of them in the order that they are tried."""
    return sorted(rules, key=_rank)


def _rank(rule: Rule) -> tuple[bool, bool, bool, int]:
    """Lowest first. Ties keep their order: the file's, then the longest learned phrase."""
    confirms_in_file = rule.require_confirm and not isinstance(rule, Learned)
    return not confirms_in_file, not rule.require_confirm, rule.priority is not None, -(rule.priority or 0)


def _why_lost(rule: Rule, winner: Rule) -> str:
    if rule.domain == winner.domain:
        return "the same domain had already hit"
    reasons = (
        f"{winner.domain} needs confirming, so it is tried first",
        f"{winner.domain} needs confirming, so it is tried first",
        "a correction of this very text comes before any priority",
        f"priority {rule.priority} is below {winner.priority}",
    )
    for reason, own, winners in zip(reasons, _rank(rule), _rank(winner), strict=True):
        if own != winners:
            return reason
    if isinstance(winner, Learned):
        return "the same priority, and the longer learned phrase is tried first"
    if isinstance(rule, Learned):
        return "the same priority, and the file's rules are tried first"
    return f"the same priority, and {winner.domain} is listed first"


def _reason(rule: Rule | None) -> str:
    if rule is None:
        return NO_HIT
    if isinstance(rule, Learned) and rule.priority is None:
        times = "once" if rule.times == 1 else f"{rule.times} times"
        standing = f"made {times}"
        if rule.times >= PROMOTED_AFTER:
            standing += f", promoted to priority {LEARNED_PRIORITY}"
    else:
        standing = f"priority {rule.priority}"
    return f"{rule}, {standing}, needs confirming" if rule.require_confirm else f"{rule}, {standing}"
