"""Who handed in what."""

import io
import random
import unicodedata
from functools import partial
from pathlib import Path
from typing import NamedTuple

import classes
import pytest
from classes import (
    HALF,
    OUT,
    RIGHT,
    ROSTER,
    command,
    marks,
    notebook,
    pages,
    rows,
    set_homework,
    snapshot,
    statuses,
    totals,
    with_marks,
    write,
    zipped,
)

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.download import File
from euleragent_kit.classroom.layouts import LAYOUTS, label_files
from euleragent_kit.classroom.roster import Roster, read_roster
from euleragent_kit.classroom.students import students_of
from euleragent_kit.cli import classroom as cli

grade = partial(classes.grade, roster=ROSTER)
LOOK_ALIKES = """\
Student,ID,SIS Login ID,Section
"Smith, Jo",1,jsmith,x
"Smith, Jay",2,jsmith1,x
"Diaz, Ana",3,adiaz,x
"Diaz Lopez, Ana",4,alopez,x
"Kim, Min",5,kim,x
"Kim, Joseph",6,jkim,x
"Week, Ann",7,final,x
"""
EACH_HW = "Friday/cy/hw Monday/al/hw Monday/bo/hw"
DATED = "Student,ID,SIS Login ID\nAna,3,ana\nMin,4,mkim\nBo,5,bo"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_homework(tmp_path / "hw")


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
        ("hw1_1002.ipynb", "B, Student"),
        ("52.ipynb", "B, Student"),
        ("student_b_junior.ipynb", "B, Student"),
        ("student_bjunior.ipynb", "student_bjunior"),
        ("student_b junior/hw.ipynb", "student_b junior"),
        (unicodedata.normalize("NFD", "학생다/hw.ipynb"), "학생 다"),
    ],
)
def test_whose_file_it_is(name, student):
    grade({name: notebook(RIGHT)})
    assert with_marks() == [student]


def test_a_login_that_looks_like_a_copy_of_another():
    grade(
        {"kim-1.ipynb": notebook(RIGHT), "kim_2.ipynb": notebook(RIGHT)}, roster="Name,Login\nA,kim\nB,kim-1\nC,kim_2"
    )
    assert statuses() == {"A": "held", "B": "held", "C": "marked", "kim-1": "unmatched"}


