"""Runs a test table: its cases, its guarantees and, if asked, its graph's mutants."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from euleragent_kit.analysis import guarantees
from euleragent_kit.analysis.possible_runs import edges_of
from euleragent_kit.analysis.testing.cases import (
    CaseResult,
    OwnFunctions,
    run_case,
    surprises,
    wanted_by,
    why_it_stopped,
)
from euleragent_kit.analysis.testing.mutation_score import Mutation, score
from euleragent_kit.analysis.testing.table_file import Case, Guarantee, Table, TableWithGraph, mistakes_in, route_of
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import leaves_folder
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import shared_steps
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.compiler.machine import Move
from euleragent_kit.diagnostics import Place
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.positions import Positions
from euleragent_kit.spec.recover import read_strictly
from euleragent_kit.spec.source import Source


@dataclass(frozen=True, eq=False, repr=False)
class Results(Shown):
    """True if every check passed and no mutant survived."""

    view = "render.results"

    graph: Graph
    cases: tuple[CaseResult, ...]
    guarantees: tuple[CaseResult, ...]
    mutate: bool  # whether mutants were asked for
    mutation: Mutation | None = None  # they are tried only if every check passed

    @property
    def checks(self) -> tuple[CaseResult, ...]:
        return self.cases + self.guarantees

    @property
    def ok(self) -> bool:
        return all(self.checks) and not (self.mutation and self.mutation.survivors)

    def __bool__(self) -> bool:
        return self.ok

    @property
    def uncovered(self) -> list[Move]:
        """The edges that no passing case takes."""
        taken = {move for case in self.cases if case.ok and case.run for move in case.run.moves}
        return [edge for edge in edges_of(self.graph) if edge not in taken]

    @property
    def route_coverage(self) -> tuple[int, int]:
        """How many of the judges' routes passing cases take, and how many there are."""
        routes = {edge for edge in edges_of(self.graph) if not edge[1].startswith(":")}
        return len(routes.difference(self.uncovered)), len(routes)

    def __repr__(self) -> str:
        score = f", {len(self.mutation.caught)} of {self.mutation.scored} mutants caught" if self.mutation else ""
        return f"<Results {sum(check.ok for check in self.checks)} of {len(self.checks)} checks passed{score}>"


def run_tests(
    table: Source | str | os.PathLike[str] | None = None,
    mutate: bool = False,
    *,
    text: str | None = None,
    graph: GraphLike | None = None,
    nodes: Mapping[str, Any] | None = None,
    tools: Mapping[str, Any] | None = None,
) -> Results:
    """Run a test table: a file, or YAML given as `text`. With `graph`, run it on that one and not the one it names.

    `nodes` and `tools` are functions, as for `run`. With them, the cases test your own judges and writers.
    """
    if table is None and isinstance(text, str):
        source = Source.of_text(text, folder=Path.cwd())
    elif text is None and isinstance(table, Source | str | os.PathLike):
        source = table if isinstance(table, Source) else Source.of_file(table)
    else:
        raise KitError(f"Give a test table's path, or its YAML as text=... (not {type(table).__name__}).")
    read = read_strictly(TableWithGraph if graph is None else Table, source)
    if not read.cases and not read.guarantees:
        raise KitError(f"{source.name} tests nothing. Give it `cases` or `guarantees`.")
    graph = load(_named(source, str(read.graph)) if graph is None else graph)
    positions, work = Positions(source), OwnFunctions(nodes, tools)
    results = Results(
        graph,
        tuple(_case(graph, case, work, _At(source.name, positions, ("cases", n))) for n, case in enumerate(read.cases)),
        tuple(
            _guarantee(graph, each, _At(source.name, positions, ("guarantees", n)))
            for n, each in enumerate(read.guarantees)
        ),
        mutate,
    )
    return replace(results, mutation=score(graph, read, work)) if mutate and results.ok else results


def _named(source: Source, name: str) -> Source:
    """A table may live in a folder of tests, so its graph need not be beside it."""
    if source.folder and leaves_folder(name) and name not in source.attached:
        found = Source.of_file(source.folder / name.replace("\\", "/"))
    else:
        found = source.beside(name)
    return replace(found, name=str(Path(source.name).parent / name), attached=source.attached)


@dataclass(frozen=True)
class _At:
    """Where a case or guarantee is written."""

    file: str
    positions: Positions
    place: Place

    def line(self, *inside: str | int) -> int:
        _, key, value, _ = self.positions.find((*self.place, *inside))
        return self.positions.line_of((key or value).start_mark.index)

    def errors(self, mistakes: Iterable[tuple[Place, str]]) -> tuple[str, ...]:
        return tuple(f"Error at {self.file}:{self.line(*place)}: {message}" for place, message in mistakes)


def _case(graph: Graph, case: Case, work: OwnFunctions, at: _At) -> CaseResult:
    check = CaseResult(case.name or f"case {int(at.place[1]) + 1}", at.file, at.line())
    if errors := at.errors(mistakes_in(case, graph, work.tools or ())):
        return replace(check, problems=errors, faulty=True)
    try:
        run = run_case(graph, case, work)
    except KitError as error:
        return replace(check, problems=at.errors([((), str(error))]), faulty=True)
    check = replace(check, problems=tuple(surprises(case, run)), run=run)
    if case.path and list(case.path) != run.path:
        # What follows the first difference, such as verdicts left over, would only distract from it.
        wanted, cut_short = wanted_by(case, graph), shared_steps(case.path, run.path) == len(run.path)
        notes = list(why_it_stopped(run)) if cut_short else []
        if wanted.run.path != list(case.path):
            notes.append("No possible run of this graph has the wanted path.")
        return replace(check, notes=tuple(notes), wanted=wanted)
    if left := run.unused_verdicts:
        place = "verdicts", len(case.verdicts) - len(left)
        spare = ", ".join(map(route_of, left))
        errors = at.errors(
            [(place, f"No model judge took these verdicts: {spare}. List only those that the run uses.")]
        )
        check = replace(check, problems=check.problems + errors, faulty=check.ok)
    # A run that stops early passes a `never` for the wrong reason, so that is said too.
    return check if check.ok and (case.path or case.outcome) else replace(check, notes=tuple(why_it_stopped(run)))


def _guarantee(graph: Graph, guarantee: Guarantee, at: _At) -> CaseResult:
    check = CaseResult(guarantees.claim(guarantee.reach, guarantee.only_if), at.file, at.line())
    if errors := at.errors(guarantees.mistakes(graph, guarantee.reach, guarantee.only_if)):
        return replace(check, problems=errors, faulty=True)
    proof = guarantees.prove(graph, guarantee.reach, guarantee.only_if)
    if not proof.holds:
        return replace(
            check, problems=(f"On the shortest run that breaks it, {proof.reason}",), run=proof.counterexample
        )
    if proof.vacuous:
        return replace(check, notes=(f"It holds only because no run reaches {proof.reach}.",))
    return check
