"""An exercise file: a task, a starter, and the checks that an answer must pass. docs/exercises.md describes it."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import Field

from euleragent_kit.analysis.testing.table_file import Case, Guarantee, OneOrMore
from euleragent_kit.base.errors import KitError
from euleragent_kit.course.fair_inputs import drawer, sample
from euleragent_kit.spec.fields import Count, Limit, Name, Number, Part, Value
from euleragent_kit.spec.recover import read_strictly
from euleragent_kit.spec.source import Source

GRAPH_CHECKS = (
    "like", "has", "case", "guarantee", "runs", "tool_calls", "most_model_calls", "no_warnings", "can_finalize",
    "all_used", "forecast", "either",
)  # fmt: skip
ASKS = {
    "repair": GRAPH_CHECKS,
    "write": GRAPH_CHECKS,
    "predict": ("run", "path_is"),
    "rules": ("route", "not_route", "like"),
    "tests": ("kills_mutants", "most_cases"),
    "python": ("call", "invoke", "lint", "test"),
    "choice": ("picks",),
}
DETAILS = {  # the fields that may go with a check
    "run": ("with_outcome",),
    "route": ("text", "state", "confirm"),
    "not_route": ("text", "state"),
    "like": ("inputs", "tries"),
    "case": ("inputs", "tries"),
    "call": ("args", "script", "inputs", "tries", "returns", "returns_type", "raises", "unchanged"),
    "invoke": (
        "input", "script", "inputs", "tries", "most_steps",
        "returns", "path", "raises", "finishes", "never", "most_runs", "writes", "unchanged", "one_way_out",
    ),
    "lint": ("codes",),
    "test": ("fixtures", "passes"),
}  # fmt: skip
GIVEN: dict[str, dict[str, type]] = {  # what a check gives to an answer, and so what its `inputs` describe
    "like": {"text": str, "state": dict},
    "case": {"state": dict},
    "call": {"args": list, "script": dict},
    "invoke": {"input": dict, "script": dict},
}
EXPECTATIONS = {"returns", "path", "finishes", "never", "most_runs", "writes"}
# Named, so that a finding which the lint gains later cannot fail an answer that is right today.
WIRING_CODES = "UNKNOWN_NODE", "JUDGE_ROUTE_COVERAGE_ERROR", "AMBIGUOUS_EDGE_CONDITION", "UNREACHABLE_NODE"
WITH_SAFEGUARDS = "repair", "write", "rules"
EVERY_ASK = tuple(dict.fromkeys(ask for asks in ASKS.values() for ask in asks))
SOLUTION = "solution"
Share = Annotated[Number, Field(ge=0, le=1)]


class ForecastBrief(Part):
    """The nodes that a design may use, how well each does, and the figures that the design must keep within."""

    verdicts: tuple[dict[str, Value], ...] = Field(min_length=1)  # rows, as `measure` takes them
    good: dict[str, Share] = Field(min_length=1)
    hand_offs: tuple[Name, ...] = ()
    costs: dict[str, Count] = Field(default_factory=dict)  # model calls, where a node makes other than one
    most_sent_bad: Share
    least_sent_good: Share
    most_model_calls: Number | None = None  # on average

    @property
    def judges(self) -> dict[str, list[str]]:
        """Each judge that has a column, with the routes in it."""
        routes: dict[str, set[str]] = {}
        for row in self.verdicts:
            for title, cell in row.items():
                if title not in ("label", "text", "count") and cell not in (None, ""):
                    routes.setdefault(title.partition(":")[0], set()).add(str(cell))
        return {judge: sorted(chosen) for judge, chosen in routes.items()}


class Check(Part):
    """One of the fields that ASKS lists, with its DETAILS."""

    says: str | None = None

    like: Name | None = None
    has: dict[str, Value] | None = None
    case: Case | None = None
    guarantee: Guarantee | None = None
    runs: dict[str, Limit] | None = None
    tool_calls: dict[str, Count] | None = None
    most_model_calls: Count | None = None
    no_warnings: bool = False
    can_finalize: bool = False
    all_used: bool = False
    forecast: ForecastBrief | None = None
    either: Annotated[tuple["Check", ...], Field(min_length=2)] | None = None

    run: Case | None = None
    with_outcome: bool = False
    path_is: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None

    route: Name | None = None
    not_route: Name | None = None
    text: str = ""
    state: dict[str, Value] = Field(default_factory=dict)
    confirm: bool | None = None

    kills_mutants: bool = False
    most_cases: Limit | None = None

    call: Name | None = None
    invoke: Name | None = None
    lint: Name | None = None
    test: Name | None = None
    args: tuple[Value, ...] = ()
    input: dict[str, Value] = Field(default_factory=dict)
    returns: Value = None
    returns_type: Name | None = None
    path: tuple[Name, ...] | None = None
    raises: Name | None = None
    unchanged: bool = False
    script: dict[str, Annotated[list[Value], Field(min_length=1)]] = Field(default_factory=dict)
    most_steps: Limit | None = None
    finishes: bool | None = None
    never: tuple[Name, ...] = ()
    most_runs: dict[str, Count] = Field(default_factory=dict)
    writes: tuple[Name, ...] = ()
    one_way_out: bool = False
    codes: tuple[Name, ...] = WIRING_CODES
    fixtures: dict[str, Name] = Field(default_factory=dict)
    passes: bool = True

    inputs: dict[str, Value] | None = None
    tries: int | None = Field(None, ge=1, le=2000)

    picks: Annotated[tuple[Name, ...], Field(min_length=1), OneOrMore] | None = None

    @cached_property
    def asks(self) -> list[str]:
        return [ask for ask in EVERY_ASK if getattr(self, ask) is not None and getattr(self, ask) is not False]

    @property
    def with_alternatives(self) -> list["Check"]:
        return [self, *(each for one in self.either or () for each in one.with_alternatives)]

    @property
    def compares(self) -> bool:
        """Whether it takes what it expects from the solution, input by input."""
        return self.inputs is not None and not self.model_fields_set & {*EXPECTATIONS, "case"}

    @cached_property
    def trials(self) -> list[dict[str, Any]]:
        """What the answer is given, each time that this check tries it."""
        if self.inputs is None:
            return [
                self.model_dump(include={"args", "input", "script", "fixtures"}, exclude_defaults=True, mode="json")
            ]
        return sample(self.inputs, self.tries or (10 if self.invoke or self.case else 200))  # a graph is slow to run

    def on(self, fields: dict[str, Any]) -> "Check":
        """This check for one of its inputs."""
        return self.model_copy(update=fields | {"inputs": None})


SAFEGUARDS = Check.model_construct()  # stands for the checks that every graph or rules answer gets


class Option(Part):
    text: Name
    why: str | None = None


class Exercise(Part):
    format: Literal["1", "2"]
    kind: Literal["repair", "write", "predict", "rules", "tests", "python", "choice"]
    title: Name
    task: Name
    name: str = ""  # the file's name without its ending, unless the file says otherwise
    points: Number = Field(1, ge=0)
    starter: str = ""
    hints: tuple[Name, ...] = ()
    solution: Name | None = None
    explanation: str | None = None

    graph: Name | None = None
    files: dict[str, str] = Field(default_factory=dict)
    given: str = ""
    options: tuple[Option, ...] = Field((), max_length=26)
    otherwise: Name = "unsure"

    free: tuple[Literal["names", "limits", "exits", "approvals", "rules", "settings", "wiring"], ...] = ()
    forbids: tuple[Literal["exits", "limits", "nodes", "routes", "shortcuts", "tools", "until", "words"], ...] = ()
    named: tuple[Name, ...] = ()
    checks: tuple[Check, ...] = ()
    hidden: tuple[Check, ...] = ()
    held_back: Count = 0  # how many hidden checks were taken out of this copy
    with_outcome: bool = False  # whether one of them wants a prediction to say how the run ends

    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    equivalent: dict[str, Name] = Field(default_factory=dict)  # why each of these mutants is right too

    @property
    def has_safeguards(self) -> bool:
        return self.kind in WITH_SAFEGUARDS and self.solution is not None

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    def source(self, text: str, name: str = "cell") -> Source:
        """With no folder, a YAML text can name the exercise's own `files` and nothing on disk."""
        return Source.of_text(text, name, attached=self.files)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: {self.kind}>"


