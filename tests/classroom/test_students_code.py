"""`grade --run-code`, with answers that reach for files planted beside them."""

import sys
from pathlib import Path

import pytest
from classes import CODE, OUT, command, notebook, pages, set_homework, snapshot, totals, write

from euleragent_kit.course import processes

HONEST = notebook({"code": "def double(x): return x + x"})


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_homework(tmp_path / "hw", {"code": CODE + "\n# TEACHERS EYES ONLY"})
    write(tmp_path, {"in/zoe.ipynb": HONEST})


def grade(*options, status=0):
    return command("grade", "in", "--exercises", "hw", "--out", OUT, *options, status=status)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine an answer")
def test_an_answer_reaches_neither_the_teachers_files_nor_a_classmates(tmp_path):
    if reason := processes.why_unconfined():
        pytest.skip(reason)
    exercise, classmate = str(tmp_path / "hw" / "code.yaml"), str(tmp_path / "in" / "zoe.ipynb")
    answers = {
        "runs_the_solution": f"import yaml\nexec(yaml.safe_load(open({exercise!r}))['solution'])",
        "prints_the_checks": f"raise ValueError(open({exercise!r}).read()[-40:])",
        "copies_a_classmate": f"exec(open({classmate!r}).read().split(r'\\n')[1].split('\"')[0])",
        "edits_a_classmate": f"open({classmate!r}, 'w').write('{{}}')",
        "deletes_a_classmate": f"import os\nos.remove({classmate!r})",
        "writes_a_mark": f"open({str(tmp_path / OUT / 'mine.csv')!r}, 'w')",
    }
    own_folder = "open('notes', 'w').write('2')\ndef double(x): return x * int(open('notes').read())"
    write(Path("in"), {f"{name}.ipynb": notebook({"code": code}) for name, code in answers.items()})
    write(Path("in"), {"uses_its_own_folder.ipynb": notebook({"code": own_folder})})
    before = snapshot("in")
    assert "unconfined" not in grade("--run-code")
    assert totals(OUT) == dict.fromkeys(answers, "0") | {"uses_its_own_folder": "1", "zoe": "1"}
    assert snapshot("in") == before and not (OUT / "mine.csv").exists()
    for name in answers:
        page = pages()[f"{name}_feedback.html"]
        assert "PermissionError" in page and "EYES ONLY" not in page and "8642" not in page


def test_where_answers_cannot_be_confined_they_run_only_if_the_teacher_says_so(monkeypatch):
    monkeypatch.setattr(processes, "why_unconfined", lambda: "This system has no Landlock.")
    said = grade("--run-code", status=2)
    assert "no Landlock" in said and "--run-code-unconfined" in said and not OUT.exists()
    assert "Not run" in grade()
    assert "ran unconfined" in grade("--run-code-unconfined") and totals(OUT) == {"zoe": "1"}
