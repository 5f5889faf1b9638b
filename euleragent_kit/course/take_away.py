"""Lesson 12: a learner's design as plain LangGraph, with a pytest file that needs no kit."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from euleragent_kit.analysis.testing.cases import OwnFunctions
from euleragent_kit.analysis.testing.covering_cases import Covering, covering_cases
from euleragent_kit.analysis.testing.table_file import Case, tools_of
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_generated
from euleragent_kit.base.text import printable
from euleragent_kit.checks import load
from euleragent_kit.compiler.export import export
from euleragent_kit.runtime import Run
from euleragent_kit.spec.graph import Graph

TEST_FILE = '''\
"""Each case scripts one run of flow.py. It expects what the design did when the case was made.

arrivals: every node that the run comes to, in brackets if a limit or the fuse turns it away.
input, state: the first text and fields. verdicts: one queue for the model judges.
outputs: a writer's texts in turn. errors: nodes that always fail. approve: each approval's answer.
"""

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from flow import RunStopped, build

WRITERS = {writers!r}
JUDGES = {judges!r}
TOOLS = {tools!r}
PROPOSALS = {proposals!r}  # for nodes with min_proposals
{untested}
CASES = {{
{cases}}}


def writer(name, outputs):
    texts = iter(outputs.get(name, []))

    def write(state):
        text = next(texts) if name in outputs else state["text"]
        return {{"text": text, "tool_calls": PROPOSALS.get(name, [])}}

    return write


def fail(state):
    raise RuntimeError("This node is scripted to fail.")


@pytest.mark.parametrize("name", CASES)
def test_run(name):
    case = CASES[name]
    verdicts, answers = list(case.get("verdicts", [])), list(case.get("approve", []))
    nodes = {{node: writer(node, case.get("outputs", {{}})) for node in WRITERS}}
    nodes |= {{node: lambda state: verdicts.pop(0) for node in JUDGES}}
    nodes |= {{node: fail for node in case.get("errors", [])}}
    tools = {{"tools": {{tool: lambda query: None for tool in TOOLS}}}} if TOOLS else {{}}
    app = build(nodes, checkpointer=InMemorySaver(), **tools)
    thread = {{"configurable": {{"thread_id": "test"}}, "recursion_limit": 2 * len(case["arrivals"]) + 10}}
    try:
        state = app.invoke({{"text": case.get("input", ""), **case.get("state", {{}})}}, thread)
        while "__interrupt__" in state and answers:
            state = app.invoke(Command(resume=answers.pop(0)), thread)
        outcome = "paused" if "__interrupt__" in state else "finalized"
    except RunStopped as stop:
        state, outcome = stop.state, stop.outcome
    arrivals = [step["node"] if step.get("ran", True) else f"({{step['node']}})" for step in state[":run"]["steps"]]
    assert arrivals == case["arrivals"], f"got {{arrivals}}\\nwanted {{case['arrivals']}}"
    assert outcome == case["outcome"]
    assert not verdicts and not answers, "The run left a verdict or an approval unused."
'''


def take_away(project: Path) -> None:
    """Write flow.py and test_flow.py from the folder's design.yaml, and print the cases and what they leave out."""
    try:
        design = load(project / "design.yaml")
        tests, covering = drafted_tests(design)
    except KitError as problem:
        print("Nothing new to test. Mend the design in the workbench first.", problem, sep="\n")
        return
    if not _save(project / "flow.py", export(design)) and (project / "test_flow.py").exists():
        print("test_flow.py goes with it, so it was left alone too.")
    elif _save(project / "test_flow.py", tests):
        for case, run in covering.cases:
            print(f"  {case.name}: {' → '.join(run.path)} ({run.outcome})")
        for goal in covering.untested:
            print(f"Not tested, as no case was found that reaches it: {goal}.")


def drafted_tests(design: Graph) -> tuple[str, Covering]:
    """The text of test_flow.py, and its cases."""
    tools = tools_of(design)
    proposals = {}
    for node in design.nodes:
        if node.runner and node.runner.mode == "plan" and node.runner.min_proposals:
            tool = node.runner.force_tool or "a_tool"
            proposals[node.id] = [(tool, f"Request {number + 1}") for number in range(node.runner.min_proposals)]
            tools.append(tool)
    work = OwnFunctions(tools={tool: lambda query: None for tool in tools})
    covering = covering_cases(_with_any_number_of_proposals(design), work)
    tests = TEST_FILE.format(
        writers=[node.id for node in design.nodes if node.kind == "llm"],
        judges=[node.id for node in design.nodes if node.judge and node.judge.by_model],
        tools=list(work.tools or ()),
        proposals=proposals,
        untested="".join(f"# Not tested: {printable(goal)}\n" for goal in covering.untested),
        cases="".join(_written(case, run) for case, run in covering.cases),
    )
    return tests, covering


def _with_any_number_of_proposals(design: Graph) -> Graph:
    """A case's `outputs` cannot propose calls. The writers of the test file do, and always enough of them."""
    nodes = [
        node.model_copy(update={"runner": node.runner.model_copy(update={"min_proposals": None})})
        if node.runner
        else node
        for node in design.nodes
    ]
    return replace(design, nodes=tuple(nodes))


def _written(case: Case, run: Run) -> str:
    fields: dict[str, Any] = {
        "input": "".join(case.input),
        "state": case.state,
        "verdicts": case.verdicts,
        "outputs": case.outputs,
        "errors": case.errors,
        "approve": list(case.approve),
        "arrivals": [step.node if step.ran else f"({step.node})" for step in run.steps],
        "outcome": run.outcome,
    }
    lines = [f"        {key!r}: {value!r},\n" for key, value in fields.items() if value]
    return f"    {case.name!r}: {{\n{''.join(lines)}    }},\n"


def _save(file: Path, text: str) -> bool:
    if written := write_generated(file, text.encode()):
        print(f"{file.name} is up to date with your design.")
    else:
        print(f"{file.name} has your edits, so it was left alone. Rename it to get a fresh one.")
    return written


def pytest_without_kit(project: Path) -> None:
    """Run the folder's tests in a Python in which importing the kit fails, and print a short report."""
    (project / "pytest.ini").touch()  # so that pytest uses no settings from the folders above
    main = "import sys, pytest; sys.modules['euleragent_kit'] = None; sys.exit(pytest.main())"
    options = "-qx --tb=short --color=no --disable-plugin-autoload -o console_output_style=classic"
    command = [sys.executable, "-B", "-X", "utf8", "-c", main, *options.split()]
    result = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    print(re.sub(r"(?m)^[=!].*\n| in [\d.]+s$", "", result.stdout + result.stderr).strip())
