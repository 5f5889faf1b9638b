"""Reading a roster, and the file for the gradebook."""

import csv
import io
import unicodedata
from functools import partial
from pathlib import Path

import classes
import pytest
from classes import (
    HALF,
    OUT,
    RIGHT,
    ROSTER,
    WORKSHEET,
    marks,
    notebook,
    pages,
    rows,
    set_homework,
    statuses,
    totals,
    write,
    zipped,
)

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.roster import read_roster

CLASS = {f"x_{1001 + at}_{at + 1}_hw.ipynb": notebook(HALF if at else RIGHT) for at in range(4)}
MOODLE = {
    "Ana Diaz_501_assignsubmission_file/hw.ipynb": notebook(RIGHT),
    "Ana Diaz_501_assignsubmission_onlinetext/onlinetext.html": "Sorry that it is late.",
    "Ana Diaz_502_assignsubmission_file/hw.ipynb": notebook(HALF),
    "김 민수_503_assignsubmission_file/hwu_505_1_hw.ipynb": notebook(RIGHT),
    "Sean OWeeks_504_assignsubmission_file/hw.ipynb": notebook(RIGHT),
}
grade = partial(classes.grade, roster=ROSTER)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_homework(tmp_path / "hw")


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
    "saved",
    [
        resaved(";").encode("utf-8-sig"),
        resaved("\t").encode("utf-16"),
        "".join(f"\t{line}\n" for line in ROSTER.splitlines()).replace('\t"', ' "'),
        "sep=;\n" + resaved(";").replace(".00", ",00"),
        ROSTER.replace("(72)", "（72）"),
        "My class,,\n\n" + ROSTER.replace("\n", ",,\r\n,,,\r\n\r\n"),
        ROSTER.replace("Student,ID,SIS User ID", " STUDENT ,id,sis_user_id"),
        ROSTER.replace(",1001,", ",1001.0,").replace(",00", ",").replace(",1002,", ',"1,002",'),
        unicodedata.normalize("NFD", ROSTER).replace("0051", "1.23457E+11"),
    ],
    ids=range(9),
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


def test_rows_that_are_not_students():
    grade({"a.ipynb": notebook(RIGHT)}, roster="Name,ID,Quiz\nDate,,2027-01-02\nPoints,,10\na,1,\nDate,2,\nAverage,,7")
    assert statuses() == {"a": "marked", "Date": "missing"} and marks(OUT)["Date"]["id"] == "2"
    grade({"a.ipynb": notebook(RIGHT)}, roster="Name\na\nMax\nClass average\nTotals\nStd. dev.\nPossible points")
    assert statuses() == {"a": "marked", "Max": "missing"}
    with_test_student = ROSTER + '"Student, Test",9999,,0a1b2c,Monday,,,0\n'
    assert "Test" not in grade(CLASS, roster=with_test_student)
    grade({"studenttest_9999_1_hw.ipynb": notebook(RIGHT)}, roster=with_test_student)
    assert statuses()["Student, Test"] == "marked"


@pytest.mark.parametrize(
    "cell, full_mark", [("７．００", "7"), ("７", "7"), ('"1,400.00"', "1400"), ('"1.400,0"', "1400")]
)
def test_a_full_mark_as_it_may_be_written(cell, full_mark):
    grade(CLASS, "--column", "Homework 1", roster=ROSTER.replace("7.00,(read", f"{cell},(read"))
    assert [row[-1] for row in rows(OUT / "gradebook_import.csv")[1:3]] == [full_mark, full_mark]


@pytest.mark.parametrize("cell", ["NaN", "inf", "-7", "0.00", "", "ten", "1e3", "1_0", '"1,000"'])
def test_a_full_mark_that_is_not_known_stops_the_run(cell):
    roster = ROSTER.replace("7.00,(read", f"{cell},(read")
    assert "cannot be scaled" in grade(CLASS, "--column", "Homework 1", roster=roster, status=2)
    assert "cannot be scaled" in grade(MOODLE, roster=WORKSHEET.replace("100.00", cell), status=2)
    assert not OUT.exists()


