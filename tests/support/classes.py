"""A class to mark: notebooks, downloads and gradebooks."""

import csv
import io
import json
import zipfile
from pathlib import Path

from click.testing import CliRunner

from euleragent_kit.cli import euleragent
from euleragent_kit.course.cells import read_cell, write_cell

EXERCISES = {
    "pick": "kind: choice\noptions: [{text: x, why: WHY}, {text: y, why: WHY}]\nsolution: b\nhidden: [{picks: b}]",
    "sort": """kind: rules
points: 2.5
solution: "rules: [{route: refund, contains: money}]"
checks: [{text: my money, route: refund}]
hidden: [{text: HELD BACK, route: unsure}]""",
}
CODE = """kind: python
solution: "def double(x): return 2 * x"
checks: [{call: double, args: [1], returns: 2}]
hidden: [{call: double, args: [4321], returns: 8642}]"""
RIGHT = {"pick": "b", "sort": "rules: [{route: refund, contains: money}]"}
HALF = RIGHT | {"sort": "rules: [{route: refund, regex: '.'}]"}
ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (71),Homework 1 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,7.00,(read only)
"A, Student",1001,0051,student_a,Monday,9.00,,90
"B, Student",1002,0052,student_b,Monday,8.00,1.00,80
학생 다,1003,0053,student_c,Monday,7.00,,70
"=""=SUM(1)""\",1004,0054,student_d,Friday,6.00,EX,60
"E, Student",1005,0055,student_e,Friday,5.00,3.00,50
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 501","Ana Diaz",adiaz@example.org,Submitted,,100.00,Yes,"Friday, 1 January 2027, 9:00 AM",-,
"Participant 502","Ana Diaz",adiaz2@example.org,Submitted,50.00,100.00,Yes,-,"Friday, 1 January 2027, 9:30 AM",Good
"Participant 503","김 민수",mkim@example.org,Submitted,,100.00,Yes,-,-,
"Participant 504","Sean O'Weeks",weeks@example.org,Submitted,80.00,100.00,No,-,-,
"Participant 505","Hao Wu",hwu@example.org,"No submission",,100.00,Yes,-,-,
"""
OUT = Path("out")


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def set_homework(folder, exercises=EXERCISES):
    return write(
        folder, {f"{name}.yaml": f"format: 1\ntitle: T\ntask: Do.\n{rest}" for name, rest in exercises.items()}
    )


def notebook(answers, *more):
    sources = [*(write_cell(name, answer) for name, answer in answers.items()), *more]
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]}).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def command(*words, status=0):
    result = CliRunner().invoke(euleragent, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def grade(files, *options, roster=None, status=0):
    """Zip the files, and mark them against the folder `hw`."""
    write(Path(), {"in.zip": files if isinstance(files, bytes) else zipped(files)})
    if roster:
        options += ("--roster", write(Path(), {"roster.csv": roster}) / "roster.csv")
    return command("grade", "in.zip", "--exercises", "hw", "--out", OUT, *options, status=status)


def answered(handout, answers):
    filled = json.loads(Path(handout).read_bytes())
    for cell in filled["cells"]:
        if (found := read_cell("".join(cell["source"]))) and found.name in answers:
            cell["source"] = write_cell(found.name, answers[found.name])
    return json.dumps(filled).encode()


def pages():
    return {page.name: page.read_text(encoding="utf-8") for page in (OUT / "feedback").iterdir()}


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def statuses():
    return {student: row["status"] for student, row in marks(OUT).items()}


def with_marks():
    return [student for student, total in totals(OUT).items() if total]


def rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def marks(out):
    header, *rest = rows(out / "grades.csv")
    return {row[0]: dict(zip(header, row, strict=True)) for row in rest}


def totals(out):
    return {student: row["total"] for student, row in marks(out).items()}
