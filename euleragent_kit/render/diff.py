"""Where two graphs part, or what was compared."""

from euleragent_kit.analysis.differences import COMPARED, Diff
from euleragent_kit.base.text import listed, printable
from euleragent_kit.render.two_runs import Side, two_runs


def text(diff: Diff) -> str:
    runs = [f"  first:  {diff.a}", f"  second: {diff.b}"] if diff else []
    return "\n".join(map(printable, [*_sentences(diff), *runs]))


def html(diff: Diff) -> str:
    from euleragent_kit.render.page import fill

    sides = two_runs(Side.of("First", diff.a), Side.of("Second", diff.b)) if diff.a and diff.b else ""
    return fill("diff.html", tone="good" if diff.same else "warn", sentences=_sentences(diff), sides=sides)


def _sentences(diff: Diff) -> list[str]:
    if diff:
        return ["The graphs behave differently.", diff.reason]
    unsettled = [f"Not settled, and may change a real run: {listed(diff.unsettled)}."] if diff.unsettled else []
    return ["No difference found on any possible run.", f"Compared: {COMPARED}.", *unsettled]
