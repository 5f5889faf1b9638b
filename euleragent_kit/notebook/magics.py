"""`%%graph NAME`: a graph written in a cell."""

import keyword
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.diagnostics import Report
from euleragent_kit.notebook import exercise

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

HEADER = re.compile(r"\s*%%graph(?:\s+(.*?))?\s*")


def register() -> None:
    """Called on import. Outside a shell it does nothing."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None or _as_typed in shell.input_transformers_cleanup:
        return
    shell.input_transformers_cleanup.insert(0, _as_typed)

    def graph(line: str, cell: str) -> CellGraph:
        """%%graph NAME: check and draw the YAML in this cell, and bind the graph to NAME."""
        return _bind(shell, line.partition("#")[0].strip(), cell)

    shell.register_magic_function(graph, "cell")
    exercise.register(shell)


def _as_typed(lines: list[str]) -> list[str]:
    """Take the cell before IPython does: it would strip `>>>` from a prompt, and miss the magic under a comment."""
    for number, line in enumerate(lines, 1):
        if header := HEADER.fullmatch(line):
            cell = "\n" * number + "".join(lines[number:])  # so that a report's line numbers are the cell's
            return [f"get_ipython().run_cell_magic('graph', {header[1] or ''!r}, {cell!r})\n"]
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return lines


def _bind(shell: "InteractiveShell", name: str, cell: str) -> "CellGraph":
    from euleragent_kit.checks import validate
    from euleragent_kit.spec.source import Source

    if not name.isidentifier() or keyword.iskeyword(name):
        wrong = f"`{name}` is not a Python name. " if name else ""
        raise KitError(f"{wrong}Start the cell with a name for the graph, like this: %%graph review")
    source = Source.of_text(cell, name, Path.cwd())
    report = validate(source)
    graph = report.graph
    if graph and graph.tables:
        graph = replace(graph, whole=False)  # a later cell may edit the table
    # A broken graph is bound too, so that the next cell shows these errors and does not run an older graph.
    shell.user_ns[name] = graph or source
    return CellGraph(report)


@dataclass(frozen=True, repr=False)
class CellGraph(Shown):
    """What the cell shows: the report with its diagram, and the IR folded below."""

    report: Report

    def as_text(self) -> str:
        return self.report.as_text()

    def as_html(self) -> str:
        from euleragent_kit.compiler.ir import build_ir

        if not self.report.ok:
            return self.report.as_html()
        return self.report.as_html() + build_ir(self.report.graph).as_html()
