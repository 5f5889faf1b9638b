"""A hand-out knows which homework it is."""

import json
from pathlib import Path

import pytest
from classes import (
    EXERCISES,
    OUT,
    RIGHT,
    ROSTER,
    answered,
    command,
    grade,
    rows,
    set_homework,
    snapshot,
    statuses,
    totals,
    write,
)
from graphs import ROOT

from euleragent_kit.base.errors import KitError
from euleragent_kit.course.cells import sources_in
from euleragent_kit.notebook import exercise as magic

RELEASED = ROOT / "tests" / "released" / "homework"
TASK = "Send each request that mentions money to the refund desk, with at most 2 rules."


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(magic, "_defined", {})
    monkeypatch.setattr(magic, "_last_run", {})
    hand_out("hw")


def hand_out(folder, task=TASK, exercises=EXERCISES):
    for path in set_homework(Path(folder), exercises).iterdir():
        path.write_text(path.read_text("utf-8").replace("Do.", task), "utf-8")
    command("assign", folder, "--out", f"{folder}.ipynb", "--title", f"Title of {folder}")
    return answered(f"{folder}.ipynb", RIGHT)


def without_set_up(data):
    filled = json.loads(data)
    del filled["cells"][1]
    return json.dumps(filled)


@pytest.mark.parametrize(
    "other",
    [
        {"task": "Something else."},
        {"task": TASK.replace("2", "3")},
        {"task": TASK.replace("refund", "return")},
        {"task": TASK.replace("mentions", "unmentions")},
        {"task": f"{TASK} Leave the others unsure."},
        {"exercises": EXERCISES | {"sort": EXERCISES["sort"] + "\nstarter: 'rules: [{route: a, contains: b}]'"}},
        {"exercises": {"pick": EXERCISES["pick"], "route": EXERCISES["sort"]}},
    ],
)
@pytest.mark.parametrize("saved", [bytes, without_set_up])
def test_another_weeks_notebook_is_reported_and_not_marked(other, saved):
    hand_out("later", **other)
    ours, later = answered("hw.ipynb", RIGHT), saved(answered("later.ipynb", {"pick": "a"}))
    files = {"a_1001_1_hw.ipynb": ours, "a_1001_2_hw.ipynb": later, "b_1002_3_hw.ipynb": later}
    said = grade(files | {"c_1003_4_hw.ipynb": ours, "e_1005_5_hw.ipynb": saved(ours)}, roster=ROSTER)
    assert said.count("another homework (Title of later)") == 2 and statuses()["B, Student"] == "other homework"
    header, _, *imported = rows(OUT / "gradebook_import.csv")
    assert [(row[1], row[-1]) for row in imported] == [("1001", "3.5"), ("1003", "3.5"), ("1005", "3.5")]
    assert header[-1] == "euleragent Title of hw"


def test_the_wrong_exercises_replace_no_marks():
    ours, later = answered("hw.ipynb", RIGHT), hand_out("later", TASK.replace("2", "3"))
    grade({"a.ipynb": ours, "b.ipynb": ours, "c.ipynb": later})
    before = snapshot(OUT)
    assert "Most submissions are another" in command("grade", "in.zip", "--exercises", "later", "--out", OUT, status=2)
    assert snapshot(OUT) == before


def test_the_teacher_may_mend_the_exercises_after_handing_them_out():
    files = {"a.ipynb": answered("hw.ipynb", RIGHT)}
    Path("hw.ipynb").rename("given.ipynb")
    hand_out("hw", exercises=EXERCISES | {"sort": EXERCISES["sort"].replace("my money", "money").replace("2.5", "4")})
    grade(files)
    assert totals(OUT) == {"a": "5"}
    hand_out("hw", TASK.replace("request", "reqeust").replace(",", ""))
    grade(files)
    assert totals(OUT) == {"a": "3.5"}
    hand_out("hw", TASK.replace("each", "no"))
    assert "give --handout" in grade(files, status=2)
    grade(files, "--handout", "given.ipynb")
    assert totals(OUT) == {"a": "3.5"}


