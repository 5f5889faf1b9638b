"""The workbench: a graph file in an editor, beside its diagram, diagnostics, IR and code."""

import os
from hashlib import sha256
from pathlib import Path
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import GraphLike, load, source_of, validate
from euleragent_kit.course.material import example
from euleragent_kit.diagnostics import GraphError, Report
from euleragent_kit.diagnostics.catalogue import phrase
from euleragent_kit.notebook.completion import words
from euleragent_kit.notebook.links import linked, utf16
from euleragent_kit.notebook.widget import Interactive, View, part, picture
from euleragent_kit.notebook.work_file import Conflict, Gone, WorkFile
from euleragent_kit.render import report as wording
from euleragent_kit.render.diagram import draw
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.positions import Positions
from euleragent_kit.spec.source import Source

FIRST_GRAPH = "loops/judge_2route.yaml"
MOST_SQUIGGLES = 200
SKELETON = """\
# A run starts at the first node.
# Ctrl+Space lists what you can type.
nodes:
  - id: draft
    kind: llm

edges:
  - {from: draft, to: finalize}
"""


def workbench(path: str | os.PathLike[str], start: GraphLike | None = None) -> "Workbench":
    """An editor for a graph file, beside its live diagram. A missing file is made from `start`; "" is a skeleton."""
    return Workbench(path, start)


class Workbench(Interactive):
    script = "workbench.js"

    def __init__(self, path: str | os.PathLike[str], start: GraphLike | None) -> None:
        if not isinstance(path, str | os.PathLike) or "\n" in os.fspath(path):
            raise KitError('A workbench edits a file of yours. Name one: ek.workbench("my_graph.yaml", start=graph)')
        self.path = Path(path).absolute()
        self._file = WorkFile(self.path, Path(path).name if Path(path).is_absolute() else Path(path).as_posix())
        start = Source(SKELETON) if isinstance(start, str) and not start.strip() else start
        self._start = None if start is None else source_of(start)
        self._diagram: View | None = None  # the last one that could be drawn
        self._words = words(None)  # with the names of the last graph that could be read
        self._remark = ""  # stays up until the next edit
        if not os.path.lexists(self.path):
            self._file.create(self._start or example(FIRST_GRAPH))
            self._remark = "" if self._start else f"There was no {self._file.name}, so it was made from an example."
        self._file.read()

    @property
    def graph(self) -> Graph:
        """The graph as it is now saved. Raises GraphError if it is invalid."""
        return load(self._file.read())

    def view(self) -> View:
        text = self._file.read().text
        return self._view(text, [text])

    def answer(self, question: dict[str, Any]) -> View:
        typed, known = question["text"], question["known"]
        try:
            text, copy = self._file.sync(typed, known, question.get("keep"))
        except Conflict:
            return self._view(typed, known, trouble="conflict")
        except Gone:
            return self._view(typed, known, trouble="gone")
        except KitError as error:
            reason = error.report.errors[0].message if isinstance(error, GraphError) else str(error)
            return self._view(typed, known, trouble="failure", reason=reason)
        edited = known != [typed]
        if copy or edited:
            self._remark = f"The other version is kept beside it, as {copy.name}." if copy else ""
        return self._view(text, [text]) | {"wrote": edited}

    def news(self) -> View:
        return {"stamp": self._file.stamp()}

    def _view(self, text: str, known: list[str], trouble: str = "", reason: str = "") -> View:
        name = self._file.name
        source = Source(text, name, self.path.parent)
        report = validate(source)
        caption = ""
        if report.graph is not None:
            self._diagram = picture(draw(report.graph, report))
            self._words = words(report.graph)
        elif not text.strip():
            self._diagram, caption = {"svg": "", "alt": ""}, "The diagram will be drawn here."
        else:
            caption = "The YAML cannot be read yet."
            if self._diagram and self._diagram["svg"]:
                caption += " This is its last diagram."
        return linked(report.graph, report.ok) | {
            "key": sha256(os.fsencode(self.path.resolve())).hexdigest(),
            "name": name,
            "text": text,
            "known": known,
            "saved": not trouble,
            "notice": part("notice", name=name, trouble=trouble, reason=reason, remark=self._remark),
            "verdict": part("verdict", ok=report.ok, result=wording.result(report)),
            "problems": _problems(report) if text.strip() else part("empty", skeleton=SKELETON),
            "words": self._words,
            "diagnostics": _squiggles(source, report),
            "diagram": self._diagram,
            "caption": caption,
        }

    def still(self) -> str:
        """Of the starting graph, if there is one: a lesson's saved output must not depend on a learner's edits."""
        source = self._start or self._file.read()
        report = validate(source)
        shown = "the graph that it starts from" if self._start else "the graph when this cell last ran"
        return part(
            "still",
            title="Workbench",
            words=f"Run this cell to edit {self._file.name}. This is a picture of {shown}.",
            listing=source.text.rstrip().split("\n"),
            picture=report.graph and draw(report.graph, report).img(),
        )

    def __repr__(self) -> str:
        return f"<Workbench {self._file.name}>"


def _problems(report: Report) -> str:
    routes = list(wording.routes(report.graph)) if report.graph else []
    return part(
        "problems",
        diagnostics=report.diagnostics[: wording.MOST_SHOWN],
        more=max(len(report.diagnostics) - wording.MOST_SHOWN, 0),
        routes=routes[: wording.MOST_SHOWN],
        more_routes=len(routes) > wording.MOST_SHOWN,
        phrase=lambda name, facts=None: phrase(name, report.lang, facts),
    )


def _squiggles(source: Source, report: Report) -> list[View]:
    """In the form that CodeMirror takes."""
    starts, at = Positions(source).line_starts, utf16(source.text)
    squiggles = []
    for found in report.diagnostics[:MOST_SQUIGGLES]:
        start = starts[found.line - 1] + found.column - 1
        start, end = (at(min(offset, len(source.text))) for offset in (start, start + found.width))
        fixes = [[{"from": at(e.start), "to": at(e.end), "insert": e.text} for e in fix.edits] for fix in found.fixes]
        squiggles.append(
            {"from": start, "to": end, "severity": found.severity, "message": found.message, "fixes": fixes}
        )
    return squiggles
