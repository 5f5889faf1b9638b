import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from graphs import REVIEW, chain, changed

import euleragent_kit as ek
from euleragent_kit.cli import euleragent

COMMAND = [sys.executable, "-m", "euleragent_kit"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.yaml").write_text(REVIEW, encoding="utf-8")
    Path("bad.yaml").write_text(changed(REVIEW, "to: rework", "to: rewrok"), encoding="utf-8")


def call(line):
    return CliRunner().invoke(euleragent, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("graph validate good.yaml", 0, "Result: valid ✓"),
        ("graph validate good.yaml --lang ko", 0, "단계 2/3: Pattern 기본 검증..."),
        ("graph validate good.yaml bad.yaml", 1, "bad.yaml:9:24"),
        ("graph validate missing.yaml bad.yaml", 2, "UNKNOWN_NODE"),
        ("graph validate .", 2, "a folder"),
        ("graph compile bad.yaml", 1, "Did you mean `rework`?"),
        ("graph compile good.yaml --out good.yaml", 2, "would overwrite"),
        ("graph compile good.yaml --out .", 2, "a folder"),
        ("graph show bad.yaml", 0, "✗ again → rewrok"),
        ("graph show good.yaml --out x.pdf", 2, "svg, png or dot"),
        ("graph schema", 0, '"route_values"'),
        ("learn good.yaml --copy-only", 2, "not a folder"),
        ("doctor", 0, "finalized"),
    ],
)
def test_status_and_message(line, status, words):
    result = call(line)
    assert result.exit_code == status and words in result.output


def test_json_has_one_report_for_each_file():
    good, bad = json.loads(call("graph validate good.yaml bad.yaml --format json").stdout)
    assert good == {"file": "good.yaml", "valid": True, "diagnostics": []}
    assert not bad["valid"] and [(d["code"], d["line"], d["column"]) for d in bad["diagnostics"]] == [
        ("UNKNOWN_NODE", 9, 24)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fix_keeps_the_way_that_the_file_was_saved(encoding):
    saved = f"# 메모\n{REVIEW}".replace("\n", "\r\n")
    Path("bad.yaml").write_bytes(changed(saved, "to: rework", "to: rewrok").encode(encoding))
    assert call("graph validate bad.yaml --fix").exit_code == 0
    assert Path("bad.yaml").read_bytes() == saved.encode(encoding)


def test_out_writes_each_form():
    for line in ("compile good.yaml --out ir.json", "show good.yaml --out a/x.SVG", "show bad.yaml --out x.png"):
        assert call(f"graph {line}").exit_code == 0
    assert json.loads(Path("ir.json").read_bytes()) == ek.compile("good.yaml")
    assert Path("a/x.SVG").read_bytes().startswith(b"<svg") and Path("x.png").read_bytes()[1:4] == b"PNG"


def test_a_python_file_gets_the_export():
    assert call("graph compile good.yaml --out app.py").exit_code == 0
    assert Path("app.py").read_text(encoding="utf-8") == ek.export("good.yaml")


def test_learn_keeps_edits_and_restores_what_is_missing():
    assert call("learn course --copy-only").exit_code == 0
    edited, deleted = (
        Path("course/examples/graphs/loops/judge_2route.yaml"),
        Path("course/examples/graphs/rules/triage.yaml"),
    )
    edited.write_text("mine", encoding="utf-8")
    deleted.unlink()
    assert "Added 1 file." in call("learn course --copy-only").output
    assert edited.read_text(encoding="utf-8") == "mine" and ek.validate(deleted).ok


def test_progress_looks_where_learn_put_the_course(monkeypatch):
    call("learn --copy-only")
    assert call("progress").output.splitlines()[-1].startswith("0 of ")
    monkeypatch.chdir("euleragent-course")
    assert "Added" not in call("learn --copy-only").output
    assert call("progress").output.splitlines()[-1].startswith("0 of ")


def test_validate_and_compile_import_nothing_heavy():
    code = "import sys, euleragent_kit as ek, euleragent_kit.cli; str(ek.validate('bad.yaml')); ek.compile('good.yaml'); print(*sys.modules)"  # noqa: E501
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pydantic" in modules
    assert not {"langgraph", "langchain_core", "IPython", "pygraphviz", "jinja2", "nbformat"} & set(modules)


def test_output_survives_an_ascii_locale():
    ascii_only = os.environ | {
        "LC_ALL": "C",
        "PYTHONIOENCODING": "ascii",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    done = subprocess.run(
        [*COMMAND, "graph", "validate", "good.yaml", "--lang", "ko"], capture_output=True, env=ascii_only
    )
    assert done.returncode == 0 and "결과: 유효 ✓" in done.stdout.decode()


def test_output_survives_a_closed_pipe():
    Path("long.yaml").write_text(chain(500), encoding="utf-8")
    with subprocess.Popen(
        [*COMMAND, "graph", "compile", "long.yaml"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    "command",
    ["compile good.yaml --format python --out app.py", "compile good.yaml --out ir.json", "show good.yaml --out g.dot"],
)
def test_out_replaces_only_its_own_unedited_output(command):
    out = Path(command.split()[-1])
    assert call(f"graph {command}").exit_code == 0
    first = out.read_bytes()
    Path("good.yaml").write_text(REVIEW.replace("rework", "redo"), encoding="utf-8")
    assert call(f"graph {command}").exit_code == 0 and out.read_bytes() != first
    for mine in (out.read_bytes() + b"# mine", b"print('by hand')"):
        out.write_bytes(mine)
        refused = call(f"graph {command}")
        assert refused.exit_code == 2 and "--force" in refused.output and out.read_bytes() == mine
    assert call(f"graph {command} --force").exit_code == 0 and b"redo" in out.read_bytes()
