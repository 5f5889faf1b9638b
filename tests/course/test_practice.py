"""Every exercise of the course, and each example in the docs, is fit to use. New files are found by themselves."""

import re

import pytest
from graphs import ROOT

from euleragent_kit.course.cells import read_cell, significant_lines, write_cell
from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import ASKS, public_copy, read_exercise
from euleragent_kit.course.library import PRACTICE, practice, practice_files
from euleragent_kit.course.vetting import vet
from euleragent_kit.notebook.exercise import answer
from euleragent_kit.spec.source import Source

FILES = sorted(PRACTICE.glob("*/*.yaml"))
HOMEWORK = sorted((ROOT / "examples" / "homework").glob("*.yaml"))
PAGE = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```yaml\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_exercise(path):
    exercise = read_exercise(path)
    assert vet(exercise) == []
    assert exercise.format == "2"
    assert exercise.hints, "A practice exercise has hints."

    starter = write_cell(exercise.name, exercise.starter)
    assert check(exercise, read_cell(starter).answer).status == "untouched"
    shown = answer(starter)._repr_mimebundle_()["text/html"]
    assert "Hint 1" not in shown and "Show a solution" not in shown
    assert check(public_copy(exercise), exercise.solution, run_code=True).status == "solved"

    if exercise.kind in ("repair", "write"):
        others = [right for right in exercise.right if significant_lines(right) != significant_lines(exercise.solution)]
        assert others, "A graph exercise lists, under `right`, an answer that is written differently."


@pytest.mark.parametrize("path", HOMEWORK, ids=lambda path: path.stem)
def test_homework(path):
    assert vet(read_exercise(path)) == []


def test_names_are_unique_and_every_kind_is_practised():
    assert len(practice_files()) == len(FILES)
    assert {practice(name).kind for name in practice_files()} == set(ASKS)
    assert all(practice(name).name == name for name in practice_files())


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: re.search(r"kind: (\w+)", text)[1])
def test_example_in_the_docs(text):
    assert vet(read_exercise(Source.of_text(text, "example.yaml"))) == []


def test_a_count_that_a_router_keeps_is_named_as_the_cause_of_an_endless_run():
    exercise = practice("three_drafts_by_hand")
    [counts] = [wrong for wrong in exercise.wrong if 'state["drafts"] = state.get' in wrong]
    endless = exercise.solution.replace('state["drafts"] >= 3', "False")
    assert "A router assigns to the state" in check(exercise, counts, run_code=True).text
    assert "Which route leaves the loop" in check(exercise, endless, run_code=True).text


def test_a_router_s_count_is_named_though_no_check_forbids_it_to_assign():
    exercise = practice("two_reminders_at_most")
    counts = exercise.solution.replace(', "reminders": state.get("reminders", 0) + 1', "")
    line = '    return "remind" if'
    counts = counts.replace(line, f'    state["reminders"] = state.get("reminders", 0) + 1\n{line}')
    harmless = exercise.solution.replace(line, f'    state.setdefault("reminders", 0)\n{line}')
    assert "A router assigns to the state" in check(exercise, counts, run_code=True).text
    assert check(exercise, harmless, run_code=True).status == "solved"


def test_verdicts_for_a_rule_judge_are_named_as_the_mistake():
    table = "cases: [{verdicts: [block], path: [check, block]}]"
    assert "none takes `verdicts`" in check(practice("on_the_boundary"), table).text

    exercise = practice("seven_calls")
    rules = "revise], rules: [{route: finalize, contains: sorry}], otherwise: revise}"
    assert "needs a judge that asks a model" in check(exercise, exercise.solution.replace("revise]}", rules)).text
