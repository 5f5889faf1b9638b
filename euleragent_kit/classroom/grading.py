"""Mark a whole class, one student at a time."""

import os
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.classroom import gradebook, output, pages, unmatched
from euleragent_kit.classroom.download import open_download
from euleragent_kit.classroom.homework import read_homework
from euleragent_kit.classroom.layouts import label_files
from euleragent_kit.classroom.marks import Note, Running, Work, mark, named, read_work, start_programs
from euleragent_kit.classroom.records import Graded, Mark, Record, grades_file
from euleragent_kit.classroom.roster import Roster, either, read_roster
from euleragent_kit.classroom.students import Student, students_of
from euleragent_kit.classroom.syllabus import Syllabus, of_homework, of_lessons
from euleragent_kit.course import processes
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.result import Result

Place = str | os.PathLike[str]
_shared_mark = cache(Mark)  # a class has few different marks, so students share them
AHEAD = 16  # students whose Python answers may run while an earlier student's endless one is waited for


def grade(
    download: Place,
    out: Place,
    *,
    exercises: Place | None = None,
    lessons: Collection[int] = (),
    handouts: Sequence[Place] = (),
    roster: Place | None = None,
    column: str | None = None,
    layout: str | None = None,
    zip_encoding: str | None = None,
    run_code: bool = False,
    run_code_unconfined: bool = False,
    watch: Callable[[Sequence[Student]], Iterable[Student]] = iter,
) -> Graded:
    """`euleragent grade`. `watch` is given the students and yields them, as a progress bar does."""
    out, notes = Path(out), _confinement(run_code, run_code_unconfined)
    run_code = run_code or run_code_unconfined
    homework = read_homework(exercises) if exercises else None
    listed = read_roster(roster) if roster else Roster()
    decisions = unmatched.read_decisions(out / output.UNMATCHED, listed)
    is_teachers = _teachers_files(Path(download), out, [place for place in (roster, exercises) if place])

    with ExitStack() as stack:
        files, remarks = open_download(Path(download), is_teachers, zip_encoding, stack)
        found_layout, labels = label_files(files, listed, layout)
        students, strays = students_of(labels, listed, decisions.assigned)
        syllabus = of_homework(homework, students, handouts) if homework else of_lessons(lessons)
        title = syllabus.title or Path(exercises or "").resolve().name.removesuffix(".yaml")
        target = gradebook.column_for(listed, column, title)
        if target and target.out_of and not syllabus.is_fixed:
            raise KitError(
                "Give --lessons too. Otherwise one student's extra lesson would change everyone's full mark."
            )
        notes += remarks
        if strays:
            notes.append(f"Taken for nobody's work: {named([file.name for file in strays])}.")

        draft, taken = stack.enter_context(output.drafts(out)), set[str]()
        marked = stack.enter_context(closing(_marked(students, syllabus, run_code)))
        records = [_record(student, *next(marked), syllabus, draft, taken) for student in watch(students)]
        _stop_if_mistaken(records, bool(homework), notes)
        if roster and not any(student.entry and student.uploads for student in students):
            notes.append("Nothing matches the roster. Is it this class's? Moodle has a worksheet for each assignment.")
            if output.has_final_marks(out):
                raise KitError(f"{notes[-1]} The marks in {out} were kept. To go on all the same, give another --out.")
        graded = _graded(title, found_layout, syllabus, records)
        notes += _what_is_left(students, records, decisions, run_code, out)
        if questions := unmatched.updated(decisions, students):
            (draft / output.UNMATCHED).write_bytes(questions)
        if target:
            data, remarks = gradebook.import_file(graded, listed, target)
            (draft / output.GRADEBOOK).write_bytes(data)
            notes += remarks
        elif roster:
            notes.append(gradebook.why_no_file(listed))
        graded = replace(graded, notes=tuple(notes))
        (draft / output.GRADES).write_bytes(grades_file(graded))
        (draft / output.CLASS_PAGE).write_bytes(pages.class_page(graded).encode(errors="replace"))
        kept = output.publish(draft, out, keep_unmatched=decisions.has_answers)
        notes += [f"A file of yours was in the way, and is now {path}." for path in kept]
    return replace(graded, notes=tuple(notes))


def _confinement(run_code: bool, unconfined: bool) -> list[str]:
    """Raises KitError rather than run students' code with the teacher's rights unasked."""
    reason = processes.why_unconfined() if run_code or unconfined else None
    if reason is None:
        return []
    if not unconfined:
        raise KitError(
            f"Students' Python cannot be confined here. {reason} It could read your solutions and change other "
            "students' work. Mark on Linux, or give --run-code-unconfined in an account that holds nothing else."
        )
    return [f"Python answers ran unconfined, with your own rights. {reason}"]


def _teachers_files(download: Path, out: Path, own: list[Place]) -> Callable[[Path], bool]:
    """A test for what may lie among the submissions: the roster, the exercises, and any run's results."""
    place, results = download.resolve(), out.resolve()
    if results == place or (results.is_relative_to(place) and any(results.rglob("*.ipynb"))):
        raise KitError(f"{out} holds submissions. Give --out a folder of its own.")
    skipped = {results, *(Path(path).resolve() for path in own)}
    return lambda path: path in skipped or (os.path.lexists(path / output.WRITTEN) and not any(path.rglob("*.ipynb")))


