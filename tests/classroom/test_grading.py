"""From a teacher's exercises to the gradebook."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import nbformat
import pytest
from classes import (
    CODE,
    EXERCISES,
    HALF,
    OUT,
    RIGHT,
    ROSTER,
    answered,
    command,
    grade,
    marks,
    notebook,
    pages,
    rows,
    set_homework,
    snapshot,
    statuses,
    totals,
    write,
    zipped,
)
from graphs import ROOT

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom import download, grading
from euleragent_kit.classroom import marks as marking
from euleragent_kit.classroom.homework import read_homework
from euleragent_kit.course import checker
from euleragent_kit.course.cells import cells_in, significant_lines, write_cell
from euleragent_kit.course.exercise import public_copy
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.notebook import exercise as magic

TEMPLATE = ROOT / "examples" / "homework"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(magic, "_defined", {})
    monkeypatch.setattr(magic, "_last_run", {})
    set_homework(tmp_path / "hw")
    write(tmp_path, {"roster.csv": ROSTER})


def test_the_whole_way_with_the_template():
    exercises, chance = read_homework(TEMPLATE), random.Random(1)
    assert len(exercises) >= 6 and not any(one.kind == "python" or one.name in practice_files() for one in exercises)
    command("assign", TEMPLATE, "--out", "hw1.ipynb")
    nbformat.validate(nbformat.read("hw1.ipynb", 4))
    answers = {
        "astudent_1001_9001_hw1.ipynb": {one.name: one.solution for one in exercises},
        "bstudent_LATE_1002_9002_hw1-1.ipynb": {one.name: one.wrong[0] for one in exercises},
        "학생다_1003_9003_숙제.ipynb": {one.name: chance.choice([one.solution, one.wrong[0]]) for one in exercises},
        "sum1_1004_9004_hw1.ipynb": {one.name: one.starter for one in exercises},
    }
    write(Path(), {"in.zip": zipped({name: answered("hw1.ipynb", each) for name, each in answers.items()})})
    said = command("grade", "in.zip", "--exercises", TEMPLATE, "--roster", "roster.csv", "--out", OUT)

    *marked, missing = marks(OUT).values()
    assert [row["student"] for row in marked] == ["A, Student", "B, Student", "학생 다", "'=SUM(1)"]
    for row, given in zip(marked, answers.values(), strict=True):
        wanted = {one.name: checker.check(one, given[one.name]).points for one in exercises}
        assert {name: float(row[name]) for name in wanted} == wanted and float(row["total"]) == sum(wanted.values())
    assert [row["total"] for row in marked[:2]] == ["12", "0"]
    assert (missing["status"], missing["total"]) == ("missing", "")
    assert "E, Student (1005): missing" in said and "B, Student (1002): late" in said
    assert (OUT / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[-1] for row in rows(OUT / "gradebook_import.csv")[1:]] == ["12", *(row["total"] for row in marked)]

    names = {}
    exec(nbformat.read("hw1.ipynb", 4).cells[1].source, names)
    public = names["homework"].exercises.values()
    assert not any(one.solution or one.hidden or one.right or one.wrong or one.explanation for one in public)
    seen = "\n".join(
        [*(cell.source for cell in nbformat.read("hw1.ipynb", 4).cells), pages()["B-Student_1002_9002_feedback.html"]]
    )
    for one in exercises:
        own = {
            line.strip() for text in (one.starter, one.graph or "", one.wrong[0]) for line in significant_lines(text)
        }
        secrets = [line.strip() for line in significant_lines(one.solution) if len(line) > 30]
        secrets += [check.says for check in one.hidden if check.says] + [option.why for option in one.options]
        assert [secret for secret in secrets if secret in seen and secret not in own] == []


def test_the_notebook_asks_for_the_outcome_that_a_hidden_check_wants():
    exercise = read_homework(TEMPLATE)[0]
    nodes_only = exercise.solution.strip().rpartition(",")[0]
    assert {checker.check(one, nodes_only).key for one in (exercise, public_copy(exercise))} == {"no_outcome"}


def test_edited_outputs_and_checks_change_nothing():
    command("assign", "hw", "--out", "hw1.ipynb")
    forged = json.loads(answered("hw1.ipynb", {"pick": "a", "sort": "rules: [{route: pay, contains: money}]"}))
    for cell in forged["cells"]:
        cell["source"] = "".join(cell["source"]).replace('"refund"', '"pay"')
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Solved"}]
    grade({"student_a.ipynb": json.dumps(forged)})
    assert totals(OUT) == {"student_a": "0"}


def test_each_bad_submission_is_named_and_costs_nobody_else(monkeypatch):
    monkeypatch.setattr(download, "MOST_BYTES", 100_000)
    said = grade(
        {
            "good.ipynb": notebook(RIGHT),
            "cut.ipynb": notebook(RIGHT)[:50],
            "printed.pdf": b"%PDF-1.7",
            "huge.ipynb": b" " * 200_000 + notebook(RIGHT),
            "renamed.ipynb": notebook({"pick": "b", "sorted": RIGHT["sort"]}),
            "repeated.ipynb": notebook(RIGHT, write_cell("pick", "a")),
            "long.ipynb": notebook(RIGHT | {"sort": "x" * 30_000}),
            "other.ipynb": notebook({}, "print(1)"),
            "both/hw.ipynb": notebook(RIGHT),
            "both/last.ipynb": b"{",
            "../good.ipynb": notebook(HALF),
            "__MACOSX/._good.ipynb": b"\0",
            ".ipynb_checkpoints/good-checkpoint.ipynb": notebook(HALF),
        }
    )
    assert {name: (row["total"], row["status"]) for name, row in marks(OUT).items()} == {
        "good": ("3.5", "marked"),
        "both": ("3.5", "incomplete"),
        "renamed": ("1", "marked"),
        "repeated": ("2.5", "marked"),
        "long": ("1", "marked"),
    } | dict.fromkeys(["cut", "printed", "huge", "other"], ("", "unreadable"))
    for line in "cut: unreadable", "printed.pdf", "huge.ipynb cannot be read: it is larger", "both/last.ipynb":
        assert line in said
    for line in (
        "renamed: unknown cell",
        "renamed: no cell",
        "repeated: repeated cell",
        "long: stopped",
        "../good.ipynb",
    ):
        assert line in said
    assert "MACOSX" not in said and "checkpoint" not in said and not Path("good.ipynb").exists()


def test_a_fault_of_the_checker_is_no_zero(monkeypatch):
    monkeypatch.setattr(
        marking, "check", lambda one, answer, **_: 1 / 0 if "z" in answer else checker.check(one, answer)
    )
    said = grade({"a.ipynb": notebook(RIGHT | {"pick": "z"}), "b.ipynb": notebook(RIGHT)})
    assert "a: not checked" in said and marks(OUT)["a"]["pick"] == "not run" and totals(OUT)["b"] == "3.5"


def test_of_two_submissions_the_newer_counts_where_it_has_an_answer():
    said = grade({"a_1001_10_hw.ipynb": notebook(HALF | {"pick": ""}), "a_1001_9_hw-1.ipynb": notebook(RIGHT)})
    assert totals(OUT) == {"a": "1"} and "a_1001_10_hw.ipynb is newer than a_1001_9_hw-1.ipynb" in said
    write(Path("in"), {"a/new.ipynb": notebook(HALF), "a/old.ipynb": notebook(RIGHT)})
    os.utime("in/a/old.ipynb", (0, 0))
    command("grade", "in", "--exercises", "hw", "--out", OUT)
    assert totals(OUT) == {"a": "1"}


def test_python_answers(monkeypatch):
    set_homework(Path("hw"), {"code": CODE})
    monkeypatch.setenv("TEACHERS_KEY", "sesame")
    monkeypatch.setattr(marking, "check", lambda *given, **how: checker.check(*given, **how, seconds=1))
    codes = {
        "a_1001_1_hw.ipynb": "def double(x): return x + x",
        "b_1002_2_hw.ipynb": "while True: pass",
        "c_1003_3_hw.ipynb": "import os\nprint('key:', os.environ.get('TEACHERS_KEY'))",
    }
    files = {name: notebook(RIGHT | {"code": code}) for name, code in codes.items()}
    said = grade(files, "--roster", "roster.csv")
    row = marks(OUT)["A, Student"]
    assert (row["code"], row["out_of"], row["status"]) == ("not run", "3.5", "incomplete") and "--run-code" in said
    assert len(rows(OUT / "gradebook_import.csv")) == 2
    said = grade(files, "--run-code-unconfined")
    assert totals(OUT) == {"a": "4.5", "b": "3.5", "c": "3.5"} and "b (1002): stopped" in said
    assert "key: None" in pages()["c_1003_3_feedback.html"]


def test_an_endless_answer_does_not_hold_up_the_students_after_it(monkeypatch):
    set_homework(Path("hw"), {"code": CODE})
    last_has_run = threading.Event()

    def check(exercise, answer, run_code):
        if "last" in answer:
            last_has_run.set()
        assert "endless" not in answer or last_has_run.wait(10)
        return checker.check(exercise, "")

    monkeypatch.setattr(marking, "check", check)
    answers = enumerate(["endless", *["pass"] * 8, "last"])
    said = grade({f"s{at}.ipynb": notebook({"code": answer}) for at, answer in answers}, "--run-code-unconfined")
    assert "10 marked" in said


def test_a_yaml_answer_reads_no_file():
    write(Path(), {"routes.yaml": "domains: {SECRET: {keywords: [x]}}"})
    graph = "nodes: [{id: j, kind: judge, judge: {route_values: [unsure], table: routes.yaml}}]\nedges: []"
    write(
        Path("in"), {"a.ipynb": notebook({"q2_three_faults": graph}), "routes.yaml": Path("routes.yaml").read_bytes()}
    )
    command("grade", "in", "--exercises", TEMPLATE / "q2_three_faults.yaml", "--out", OUT)
    page = pages()["a_feedback.html"]
    assert "no file may be read" in page and "SECRET" not in page


def test_a_students_text_stays_text_and_on_their_own_page():
    names = ["<script>x", "=1+1", "@cmd", "a;=1", "CON", "Same", "same", "긴" * 80]
    grade(
        {f"{name}/hw.ipynb": notebook({"pick": f"<script>{at}\ud800", "<img>": "x"}) for at, name in enumerate(names)}
    )
    assert set(marks(OUT)) == {"<script>x", "'=1+1", "'@cmd", "a;'=1", *names[4:]}
    assert len({name.casefold() for name in pages()}) == len(names)
    for name, page in pages().items():
        assert re.fullmatch(r"[\w-]+\.html", name) and len(name.encode()) < 150
        assert len(set(re.findall(r"&lt;script&gt;\d", page))) == 1
    for page in (*pages().values(), (OUT / "class.html").read_text(encoding="utf-8")):
        assert "<script" not in page and "<img>" not in page


def test_the_class_page_ranks_mistakes_and_feedback_hides_hidden_checks():
    grade({"a.ipynb": notebook(HALF), "b.ipynb": notebook(HALF), "c.ipynb": notebook(RIGHT | {"pick": "a"})})
    page = (OUT / "class.html").read_text(encoding="utf-8")
    assert re.findall(r"<b>(\d)</b>.*\n<td>([^<]*)", page) == [
        ("2", "An input takes the wrong route."),
        ("1", "That is not the right choice."),
    ]
    assert not any("HELD BACK" in page or "WHY" in page for page in pages().values())


def test_grading_again_leaves_nothing_stale_and_keeps_the_teachers_files():
    files = {"a/hw.ipynb": notebook(RIGHT), "b/hw.ipynb": notebook(HALF), "c/hw.ipynb": notebook(HALF)}
    out, again = write(Path("in"), files) / "out", ["grade", "in", "--exercises", "hw", "--out", "in/out"]
    command(*again, "--roster", "roster.csv")
    mine = {"grades.csv": "adjusted", "feedback/c_feedback.html": "commented", "feedback/mine.html": "x", "a.txt": "x"}
    write(out, mine)
    for name in "bc":
        Path("in", name).rename(name)
    assert "kept-1" in command(*again)
    found = {path.relative_to(out).as_posix() for path in out.rglob("[!.]*.*")}
    assert found == {"grades.csv", "class.html", "feedback/a_feedback.html", "feedback/mine.html", "a.txt"} | {
        "kept-1/grades.csv",
        "kept-1/feedback/c_feedback.html",
    }
    assert (out / "kept-1/grades.csv").read_bytes() == b"adjusted" and totals(out) == {"a": "3.5"}
    command(*again[:-1], "in/second")
    assert totals(Path("in/second")) == {"a": "3.5"} and Path("in/a/hw.ipynb").read_bytes() == files["a/hw.ipynb"]
    for place in "in", "in/a":
        assert "holds submissions" in command(*again[:-1], place, status=2)


@pytest.mark.skipif(os.name == "nt", reason="Windows asks for rights to make a link")
def test_a_link_is_not_followed():
    write(Path("in"), {"a/hw.ipynb": notebook(RIGHT), "b/notes.txt": ""})
    Path("in/b/hw.ipynb").symlink_to("../a/hw.ipynb")
    assert "it is a link" in command("grade", "in", "--exercises", "hw", "--out", OUT)
    assert totals(OUT) == {"a": "3.5", "b": ""}


def test_without_exercises_the_lessons_that_were_handed_in_are_marked():
    lessons = {}
    for name, path in practice_files().items():
        lessons.setdefault(path.parent.name, {})[name] = practice(name).solution
    plain = [name for name in lessons if all(practice(one).kind != "python" for one in lessons[name])][:2]
    own = {f"notebooks/{name}.ipynb": notebook(lessons[name]) for name in plain}
    write(Path("in"), {"a_1001_1_course.zip": zipped(own), f"b_1002_2_{plain[0]}.ipynb": notebook(lessons[plain[0]])})
    said = command("grade", "in", "--out", OUT)
    first, second = (sum(practice(one).points for one in lessons[name]) for name in plain)
    assert {name: float(total) for name, total in totals(OUT).items()} == {"a": first + second, "b": first}
    in_order = [cell.name for name in plain for cell in cells_in((ROOT / "notebooks" / f"{name}.ipynb").read_bytes())]
    assert [name for name in marks(OUT)["b"] if name in practice_files()] == list(dict.fromkeys(in_order))
    assert {marks(OUT)["b"][name] for name in lessons[plain[1]]} == {""} and f"Not handed in: {plain[1]}" in said
    command("grade", "in", "--lessons", f"{plain[0][:2]},{plain[1][:2]}", "--out", OUT)
    assert (float(marks(OUT)["b"]["total"]), float(marks(OUT)["b"]["out_of"])) == (first, first + second)
    explained = [name for name, page in pages().items() if f"{second:g} are for lessons that were not" in page]
    assert explained == ["b_1002_2_feedback.html"]
    command("grade", "in", "--lessons", plain[0][:2], "--out", OUT)
    assert {float(total) for total in totals(OUT).values()} == {first}


@pytest.mark.parametrize(
    "words, cause",
    [
        ("nowhere", "no such folder"),
        ("roster.csv", "not a zip"),
        ("empty", "no submissions"),
        ("in", "give --exercises"),
        ("in --lessons 77", "Lesson 77"),
        ("in --lessons x", "takes numbers"),
        ("in --column x", "needs --roster"),
        ("in --handout x", "needs --exercises"),
        ("in --exercises hw --handout in/a.ipynb", "not a notebook that `euleragent assign` made"),
        ("in --layout moodle", "No file in the download is named as Moodle"),
        ("in --exercises empty", "no exercise files"),
        ("in --exercises hw --out roster.csv", "Cannot write"),
    ],
)
def test_a_wrong_call_names_its_cause(words, cause):
    Path("empty").mkdir()
    write(Path("in"), {"a.ipynb": notebook(RIGHT)})
    assert cause in command("grade", "--out", OUT, *words.split(), status=2)


@pytest.mark.parametrize(
    "exercises, cause",
    [
        ({"sort": EXERCISES["sort"] + f"\nstarter: '{RIGHT['sort']} # x'"}, "starter passes"),
        ({"pick": EXERCISES["pick"].replace("solution: b", "solution: a")}, "solution does not pass"),
        ({"pick": EXERCISES["pick"].replace("hidden", "checks")}, "could read the answer"),
        ({"sort": EXERCISES["sort"] + f"\nhints: ['Write `{RIGHT['sort']}`.']"}, "hint holds the solution"),
        ({"total": EXERCISES["pick"]}, "has its name"),
    ],
)
def test_assign_refuses_unfit_exercises(exercises, cause):
    assert cause in command("assign", set_homework(Path("hw"), exercises), "--out", "hw1.ipynb", status=2)
    assert not Path("hw1.ipynb").exists()


def test_assign_replaces_only_an_untouched_notebook():
    command("assign", "hw/pick.yaml", "--out", "hw1.ipynb")
    command("assign", "hw", "--out", "hw1.ipynb")
    assert [cell.name for cell in cells_in(Path("hw1.ipynb").read_bytes())] == ["pick", "sort"]
    for work in answered("hw1.ipynb", {"pick": "a"}), b"not a notebook":
        write(Path(), {"hw1.ipynb": work})
        assert "holds answers" in command("assign", "hw", "--out", "hw1.ipynb", status=2)
        assert Path("hw1.ipynb").read_bytes() == work


def test_the_last_cell_scores_the_saved_file_under_any_name():
    command("assign", "hw", "--out", "hw1.ipynb")
    cells, names = nbformat.read("hw1.ipynb", 4).cells, {}
    exec(cells[1].source, names)
    write(Path(), {"내 숙제.ipynb": answered("hw1.ipynb", {"sort": HALF["sort"]}), "other.ipynb": notebook({})})
    os.utime("hw1.ipynb", (0, 0))
    magic.answer(write_cell("pick", "b"))
    shown = eval(cells[-1].source, names)._repr_mimebundle_()["text/plain"]
    assert shown.startswith("내 숙제.ipynb, as saved, scores 2.5 of 3.5")
    assert "answer to pick is not the one that you last ran" in shown and "also in hw1.ipynb" in shown
    for name in "hw1.ipynb", "내 숙제.ipynb":
        Path(name).unlink()
    with pytest.raises(KitError, match="No saved notebook"):
        eval(cells[-1].source, names)


def test_an_answer_beats_an_untouched_cell_wherever_it_is():
    said = grade({"above.ipynb": notebook(RIGHT, write_cell("pick", ""), write_cell("sort", "# later"))})
    assert totals(OUT) == {"above": "3.5"} and "above:" not in said


def test_a_run_that_marks_nobody_leaves_the_earlier_marks():
    grade({"a.ipynb": notebook(RIGHT)})
    before = snapshot(OUT)
    assert "Are these the exercises" in grade({"a.ipynb": notebook({"q9": "b"})}, status=2)
    assert snapshot(OUT) == before


@pytest.mark.parametrize("locked", ["grades.csv", "gradebook_import.csv", "class.html", "feedback/a_feedback.html"])
def test_with_one_file_open_in_excel_nothing_changes(locked, monkeypatch):
    grade({"a.ipynb": notebook(RIGHT), "b.ipynb": notebook(RIGHT)}, roster="Student,ID,SIS Login ID\na,1,a\nb,2,b")
    write(OUT, {"feedback/b_2_feedback.html": "edited"})
    locked = OUT / locked.replace("a_feedback", "a_1_feedback")
    before, replace = snapshot(OUT), Path.replace

    def as_on_windows(source, target):
        if locked in (source, target):
            raise PermissionError(13, "Access is denied", str(locked))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    said = grade({"a.ipynb": notebook(HALF)}, "--roster", "roster.csv", status=2)
    assert locked.name in said and "open in another program" in said and snapshot(OUT) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_a_terminated_run_leaves_no_drafts():
    grade({"a.ipynb": notebook(RIGHT)})
    before = snapshot(OUT)
    write(OUT, {".drafts-of-a-killed-run/grades.csv": ""})
    program = """