def test_a_canvas_name_that_ends_in_a_number():
    grade({"student_1002_1001_5_hw.ipynb": notebook(RIGHT)}, roster=ROSTER.replace('"A, Student"', "student_1002"))
    assert with_marks() == ["student_1002"]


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
        ("hw_1_2027_c.ipynb", "ID,Name,Section\n1,b,x\n2,c,x", "c"),
        ("hwu/course/notebooks/hw.ipynb weeks/notebooks/hw.ipynb", None, "hwu weeks"),
        ("classy/graphs.ipynb sections/graphs.ipynb", None, "classy sections"),
        ("SectionA/kim.ipynb SectionB/kim.ipynb", None, "SectionA/kim SectionB/kim"),
        ("Monday/alice.ipynb Monday/bob.ipynb", None, "alice bob"),
        ("a/new.ipynb a/old.ipynb", None, "a"),
        ("a/graphs.ipynb a/mine.ipynb b/graphs.ipynb c/graphs.ipynb", None, "a b c"),
        ("Monday/a/hw.ipynb Monday/b/hw.ipynb Friday/c/hw.ipynb Friday/d/x.ipynb", "Name\na\nb\nc\nd", "a b c d"),
        ("Monday/a/hw.ipynb Monday/b/hw.ipynb SectionB/c/hw.ipynb", "Name\na\nb\nc", "a b c"),
        ("all/1001/hw.ipynb all/1002/hw.ipynb", None, "1001 1002"),
        ("all/a.ipynb all/b.ipynb all/hw1.ipynb all/Untitled.ipynb", "Name\na\nb", "a b hw1 Untitled"),
        ("late/kim/graphs.ipynb late/kim/mine.ipynb a/graphs.ipynb b/graphs.ipynb", None, "a b kim"),
        ("Monday/a.ipynb Monday/b.ipynb Friday/c.ipynb", "Name\na\nb\nc", "a b c"),
        ("a.ipynb b.ipynb c.ipynb d.ipynb e.ipynb k/hw.ipynb k/mine.ipynb", "Name\na\nb\nc\nd\ne\nk", "a b c d e k"),
        ("upload1/a.ipynb upload2/b.ipynb", "Name\na\nb", "a b"),
        ("a/hw.ipynb b/hw.ipynb c/hw.ipynb c/a.ipynb", "Name\na\nb\nc", "a b c"),
        ("late/hw.ipynb week/hw.ipynb", "Name\nlate\nweek", "late week"),
        ("mkim_3_15_hw1.ipynb ana.ipynb bo.ipynb", DATED, "Ana Min Bo"),
        ("ana_3_100_mkim.ipynb min_4_200_bo.ipynb", DATED, "Ana Min"),
        ("ClassA/a.ipynb ClassA/b.ipynb ClassB/c.ipynb", None, "a b c"),
        ("mkim_3_15_hw1.ipynb ana_3_16_hw1.ipynb", "Student,ID,SIS Login ID\nAna,5,ana\nMin,4,mkim", "Ana Min"),
        ("x_1_100_hw.ipynb y_2_200_hw.ipynb cy.ipynb", "Student,ID,SIS Login ID\nA,1,\nB,2,\nC,3,cy", "A B C"),
        ("b_77_100_hw.ipynb", "Name,ID,Section\nb,20270001,x", "b"),
        ("a_1_100_hw.ipynb a_1_101_x.ipynb b_2_200_hw.ipynb c/1.ipynb c/2.ipynb c/3.ipynb c/4.ipynb", None, "a b c"),
        ("new_1_100_hw.ipynb bo_2_200_hw.ipynb", "Student,ID,SIS Login ID\nNew,1,\nBo,2,", "New Bo"),
        ("Mon/a_1_100_hw.ipynb Mon/b.ipynb Mon/c/hw.ipynb Fri/d_2_200_hw.ipynb Fri/e.ipynb", None, "a b c d e"),
        ("_3_100_hw.ipynb mkim.ipynb bo.ipynb", DATED, "Ana Min Bo"),
        ("a_1_assignsubmission_file/hw.ipynb b/hw.ipynb b/mine.ipynb", "Name\na\nb", "a b"),
        ("a/hw.ipynb b/hw.ipynb c_3_15_graphs.ipynb", "Name\na\nb\nc", "a b c"),
        ("a/graphs_3_15_x.ipynb b/graphs_3_15_x.ipynb c/x.ipynb d/x.ipynb e/x.ipynb", None, "a b c d e"),
    ],
)
def test_students_are_neither_merged_nor_split(paths, roster, students):
    write(Path("in"), dict.fromkeys(paths.split(), notebook(RIGHT)))
    options = ["--roster", write(Path(), {"roster.csv": roster}) / "roster.csv"] if roster else []
    command("grade", "in", "--exercises", "hw", "--out", OUT, *options)
    assert with_marks() == students.split()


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


@pytest.mark.parametrize(
    "name, student, held",
    [
        ("jsmith (1)", "Smith, Jo", []),
        ("jsmith(1)", "Smith, Jo", []),
        ("jsmith-Copy1", "Smith, Jo", []),
        ("JSmith1 (1)", "Smith, Jay", []),
        ("jsmith-1", None, ["Smith, Jo", "Smith, Jay"]),
        ("jsmith_1", None, ["Smith, Jo", "Smith, Jay"]),
        ("jsmiht", None, ["Smith, Jo"]),
        ("Ana Diaz - ps1 final", "Diaz, Ana", []),
        ("Ana Diaz Lopez", "Diaz Lopez, Ana", []),
        ("Jo Smith - judge graphs", "Smith, Jo", []),
        ("Min Kim - hw1", "Kim, Min", []),
        ("Joe Kim", None, ["Kim, Min", "Kim, Joseph"]),
        ("Ann Week - week 2", "Week, Ann", []),
        ("jsmith and adiaz", None, ["Smith, Jo", "Diaz, Ana"]),
        ("hw 3", None, []),
        ("hw1 2", None, []),
        ("hw1 final", None, ["Week, Ann"]),
        ("graphs 3", None, []),
        ("jsmith_3_15", "Smith, Jo", []),
    ],
)
def test_a_match_is_exact_or_it_is_no_match(name, student, held):
    grade({f"{name}.ipynb": notebook(RIGHT)}, roster=LOOK_ALIKES)
    assert [row[0] for row in rows(OUT / "gradebook_import.csv")[2:]] == ([student] if student else [])
    assert [name for name, status in statuses().items() if status == "held"] == held


