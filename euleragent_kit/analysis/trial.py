"""A trial: how each judge's verdicts compare with the labels."""

import os
from collections import Counter
from dataclasses import dataclass
from math import sqrt
from typing import Any

from euleragent_kit.analysis.labelled import BAD, FAILED, GOOD, PENDING, LabelledDraft, to_csv
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_bytes
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.base.text import counted, listed, printable

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True, repr=False)
class Rate:
    """`count` out of `total` readings."""

    count: int
    total: int
    repeats: int = 1

    @property
    def share(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Its sample is the drafts: to read one again is not to have another."""
        drafts, share = self.total / self.repeats, self.share
        if not drafts:
            return 0.0, 1.0
        middle = drafts * share + Z_95**2 / 2
        spread = Z_95 * sqrt(drafts * share * (1 - share) + Z_95**2 / 4)
        low, high = (middle - spread) / (drafts + Z_95**2), (middle + spread) / (drafts + Z_95**2)
        return max(low, 0.0), min(high, 1.0)

    def to_json(self) -> dict[str, Any]:
        return {"count": self.count, "total": self.total, "share": self.share, "interval": list(self.interval)}

    def __repr__(self) -> str:
        if not self.total:
            return "not known yet"
        low, high = self.interval
        return f"{self.count:,} of {self.total:,} = {self.share:.1%} (95% interval {low:.1%} to {high:.1%})"


@dataclass(frozen=True, repr=False)
class Scorecard:
    """One judge's figures. A failure passes nothing, and is never right."""

    judge: str
    passes: tuple[str, ...]  # the routes that count as a pass
    repeats: int
    routes: dict[str, dict[str, int]]  # route -> label -> readings
    failures: dict[str, int]  # label -> readings
    false_passes: Rate  # of the bad drafts
    false_refusals: Rate  # of the good drafts
    right: Rate
    baseline: Rate  # how often it would be right if it always gave the commoner label
    repeatability: Rate | None  # the drafts with the same verdict at every reading; None with one reading
    wrong: list[LabelledDraft]  # at any reading

    def to_json(self) -> dict[str, Any]:
        fields = {name: value.to_json() if isinstance(value, Rate) else value for name, value in vars(self).items()}
        return fields | {"wrong": [row._asdict() for row in self.wrong]}

    def __repr__(self) -> str:
        passes, refusals = self.false_passes.share, self.false_refusals.share
        return printable(f"<Scorecard {self.judge}: {passes:.1%} false passes, {refusals:.1%} false refusals>")


def scorecard(rows: list[LabelledDraft], judge: str, routes: tuple[str, ...], passes: tuple[str, ...]) -> Scorecard:
    table = {verdict: {GOOD: 0, BAD: 0} for verdict in (*routes, FAILED)}
    right_verdicts = {GOOD: set(passes), BAD: set(routes) - set(passes)}
    repeats = len(rows[0].verdicts[judge])
    steady: Counter[bool] = Counter()
    wrong = []
    for row in rows:
        verdicts = [verdict for verdict in row.verdicts[judge] if verdict != PENDING]
        for verdict in verdicts:
            table[verdict][row.label] += row.times
        if len(verdicts) == repeats:
            steady[len(set(verdicts)) == 1] += row.times
        if row.times and set(verdicts) - right_verdicts[row.label]:
            wrong.append(row)
    good, bad = (sum(labels[label] for labels in table.values()) for label in (GOOD, BAD))
    good_right, bad_right = (sum(table[route][label] for route in right_verdicts[label]) for label in (GOOD, BAD))
    return Scorecard(
        judge,
        passes,
        repeats,
        routes={route: table[route] for route in routes},
        failures=table[FAILED],
        false_passes=Rate(bad - bad_right - table[FAILED][BAD], bad, repeats),
        false_refusals=Rate(good - good_right, good, repeats),
        right=Rate(good_right + bad_right, good + bad, repeats),
        baseline=Rate(max(good, bad), good + bad, repeats),
        repeatability=Rate(steady[True], steady.total()) if repeats > 1 else None,
        wrong=wrong,
    )


@dataclass(frozen=True, repr=False)
class Trial(Shown):
    view = "render.scorecards"

    rows: list[LabelledDraft]
    judges: dict[str, Scorecard]
    errors: dict[str, str]  # why each judge first failed, if it did so in this call of `measure`

    def __getitem__(self, judge: str) -> Scorecard:
        if judge not in self.judges:
            names = list(self.judges)
            raise KitError(f"This trial measured {listed(names)}, not {judge!r}.{did_you_mean(str(judge), names)}")
        return self.judges[judge]

    @property
    def drafts(self) -> dict[str, int]:
        return {label: sum(row.times for row in self.rows if row.label == label) for label in (GOOD, BAD)}

    @property
    def pending(self) -> int:
        """The readings that an interruption left undone."""
        return sum(verdicts.count(PENDING) for row in self.rows for verdicts in row.verdicts.values())

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a CSV file from which `measure` gives this trial again, with no model."""
        write_bytes(path, to_csv(self.rows))

    def to_json(self) -> dict[str, Any]:
        judges = {name: card.to_json() for name, card in self.judges.items()}
        return {"drafts": self.drafts, "pending": self.pending, "judges": judges, "errors": self.errors}

    def __repr__(self) -> str:
        return printable(f"<Trial of {listed(list(self.judges))} on {counted(sum(self.drafts.values()), 'draft')}>")
