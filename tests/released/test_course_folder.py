"""A course folder that the first edition's `learn` made, byte for byte, with that edition's 59 solutions beside it."""

import json
import tarfile
from pathlib import Path

import nbformat
import pytest
from courses import answers_in, files_in, learn, type_answers

from euleragent_kit.course.checker import is_untouched
from euleragent_kit.course.library import all_practice
from euleragent_kit.course.material import shipped_lessons

with tarfile.open(Path(__file__).with_name("course_folder.tar.xz")) as archive:
    FILES = {member.name: archive.extractfile(member).read() for member in archive}
SOLUTIONS = json.loads(FILES.pop("solutions.json"))


@pytest.fixture
def course(tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return tmp_path / "course"


def test_all_59_answers_are_carried_and_every_old_lesson_is_kept_whole(course):
    type_answers(course, SOLUTIONS)
    before, answers = files_in(course), answers_in(course)
    said = learn(course)
    assert "Carried over 59 answers" in said and str(course / "before_upgrade" / "1") in said
    assert answers.items() <= answers_in(course).items() and len(answers) == 59
    lessons = {name: data for name, data in before.items() if name.endswith(".ipynb")}
    assert files_in(course / "before_upgrade" / "1") == lessons
    assert [path.name for path in sorted(course.glob("notebooks/*.ipynb"))] == [path.name for path in shipped_lessons()]
    for path in course.glob("notebooks/*.ipynb"):
        nbformat.validate(nbformat.read(path, 4))

    after = files_in(course)
    assert "Upgraded" not in learn(course) and files_in(course) == after
    assert all(after[name] == data for name, data in before.items() if "homework" in name)


def test_an_untouched_copy_is_replaced_with_nothing_to_keep_or_carry(course):
    said = learn(course)
    assert "Upgraded" in said and "Carried" not in said and not (course / "before_upgrade").exists()
    exercises = all_practice()
    assert all(is_untouched(exercises[name], answer) for name, answer in answers_in(course).items())


def test_lessons_that_were_all_renamed_give_their_answers_and_no_old_starter(course):
    type_answers(course, {"follow_the_arrows": "draft"})
    for path in list(course.glob("notebooks/*.ipynb")):
        path.rename(path.with_name(f"my {path.name}"))
    assert "Carried over 1 answer." in learn(course)
    assert answers_in(course, "00*")["follow_the_arrows"] == "draft"
