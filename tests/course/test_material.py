"""The course as a learner gets it."""

import os
import re
import shutil
import subprocess
import sys
from unittest.mock import Mock

import nbformat
import pytest
from click.testing import CliRunner
from courses import files_in, type_answers
from graphs import ROOT, changed
from nbclient import NotebookClient

import euleragent_kit as ek
from euleragent_kit.cli import euleragent
from euleragent_kit.course.cells import read_cell, write_cell
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.lab import launch


def call(*words):
    result = CliRunner().invoke(euleragent, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def course(tmp_path):
    call("learn", tmp_path / "course", "--copy-only")
    return tmp_path / "course"


def test_it_is_all_there():
    assert len(list(ROOT.glob("notebooks/*.ipynb"))) >= 13 and len(practice_files()) >= 45
    assert {practice(name).kind for name in practice_files()} == set(Exercise.model_fields["kind"].annotation.__args__)


def test_a_learner_can_solve_everything_whatever_they_did_to_their_examples(course):
    shutil.rmtree(course / "examples")
    for path in sorted(course.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, 4)
        answers = [(cell, read_cell(cell.source)) for cell in notebook.cells if cell.cell_type == "code"]
        answers = [(cell, answer.name) for cell, answer in answers if answer]
        for cell, name in answers:
            assert cell.source.strip() == write_cell(name, practice(name).starter).strip()
            cell.source = write_cell(name, practice(name).solution)
        NotebookClient(notebook, store_widget_state=False, resources={"metadata": {"path": path.parent}}).execute()
        for cell, name in answers:
            assert "Solved" in cell.outputs[-1].data["text/plain"], name
        nbformat.write(notebook, path)
    total = len(practice_files())
    assert f"{total} of {total} exercises solved" in call("progress", course)


def test_every_link_leads_somewhere(course):
    pages = {path: path.read_text(encoding="utf-8") for path in course.glob("notebooks/*.md")}
    for path in course.glob("notebooks/*.ipynb"):
        pages[path] = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    links = [(path, target) for path in pages for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", pages[path])]
    assert len(links) > 13 and [link for link in links if not (link[0].parent / link[1]).exists()] == []


def test_nbval_notices_a_changed_route(tmp_path):
    for folder in ("euleragent_kit", "examples", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("my_work"))
    graph = tmp_path / "examples" / "graphs" / "loops" / "judge_2route.yaml"
    swapped = changed(graph.read_text(encoding="utf-8"), "finalize, when: judge.route == finalize", "finalize, when: X")
    swapped = changed(swapped, "== revise", "== finalize").replace("when: X", "when: judge.route == revise")
    assert ek.validate(text=swapped).ok  # so that only a compared output can show the change
    graph.write_text(swapped, encoding="utf-8")
    nbval = "--nbval", "--nbval-current-env", "--nbval-sanitize-with", ROOT / "tests" / "nbval.cfg"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *nbval, "-x", "notebooks/01_two_route_judge.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 1 and "Cell outputs differ" in done.stdout


def test_the_learners_copy_has_no_output_but_the_tasks_and_no_solution(course):
    for path in course.glob("notebooks/*.ipynb"):
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        assert [cell.source for cell in notebook.cells] == [
            cell.source for cell in nbformat.read(ROOT / "notebooks" / path.name, 4).cells
        ]
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            shown = ["Untouched" in output.data["text/plain"] for output in cell.outputs]
            assert cell.execution_count is None and shown == ([True] if read_cell(cell.source) else [])
    shipped = {name for name in files_in(ROOT / "examples" / "graphs") if "__pycache__" not in name}
    assert files_in(course / "examples" / "graphs").keys() == shipped
    assert not [path for path in course.rglob("*.yaml") if "solution:" in path.read_text(encoding="utf-8")]


def test_learn_says_how_far_the_learner_is_and_opens_the_next_lesson(course, monkeypatch):
    monkeypatch.setattr(launch, "launch", opened := Mock())
    first, second, *_ = ek.progress(course).lessons
    type_answers(course, {name: practice(name).solution for name in first.exercises})
    said = call("learn", course)
    assert f"{len(first.exercises)} of" in said and second.titles[second.unsolved] in said
    opened.assert_called_once_with(course, second.path)


def test_the_template_is_written_but_never_over_a_teachers_changes(tmp_path):
    call("template", tmp_path)
    assert files_in(tmp_path) == files_in(ROOT / "examples" / "homework")
    first, *_, last = sorted(tmp_path.iterdir())
    first.unlink()
    last.write_bytes(b"mine")
    result = CliRunner().invoke(euleragent, ["template", str(tmp_path)])
    assert result.exit_code == 2 and last.name in result.output
    assert last.read_bytes() == b"mine" and not first.exists()
