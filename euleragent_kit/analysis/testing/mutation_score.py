"""Tests the tests: runs a table that passes on each mutant of its graph."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from euleragent_kit.analysis.differences import compare
from euleragent_kit.analysis.guarantees import prove
from euleragent_kit.analysis.search import MOST_STATES, TooManyStates
from euleragent_kit.analysis.testing.cases import SCRIPTED, OwnFunctions, passes
from euleragent_kit.analysis.testing.missing_cases import catching_case, inputs_for
from euleragent_kit.analysis.testing.mutants import Mutant, mutants
from euleragent_kit.analysis.testing.table_file import Case, Table
from euleragent_kit.base.errors import KitError
from euleragent_kit.spec.edits import written
from euleragent_kit.spec.fields import typed
from euleragent_kit.spec.graph import Graph


class Survivor(NamedTuple):
    slip: str
    graph: Graph
    case: str | None  # YAML for the table's `cases`, if one could be derived. Several slips may share one.


@dataclass(frozen=True, repr=False)
class Mutation:
    caught: list[str] = field(default_factory=list)  # each slip in words
    survivors: list[Survivor] = field(default_factory=list)
    equivalent: list[str] = field(default_factory=list)  # proved to behave like the graph
    undecided: list[str] = field(default_factory=list)  # not proved so, but no case was found that would notice

    @property
    def scored(self) -> int:
        return len(self.caught) + len(self.survivors)

    def __repr__(self) -> str:
        return f"<Mutation {len(self.caught)} of {self.scored} caught>"


def score(graph: Graph, table: Table, work: OwnFunctions = SCRIPTED) -> Mutation:
    for node in graph.nodes:
        if (limit := graph.limit(node) or 0) > MOST_STATES:
            raise KitError(
                f"Cannot mutate this graph: a slip could make {node.id} run {limit:,} times. Lower its limit."
            )
    found = Mutation()
    derived: dict[str, Case] = {}  # by their YAML
    for mutant in mutants(graph):
        try:
            _sort(graph, mutant, table, work, found, derived)
        except TooManyStates as error:
            raise TooManyStates(f"Cannot score the mutant in which {mutant.slip}. {error}") from None
    return found


def _sort(
    graph: Graph, mutant: Mutant, table: Table, work: OwnFunctions, found: Mutation, derived: dict[str, Case]
) -> None:
    slip, slipped = mutant.slip, mutant.graph
    if not all(passes(slipped, case, work) for case in table.cases):
        found.caught.append(slip)
    elif compare(graph, slipped).same:
        found.equivalent.append(slip)
    elif not all(prove(slipped, guarantee.reach, guarantee.only_if) for guarantee in table.guarantees):
        found.caught.append(slip)
    elif known := next((text for text, case in derived.items() if not passes(slipped, case, work)), None):
        found.survivors.append(Survivor(slip, slipped, known))
    else:
        case, doubt = _derive(graph, slipped, work)
        if case:
            derived[text := as_yaml(case, f"notices if {slip}")] = case
            found.survivors.append(Survivor(slip, slipped, text))
        elif doubt and compare(graph, slipped, rules=False):
            found.survivors.append(Survivor(slip, slipped, None))
        else:
            found.undecided.append(slip)


def _derive(graph: Graph, mutant: Graph, work: OwnFunctions) -> tuple[Case | None, bool]:
    """A case, and whether the table's author might well find one where the search did not."""
    inputs = inputs_for(graph, mutant)
    try:
        return catching_case(graph, mutant, inputs, work), inputs.blind or bool(work.nodes)
    except TooManyStates:
        return None, True


def as_yaml(case: Case, name: str) -> str:
    fields: dict[str, Any] = dict(case) | {"name": name, "input": case.input[0] if case.input else None}
    filled = {key: value for key, value in fields.items() if value}
    return "- " + "\n  ".join(
        f"{key}: {_state(value) if key == 'state' else written(value)}" for key, value in filled.items()
    )


def _state(state: dict[str, Any]) -> str:
    """Here unquoted `true` and `1` are typed, so a text that looks like them needs its quotes."""
    values = {key: written(value) if typed(value) == value else json.dumps(value) for key, value in state.items()}
    return "{" + ", ".join(f"{written(key)}: {value}" for key, value in values.items()) + "}"