def read_exercise(file: Source | str | os.PathLike[str]) -> Exercise:
    """Raises KitError, or GraphError with a report."""
    source = file if isinstance(file, Source) else Source.of_file(file)
    if (version := re.search(r"(?m)^format: *(\d+)", source.text)) and version[1] not in ("1", "2"):
        raise KitError(f"{source.name} has format {version[1]}, and this kit reads 1 and 2. Update the kit.")
    exercise = read_strictly(Exercise, source)
    name = unicodedata.normalize("NFC", exercise.name or Path(source.name).stem)
    exercise = exercise.model_copy(update={"name": name})
    if faults := list(_faults(exercise)):
        raise KitError(f"{source.name}: {' '.join(faults)}")
    return exercise


def public_text(exercise: Exercise) -> str:
    """The exercise as a file for learners: without its solution, its hidden checks, or any explanation."""
    secret = {"solution", "explanation", "hidden", "right", "wrong", "equivalent"}
    fields: dict[str, Any] = exercise.model_dump(mode="json", exclude=secret, exclude_unset=True)
    fields |= {"options": [{"text": option.text} for option in exercise.options]} if exercise.options else {}
    # The safeguards need the solution, so they are held back too.
    fields |= {"held_back": max(exercise.held_back + len(exercise.hidden), int(exercise.has_safeguards))}
    fields |= {"with_outcome": True} if any(check.with_outcome for check in exercise.hidden) else {}
    return json.dumps(fields, ensure_ascii=False, indent=1)  # JSON is YAML, and its quotes keep "true" a text


