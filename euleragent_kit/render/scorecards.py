"""A trial: for each judge, routes against labels, its error rates, and the drafts that it got wrong."""

from collections.abc import Iterator

from euleragent_kit.analysis.labelled import BAD, FAILED, GOOD, LabelledDraft
from euleragent_kit.analysis.trial import Scorecard, Trial
from euleragent_kit.base.text import counted, printable

MOST_WRONG = 20
LONGEST_TEXT = 160


def text(trial: Trial) -> str:
    lines = [_title(trial), *(f"! {warning}" for warning in _warnings(trial))]
    for card in trial.judges.values():
        table = [("route", GOOD, BAD), *_table(card)]
        width = max(len(route) for route, _, _ in table)
        lines += ["", _heading(card), *(f"  {route:<{width}} {good:>7} {bad:>7}" for route, good, bad in table)]
        lines += [f"  {name}: {figure}" for name, figure in _figures(card)]
        if card.wrong:
            lines += [f"  {_wrong_title(card)}:", *(f"    {what} {draft}".rstrip() for what, draft in _wrong(card))]
    return "\n".join(map(printable, lines))


def html(trial: Trial) -> str:
    from euleragent_kit.render.page import fill

    cards = [
        (_heading(card), _table(card), list(_figures(card)), _wrong_title(card), list(_wrong(card)))
        for card in trial.judges.values()
    ]
    return fill("scorecards.html", title=_title(trial), warnings=list(_warnings(trial)), cards=cards)


def _title(trial: Trial) -> str:
    drafts = trial.drafts
    return f"A trial on {counted(sum(drafts.values()), 'draft')}: {drafts[GOOD]:,} good and {drafts[BAD]:,} bad."


def _warnings(trial: Trial) -> Iterator[str]:
    if trial.pending:
        left = counted(trial.pending, "reading")
        yield f"Unfinished, with {left} to go. To finish, measure again with this trial as the drafts."
    for judge, card in trial.judges.items():
        if failures := sum(card.failures.values()):
            reason = f" The first: {trial.errors[judge]}" if judge in trial.errors else ""
            readings = counted(card.right.total, "reading")
            yield f"{judge} failed in {failures:,} of {readings}. A failure passes nothing.{reason}"


def _heading(card: Scorecard) -> str:
    return f"Judge {card.judge}" + (f", reading each draft {card.repeats} times" if card.repeats > 1 else "")


def _table(card: Scorecard) -> list[tuple[str, str, str]]:
    rows = [(f"{route} (pass)" if route in card.passes else route, labels) for route, labels in card.routes.items()]
    if any(card.failures.values()):
        rows.append(("(failed)", card.failures))
    return [(name, f"{labels[GOOD]:,}", f"{labels[BAD]:,}") for name, labels in rows]


def _figures(card: Scorecard) -> Iterator[tuple[str, str]]:
    yield "False passes (bad, but passed)", str(card.false_passes)
    yield "False refusals (good, but not passed)", str(card.false_refusals)
    yield "Right", str(card.right)
    yield "Baseline (always the commoner label)", f"{card.baseline.share:.1%}"
    yield "Repeatability (the same verdict each time)", str(card.repeatability or "not measured, with one reading")


def _wrong_title(card: Scorecard) -> str:
    return f"Got {counted(sum(row.times for row in card.wrong), 'draft')} wrong"


def _wrong(card: Scorecard) -> Iterator[tuple[str, str]]:
    """False passes first, as they do the harm."""
    worst_first = sorted(card.wrong, key=lambda row: (row.label != BAD, FAILED in row.verdicts[card.judge]))
    for row in worst_first[:MOST_WRONG]:
        verdicts = ", ".join("(failed)" if each == FAILED else each for each in row.verdicts[card.judge])
        times = f" ({row.times:,} drafts)" if row.times > 1 else ""
        yield f"{row.where}{times}: {row.label} → {verdicts}", _quoted(row)
    if more := card.wrong[MOST_WRONG:]:
        yield f"and {counted(len(more), 'more row')}", ""


def _quoted(row: LabelledDraft) -> str:
    if row.text is None:
        return ""
    words = " ".join(row.text.split())
    return f"“{words}”" if len(words) <= LONGEST_TEXT else f"“{words[:LONGEST_TEXT]}...”"
