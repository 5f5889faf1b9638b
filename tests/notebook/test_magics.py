import subprocess
import sys

import pytest
from graphs import REVIEW, changed
from shells import shown

import euleragent_kit as ek


def test_a_valid_cell_binds_the_graph_and_shows_report_diagram_and_ir(shell):
    output = shown(shell, f"%%graph review\n{REVIEW}")
    assert ek.compile(shell.user_ns["review"]) == ek.compile(text=REVIEW)
    assert "✓ review: again → rework" in output["text/plain"]
    assert (
        output["text/html"].index("<img")
        < output["text/html"].index("<details")
        < output["text/html"].index("path_map")
    )


@pytest.mark.parametrize("body", [changed(REVIEW, "to: rework", "to: rewrok"), "nodes: [", ""])
def test_a_broken_cell_leaves_no_older_graph_bound(shell, body):
    shown(shell, f"%%graph review\n{REVIEW}")
    assert "path_map" not in shown(shell, f"%%graph review\n{body}")["text/html"]
    with pytest.raises(ek.GraphError):
        ek.compile(shell.user_ns["review"])


def test_a_cell_never_runs_with_an_older_table(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = tmp_path / "t.yaml"
    table.write_text("domains: {again: {keywords: [sue]}}", encoding="utf-8")
    shown(shell, "%%graph review\n" + changed(REVIEW, "[send, again]", "[send, again], table: t.yaml, otherwise: send"))
    assert ek.run(shell.user_ns["review"], "my lawyer", engine="pattern").outcome == "finalized"
    table.write_text("domains: {again: {keywords: [lawyer], require_confirm: true}}", encoding="utf-8")
    assert ek.run(shell.user_ns["review"], "my lawyer", engine="pattern").outcome == "paused"


@pytest.mark.parametrize("above", ["", "\n", "# my first try\n\n"])
def test_line_numbers_are_those_of_the_cell_whatever_is_above_the_magic(shell, above):
    cell = f"{above}%%graph review  # a note\n{changed(REVIEW, 'to: rework', 'to: rewrok')}"
    shown(shell, cell)
    [found] = ek.validate(shell.user_ns["review"]).diagnostics
    assert "rewrok" in cell.split("\n")[found.line - 1]


def test_the_yaml_arrives_as_typed(shell):
    shell.user_ns["price"] = 3
    shown(shell, f"%%graph review\ndescription: |\n  >>> 1 + 1\n  ... $price {{price}}\n{REVIEW}")
    assert shell.user_ns["review"].description == ">>> 1 + 1\n... $price {price}\n"


def test_the_magic_inside_a_python_string_is_left_alone(shell):
    shell.run_cell('text = """\n%%graph review\n"""').raise_error()
    assert shell.user_ns["text"] == "\n%%graph review\n"


@pytest.mark.parametrize("name", ["", "my-graph", "class", "two names"])
def test_a_bad_name_is_explained(shell, name):
    with pytest.raises(ek.KitError, match="%%graph review"):
        shown(shell, f"%%graph {name}\n{REVIEW}")


def test_importing_the_kit_beside_ipython_is_light_and_needs_no_shell():
    code = "import IPython, sys, euleragent_kit; print({'pydantic', 'ipywidgets', 'langgraph'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
