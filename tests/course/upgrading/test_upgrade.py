"""Upgrades between editions of a small made-up course."""

import itertools
import json
import shutil

import nbformat
import pytest
from courses import answers_in, files_in, learn, type_answers
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_bytes
from euleragent_kit.course import library, material
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.upgrading import editions, upgrade

FIRST = {"01_one": ["a", "b"], "02_two": ["c", "d"]}
SECOND = {"01_one": ["a", "c"], "02_two": ["b"], "03_three": ["d"]}  # b and c change places
ANSWERS = {"a": "mine = 1", "b": "mine = 2  # 둘", "c": "mine = 3", "d": "mine = 4"}
GRAPH = "examples/graphs/loops/g.yaml"


@pytest.fixture
def ship(tmp_path, monkeypatch):
    kit = tmp_path / "kit"
    monkeypatch.setattr(material, "MATERIAL", kit)
    monkeypatch.setattr(upgrade, "MATERIAL", kit)
    monkeypatch.setattr(material, "GRAPHS", kit / "examples" / "graphs")
    editions_shipped = itertools.count()

    def ship(lessons, prose="Read.", graph="first", **changes):
        shutil.rmtree(kit, ignore_errors=True)
        monkeypatch.setattr(library, "PRACTICE", kit / f"practice{next(editions_shipped)}")
        write_bytes(kit / GRAPH, graph.encode())
        for stem, names in lessons.items():
            cells = [new_markdown_cell(prose)]
            for name in names:
                fields = {"format": 1, "kind": "python", "title": "T", "task": "Do it.", "starter": "start = 0"}
                fields |= {"checks": [{"call": "f", "returns": 1}]} | changes.get(name, {})
                write_bytes(library.PRACTICE / stem / f"{name}.yaml", json.dumps(fields).encode())
                cells.append(new_code_cell(write_cell(name, fields["starter"])))
            write_bytes(kit / "notebooks" / f"{stem}.ipynb", nbformat.writes(new_notebook(cells=cells)).encode())

    return ship


@pytest.fixture
def course(ship, tmp_path):
    ship(FIRST)
    learn(tmp_path / "course")
    type_answers(tmp_path / "course", ANSWERS)
    return tmp_path / "course"


def noted(course):
    """The exercises that have the note of a changed task right above them."""
    cells = [cell for path in sorted(course.glob("notebooks/*.ipynb")) for cell in nbformat.read(path, 4).cells]
    return [below.source.split()[1] for above, below in itertools.pairwise(cells) if "has changed" in above.source]


def test_the_same_edition_touches_nothing(course, ship):
    before = files_in(course)
    ship(FIRST)
    assert learn(course) == "" and files_in(course) == before


def test_answers_follow_their_exercises_to_other_lessons(course, ship):
    before = files_in(course)
    ship(SECOND)
    assert "Carried over 4 answers" in learn(course)
    assert answers_in(course) == ANSWERS and list(answers_in(course, "03*")) == ["d"] and noted(course) == []
    assert files_in(course / "before_upgrade" / "1") == {name: before[name] for name in before if ".ipynb" in name}


def test_an_old_starter_is_no_answer(course, ship):
    type_answers(course, {"a": "start = 0\n# later\n", "b": ""})
    ship(FIRST, a={"starter": "start = 9"}, b={"task": "Do more."})
    assert "have changed" not in learn(course) and noted(course) == []
    assert answers_in(course, "01*") == {"a": "start = 9", "b": "start = 0"}


def test_a_changed_task_is_named_and_noted_at_the_exercise_until_the_note_is_deleted(course, ship):
    changes = {"a": {"task": "Do more."}, "b": {"task": "Do\nit.", "hints": ["New."]}, "d": {"starter": "start = 9"}}
    ship(FIRST, **changes)
    assert "changed since you answered them: a, d." in learn(course) and noted(course) == ["a", "d"]
    lesson = nbformat.read(course / "notebooks/02_two.ipynb", 4)
    lesson.cells = [cell for cell in lesson.cells if "has changed" not in cell.source]
    nbformat.write(lesson, course / "notebooks/02_two.ipynb")
    ship(SECOND, **changes)
    learn(course)
    assert noted(course) == ["a"] and answers_in(course) == ANSWERS


def test_a_lesson_and_an_exercise_that_have_gone_are_kept_and_the_learners_duplicate_is_left(course, ship):
    old = (course / "notebooks/02_two.ipynb").read_bytes()
    (course / "notebooks/02_two-Copy1.ipynb").write_bytes(old)
    ship({"01_one": ["a", "b"], "05_five": ["c"]})
    assert "another answer of yours: d." in learn(course)
    assert answers_in(course, "05*") == {"c": ANSWERS["c"]} and not (course / "notebooks/02_two.ipynb").exists()
    files = files_in(course)
    assert files["before_upgrade/1/notebooks/02_two.ipynb"] == files["notebooks/02_two-Copy1.ipynb"] == old


