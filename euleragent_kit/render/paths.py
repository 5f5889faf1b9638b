"""Possible runs: how many, the worst cost, what is never used, and the shortest few."""

from collections.abc import Iterator
from itertools import islice

from euleragent_kit.analysis.possible_runs import SHOWN, Paths
from euleragent_kit.base.text import counted, listed, printable
from euleragent_kit.compiler.program import program_of
from euleragent_kit.spec.conditions import edge_name


def text(paths: Paths) -> str:
    lines = [*_facts(paths), *(f"! {warning}" for warning in _warnings(paths)), "", _title(paths)]
    lines += [f"{number:>3}. {run}" for number, run in enumerate(islice(paths, SHOWN), 1)]
    return "\n".join(map(printable, lines))


def html(paths: Paths) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill

    return fill(
        "paths.html",
        facts=list(_facts(paths)),
        warnings=list(_warnings(paths)),
        title=_title(paths),
        runs=list(islice(paths, SHOWN)),
        picture=draw(paths.graph, unused=paths.unused_edges).img() if paths.unused_edges else None,
    )


def _facts(paths: Paths) -> Iterator[str]:
    ends = ", ".join(f"{counted(runs)} {outcome}" for outcome, runs in paths.outcomes.items())
    yield f"{counted(paths.count, 'possible run')}: {ends}."
    yield f"At most {counted(paths.max_model_calls, 'model call')} in one run."
    machine = program_of(paths.graph).machine
    if machine.blows_fuse(paths.max_model_calls):
        yield f"These figures leave out the fuse, which ends a run after {counted(machine.fuse or 0, 'model call')}."


def _warnings(paths: Paths) -> Iterator[str]:
    if "finalized" not in paths.outcomes:
        yield "No run finalizes."
    elif not paths.can_finalize:
        yield "No run finalizes unless a node fails."
    elif program_of(paths.graph).machine.blows_fuse(paths.calls_to_finalize or 0):
        yield f"The fuse is too low: to finalize with no failure takes {paths.calls_to_finalize} model calls."
    if paths.unused_nodes:
        yield f"No run reaches: {listed(paths.unused_nodes)}."
    if paths.unused_edges:
        yield f"No run takes: {listed([edge_name(*edge) for edge in paths.unused_edges])}."


def _title(paths: Paths) -> str:
    return "Shortest first:" if paths.count <= SHOWN else f"The {SHOWN} shortest:"
