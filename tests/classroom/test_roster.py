"""Who handed in what, and the file for the gradebook."""

import csv
import io
import unicodedata
from pathlib import Path

import pytest
from classes import HALF, RIGHT, ROSTER, command, marks, notebook, rows, set_homework, totals, write, zipped

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.roster import read_roster

OUT = Path("out")
CLASS = {f"x_{1001 + at}_{at + 1}_hw.ipynb": notebook(HALF if at else RIGHT) for at in range(4)}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_homework(tmp_path / "hw")


def grade(files, *options, roster=ROSTER, status=0):
    write(Path(), {"in.zip": files if isinstance(files, bytes) else zipped(files), "roster.csv": roster or ""})
    options += ("--roster", "roster.csv") * bool(roster)
    return command("grade", "in.zip", "--exercises", "hw", "--out", OUT, *options, status=status)


def resaved(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(csv.reader(io.StringIO(ROSTER)))
    return text.getvalue()


def test_the_gradebook_file_touches_one_assignment_and_only_final_marks():
    said = grade(CLASS | {"x_1003_3_hw.ipynb": b"{", "x_77_9_hw.ipynb": notebook(RIGHT)}, "--column", "homework 1")
    assert rows(OUT / "gradebook_import.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (72)"],
        ["Points Possible", "", "", "", "", "7"],
        ["A, Student", "1001", "0051", "student_a", "Monday", "7"],
        ["B, Student", "1002", "0052", "student_b", "Monday", "2"],
    ]
    assert "scaled from 3.5" in said and "B, Student (1002) from 1.00 to 2" in said and "Excused" in said
    assert "x (77): unmatched" in said and totals(OUT)["x"] == "3.5"


def test_an_assignment_is_never_overwritten_unasked():
    assert "a new assignment" in grade(CLASS)
    assert rows(OUT / "gradebook_import.csv")[0][-1] == "euleragent hw"
    assert "already has" in grade(CLASS, roster=ROSTER.replace("Quiz", "euleragent hw"), status=2)
    assert "Quiz (72)" in grade(CLASS, "--column", "Quiz", roster=ROSTER.replace("Homework 1", "Quiz"), status=2)
    assert "cannot be the title" in grade(CLASS, "--column", "Current Score", status=2)


@pytest.mark.parametrize(
    "name, student",
    [
        ("astudent_LATE_1001_5_hw1-2.ipynb", "A, Student"),
        ("astudent_1001_5_1002_6_hw.ipynb", "A, Student"),
        ("_1003_5_hw1.ipynb", "학생 다"),
        ("_LATE_1003_5_hw1.ipynb.txt", "학생 다"),
        ("astudent_2001_5_hw1.ipynb", "astudent"),  # a namesake
        ("anon_aB3xZ_5_hw1.ipynb", "anon"),
        ("student_b/x_1001_5_hw1.ipynb", "B, Student"),
        ("Student B (1).ipynb", "B, Student"),
        ("hw1_student_b.ipynb", "B, Student"),
        ("52.ipynb", "B, Student"),
        ("student_b_junior.ipynb", "student_b_junior"),
        (unicodedata.normalize("NFD", "학생다/hw.ipynb"), "학생 다"),
    ],
)
def test_whose_file_it_is(name, student):
    grade({name: notebook(RIGHT)})
    assert [name for name, total in totals(OUT).items() if total] == [student]


def test_a_canvas_name_that_ends_in_a_number():
    grade({"student_1002_1001_5_hw.ipynb": notebook(RIGHT)}, roster=ROSTER.replace('"A, Student"', "student_1002"))
    assert [name for name, total in totals(OUT).items() if total] == ["student_1002"]


def test_a_zip_that_does_not_say_that_its_names_are_utf8():
    data = zipped({"123456789.ipynb": notebook(RIGHT)}).replace(b"123456789", "학생다".encode())
    grade(data)
    assert totals(OUT)["학생 다"] == "3.5"


def test_a_folder_round_the_class_is_no_student():
    grade({"week 1/a.ipynb": notebook(RIGHT), "week 1/b.ipynb": notebook(HALF)}, roster=None)
    assert totals(OUT) == {"a": "3.5", "b": "1"}
    grade({"a/notebooks/hw.ipynb": notebook(RIGHT), "a/examples/x.yaml": ""}, roster=None)
    assert totals(OUT) == {"a": "3.5"}


def test_a_lone_folder_that_the_roster_names_is_a_student():
    grade({"student_a/first.ipynb": notebook(HALF), "student_a/second.ipynb": notebook(RIGHT)})
    assert [(name, total) for name, total in totals(OUT).items() if total] == [("A, Student", "3.5")]


def test_a_second_download_inside_the_first_is_not_marked_as_one_student():
    late = zipped({f"{name}_{user}_{user}0_hw.ipynb": notebook(RIGHT) for name, user in (("b", 1002), ("c", 1003))})
    said = grade({"more.zip": late, "x_1001_5_hw.ipynb": notebook(RIGHT)}, roster=None)
    assert "more.zip holds the uploads of several" in said and totals(OUT) == {"more": "", "x": "3.5"}