def test_one_students_heading_is_not_everyones_title():
    week_1 = (RELEASED / "week1_answered.ipynb").read_bytes()
    write(Path("in"), {f"{name}.ipynb": week_1.replace(b"# Week 1", f"# By {name}".encode()) for name in ("al", "bo")})
    command("grade", "in", "--exercises", RELEASED / "week1", "--out", OUT)
    assert "Feedback on your homework." in (OUT / "feedback" / "bo_feedback.html").read_text("utf-8")


def test_the_lessons_in_a_home_folder_cause_no_notes():
    home = {f"course/notebooks/{path.name}": path.read_bytes() for path in (ROOT / "notebooks").glob("*.*")}
    home |= {"my first lesson.ipynb": home[min(name for name in home if "/01_" in name)]}
    home |= {"course/hw.ipynb": answered("hw.ipynb", RIGHT)}
    said = grade({f"{student}/{name}": data for student in ("hwu", "weeks") for name, data in home.items()})
    assert totals(OUT) == {"hwu": "3.5", "weeks": "3.5"} and "hwu:" not in said and "weeks:" not in said


def saved_score(set_up):
    names = {}
    exec(set_up, names)
    return str(names["homework"].saved_score())


def test_edited_checks_raise_no_hopes():
    filled = json.loads(answered("hw.ipynb", {"sort": "rules: [{route: pay, contains: money}]"}))
    edited = {"cell_type": "code", "source": "".join(filled["cells"][1]["source"]).replace('"refund"', '"pay"')}
    filled["cells"].insert(2, edited)
    write(Path(), {"hw.ipynb": json.dumps(filled)})
    shown = saved_score(edited["source"])
    assert "scores 0 of 3.5" in shown and "not those that were handed out" in shown
    del filled["cells"][1]
    write(Path(), {"hw.ipynb": json.dumps(filled)})
    with pytest.raises(KitError, match="checks has been changed"):
        saved_score(edited["source"])


def test_the_last_cell_leaves_another_weeks_notebook_alone():
    write(Path(), {"later.ipynb": hand_out("later", "Something else.")})
    shown = saved_score(sources_in(Path("hw.ipynb").read_bytes())[0])
    assert shown.startswith("hw.ipynb, as saved, scores 0") and "later" not in shown


def test_a_hand_out_from_the_first_edition():
    """It runs, is marked, and is told from another week's. `assign` replaces it only if it is untouched."""
    week_1, week_2 = ((RELEASED / f"{name}.ipynb").read_bytes() for name in ("week1_answered", "week2"))
    write(Path("home"), {"week1.ipynb": week_1, "week2.ipynb": week_2})
    write(Path("in"), {"a.ipynb": week_1, "b.ipynb": answered("home/week2.ipynb", {"q1": "b"})})
    said = command("grade", "in", "--exercises", RELEASED / "week1", "--out", OUT)
    assert totals(OUT) == {"a": "3", "b": ""} and "another homework (Week 2)" in said
    assert "Feedback on Week 1." in (OUT / "feedback" / "a_feedback.html").read_text("utf-8")

    assert "holds answers" in command("assign", "hw", "--out", "home/week1.ipynb", status=2)
    command("assign", "hw", "--out", "home/week2.ipynb")
    assert Path("home/week1.ipynb").read_bytes() == week_1

    write(Path(), {"week1.ipynb": week_1})
    set_up, *answers, _ = sources_in(week_1)
    assert "week1.ipynb, as saved, scores 3 of 3" in saved_score(set_up)
    assert [magic.answer(source).result.status for source in answers] == ["solved", "solved"]


@pytest.mark.parametrize(
    "cell", [{"cell_type": "markdown", "source": "My notes"}, {"cell_type": "code", "source": "x = 1"}]
)
def test_assign_never_replaces_work_of_any_sort(cell):
    filled = json.loads(Path("hw.ipynb").read_bytes())
    filled["cells"].append(cell)
    write(Path(), {"hw.ipynb": json.dumps(filled)})
    assert "holds answers" in command("assign", "hw", "--out", "hw.ipynb", status=2)
    assert json.loads(Path("hw.ipynb").read_bytes()) == filled
