import re

import pytest
from graphs import changed

from euleragent_kit.classroom.homework import assign
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.exercise import read_exercise
from euleragent_kit.course.library import practice
from euleragent_kit.course.material import HOMEWORK

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_a_wrong_answer_then_a_hint_then_the_solution(lab):
    exercise, magic = practice("four_routes"), "%%exercise four_routes\n"
    lab.open(["import euleragent_kit as ek", magic + exercise.starter])
    lab.run_all()
    output = lab.cell(1).locator(".jp-OutputArea-output")
    expect(output).to_contain_text(exercise.title)

    lab.run(1, magic + changed(exercise.solution, "from: polish, to: finalize", "from: polish, to: evaluate"))
    expect(output).to_contain_text("Not yet")
    expect(output.locator("img").last).to_be_visible()
    first, second = (output.get_by_text(hint[:20]) for hint in exercise.hints[:2])
    expect(first).to_be_hidden()
    output.get_by_text("Hint 1 of").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    expect(output.get_by_text("Show a solution")).to_be_hidden()

    lab.run(1, magic + exercise.solution)
    expect(output).to_contain_text("Solved")
    expect(output.get_by_text("Show a solution")).to_be_visible()


PROSE = "# " + "A line of the lesson.\n# " * 40  # taller than the window


def lesson_with(lab, name, answer=None):
    """An exercise between two tall cells, with the cursor at the end of its answer."""
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open([PROSE, write_cell(name, practice(name).starter if answer is None else answer), PROSE, "pass"])
    expect(lab.cell(1).locator(".ek-task")).to_contain_text(practice(name).title)
    lab.type_in(1)
    return lab.cell(1)


@pytest.mark.parametrize("name", ["four_routes", "short_and_sorry", "safe_to_send"])
def test_shift_enter_keeps_the_verdict_in_view_and_then_moves_on(lab, name):
    cell = lesson_with(lab, name, practice(name).wrong[0] if practice(name).wrong else "z")
    lab.page.keyboard.press("Shift+Enter")  # the first cell that this kernel runs
    lab.page.keyboard.press("Shift+Enter")  # too soon to have read anything
    expect(cell.get_by_text("Not yet")).to_be_in_viewport(ratio=1)
    lab.settle()
    expect(cell.get_by_text("Not yet")).to_be_in_viewport(ratio=1)
    expect(cell.locator(".cm-line").last).to_be_in_viewport(ratio=1)
    expect(cell.get_by_text(practice(name).title).locator("visible=true")).to_have_count(1)

    lab.page.keyboard.press("ControlOrMeta+a")  # the cursor is still in the answer
    lab.page.keyboard.insert_text(write_cell(name, practice(name).solution))
    lab.page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("✓ Solved")).to_be_in_viewport(ratio=1)
    expect(cell).to_contain_text("Shift+Enter again moves on")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell(2)).to_contain_class("jp-mod-active")


def test_the_toolbars_button_keeps_the_verdict_in_view_too(lab):
    cell = lesson_with(lab, "four_routes", practice("four_routes").wrong[0])
    lab.page.locator(".jp-NotebookPanel-toolbar [data-command='notebook:run-cell-and-select-next']").click()
    expect(cell.get_by_text("Not yet")).to_be_attached()
    lab.settle()
    expect(cell.get_by_text("Not yet")).to_be_in_viewport(ratio=1)


def test_restoring_the_starter_can_be_undone_also_after_a_reload(lab):
    starter = write_cell("the_last_word", practice("the_last_word").starter)
    cell = lesson_with(lab, "the_last_word")
    lab.page.keyboard.type(" # mine")
    cell.get_by_role("button", name="Restore the starter").dblclick(delay=60)
    assert lab.source(1) == starter
    lab.type_in(1)
    lab.page.keyboard.press("ControlOrMeta+z")
    assert lab.source(1) == starter + " # mine"
    cell.get_by_role("button", name="Restore the starter").click()
    lab.save()
    lab.reload()
    cell.get_by_role("button", name="bring my answer back").click()
    assert lab.source(1) == starter + " # mine"


@pytest.mark.parametrize("magic", ["%%graph review", "%%exercise four_routes", "# mine\n%%graph review"])
def test_yaml_is_edited_as_yaml(lab, magic):
    lab.open([""])
    lab.type_in(0)
    lab.page.keyboard.insert_text(f"{magic}\n")
    expect(lab.cell(0)).to_contain_class("ek-yaml")
    lab.page.keyboard.type("nodes:\n- id: a\njudge:  # why\nmode: b\n")
    for key in ("Backspace", "Backspace", "-", "Space", "x", "Enter", "Tab", "Tab", "Shift+Tab", "y", "Tab", "z"):
        lab.page.keyboard.press(key)
    assert lab.source(0) == f"{magic}\nnodes:\n  - id: a\n    judge:  # why\n      mode: b\n  - x\n    y  z"
    colour = "(node) => getComputedStyle(node).color"
    key, line = (lab.cell(0).get_by_text(text, exact=True).last for text in ("mode", "mode: b"))
    assert key.evaluate(colour) != line.evaluate(colour)


def test_a_python_answer_is_still_edited_as_python(lab):
    lesson_with(lab, "short_and_sorry", "def f():")
    lab.page.keyboard.type("\npass")
    assert lab.source(1).endswith("def f():\n    pass")


def test_homework_needs_no_other_cell_and_has_its_task_once(lab):
    exercise = read_exercise(HOMEWORK / "q1_out_of_patience.yaml")
    assign([exercise], lab.folder / "homework.ipynb", "Homework")
    lab.open("homework.ipynb")
    cell = lab.page.locator(".ek-framed")
    cell.locator(".cm-line").last.click()
    lab.page.keyboard.press("ControlOrMeta+End")
    lab.page.keyboard.type("\ndraft")
    lab.page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text(re.compile("Not yet|Nothing wrong so far"))).to_be_in_viewport(ratio=1)
    expect(cell).not_to_contain_text(exercise.title)
    expect(cell.get_by_role("button", name="Restore the starter")).to_be_visible()


def test_notebook_7_has_the_card_too(lab):
    cell = lesson_with(lab, "four_routes", practice("four_routes").wrong[0])
    lab.page.goto(f"{lab.server.url}notebooks/{lab.notebook}")
    expect(lab.page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")
    expect(cell).to_contain_class("ek-has-task")
    lab.type_in(1)
    lab.page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("Not yet")).to_be_in_viewport(ratio=1)