def public_copy(exercise: Exercise) -> Exercise:
    return read_exercise(Source.of_text(public_text(exercise), exercise.name))


def _faults(exercise: Exercise) -> Iterator[str]:
    if not re.fullmatch(r"[\w-]+", exercise.name):
        yield f"`{exercise.name}` cannot follow %%exercise. Name the file with letters, digits, _ and - only."
    if not (exercise.checks or exercise.hidden or exercise.held_back):
        yield "It has no `checks` and no `hidden` checks, so any answer would pass."
    if exercise.kind == "choice" and len(exercise.options) < 2:
        yield "A choice needs two or more `options`."
    if exercise.kind == "tests" and not exercise.graph:
        yield "It needs the `graph` that is to be tested."
    for part in ("checks", "hidden"):
        for number, check in enumerate(getattr(exercise, part), 1):
            for each in check.with_alternatives:
                yield from (f"Item {number} of `{part}` {fault}" for fault in _check_faults(exercise, each, part))


def _check_faults(exercise: Exercise, check: Check, part: str) -> Iterator[str]:
    if len(check.asks) != 1 or check.asks[0] not in ASKS[exercise.kind]:
        yield f"must have exactly one of: {', '.join(ASKS[exercise.kind])}."
        return
    [ask], given = check.asks, check.model_fields_set
    for stray in sorted(given - {ask, "says", *DETAILS.get(ask, ())}):
        yield f"has `{stray}`, which does not go with `{ask}`."
    if (check.like == SOLUTION or check.compares) and part == "checks":
        yield "compares with the solution, but learners get the public checks and not that. Move it to `hidden`."
    elif (check.like == SOLUTION or check.compares) and not exercise.solution:
        yield "compares with the solution, but there is no `solution`."
    if exercise.kind == "rules" and check.like and (check.like != SOLUTION or check.inputs is None):
        yield "must be `like: solution`, with the `inputs` to compare on."
    if check.inputs is not None and ask in GIVEN:
        yield from _input_faults(exercise, check, GIVEN[ask])
    if check.run and not exercise.graph:
        yield "is a `run`, but there is no `graph` to run."
    if ask in ("call", "invoke") and not given & {*EXPECTATIONS, "returns_type", "raises", "unchanged", "inputs"}:
        yield "expects nothing. Give it `returns`, `path`, `raises`, `unchanged` or `inputs`."
    if check.raises and given & {"returns", "path"}:
        yield "has `raises`, so it can have no `returns` or `path`."
    if check.case and not (check.case.path or check.case.outcome or check.case.never):
        yield "expects nothing. Give the case a `path`, an `outcome` or a `never`."
    for letter in check.picks or ():
        if letter not in exercise.lettered:
            yield f"picks `{letter}`, but the options are {', '.join(exercise.lettered)}."


def _input_faults(exercise: Exercise, check: Check, shape: Mapping[str, type]) -> Iterator[str]:
    if check.like and exercise.kind != "rules":
        yield "has `inputs`, but two graphs are compared on every possible run."
    for twice in sorted((check.case or check).model_fields_set & shape.keys()):
        yield f"has both `inputs` and `{twice}`. Move `{twice}` into `inputs`."
    try:
        drawn = drawer(check.inputs)(Random(0))
    except ValueError as error:
        yield f"has faulty `inputs`: {error}."
        return
    if not isinstance(drawn, dict) or not all(isinstance(drawn[key], shape.get(key, ())) for key in drawn):
        yield f"has `inputs` that must describe {' or '.join(f'`{key}`' for key in shape)}, as a check would give them."
