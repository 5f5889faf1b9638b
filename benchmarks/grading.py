"""Marking a class that hands in every lesson, against nbgrader on a notebook that imports LangGraph."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from nbformat import v4

from benchmarks.peers import peer_bin
from benchmarks.timing import Row
from euleragent_kit.classroom.homework import assign, read_homework
from euleragent_kit.course.cells import read_cell, write_cell
from euleragent_kit.course.confined.worker import MOST_MEMORY
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.library import all_practice
from euleragent_kit.course.material import MATERIAL
from euleragent_kit.course.processes import why_unconfined

LESSONS = sorted(MATERIAL.glob("notebooks/[0-9]*.ipynb"))
CLASS, SMALL_CLASS, PEER_CLASS = 300, 30, 10
# A process's peak starts at its parent's size, so a small one stands in between.
BETWEEN = """\
import subprocess, sys
subprocess.run(sys.argv[1:], check=True)"""
# The last line of its output has the peaks of its own process, and of the largest that it started.
COMMAND = """\
import atexit, runpy
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
atexit.register(lambda: print(getrusage(RUSAGE_SELF).ru_maxrss, getrusage(RUSAGE_CHILDREN).ru_maxrss))
runpy.run_module("euleragent_kit", run_name="__main__")"""
PEER_ANSWER = """\
from langgraph.graph import END, START, StateGraph

builder = StateGraph(dict)
builder.add_node("draft", lambda state: {"text": "a reply"})
builder.add_edge(START, "draft")
### BEGIN SOLUTION
builder.add_edge("draft", END)
### END SOLUTION"""


def write_class(path: Path, students: int) -> None:
    """As Canvas zips it. No two answers have the same text, so no cache of texts can help."""
    chance, exercises = random.Random(0), all_practice()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in range(students):
            for number, lesson in enumerate(LESSONS):
                name = f"student{student}_{1000 + student}_{10_000 + 20 * student + number}_{lesson.name}"
                archive.writestr(name, answered(lesson, exercises, student, chance))


def answered(path: Path, exercises: Mapping[str, Exercise], student: int, chance: random.Random) -> str:
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (found := read_cell("".join(cell["source"]))):
            cell["source"] = write_cell(found.name, f"# try {student}\n{an_answer(exercises[found.name], chance)}")
    return json.dumps(notebook)


def an_answer(exercise: Exercise, chance: random.Random) -> str:
    """Six in ten are right, three are a known mistake, and one has lost a character."""
    right = chance.choice([exercise.solution or "", *exercise.right])
    at = chance.randrange(len(right))
    typo = right[:at] + right[at + 1 :]
    return chance.choices([right, chance.choice(exercise.wrong or [typo]), typo], [6, 3, 1])[0]


def kit(folder: Path, students: int, *options: str) -> tuple[float, float, float]:
    """Seconds a notebook for the whole command, and the most MB of its own process and of any other."""
    write_class(folder / "class.zip", students)
    command = [sys.executable, "-c", COMMAND, "grade", "class.zip", "--out", f"marks{students}", *options]
    started = time.perf_counter()
    said = subprocess.run([sys.executable, "-c", BETWEEN, *command], cwd=folder, check=True, capture_output=True).stdout
    seconds = time.perf_counter() - started
    assert len(list(folder.glob(f"marks{students}/feedback/*.html"))) == students
    own, other = (int(peak) / (2**20 if sys.platform == "darwin" else 2**10) for peak in said.split()[-2:])
    return seconds / students / len(LESSONS), own, other


