"""What the server tells the extension."""

import pytest
from courses import learn, type_answers
from exercises import made

from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.exercise import public_text
from euleragent_kit.course.library import all_practice, practice
from euleragent_kit.course.task import task_html
from euleragent_kit.lab import launch, views
from euleragent_kit.notebook.exercise import answer

NAME = "short_and_sorry"


def test_a_task_gives_neither_hint_nor_solution_away():
    for name, exercise in all_practice().items():
        reply = views.exercise(f"%%exercise {name} hint", "")
        assert reply["starter"] == write_cell(name, exercise.starter)
        assert "Hint 1" not in reply["task"] and "Show a solution" not in reply["task"]
    assert views.exercise("%%exercise no_such_name", "") == views.exercise("print(1)", "") == {}


@pytest.mark.parametrize(("lines", "folded"), [(2, False), (20, True)])
def test_long_given_code_is_folded_and_stays_text(lines, folded):
    html = task_html(made("python", "checks: [{call: f, returns: 1}]", given="x = '<script>'\n" * lines))
    assert ("<details" in html) == folded and "<script>" not in html


def test_homework_is_read_from_its_cell_which_is_not_run(tmp_path):
    text = public_text(made("python", f"name: {NAME}\nchecks: [{{call: f, returns: 1}}]", starter="mine = 0"))
    cell = f"open({str(tmp_path / 'ran')!r}, 'w')\nhomework = Homework({text!r})"
    reply = views.exercise(f"%%exercise {NAME}", cell)
    assert reply["starter"] == write_cell(NAME, "mine = 0") and reply["task"] == "" and not (tmp_path / "ran").exists()


def test_the_panel_runs_python_only_where_learn_opened_it(tmp_path, monkeypatch):
    learn(tmp_path)
    first, second = (f"{practice(NAME).solution}\nseen = {f'{tmp_path}{number}'!r}" for number in (1, 2))
    type_answers(tmp_path, {NAME: first})
    html = views.panel(tmp_path, "")["html"]
    assert "<b>0 of" in html and 'title="not run"' in html
    answer(write_cell(NAME, first))  # the learner runs the cell
    assert "<b>1 of" in views.panel(tmp_path, "")["html"]
    type_answers(tmp_path, {NAME: second})
    monkeypatch.setenv(launch.OWN_COURSE, str(tmp_path.resolve()))
    assert "<b>1 of" in views.panel(tmp_path, "")["html"]


def test_the_course_is_the_open_notebooks_and_never_outside_the_servers_folder(tmp_path):
    learn(tmp_path / "mine")
    (tmp_path / "empty").mkdir()
    assert 'data-path="mine/notebooks/00' in views.panel(tmp_path, "mine/notebooks/any.ipynb")["html"]
    assert views.panel(tmp_path, "") == views.panel(tmp_path / "empty", "../mine/notebooks/any.ipynb") == {}
