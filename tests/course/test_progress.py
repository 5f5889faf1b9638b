"""Answers in cells: the magic that checks one, and the map of them all."""

import json
import os
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from exercises import made
from shells import shown

import euleragent_kit as ek
from euleragent_kit.cli.course import progress as command
from euleragent_kit.course import library, progress, remembered
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.exercise import public_text
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.notebook import exercise as magic

NAME = "four_routes"
RIGHT, WRONG = write_cell(NAME, practice(NAME).solution), write_cell(NAME, practice(NAME).wrong[0])


def save(path, *sources, encoding="utf-8"):
    outputs = [{"output_type": "stream", "name": "stdout", "text": "✓ Solved."}]
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True), "outputs": outputs} for text in sources]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells}, ensure_ascii=False), encoding=encoding)


@pytest.fixture
def run(shell):
    magic.register(shell)
    return lambda cell: shown(shell, cell)


@pytest.mark.parametrize(
    ("cell", "status"),
    [
        (write_cell(NAME, practice(NAME).starter), "untouched"),
        (f"%%exercise {NAME}", "untouched"),
        (WRONG, "not yet"),
        (RIGHT, "solved"),
        ("# my try\n\n" + RIGHT.replace("\n", "\r\n"), "solved"),
        ("  " + RIGHT.replace("\n", "\n  "), "solved"),
        (">>> " + RIGHT.replace("\n", "\n>>> "), "solved"),
        (RIGHT.replace("\n", "\n>>> "), "not yet"),
    ],
    ids=range(8),
)
def test_the_notebook_and_progress_agree(run, tmp_path, cell, status):
    save(tmp_path / "a.ipynb", cell)
    assert ek.progress(tmp_path).exercises[NAME] == status
    assert f"{status.capitalize()}." in run(cell)["text/plain"]


def test_an_untouched_repair_shows_what_is_broken(run):
    html = run(write_cell("wire_escalate", practice("wire_escalate").starter))["text/html"]
    assert "Untouched" in html and "JUDGE_ROUTE_COVERAGE_ERROR" in html and "<img" in html


def test_hints_come_one_at_a_time_and_the_solution_last(run):
    assert "<details" not in run(f"%%exercise {NAME}\n")["text/html"]
    for cell in (WRONG, f"%%exercise {NAME} hint\n"):
        html = run(cell)["text/html"]
        nested = html[html.index("Hint 1") : html.index("Show a solution")]
        assert "Hint 3 of 3" in nested and "</details>" not in nested
    assert "Hint 1" not in run(RIGHT)["text/html"] and "Show a solution" in run(RIGHT)["text/html"]


def test_a_wrong_first_line_is_explained(run):
    for cell, message in (
        ("%%exercise four_route\nx", NAME),
        ("%%exercise\nx", "name"),
        (f"%%exercise {NAME} b", "below"),
    ):
        with pytest.raises(ek.KitError, match=message):
            run(cell)


def test_homework_is_found_by_name_and_gives_nothing_away(run, monkeypatch):
    monkeypatch.setattr(magic, "_defined", {})
    options = "options: [{text: <script>, why: SECRET}, {text: y, why: SECRET}]\n"
    magic.Homework(public_text(made("choice", options + "solution: a\nhidden: [{picks: a}]")))
    right, wrong = run("%%exercise made\na"), run("%%exercise made\nb")
    assert right == wrong and "Nothing wrong so far" in right["text/plain"]
    assert "SECRET" not in right["text/html"] and "<script>" not in right["text/html"]


def test_the_last_cell_counts_and_the_best_notebook(tmp_path):
    save(tmp_path / "notebooks" / "11_capstone.ipynb", RIGHT, WRONG)
    assert ek.progress(tmp_path).exercises[NAME] == "not yet"
    save(tmp_path / "a copy.ipynb", RIGHT, encoding="utf-8-sig")
    assert ek.progress(tmp_path).exercises[NAME] == "solved"


def test_an_answer_beats_a_later_untouched_cell(tmp_path):
    save(tmp_path / "a.ipynb", RIGHT, write_cell(NAME, practice(NAME).starter), write_cell(NAME, ""))
    assert ek.progress(tmp_path).exercises[NAME] == "solved"


def test_python_answers_are_run(tmp_path):
    name = next(name for name in practice_files() if practice(name).kind == "python")
    save(tmp_path / "a.ipynb", write_cell(name, practice(name).solution))
    assert ek.progress(tmp_path).exercises[name] == "solved"


def test_a_damaged_notebook_is_named_and_stops_nothing(tmp_path):
    save(tmp_path / "good.ipynb", RIGHT)
    damage = {"cut": b'{"cells": [', "empty": b"", "pdf": b"%PDF\xff", "list": b"[]", "odd": b'{"cells": [1]}'}
    for name, data in damage.items():
        (tmp_path / f"{name}.ipynb").write_bytes(data)
    result = CliRunner().invoke(command, [str(tmp_path)], catch_exceptions=False)
    assert f"1 of {len(practice_files())} exercises solved" in result.output
    assert all(f"{name}.ipynb was left out" in result.output for name in damage)


def test_the_map_links_to_the_learners_lessons(tmp_path, monkeypatch):
    save(tmp_path / "11_capstone.ipynb")
    monkeypatch.chdir(tmp_path)
    html = ek.progress()._repr_mimebundle_()["text/html"]
    assert 'href="11_capstone.ipynb"' in html and str(tmp_path) not in html


def test_a_folder_without_notebooks_is_an_error(tmp_path):
    with pytest.raises(ek.KitError, match="has no notebooks"):
        ek.progress(tmp_path)


def test_an_answer_is_checked_once_until_it_or_its_exercise_or_the_kit_changes(tmp_path, monkeypatch):
    file = tmp_path / "practice" / "01_one" / "pick.yaml"
    file.parent.mkdir(parents=True)
    text = f"format: 1\nkind: choice\ntitle: T\ntask: In {tmp_path.name}\noptions: [{{text: x}}, {{text: y}}]\n"
    file.write_text(text + "checks: [{picks: a}]", encoding="utf-8")
    monkeypatch.setattr(library, "PRACTICE", tmp_path / "practice")
    monkeypatch.setattr(progress, "check", checks := Mock(wraps=progress.check))

    def looked():
        return ek.progress(tmp_path).exercises["pick"], checks.call_count

    save(tmp_path / "a.ipynb", "%%exercise pick\na")
    assert looked() == looked() == ("solved", 1)
    file.write_text(text + "checks: [{picks: b}]", encoding="utf-8")
    os.utime(file, (1, 1))
    assert looked() == looked() == ("not yet", 2)
    save(tmp_path / "a.ipynb", "%%exercise pick\nb")
    assert looked() == ("solved", 3)
    monkeypatch.setattr(remembered, "_kit", lambda: "another")
    assert looked() == ("solved", 4)
