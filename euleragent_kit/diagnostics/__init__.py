"""What is wrong with a file, as data. Checks find a `Fault`; the catalogue words it as a `Diagnostic`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown

Place = tuple[str | int, ...]  # the way to a value in a file: ("edges", 2, "to")


class Change(NamedTuple):
    """One step of a repair. `set` changes a value that is there; `put` adds its key too, if that is missing."""

    action: Literal["set", "put", "rename", "append", "remove"]
    place: Place
    value: Any = None


class Repair(NamedTuple):
    name: str  # its title's key in the catalogue
    changes: list[Change]
    sure: bool = False  # the one right answer, which `--fix` may apply
    facts: Mapping[str, Any] = {}  # for its title, beside those of its fault


class Fault(NamedTuple):
    name: str  # "CODE/variant": its wording's key in the catalogue
    place: Place
    facts: Mapping[str, Any] = {}
    repairs: tuple[Repair, ...] = ()
    on_key: bool = False  # underline the key at `place`, not its value
    span: tuple[int, int] | None = None  # offsets into the text, for a fault that has no place


class Edit(NamedTuple):
    """Replace the characters from `start` to `end` of the source text."""

    start: int
    end: int
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    sure: bool


@dataclass(frozen=True)
class Diagnostic:
    code: str
    severity: str  # error, warning or hint
    message: str  # what is wrong
    consequence: str  # what a run would do
    help: str  # what to type
    file: str
    line: int
    column: int
    width: int  # how many characters of `source_line` to underline
    source_line: str
    place: Place = ()
    fixes: tuple[Fix, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.severity} {self.code} at {self.line}:{self.column}>"


@dataclass(frozen=True, repr=False)
class Report(Shown):
    view = "render.report"

    file: str
    diagnostics: tuple[Diagnostic, ...]
    lang: str
    graph: Any = None  # as much of the graph as could be read, to draw; None for a file of another sort
    staged: bool = False  # it comes from the three stages of validating a graph file

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    @property
    def ok(self) -> bool:
        return not self.errors

    def __bool__(self) -> bool:
        """So that `if ek.validate(...)` cannot pass a broken file."""
        return self.ok

    def to_json(self) -> dict[str, Any]:
        keys = "code", "severity", "line", "column", "message", "consequence", "help"
        diagnostics = [
            {key: getattr(found, key) for key in keys}
            | ({"file": found.file} if found.file != self.file else {})
            | {"fixes": [{"title": fix.title, "sure": fix.sure} for fix in found.fixes]}
            for found in self.diagnostics
        ]
        return {"file": self.file, "valid": self.ok, "diagnostics": diagnostics}

    def __repr__(self) -> str:
        codes = "".join(f" {found.code}" for found in self.diagnostics[:5])
        if len(self.diagnostics) > 5:
            codes += " ..."
        return f"<Report {'valid' if self.ok else 'invalid'}{codes}>"


class GraphError(KitError):
    """A file has errors. The message is its report."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report