def homework(folder: Path, students: int) -> float:
    """Seconds for the whole command, from a Moodle download and its worksheet to the import file."""
    template, chance = MATERIAL / "examples" / "homework", random.Random(0)
    exercises = {exercise.name: exercise for exercise in read_homework(template)}
    assign(list(exercises.values()), folder / "hw.ipynb", "Homework")
    worksheet = ["Identifier,Full name,Grade,Maximum Grade,Last modified (grade)"]
    with zipfile.ZipFile(folder / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(1, students + 1):
            notebook = answered(folder / "hw.ipynb", exercises, student, chance)
            archive.writestr(f"Student {student}_{student}_assignsubmission_file/hw.ipynb", notebook)
            worksheet.append(f"Participant {student},Student {student},,100.00,-")
    (folder / "worksheet.csv").write_text("\n".join(worksheet), "utf-8")
    words = ["grade", "moodle.zip", "--exercises", str(template), "--roster", "worksheet.csv", "--out", "moodle"]
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "euleragent_kit", *words], cwd=folder, check=True, capture_output=True)
    seconds = time.perf_counter() - started
    assert len((folder / "moodle" / "gradebook_import.csv").read_bytes().splitlines()) == 1 + students
    return seconds


def nbgrader(folder: Path) -> float:
    """Seconds a notebook for `autograde` alone. Its feedback pages are another command."""
    programs = peer_bin("nbgrader", "nbgrader==0.9.6", "langgraph>=1.3.6,<1.4")
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

    def run(*words: str) -> str:
        command = [programs / "nbgrader", *words]
        return subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True, text=True).stdout

    def cell(source: str, name: str, **role: object) -> object:
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "grade_id": name}
        return v4.new_code_cell(source, metadata={"nbgrader": plain | role})

    test = 'assert builder.compile().invoke({})["text"] == "a reply"'
    cells = [cell(PEER_ANSWER, "answer", solution=True), cell(test, "test", grade=True, locked=True, points=1)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    source = folder / "source" / "hw"
    source.mkdir(parents=True)
    (source / "hw.ipynb").write_text(v4.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})), "utf-8")
    (folder / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "course"', "utf-8")
    run("generate_assignment", "hw")
    for student in range(PEER_CLASS):
        shutil.copytree(source, folder / "submitted" / f"student{student}" / "hw")
    started = time.perf_counter()
    run("autograde", "hw")
    seconds = time.perf_counter() - started
    run("export")
    rows = (folder / "grades.csv").read_text("utf-8").splitlines()[1:]
    assert [row.split(",")[-2:] for row in rows] == [["1.0", "1.0"]] * PEER_CLASS, rows
    return seconds / PEER_CLASS


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for students in (SMALL_CLASS, CLASS):
            yield Row(
                f"grade {students} students' homework, from Moodle's zip to its import file",
                f"{homework(folder, students):.1f} s",
            )
        peer = nbgrader(folder)
        yield Row(f"nbgrader 0.9.6 autograde, {PEER_CLASS} notebooks that import LangGraph", f"{peer:.2f} s a notebook")
        ways = [((), "not run", 30), (("--run-code",), "run, confined", 100)]
        if why_unconfined():
            ways[1] = ("--run-code-unconfined",), "run, unconfined", 100
        for options, python, goal in ways:
            _, small, small_answer = kit(folder, SMALL_CLASS, *options)
            seconds, large, large_answer = kit(folder, CLASS, *options)
            work = f"grade {CLASS} students, {len(LESSONS)} lessons each, with feedback pages; Python answers {python}"
            faster = peer / seconds
            yield Row(work, f"{seconds * 1000:.1f} ms a notebook, {faster:.0f}x", f"{goal}x faster", faster >= goal)
            sizes = f"for {SMALL_CLASS} and {CLASS} students"
            peaks = f"{small:.0f} and {large:.0f} MB"
            yield Row(f"the grader's own process, {sizes}", peaks, "flat: within 25%", large < 1.25 * small)
            if options:  # that is up to the answers: a typo can make one fill a list until it is stopped
                peaks, most = f"{small_answer:.0f} and {large_answer:.0f} MB", MOST_MEMORY / 2**20
                yield Row(f"the largest answer's process, {sizes}", peaks, f"under {most:.0f} MB", large_answer < most)