@pytest.mark.parametrize(
    "roster", ["Name,Username,Quiz [Total Pts: 10]\nHao Wu,hwu,", WORKSHEET.replace("Maximum Grade", "Scale")]
)
def test_no_import_file_for_a_scale_that_is_not_known(roster):
    grade(CLASS)
    assert "no import file" in grade({"hwu.ipynb": notebook(RIGHT)}, roster=roster)
    assert totals(OUT)["Hao Wu"] == "3.5" and not (OUT / "gradebook_import.csv").exists()


def as_canvas_imports(path):
    """The rules of canvas-lms, lib/gradebook_importer.rb: each assignment's full mark, and its marks by user ID."""
    header, *body = rows(path)
    assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
    known_ways = [
        [],
        ["SIS Login ID"],
        *(
            ["SIS User ID", "SIS Login ID", *one, *other]
            for one in ([], ["Integration ID"])
            for other in ([], ["Root Account"])
        ),
    ]
    section = header.index("Section")
    assert header[2:section] in known_ways
    [possible] = [row for row in body if "Points Possible" in row[0]]
    return {
        header[at]: (float(possible[at]), {int(row[1]): float(row[at]) for row in body if row is not possible})
        for at in range(section + 1, len(header))
    }


@pytest.mark.parametrize("dropped", [[], ["SIS Login ID"], ["SIS User ID", "SIS Login ID"], ["Section"]])
def test_from_canvas_to_its_importer(dropped):
    table = list(csv.reader(io.StringIO(ROSTER)))
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell for cell, title in zip(row, table[0], strict=True) if title not in dropped] for row in table
    )
    assert "Layout: Canvas." in grade(CLASS, "--column", "Homework 1", roster=text.getvalue())
    assert as_canvas_imports(OUT / "gradebook_import.csv") == {"Homework 1 (72)": (7, {1001: 7, 1002: 2, 1003: 2})}


def as_moodle_imports(path, most, graded_at):
    """The rules of Moodle's mod/assign/feedback/offline: the marks that it would save, by participant."""
    header, *body = rows(path)
    assert "Feedback comments" not in header  # an empty one would wipe the teacher's
    who, mark, modified = map(header.index, ("Identifier", "Grade", "Last modified (grade)"))
    saved = {}
    for row in body:
        assert len(row) == len(header)
        participant = int(row[who][len("Participant ") :])
        is_stale = participant in graded_at and row[modified] != graded_at[participant]
        if 0 <= float(row[mark]) <= most and not is_stale:
            saved[participant] = float(row[mark])
    return saved


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["in folders", "before Moodle 4.1", "flat"])
@pytest.mark.parametrize("most", [100, 3])
def test_from_moodle_to_its_importer(joint, most):
    files = {name.replace("/", joint): data for name, data in MOODLE.items()}
    said = grade(files, roster=WORKSHEET.replace("100.00", f"{most}.00"))
    half = round(most / 3.5, 2)
    graded_at = {502: "Friday, 1 January 2027, 9:30 AM"}
    assert as_moodle_imports(OUT / "gradebook_import.csv", most, graded_at) == {501: most, 502: half, 503: most}
    assert "Layout: Moodle." in said and "locked in the gradebook, and so left out: Sean" in said
    assert f"Ana Diaz (502) from 50.00 to {half}" in said and statuses()["Hao Wu"] == "missing"
    # Moodle takes a page back by the second to fourth pieces of its name.
    assert sorted(name.split("_")[1:4] for name in pages()) == [
        [str(id), "assignsubmission", "file"] for id in range(501, 505)
    ]


def test_anonymous_marking_in_moodle():
    worksheet = "Identifier,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 7,Submitted,,10.00,-\n"
    grade({"Participant_7_assignsubmission_file/hw.ipynb": notebook(RIGHT)}, roster=worksheet)
    assert as_moodle_imports(OUT / "gradebook_import.csv", 10, {}) == {7: 10}


def test_a_moodle_number_that_is_not_the_participants():
    """A group's, or one from another assignment's worksheet."""
    said = grade({"Team A_505_assignsubmission_file/hw.ipynb": notebook(RIGHT)}, roster=WORKSHEET)
    assert statuses()["Team A"] == "unmatched" and len(rows(OUT / "gradebook_import.csv")) == 1
    assert "a worksheet for each assignment" in said