@pytest.mark.parametrize(
    "paths, roster, by_folder, by_file",
    [
        ("Monday/al.ipynb Monday/bo.ipynb Friday/cy.ipynb", None, "Friday Monday", "al bo cy"),
        ("Monday/al/hw.ipynb Monday/bo/hw.ipynb Friday/cy/hw.ipynb", None, "Friday Monday", EACH_HW),
        ("kim/al.ipynb kim/bo.ipynb kim/Untitled.ipynb", "Name\nkim\nal\nbo", "kim", "al bo Untitled"),
        ("al/bo.ipynb cy/di.ipynb", "Name\nal\nbo\ncy\ndi", "al cy", "bo di"),
    ],
)
def test_two_layouts_that_differ_stop_the_run(paths, roster, by_folder, by_file):
    files = dict.fromkeys(paths.split(), notebook(RIGHT))
    said = grade(files, roster=roster, status=2)
    assert "--layout folders" in said and "--layout files" in said and not OUT.exists()
    assert "Layout: a folder for each student." in grade(files, "--layout", "folders", roster=roster)
    assert with_marks() == by_folder.split()
    assert "Layout: a file for each student." in grade(files, "--layout", "files", roster=roster)
    assert with_marks() == by_file.split()


@pytest.mark.parametrize("name", ["mkim_3_15_hw1", "graphs_3_15_mkim", "Min_3_15_ana"])
def test_an_id_that_may_be_a_date_does_not_overrule_a_name(name):
    files = {f"{name}.ipynb": notebook(RIGHT)}
    said = grade(files, roster=DATED, status=2)
    assert "from Ana (3), or from Min (4)" in said and "--layout canvas" in said and not OUT.exists()
    grade(files, "--layout", "canvas", roster=DATED)
    assert with_marks() == ["Ana"]


def test_a_title_after_a_date_does_not_matter_unless_it_names_somebody():
    names = "Ana Diaz Lopez_3_15_graphs", "jsmith_1_15_graphs", "jkim_3_15_adiaz"
    grade({f"{name}.ipynb": notebook(RIGHT) for name in names}, "--layout", "files", roster=LOOK_ALIKES)
    assert imported() == {"Diaz Lopez, Ana": "3.5"}
    assert [row[2].count("(") for row in rows(OUT / "unmatched.csv")[1:]] == [2, 2]


def test_without_a_roster_two_names_that_canvas_would_join_stop_the_run():
    files = dict.fromkeys(["wu_3_15_hw1.ipynb", "wu_3_15_graphs.ipynb", "al.ipynb"], notebook(RIGHT))
    said = grade(files, roster=None, status=2)
    assert "--layout canvas" in said and "--layout files" in said and not OUT.exists()
    grade(files, "--layout", "canvas", roster=None)
    assert with_marks() == ["al", "wu"]


def test_two_platforms_that_name_as_much_stop_the_run():
    files = dict.fromkeys(["ana_3_100_hw.ipynb", "Bo_7_assignsubmission_file/hw.ipynb"], notebook(RIGHT))
    said = grade(files, roster=DATED, status=2)
    assert "--layout canvas" in said and "--layout moodle" in said


@pytest.mark.parametrize("name", ["4", "mkimm"])
def test_work_in_a_strangers_folder_holds_those_whom_it_may_name(name):
    paths = ["ana/hw.ipynb", "mkim/hw.ipynb", "bo/hw.ipynb", "zed/0.ipynb", f"zed/{name}.ipynb"]
    grade(dict.fromkeys(paths, notebook(RIGHT)), roster=DATED)
    assert statuses() == {"Ana": "marked", "Min": "held", "Bo": "marked", "zed": "unmatched"}


def test_a_zip_of_late_work_holds_those_who_are_in_it():
    late = zipped({"ana.ipynb": notebook(RIGHT), "min_4_200_hw.ipynb": notebook(RIGHT)})
    grade({f"{name}.ipynb": notebook(HALF) for name in ("ana", "mkim", "bo")} | {"late.zip": late}, roster=DATED)
    assert imported() == {"Bo": "1"}


def test_a_roster_that_matches_nothing_does_not_replace_final_marks():
    files = {"ana.ipynb": notebook(RIGHT), "bo.ipynb": notebook(HALF)}
    for _ in range(2):
        assert "Nothing matches the roster" in grade(files)
    grade(files, roster=DATED)
    before = snapshot(OUT)
    assert "another --out" in grade(files, status=2) and snapshot(OUT) == before


def test_the_command_offers_every_layout():
    assert set(cli.LAYOUTS) == set(LAYOUTS)