import signal
from euleragent_kit.classroom.grading import grade
def watch(students):
    yield from students
    signal.raise_signal(signal.SIGTERM)
grade("in.zip", "out", exercises="hw", watch=watch)"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 128 + signal.SIGTERM
    assert snapshot(OUT) == before and not list(OUT.glob(".drafts-*"))


def test_the_pages_say_what_their_readers_need():
    command("assign", "hw", "--out", "hw1.ipynb", "--title", "Week one")
    grade(
        {
            "a/hw1.ipynb": answered("hw1.ipynb", HALF),
            "a/hw1 (1).ipynb": answered("hw1.ipynb", HALF),
            "b/hw1.ipynb": Path("hw1.ipynb").read_bytes(),
        }
    )
    teachers, students = (OUT / "class.html").read_text(encoding="utf-8"), pages()["a_feedback.html"]
    needs_a_look = teachers.partition("Needs a look")[2].partition("<h2>")[0]
    assert "b_feedback.html" in needs_a_look and statuses()["b"] == "marked"
    assert re.search("Hidden check 1: <code>[^<]*HELD BACK", teachers)
    assert "Feedback on Week one." in students and "Not right" in students
    assert "Not yet" not in students + teachers and "DIR" not in students
    grade({"a.ipynb": notebook(RIGHT)})
    assert "Feedback on your homework." in pages()["a_feedback.html"]


def test_the_progress_bar_is_shown_each_student():
    write(Path("in"), {f"{name}.ipynb": notebook(RIGHT) for name in "abc"})
    written = []

    def watch(students):
        for student in students:
            yield student
            written.append(len(list(OUT.glob(".drafts-*/feedback/*"))))

    grading.grade("in", OUT, exercises="hw", watch=watch)
    assert written == [1, 2, 3]
