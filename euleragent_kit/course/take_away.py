"""Lesson 12: a learner's design as plain LangGraph, with a pytest file that needs no kit."""

import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from euleragent_kit.analysis.possible_runs import paths
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_generated
from euleragent_kit.checks import load
from euleragent_kit.compiler.export import export
from euleragent_kit.spec.conditions import ERROR, REJECTED
from euleragent_kit.spec.graph import Graph

MOST_CASES = 20
TEST_FILE = """\
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from flow import RunStopped, build

WRITERS = {writers!r}
JUDGES = {judges!r}
TOOLS = {tools!r}
CASES = [
{cases}]
NAMES = [", ".join(verdicts) for verdicts, path, outcome in CASES]


@pytest.mark.parametrize("verdicts, path, outcome", CASES, ids=NAMES)
def test_run(verdicts, path, outcome):
    script = iter(verdicts)
    nodes = {{name: lambda state: state["text"] for name in WRITERS}}
    nodes |= {{name: lambda state: next(script) for name in JUDGES}}
    tools = {{"tools": {{name: lambda query: "A result." for name in TOOLS}}}} if TOOLS else {{}}
    app = build(nodes, checkpointer=InMemorySaver(), **tools)
    thread = {{"configurable": {{"thread_id": "test"}}}}
    try:
        state = app.invoke({{"text": "A text."}}, thread)
        while "__interrupt__" in state:
            state = app.invoke(Command(resume=True), thread)
        result = state["run.path"], "finalized"
    except RunStopped as stop:
        result = stop.path, stop.outcome
    assert result == (path, outcome)
"""


def take_away(project: Path) -> None:
    """Write flow.py and test_flow.py from the folder's design.yaml, and print the cases."""
    try:
        design = load(project / "design.yaml")
        cases = list(_cases(design))
    except KitError as problem:
        print("Nothing new to test. Mend the design in the workbench first.", problem, sep="\n")
        return
    tests = TEST_FILE.format(
        writers=[node.id for node in design.nodes if node.kind == "llm"],
        judges=[node.id for node in design.nodes if node.kind == "judge"],
        tools=[node.runner.force_tool for node in design.nodes if node.runner and node.runner.force_tool],
        cases="".join(f"    {case!r},\n" for case in cases),
    )
    _save(project / "flow.py", export(design))
    _save(project / "test_flow.py", tests)
    for verdicts, _, outcome in cases:
        print(f"  {', '.join(verdicts)} → {outcome}")


def _cases(design: Graph) -> Iterator[tuple[list[str], list[str], str | None]]:
    for run in islice(paths(design), MOST_CASES):
        choices = [choice for _, choice in run.moves]
        if ERROR not in choices and REJECTED not in choices:
            yield [choice for choice in choices if not choice.startswith(":")], run.path, run.outcome


def _save(file: Path, text: str) -> None:
    if write_generated(file, text.encode()):
        print(f"{file.name} is up to date with your design.")
    else:
        print(f"{file.name} has your edits, so it was left alone. Rename it to get a fresh one.")


def pytest_without_kit(project: Path) -> None:
    """Run the folder's tests in a Python in which importing the kit fails, and print a short report."""
    (project / "pytest.ini").touch()  # so that pytest uses no settings from the folders above
    main = "import sys, pytest; sys.modules['euleragent_kit'] = None; sys.exit(pytest.main())"
    options = "-qx --tb=short --color=no --disable-plugin-autoload -o console_output_style=classic"
    command = [sys.executable, "-B", "-X", "utf8", "-c", main, *options.split()]
    result = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    print(re.sub(r"(?m)^[=!].*\n| in [\d.]+s$", "", result.stdout + result.stderr).strip())