@pytest.mark.parametrize(
    "older, newer",
    [
        ("HW_1_hwu_attempt_2026-12-31-09-00-00_z.ipynb", "HW_1_hwu_attempt_2027-01-01-08-00-00_a.ipynb"),
        ("1-2 - Hao Wu - Sep 24, 2026 926 AM/hw.ipynb", "1-2 - Hao Wu - Sep 24, 2026 1205 PM/hw.ipynb"),
        ("1-2 - Hao Wu - Sep 24, 2026 1205 PM/hw.ipynb", "1-2 - Hao Wu - Oct 1, 2026 105 PM/hw.ipynb"),
        ("Hao Wu - hw1.ipynb", "Hao Wu - hw1_final.ipynb"),
    ],
)
def test_the_later_attempt_counts(older, newer):
    files = {newer: notebook(RIGHT), older: notebook(HALF), "index.html": ""}
    assert "nobody's work: index.html" in grade(files, roster="Name,Username\nHao Wu,#hwu")
    assert totals(OUT) == {"Hao Wu": "3.5"}


def test_a_zip_from_korean_windows():
    data = zipped({"123456.ipynb": notebook(RIGHT)}).replace(b"123456", "학생다".encode("cp949"))
    assert "--zip-encoding cp949" in grade(data) and statuses()["학생 다"] == "missing"
    assert "encod" not in grade(data, "--zip-encoding", "cp949") and totals(OUT)["학생 다"] == "3.5"
    assert "not the name of an encoding" in grade(data, "--zip-encoding", "korean-ish", status=2)


