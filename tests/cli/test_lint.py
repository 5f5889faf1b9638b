import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from euleragent_kit.cli import euleragent

APP = """\
from langgraph.graph import END, START, StateGraph
from labels import DONE

print("Loading")
def route(state):
    return DONE  # 끝
def make(config=None):
    builder = StateGraph(dict).add_node("work", lambda state: {}).add_edge(START, "work")
    return builder.add_conditional_edges("work", route)
builder = make()
graph = builder.compile()
if __name__ == "__main__":
    raise SystemExit("A lint must not run this.")
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, done in (("good", "__end__"), ("bad", "end")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "app.py").write_text(APP, encoding="utf-8")
        (tmp_path / folder / "labels.py").write_text(f"DONE = {done!r}", encoding="utf-8")
    return tmp_path


def lint(*args):
    return CliRunner().invoke(euleragent, ["graph", "lint", *args], catch_exceptions=False)


@pytest.mark.parametrize("name", ["", ":graph", ":builder", ":make"])
def test_the_status_says_whether_there_is_an_error(name, project):
    assert lint(f"good/app.py{name}").exit_code == 0
    result = lint(f"bad/app.py{name}")
    assert result.exit_code == 1 and result.stdout.count("UNKNOWN_NODE  bad/app.py:6:12") == 1
    assert not list(project.rglob("__pycache__"))


def test_json_for_several_files_that_have_modules_of_one_name():
    result = lint("good/app.py", "bad/app.py", "none.py", "--format", "json")
    good, bad, missing = json.loads(result.stdout)
    assert (result.exit_code, good["valid"], bad["file"]) == (2, True, "bad/app.py:graph")
    assert bad["diagnostics"][0]["file"] == "bad/app.py" and "no such file" in missing["error"]


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_langgraph_json(project, start, line_end):
    (project / "bad" / "__init__.py").touch()
    (project / "bad" / "app.py").write_bytes(
        (start + APP.replace("labels", ".labels").replace("\n", line_end)).encode()
    )
    graphs = {"one": "./good/app.py:graph", "two": {"path": "./bad/app.py:make"}, "three": "bad.app:graph"}
    (project / "langgraph.json").write_text(start + json.dumps({"dependencies": ["."], "graphs": graphs}), "utf-8")
    for argument in ("langgraph.json", "."):
        assert [each["valid"] for each in json.loads(lint(argument, "--format=json").stdout)] == [True, False, False]
    assert lint("langgraph.json:one").exit_code == 0


def test_a_graph_that_compile_refuses_is_still_linted(project):
    (project / "good" / "app.py").write_text(APP.replace('.add_edge(START, "work")', ""), encoding="utf-8")
    result = lint("good/app.py")
    assert result.exit_code == 1 and "MISSING_START" in result.stdout


@pytest.mark.parametrize(
    ("argument", "content", "words"),
    [
        ("good/app.py:grpah", None, "Did you mean 'graph'?"),
        ("good/app.py:DONE", None, "not a StateGraph"),
        ("good/app.py:route", None, "needs arguments: state"),
        ("good/labels.py", None, "no StateGraph"),
        ("graph.yaml", "", "graph validate"),
        ("a.py", "\nimport no_such_package", "at line 2: ModuleNotFoundError"),
        ("a.py", "def (", "SyntaxError"),
        ("a.py", "raise SystemExit(0)", "SystemExit"),
        ("langgraph.json", "{", "not JSON"),
        ("langgraph.json", "[]", "lists no graphs"),
        ("langgraph.json", '{"graphs": {"a": 3}}', "must be written like"),
    ],
)
def test_bad_input_names_its_cause(project, argument, content, words):
    if content is not None:
        (project / argument).write_text(content, encoding="utf-8")
    result = lint(argument)
    assert result.exit_code == 2 and words in result.stderr


def test_the_help_says_that_it_imports():
    assert "imports each file" in lint("--help").stdout


@pytest.mark.parametrize("package", [False, True])
def test_a_fault_in_the_wiring_is_shown_there_when_the_nodes_are_in_another_file(project, package):
    wiring = """from langgraph.graph import START, StateGraph
from steps import work
builder = StateGraph(dict).add_node("work", work).add_edge(START, "work")
builder.add_edge("work", "wrok")
graph = builder.compile()
"""
    (project / "bad" / "steps.py").write_text("def work(state): return {}", encoding="utf-8")
    (project / "bad" / "wiring.py").write_text(wiring, encoding="utf-8")
    if package:
        (project / "bad" / "__init__.py").touch()
    assert "UNKNOWN_NODE  bad/wiring.py:4:26" in lint("bad/wiring.py").stdout


def test_graphs_that_call_each_other_are_reported_once(project):
    calls = """
def ask(state):
    first.invoke(state), second.invoke(state)
first, second = (make().add_node(ask).add_edge("work", "ask").compile() for _ in "12")
del builder, graph
"""
    (project / "bad" / "app.py").write_text(APP + calls, encoding="utf-8")
    result = lint("bad/app.py")
    assert result.exit_code == 1 and result.stdout.count("UNKNOWN_NODE") == 1


def test_what_a_started_program_prints_stays_out_of_the_json(tmp_path):
    start = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(\"Installed\")'])\n"
    (tmp_path / "app.py").write_text(start + APP, encoding="utf-8")
    (tmp_path / "labels.py").write_text("DONE = '__end__'", encoding="utf-8")
    command = [sys.executable, "-m", "euleragent_kit", "graph", "lint", "app.py", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert len(json.loads(done.stdout)) == 1
    assert done.stderr.split() == ["Installed", "Loading"]
