"""Working programs in the styles of public tutorials. They are model-written, with no sight of the lint."""

import runpy
from pathlib import Path

import pytest

import euleragent_kit as ek

FILES = sorted((Path(__file__).parent / "tutorials").glob("*.py"))
FINDINGS = {  # the others have none
    "self_rag": ["UNBOUNDED_CYCLE", "UNBOUNDED_CYCLE"],
    "agentic_rag": ["UNBOUNDED_CYCLE"],
    "two_agents_shared_router": ["UNBOUNDED_CYCLE"],
    "supervisor": ["NOT_CHECKED", "NOT_CHECKED"],  # a model's JSON names the route
}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_working_program_is_read_and_has_no_error(file):
    report = ek.lint_langgraph(runpy.run_path(str(file))["graph"])
    assert [found.code for found in report.diagnostics] == FINDINGS.get(file.stem, [])
