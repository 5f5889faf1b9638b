"""A test table's results: its checks, what its cases cover, and the mutants that survive it."""

from collections.abc import Iterator
from textwrap import indent

from euleragent_kit.analysis.testing.mutation_score import Mutation
from euleragent_kit.analysis.testing.results import Results
from euleragent_kit.base.text import counted, listed, printable
from euleragent_kit.render import case_result
from euleragent_kit.spec.conditions import edge_name

MOST_DRAWN = 5  # failures in a notebook; the rest are told in words
MOST_UNDECIDED = 10
NO_CASE = "The kit could not derive a case that would."
PASTE = "To notice that, add this under `cases:`"


def text(results: Results) -> str:
    lines = [*map(case_result.text, results.checks), "", *_coverage(results)]
    if results.mutation:
        lines += ["", *_score(results.mutation)]
        for case, slips in _survivors(results.mutation).items():
            advice = f"{PASTE}\n{indent(case, '  ')}" if case else NO_CASE
            lines += ["", *(f"✗ The table would still pass if {slip}." for slip in slips), f"  {advice}"]
    return "\n".join(map(printable, "\n".join([*lines, "", _summary(results)]).split("\n")))


def html(results: Results) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill

    failed = [each for each in results.checks if not each.ok]
    drawn = [each for each in results.checks if each not in failed[MOST_DRAWN:]]
    covered = results.cases and not failed
    return fill(
        "results.html",
        results=results,
        summary=_summary(results),
        checks=[case_result.html(each) for each in drawn],
        undrawn="\n".join(map(case_result.text, failed[MOST_DRAWN:])),
        coverage=list(_coverage(results)),
        picture=draw(results.graph, unused=results.uncovered).img() if covered else None,
        score=list(_score(results.mutation)) if results.mutation else [],
        survivors=_survivors(results.mutation) if results.mutation else {},
        paste=PASTE,
        no_case=NO_CASE,
    )


def _survivors(mutation: Mutation) -> dict[str | None, list[str]]:
    """The slips that each derived case catches."""
    slips: dict[str | None, list[str]] = {}
    for survivor in mutation.survivors:
        slips.setdefault(survivor.case, []).append(survivor.slip)
    return slips


def _summary(results: Results) -> str:
    parts = [
        f"{sum(each.ok for each in checks)} of {counted(len(checks), noun)}"
        for checks, noun in ((results.cases, "case"), (results.guarantees, "guarantee"))
        if checks
    ]
    summary = f"{' and '.join(parts)} passed."
    if results.mutation:
        summary += f" {len(results.mutation.caught)} of {counted(results.mutation.scored, 'mutant')} caught."
    elif results.mutate:
        summary += " Mutants are tried once the table passes."
    return f"{'✓' if results.ok else '✗'} {summary}"


def _coverage(results: Results) -> Iterator[str]:
    if not any(results.cases):
        return
    taken, routes = results.route_coverage
    edges, uncovered = len(results.graph.edges), results.uncovered
    of_routes = f"{taken} of {counted(routes, 'route')} and " if routes else ""
    yield f"Passing cases take {of_routes}{edges - len(uncovered)} of {counted(edges, 'edge')}."
    if uncovered:
        yield f"Not taken: {listed([edge_name(*edge) for edge in uncovered])}."


def _score(mutation: Mutation) -> Iterator[str]:
    yield f"A mutant is the graph with one slip. The table notices {len(mutation.caught)} of {mutation.scored}."
    if mutation.equivalent:
        yield f"Not scored: {counted(len(mutation.equivalent), 'slip')} that cannot change a run."
    for slip in mutation.undecided[:MOST_UNDECIDED]:
        yield f"Not scored, as no case was found that could notice it: {slip}."
    if more := mutation.undecided[MOST_UNDECIDED:]:
        yield f"Not scored for that reason: {len(more):,} more."