def test_a_page_is_named_in_letters_that_the_file_system_has(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    grade({"학생다_1003_5_hw.ipynb": notebook(RIGHT)})
    assert list(pages()) == ["student_1003_5_feedback.html"]


def decide(**answers):
    """As in a spreadsheet: fill in the last cell of the row for each file."""
    header, *body = rows(OUT / "unmatched.csv")
    lines = [[*row[:-1], answers.get(Path(row[1]).stem, row[-1])] for row in body]
    write(OUT, {"unmatched.csv": "\r\n".join(";".join(row) for row in [header, *lines])})


def imported():
    return {row[0]: row[-1] for row in rows(OUT / "gradebook_import.csv")[2:]}


def test_the_teacher_assigns_unmatched_work():
    files = {"adiaz.ipynb": notebook(HALF), "adiazfinal.ipynb": notebook(RIGHT), "jkim.ipynb": notebook(RIGHT)}
    files |= {"Untitled.ipynb": notebook(HALF), "jkim2.ipynb": notebook(HALF)}
    assert "Unmatched: 3 submissions" in grade(files, roster=LOOK_ALIKES)
    assert imported() == {} and statuses()["Diaz, Ana"] == "held"
    assert [row[1:] for row in rows(OUT / "unmatched.csv") if "adiaz" in row[1]] == [
        ["adiazfinal.ipynb", "Diaz, Ana (3)", ""]
    ]
    assert not any("Diaz" in page for name, page in pages().items() if name.startswith("adiazfinal"))

    decide(adiazfinal="Diaz, Ana (3)", Untitled="JSMITH", jkim2="Nobody")
    for _ in range(2):
        said = grade(files, roster=LOOK_ALIKES)
        assert imported() == {"Smith, Jo": "1", "Diaz, Ana": "3.5", "Kim, Joseph": "3.5"}
        assert "Unmatched:" not in said and "kept-" not in said

    # The answers outlast a new question and a run without the roster, and do not pass to another's Untitled.ipynb.
    files["Untitled.ipynb"] = notebook(RIGHT)
    grade(files, roster=LOOK_ALIKES)
    grade(files, roster=None)
    assert "Unmatched: 1 submission." in grade(files, roster=LOOK_ALIKES)
    assert imported() == {"Diaz, Ana": "3.5", "Kim, Joseph": "3.5"}


@pytest.mark.parametrize("typed, cause", [("zed", "line 2: `zed` is not on the roster"), ("Student A", "could be")])
def test_an_assignment_that_names_no_one_student(typed, cause):
    roster = "Name,Email\nStudent A,first@example.org\nStudent A,second@example.org\n"
    grade({"student_a.ipynb": notebook(RIGHT)}, roster=roster)
    decide(student_a=typed)
    before = snapshot(OUT)
    assert cause in grade({"student_a.ipynb": notebook(RIGHT)}, roster=roster, status=2) and snapshot(OUT) == before


@pytest.mark.parametrize(
    "paths",
    [
        "Section A/kim.ipynb|Section B/kim.ipynb",
        "Lab 1/kim.ipynb|Lab 2/kim.ipynb",
        "kim_1_100_hw.ipynb|kim_2_200_hw.ipynb",
    ],
)
def test_two_senders_who_fit_one_student_are_both_unmatched(paths):
    grade(dict.fromkeys(paths.split("|"), notebook(RIGHT)), roster="Name\nKim")
    assert [row[-3] for row in rows(OUT / "grades.csv")[1:]] == ["held", "unmatched", "unmatched"]


class Person(NamedTuple):
    first: str
    last: str
    login: str
    id: int


FIRST = "Ana", "Jo", "Min", "Hao", "Ann Marie", "Ann", "민수", "José"
LAST = "Weeks", "Wu", "Smith", "Kim", "Diaz", "Diaz Lopez", "Late", "Class", "O'Lab", "김"
OWN_NAMES = "hw1", "hw1 (1)", "hw1-Copy1", "ps1 final", "hw_3_15_v2", "Untitled"


def a_class(chance):
    people = []
    for id in chance.sample(range(1, 40), chance.randint(3, 12)):
        first, last = chance.choice(FIRST), chance.choice(LAST)
        plain = chance.choice([first[0] + last, last, f"{first[0]}_{last}"]).lower().replace(" ", "").replace("'", "")
        taken = {person.login for person in people}
        people.append(
            Person(first, last, next(each for end in ("", *range(1, 20)) if (each := f"{plain}{end}") not in taken), id)
        )
    return people


def a_path(layout, person, attempt, chance):
    first, last, login, id = person
    own = chance.choice(OWN_NAMES)
    copy = chance.choice(["", "", " (1)", "(2)", "-Copy1", " - Copy", "-1", " 2", "_3_15_hw1", " - ps1 final"])
    return {
        "canvas": f"{(last + first).lower().replace(' ', '')}_{chance.choice(['', 'LATE_'])}{id}_{id}0{attempt}_{own}",
        "moodle": f"{first} {last}_{id}_assignsubmission_file/{own}{attempt}",
        "blackboard": f"HW_1_{login}_attempt_2027-01-0{attempt}-10-00-00_{own}",
        "brightspace": f"{id}-77 - {first} {last} - Jan {attempt}, 2027 926 PM/{own}",
        "folders": f"{login}/{chance.choice(['', 'course/notebooks/'])}{own}",
        "files": chance.choice([login, login.upper(), f"{first} {last}", f"{last}, {first}", f"hw1_{login}"]) + copy,
    }[layout] + ".ipynb"


def a_roster(layout, people):
    if layout == "moodle":
        lines = ["Identifier,Full name,Grade", *(f"Participant {one.id},{one.first} {one.last}," for one in people)]
    else:
        lines = ["Student,ID,SIS Login ID", *(f'"{one.last}, {one.first}",{one.id},{one.login}' for one in people)]
    return read_roster(write(Path(), {"roster.csv": "\n".join(lines)}) / "roster.csv")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_work_goes_to_its_owner_or_is_reported_and_never_to_anyone_else(layout):
    matched = total = 0
    for seed in range(80):
        chance = random.Random(seed)
        people, round_them = a_class(chance), chance.choice(["", "", "Autumn/", "submissions/"])
        senders = [person for person in people if chance.random() < 0.9] or people
        owners = {
            round_them + a_path(layout, person, attempt, chance): person
            for person in senders
            for attempt in range(1, chance.choice([2, 2, 3]))
        }
        files = [File(tuple(path.split("/")), (0,), partial(io.BytesIO, notebook(RIGHT))) for path in owners]
        roster, total = a_roster(layout, people), total + len(files)
        try:
            title, labels = label_files(files, roster, None)
        except KitError as error:
            assert "--layout" in str(error)
            continue
        assert title == LAYOUTS[layout].title, seed
        students, strays = students_of(labels, roster, {})
        assert not strays and sum(len(student.uploads) for student in students) == len(files)
        held = {student.id for student in students if student.held_for}
        for student in students:
            theirs = {str(owners[file.name].id) for file in student.uploads}
            assert theirs <= ({student.id} if student.entry else held), (seed, student)
            matched += len(student.uploads) if student.entry else 0
        if layout != "files":  # there, only a roster can tell what in a name is the student's
            for student in students_of(label_files(files, Roster(), layout)[1], Roster(), {})[0]:
                assert len({owners[file.name] for file in student.uploads}) == 1, (seed, student)
    # Only names are ever in doubt, so reporting everything would not pass.
    assert matched / total >= {"brightspace": 0.85, "files": 0.8}.get(layout, 1)