@pytest.mark.parametrize(
    "paths, roster, students",
    [
        ("hw1/a.ipynb hw1/b.ipynb", None, "a b"),
        ("all/a/hw.ipynb all/b/hw.ipynb README.txt", None, "a b"),
        ("all/all/a/hw.ipynb all/all/b/hw.ipynb", None, "a b"),
        ("SectionA/a.ipynb SectionA/b.ipynb late/c.ipynb", None, "a b c"),
        ("03_broken_judges/a.ipynb 04_inside_the_ir/a.ipynb 03_broken_judges/b.ipynb", None, "a b"),
        ("more/b_2_200_hw.ipynb more/c_3_300_hw.ipynb a_1_100_hw.ipynb", None, "a b c"),
        ("monday/a.ipynb monday/b.ipynb c.ipynb", "Name\na\nb\nc", "a b c"),
        ("submission_1/x.ipynb submission_2/x.ipynb", None, "submission_1 submission_2"),
        ("hw_a/hw1.ipynb hw_b/hw1.ipynb", None, "hw_a hw_b"),
        ("a/week1/hw.ipynb a/week2/hw.ipynb", None, "a"),
        ("a/hw_1_2027_draft.ipynb a/hw_2_2027_final.ipynb b/hw.ipynb", None, "a b"),
        ("a-03_broken_judges.ipynb 04_inside_the_ir_a.ipynb a_lesson5.ipynb a_03_broken_judges(1).ipynb", None, "a"),
        ("cs_101_2001_a.ipynb cs_101_2002_b.ipynb", None, "cs_101_2001_a cs_101_2002_b"),
        ("hw_1_2027_c.ipynb", "ID,Name,Section\n1,b,x\n2,c,x", "hw"),
        ("b_77_100_hw.ipynb", "Name,ID,Section\nb,20270001,x", "b"),
    ],
)
def test_students_are_neither_merged_nor_split(paths, roster, students):
    write(Path("in"), dict.fromkeys(paths.split(), notebook(RIGHT)))
    options = ["--roster", write(Path(), {"roster.csv": roster}) / "roster.csv"] if roster else []
    command("grade", "in", "--exercises", "hw", "--out", OUT, *options)
    assert [name for name, total in totals(OUT).items() if total] == students.split()


@pytest.mark.parametrize(
    "name, data",
    [("hw.ipynb - Colab.pdf", b"%PDF"), ("data.zip", zipped({"x.csv": "1"})), ("z.ipynb", b""), ("a.ipynb", b"{")],
    ids=["pdf", "zip", "empty", "older and cut off"],
)
def test_complete_work_is_marked_whatever_lies_beside_it(name, data):
    said = grade({f"student_a/{name}": data, "student_a/hw.ipynb": notebook(RIGHT)})
    assert marks(OUT)["A, Student"]["status"] == "marked" and name in said


def test_a_file_is_named_if_it_may_hold_the_missing_answers():
    assert "hw_final.json" in grade({"a/hw.ipynb": notebook({"pick": ""}), "a/hw_final.json": notebook(RIGHT)})


def test_an_ambiguous_match_is_reported_and_not_guessed():
    roster = "Name,Email\nStudent A,first@example.org\nStudent A,second@example.org\nStudent B,third@example.org\n"
    files = ["student_a.ipynb", "second.ipynb", "studentb_1_1_hw.ipynb", "studentb_2_2_hw.ipynb"]
    said = grade(dict.fromkeys(files, notebook(RIGHT)), roster=roster)
    assert "from Student A (first@example.org) or Student A (second@example.org)" in said
    assert said.count("so could another submission") == 2
    assert rows(OUT / "gradebook_import.csv")[1:] == [["Student A", "second@example.org", "3.5"]]
    assert marks(OUT)["student_a"]["total"] == "3.5"
    assert "example.org" not in (OUT / "feedback" / "student_a_feedback.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        resaved(";").encode("utf-8-sig"),
        resaved("\t").encode("utf-16"),
        "".join(f"\t{line}\n" for line in ROSTER.splitlines()).replace('\t"', ' "'),
        "sep=;\n" + resaved(";").replace(".00", ",00"),
        "My class,,\n\n" + ROSTER.replace("\n", ",,\r\n,,,\r\n\r\n"),
        ROSTER.replace("Student,ID,SIS User ID", " STUDENT ,id,sis_user_id"),
        ROSTER.replace(",1001,", ",1001.0,").replace(",00", ",").replace(",1002,", ',"1,002",'),
        unicodedata.normalize("NFD", ROSTER).replace("0051", "1.23457E+11"),
    ],
    ids=range(8),
)
def test_a_roster_as_a_spreadsheet_saves_it(saved):
    grade(CLASS, "--column", "Homework 1", roster=saved)
    found = [[row[0], row[1], row[-1]] for row in rows(OUT / "gradebook_import.csv")]
    assert found[:2] == [["Student", "ID", "Homework 1 (72)"], ["Points Possible", "", "7"]]
    assert found[2:] == [["A, Student", "1001", "7"], ["B, Student", "1002", "2"], ["학생 다", "1003", "2"]]


@pytest.mark.parametrize(
    "saved, cause",
    [
        (ROSTER.encode("cp949"), "not UTF-8"),
        (zipped({"workbook.xml": "x"}), "not UTF-8"),
        ("", "is empty"),
        ("x,y\n1,2\n", "no header"),
        (ROSTER.replace('"A, Student"', "“A, Student”"), "line 4: .* curly quote"),
        ("Student,ID\n", "no students"),
        (ROSTER.replace("1002", "1.00002E+13"), "line 5: a spreadsheet has rounded"),
        (ROSTER.replace("1002", "1001"), "line 5: .* has the ID 1001"),
        (ROSTER.replace('"A, Student"', "A, Student"), "line 4: more cells"),
        ('Student,ID\n"a,1\nb,2\n', "never closed"),
    ],
    ids=range(10),
)
def test_a_roster_that_cannot_be_trusted(saved, cause):
    with pytest.raises(KitError, match=cause):
        read_roster(write(Path(), {"roster.csv": saved}) / "roster.csv")
