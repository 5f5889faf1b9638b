"""An exercise file: a task, a starter, and the checks that an answer must pass. docs/exercises.md describes it."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import Field

from euleragent_kit.analysis.testing.table_file import Case, Guarantee, OneOrMore
from euleragent_kit.base.errors import KitError
from euleragent_kit.spec.fields import Count, Limit, Name, Number, Part, Value
from euleragent_kit.spec.recover import read_strictly
from euleragent_kit.spec.source import Source

GRAPH_CHECKS = "like", "has", "case", "guarantee", "runs", "most_model_calls", "no_warnings", "can_finalize", "all_used"
ASKS = {
    "repair": (*GRAPH_CHECKS, "either"),
    "write": (*GRAPH_CHECKS, "either"),
    "predict": ("run", "path_is"),
    "rules": ("route",),
    "tests": ("kills_mutants", "most_cases"),
    "python": ("call", "invoke", "lint"),
    "choice": ("picks",),
}
DETAILS = {  # the fields that may go with a check
    "run": ("with_outcome",),
    "route": ("text", "state", "confirm"),
    "call": ("args", "returns", "raises", "unchanged"),
    "invoke": ("input", "returns", "path", "raises"),
}
EVERY_ASK = tuple(dict.fromkeys(ask for asks in ASKS.values() for ask in asks))
SOLUTION = "solution"


class Check(Part):
    """One of the fields that ASKS lists, with its DETAILS."""

    says: str | None = None

    like: Name | None = None
    has: dict[str, Value] | None = None
    case: Case | None = None
    guarantee: Guarantee | None = None
    runs: dict[str, Limit] | None = None
    most_model_calls: Count | None = None
    no_warnings: bool = False
    can_finalize: bool = False
    all_used: bool = False
    either: Annotated[tuple["Check", ...], Field(min_length=2)] | None = None

    run: Case | None = None
    with_outcome: bool = False
    path_is: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None

    route: Name | None = None
    text: str = ""
    state: dict[str, Value] = Field(default_factory=dict)
    confirm: bool | None = None

    kills_mutants: bool = False
    most_cases: Limit | None = None

    call: Name | None = None
    invoke: Name | None = None
    lint: Name | None = None
    args: tuple[Value, ...] = ()
    input: dict[str, Value] = Field(default_factory=dict)
    returns: Value = None
    path: tuple[Name, ...] | None = None
    raises: Name | None = None
    unchanged: bool = False

    picks: Annotated[tuple[Name, ...], Field(min_length=1), OneOrMore] | None = None

    @property
    def asks(self) -> list[str]:
        return [ask for ask in EVERY_ASK if getattr(self, ask) is not None and getattr(self, ask) is not False]

    @property
    def with_alternatives(self) -> list["Check"]:
        return [self, *(each for one in self.either or () for each in one.with_alternatives)]


class Option(Part):
    text: Name
    why: str | None = None


class Exercise(Part):
    format: Literal["1"]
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
    named: tuple[Name, ...] = ()
    checks: tuple[Check, ...] = ()
    hidden: tuple[Check, ...] = ()
    held_back: Count = 0  # how many hidden checks were taken out of this copy
    with_outcome: bool = False  # whether one of them wants a prediction to say how the run ends

    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()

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
    if (version := re.search(r"(?m)^format: *(\d+)", source.text)) and version[1] != "1":
        raise KitError(f"{source.name} has format {version[1]}, and this kit reads format 1. Update the kit.")
    exercise = read_strictly(Exercise, source)
    name = unicodedata.normalize("NFC", exercise.name or Path(source.name).stem)
    exercise = exercise.model_copy(update={"name": name})
    if faults := list(_faults(exercise)):
        raise KitError(f"{source.name}: {' '.join(faults)}")
    return exercise


def public_text(exercise: Exercise) -> str:
    """The exercise as a file for learners: without its solution, its hidden checks, or any explanation."""
    secret = {"solution", "explanation", "hidden", "right", "wrong"}
    fields: dict[str, Any] = exercise.model_dump(mode="json", exclude=secret, exclude_unset=True)
    fields |= {"options": [{"text": option.text} for option in exercise.options]} if exercise.options else {}
    fields |= {"held_back": exercise.held_back + len(exercise.hidden)}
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
    if check.like == SOLUTION and part == "checks":
        yield "is `like: solution`, but learners get the public checks and not the solution. Move it to `hidden`."
    elif check.like == SOLUTION and not exercise.solution:
        yield "is `like: solution`, but there is no `solution`."
    if check.run and not exercise.graph:
        yield "is a `run`, but there is no `graph` to run."
    if ask in ("call", "invoke") and not given & {"returns", "path", "raises", "unchanged"}:
        yield "expects nothing. Give it `returns`, `path`, `raises` or `unchanged`."
    if check.raises and given & {"returns", "path"}:
        yield "has `raises`, so it can have no `returns` or `path`."
    if check.case and not (check.case.path or check.case.outcome or check.case.never):
        yield "expects nothing. Give the case a `path`, an `outcome` or a `never`."
    for letter in check.picks or ():
        if letter not in exercise.lettered:
            yield f"picks `{letter}`, but the options are {', '.join(exercise.lettered)}."
