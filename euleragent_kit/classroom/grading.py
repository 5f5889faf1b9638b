"""Mark a whole class, one student at a time."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.classroom import output, pages, sheets
from euleragent_kit.classroom.download import File, files_in_folder, files_in_zip, open_zip
from euleragent_kit.classroom.homework import read_homework
from euleragent_kit.classroom.marks import Note, mark, named, read_work
from euleragent_kit.classroom.records import Graded, Mark, Record
from euleragent_kit.classroom.roster import Roster, read_roster
from euleragent_kit.classroom.students import Student, students_of, unwrapped
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.course.processes import kept_warm

Place = str | os.PathLike[str]
_mark = cache(Mark)  # a class has few different marks, so students share them


def grade(
    download: Place,
    out: Place,
    *,
    exercises: Place | None = None,
    lessons: Collection[int] = (),
    roster: Place | None = None,
    column: str | None = None,
    run_code: bool = False,
    watch: Callable[[Sequence[Student]], Iterable[Student]] = iter,
) -> Graded:
    """`euleragent grade`. `watch` is given the students and yields them, as a progress bar does."""
    out, lesson_of = Path(out), {name: path.parent.name for name, path in practice_files().items()}
    title = Path(exercises).resolve().name.removesuffix(".yaml") if exercises else "lessons"
    known = (
        {one.name: one for one in read_homework(exercises)} if exercises else {one: practice(one) for one in lesson_of}
    )
    # A part is handed in as a whole: the homework, or one lesson.
    parts = dict.fromkeys(known, title) if exercises else _of_lessons(lesson_of, lessons)
    listed = read_roster(roster) if roster else None
    target = sheets.column_for(listed, column, title) if listed else None
    if target and target.out_of and not (exercises or lessons):
        raise KitError("Give --lessons too. Otherwise one student's extra lesson would change everyone's full mark.")

    with ExitStack() as stack, kept_warm():
        own = [Path(place) for place in (roster, exercises) if place]
        files, notes = _files(Path(download), out, own, listed, set(lesson_of.values()), stack)
        students = students_of(files, listed, set(lesson_of.values()))
        draft, taken, records = stack.enter_context(output.drafts(out)), set[str](), []
        for student in watch(students):
            page = draft / output.FEEDBACK / (pages.page_name(student, taken) if student.files else "")
            records.append(_record(student, known, parts, bool(lessons), run_code, title, page))
        if not any(record.marks for record in records):
            advice = "Are these the exercises that you handed out?" if exercises else "For homework, give --exercises."
            found = [f"{record.who}: {note.text}" for record in records for note in record.notes if record.page]
            notes += [f"No submission has an answer that can be marked. {advice}"]
            if not exercises:
                raise KitError("\n".join([*notes, *found[:10]]))
        due = {name: known[name] for name in parts if exercises or lessons or any(name in one.marks for one in records)}
        graded = Graded(title, due, tuple(_with_gaps(record, due, parts) for record in records), ())
        waiting = sum(one.status == "not run" for record in records for one in record.marks.values())
        if waiting and not run_code:
            notes += [f"Not run: {counted(waiting, 'Python answer')}. To mark them, give --run-code. It is no sandbox."]
        if listed and target:
            data, remarks = sheets.gradebook(graded, listed, target)
            (draft / output.GRADEBOOK).write_bytes(data)
            notes += remarks
        graded = replace(graded, notes=tuple(notes))
        (draft / output.GRADES).write_bytes(sheets.grades(graded))
        (draft / output.CLASS_PAGE).write_bytes(pages.class_page(graded).encode(errors="replace"))
        notes += [f"A file of yours was in the way, and is now {path}." for path in output.publish(draft, out)]
    return replace(graded, notes=tuple(notes))


def _of_lessons(lesson_of: Mapping[str, str], wanted: Collection[int]) -> dict[str, str]:
    numbers = {lesson: int(lesson.partition("_")[0]) for lesson in lesson_of.values()}
    if strays := set(wanted) - set(numbers.values()):
        raise KitError(f"Lesson {min(strays)} has no exercises. These have: {', '.join(map(str, numbers.values()))}.")
    return {name: lesson for name, lesson in lesson_of.items() if not wanted or numbers[lesson] in wanted}


def _files(
    download: Path, out: Path, own: list[Path], roster: Roster | None, lessons: Collection[str], stack: ExitStack
) -> tuple[list[File], list[str]]:
    """The students' files, and a note on each that is nobody's. `own` are the teacher's."""
    if not download.exists():
        raise KitError(f"Cannot read {download}: there is no such folder or file.")
    place, results = download.resolve(), out.resolve()
    if results == place or (results.is_relative_to(place) and any(results.rglob("*.ipynb"))):
        raise KitError(f"{out} holds submissions. Give --out a folder of its own.")
    skipped = {results, *(path.resolve() for path in own)}

    def is_teachers(path: Path) -> bool:
        return path in skipped or (os.path.lexists(path / output.WRITTEN) and not any(path.rglob("*.ipynb")))

    try:
        if place.is_dir():
            files = list(files_in_folder(place, is_teachers))
        elif place.suffix == ".ipynb":
            files = list(files_in_folder(place.parent, lambda path: path != place))
        else:
            files = list(files_in_zip(stack.enter_context(open_zip(place))))
    except (KitError, OSError) as error:
        raise KitError(f"Cannot read {download}: {getattr(error, 'strerror', error)}.") from None
    if place.is_dir() and [file.name for file in files if file.may_hold_answers] == ["submissions.zip"]:
        # Canvas's name for a download
        return _files(download / "submissions.zip", out, own, roster, lessons, stack)
    notes = [f"{file.name} points outside the zip, and was not read." for file in files if file.escapes]
    if not (files := [file for file in files if not file.escapes]):
        raise KitError(" ".join([f"{download} holds no submissions.", *notes]))
    return unwrapped(files, not place.is_dir(), roster, lessons), notes