def _marked(
    students: Iterable[Student], syllabus: Syllabus, run_code: bool
) -> Generator[tuple[Work, dict[str, Result]], None, None]:
    """Each student's work and results. The next students' answers run while this one's page is written."""
    known, parts = syllabus.exercises, syllabus.parts
    under_way: deque[tuple[Work, dict[str, Exercise], Running]] = deque()
    pool = ThreadPoolExecutor(processes.AT_ONCE + 2)  # the spare ones keep the processors busy between answers
    try:
        for student in students:
            work = read_work(student.files, known, syllabus.is_due)
            handed_in = {parts[name] for name in work.answers if name in parts}
            due = {name: known[name] for name in parts if parts[name] in handed_in}
            under_way.append((work, due, start_programs(work, due, pool) if run_code else {}))
            if len(under_way) == AHEAD:
                work, due, running = under_way.popleft()
                yield work, mark(work, due, running)
        for work, due, running in under_way:
            yield work, mark(work, due, running)
    finally:
        pool.shutdown(cancel_futures=True)


def _record(
    student: Student, work: Work, results: dict[str, Result], syllabus: Syllabus, draft: Path, taken: set[str]
) -> Record:
    """One student's marks. It also writes their page."""
    known, parts = syllabus.exercises, syllabus.parts
    marks = {
        name: _shared_mark(one.status, one.points, one.out_of, one.key, one.failed) for name, one in results.items()
    }
    notes = (*_about_the_student(student), *work.notes)
    if waiting := [name for name, one in marks.items() if one.status == "not run"]:
        notes += (Note("not run", f"Not run: {named(waiting)}."),)
    record = Record(student.name, student.id, student.entry, _status(student, work, marks), marks, notes)
    if syllabus.is_fixed and marks:
        record = record._replace(skipped=sum(known[name].points for name in parts if name not in marks))
    if student.uploads:
        record = record._replace(page=pages.page_name(student, taken))
        page = pages.feedback_page(syllabus.title, record, work, results, known)
        (draft / output.FEEDBACK / record.page).write_bytes(page.encode(errors="replace"))
    return record


def _status(student: Student, work: Work, marks: dict[str, Mark]) -> str:
    if student.held_for:
        return "held"
    if not student.uploads or (work.answers and not marks):  # nothing, or only lessons that are not being marked
        return "missing"
    if not marks:
        return "other homework" if work.has_other_homework else "unreadable"
    if student.code:
        return "unmatched"
    if work.damaged or any(one.status == "not run" for one in marks.values()):
        return "incomplete"
    return "marked"


def _about_the_student(student: Student) -> Iterator[Note]:
    """These may name others, so they are for the teacher only."""
    if student.could_be:
        yield Note("unmatched", f"{student.work} could be from {either(student.could_be)}.")
    elif student.code:
        yield Note("unmatched", f"{student.work} is from nobody on the roster.")
    if student.held_for:
        yield Note("held", f"Not imported, because {named(student.held_for)} may be theirs.")
    elif not student.uploads:
        yield Note("missing", "No submission.")
    if student.namesake:
        yield Note("namesake", f"This may be a second submission from {student.namesake}. A roster would settle it.")
    if student.uploads and student.newest.late:
        yield Note("late", "Canvas says that it was late.")


def _stop_if_mistaken(records: list[Record], is_homework: bool, notes: list[str]) -> None:
    """Before the marks of an earlier, right run are replaced."""
    marked = sum(bool(record.marks) for record in records)
    if marked and marked >= sum(record.status == "other homework" for record in records):
        return
    what = "Most submissions are another homework" if marked else "No submission has an answer that can be marked"
    advice = "For homework, give --exercises."
    if is_homework:
        advice = "Are these the exercises that you handed out? If you have changed their tasks since, give --handout."
    found = [
        f"{record.who}: {note.text}" for record in records if record.page and not record.marks for note in record.notes
    ]
    raise KitError("\n".join([f"{what}, so nothing was written. {advice}", *notes, *found[:10]]))


def _graded(title: str, layout: str, syllabus: Syllabus, records: list[Record]) -> Graded:
    """Only now is it known which lessons anyone handed in, and so which each student left out."""
    due = [name for name in syllabus.parts if syllabus.is_fixed or any(name in record.marks for record in records)]
    noted = []
    for record in records:
        gaps = list(dict.fromkeys(syllabus.parts[name] for name in due if name not in record.marks))
        if gaps and record.page and (record.marks or record.status == "missing"):
            noted.append(record._replace(notes=(*record.notes, Note("missing", f"Not handed in: {named(gaps)}."))))
        else:
            noted.append(record)
    return Graded(title, layout, {name: syllabus.exercises[name] for name in due}, tuple(noted))


def _what_is_left(
    students: list[Student], records: list[Record], decisions: unmatched.Decisions, run_code: bool, out: Path
) -> Iterator[str]:
    waiting = sum(one.status == "not run" for record in records for one in record.marks.values())
    if waiting and not run_code:
        yield f"Not run: {counted(waiting, 'Python answer')}. To mark them, give --run-code."
    if undecided := [student for student in students if student.code and student.code not in decisions.assigned]:
        yield (
            f"Unmatched: {counted(len(undecided), 'submission')}. In {out / output.UNMATCHED}, fill in `student` with "
            f"a name, ID or login, or with `{unmatched.NOBODY}`. Then run the same command again."
        )