def test_a_renamed_lesson_gives_its_answers_and_a_copy_only_those_that_its_lesson_lacks(course, ship):
    shutil.copy(course / "notebooks/01_one.ipynb", course / "01_one.ipynb")
    type_answers(course, {"a": "mine = 9", "b": "start = 0"})
    (course / "01_one.ipynb").rename(course / "notebooks/01_one-Copy1.ipynb")
    (course / "notebooks/02_two.ipynb").rename(course / "notebooks/mine.ipynb")
    before = files_in(course)
    ship(SECOND)
    assert "3 came from notebooks that you renamed or copied" in learn(course)
    assert answers_in(course, "0?_???") | answers_in(course, "03*") == ANSWERS | {"a": "mine = 9"}
    assert files_in(course)["notebooks/mine.ipynb"] == before["notebooks/mine.ipynb"]


def test_with_no_upgrade_a_renamed_lesson_comes_back_blank(course):
    (course / "notebooks/02_two.ipynb").rename(course / "notebooks/mine.ipynb")
    assert learn(course) == "Added 1 file." and answers_in(course, "02*") == {"c": "start = 0", "d": "start = 0"}


def test_the_folder_of_lessons_stands_for_its_course(course, monkeypatch):
    assert material.course_folder(str(course / "notebooks")) == course
    monkeypatch.chdir(course / "notebooks")
    assert material.course_folder() == material.course_folder(".") == course
    assert material.course_folder("notebooks") == course / "notebooks/notebooks"


@pytest.mark.parametrize("writes", range(8))
def test_an_upgrade_that_is_cut_short_anywhere_is_finished_by_the_next(course, ship, monkeypatch, writes):
    old = [path.read_bytes() for path in course.glob("notebooks/*.ipynb")]
    ship(SECOND, graph="second", b={"task": "Do more."})
    done = itertools.count()

    def write_or_stop(path, data):
        if next(done) == writes:
            raise KeyboardInterrupt
        write_bytes(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(upgrade, "write_bytes", write_or_stop)
        learn(course)
    said = learn(course)
    assert answers_in(course) == ANSWERS and noted(course) == ["b"]
    assert "them: b." in said and str(course / "before_upgrade") in said
    assert all(data in files_in(course).values() for data in old) and learn(course) == ""


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"[]", b'{"cells": [1]}', b"\xff\xfe\xfd"])
def test_a_damaged_lesson_stays_and_its_answers_move_once_it_is_mended(course, ship, damage):
    lesson = course / "notebooks/02_two.ipynb"
    whole = lesson.read_bytes()
    lesson.write_bytes(damage)
    ship(SECOND)
    assert "02_two.ipynb stays as it is" in learn(course) and lesson.read_bytes() == damage
    newer = {"d": "newer = 5"}
    lesson.unlink()
    type_answers(course, newer)
    lesson.write_bytes(whole)
    assert "another answer of yours: d." in learn(course)
    assert answers_in(course) == ANSWERS | newer


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_that_windows_saved_gives_the_same_answers(course, ship, encoding):
    for path in course.glob("notebooks/*.ipynb"):
        path.write_text(path.read_text(encoding="utf-8").replace("\\n", "\\r\\n"), encoding=encoding)
    ship(SECOND)
    learn(course)
    assert answers_in(course) == ANSWERS


def test_an_edited_example_stays_until_the_kit_has_a_newer_one(course, ship):
    ship(FIRST, graph="second")
    assert "kept" not in learn(course) and (course / GRAPH).read_bytes() == b"second"
    (course / GRAPH).write_bytes(b"mine")
    assert learn(course) == "" and (course / GRAPH).read_bytes() == b"mine"
    ship(FIRST, graph="third")
    learn(course)
    assert (course / GRAPH).read_bytes() == b"third" and files_in(course / "before_upgrade/1") == {GRAPH: b"mine"}


def test_an_older_kit_leaves_a_newer_course_alone(course, ship, monkeypatch):
    monkeypatch.setattr(editions, "__version__", "99.0")
    ship(SECOND)
    learn(course)
    before = files_in(course)
    ship(FIRST)
    assert "Update the kit" in learn(course) and files_in(course) == before


def test_the_kits_own_lessons_and_a_file_are_never_written_to(course, tmp_path):
    before = files_in(tmp_path / "kit")
    learn(tmp_path / "kit")
    assert files_in(tmp_path / "kit") == before
    with pytest.raises(KitError, match="it is a file"):
        learn(course / GRAPH)


def test_a_clone_of_the_repository_is_no_learners_folder(course, tmp_path, monkeypatch):
    clone = shutil.copytree(tmp_path / "kit", tmp_path / "clone")
    write_bytes(clone / "euleragent_kit" / "__init__.py", b"")
    before = files_in(clone)
    learn(clone)
    monkeypatch.chdir(clone)
    assert files_in(clone) == before and material.course_folder() == clone / "euleragent-course"


def test_a_lesson_that_does_not_say_its_edition_keeps_its_answers_and_no_starter_is_taken_for_one(course, tmp_path):
    shutil.copy(tmp_path / "kit/notebooks/01_one.ipynb", course / "notebooks")
    type_answers(course, {"a": ANSWERS["a"]})
    assert "Carried over 1 answer." in learn(course) and answers_in(course) == ANSWERS | {"b": "start = 0"}