def _record(
    student: Student,
    known: Mapping[str, Exercise],
    parts: Mapping[str, str],
    all_due: bool,
    run_code: bool,
    title: str,
    page: Path,
) -> Record:
    """Mark one student, and write their page."""
    if not student.files:
        return Record(student.name, student.id, student.entry, "missing", {}, (Note("missing", "No submission."),))
    work = read_work(student.files, known)
    handed_in = {parts[name] for name in work.answers if name in parts}
    results = mark(work, {name: known[name] for name in parts if parts[name] in handed_in}, run_code)
    marks = {name: _mark(one.status, one.points, one.out_of, one.key, one.failed) for name, one in results.items()}
    waiting = [name for name, one in marks.items() if one.status == "not run"]
    status = "unreadable" if not marks else "incomplete" if waiting or work.damaged else "marked"
    notes = [
        *[Note("unmatched", student.doubt)] * bool(student.doubt),
        *work.notes,
        *[Note("not run", f"Not run: {named(waiting)}.")] * bool(waiting),
        *[Note("late", "Canvas says that it was late.")] * student.label.late,
    ]
    if not marks and work.answers:
        status = "missing"  # only lessons that are not being marked
    skipped = sum(known[name].points for name in parts if name not in marks) if all_due and marks else 0
    record = Record(student.name, student.id, student.entry, status, marks, tuple(notes), page.name, skipped)
    page.write_bytes(pages.feedback_page(title, record, work, results, known).encode(errors="replace"))
    return record


def _with_gaps(record: Record, due: Collection[str], parts: Mapping[str, str]) -> Record:
    gaps = list(dict.fromkeys(parts[name] for name in due if name not in record.marks))
    if not gaps or not (record.marks or (record.page and record.status == "missing")):
        return record
    return record._replace(notes=(*record.notes, Note("missing", f"Not handed in: {named(gaps)}.")))
