"""`euleragent learn` itself, at 1280x720 and with JupyterLab's own way of scrolling."""

import re

import nbformat
import pytest
from courses import learn, type_answers
from lab import LEARN, Lab, serve, until

import euleragent_kit as ek
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.library import practice

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser
SOLVED = 21
HAS_THE_KEYBOARD = "(node) => node === document.activeElement"
BELOW_THE_FOLD = """(cell) => cell.getBoundingClientRect().bottom
    > cell.closest(".jp-WindowedPanel-outer").getBoundingClientRect().bottom + 12"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    learn(folder)
    type_answers(folder, {name: practice(name).solution for name in list(ek.progress(folder).exercises)[:SOLVED]})
    with serve(folder, LEARN) as server:
        yield server


@pytest.fixture
def lab(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    return lab


def card(lab, name):
    return lab.page.locator(".jp-NotebookPanel:visible .ek-framed").filter(has_text=f"%%exercise {name}")


def title(lab, name):
    return card(lab, name).locator(".ek-task b").first


def test_learn_opens_the_next_exercise_and_a_save_ticks_it(lab):
    name = list(ek.progress(lab.folder).exercises)[SOLVED]
    lab.enter()
    panel = lab.page.locator("#euleragent-course")
    expect(panel.get_by_text(f"{SOLVED} of")).to_be_in_viewport()
    expect(title(lab, name)).to_be_in_viewport(ratio=1)
    lab.settle()
    expect(title(lab, name)).to_be_in_viewport(ratio=1)
    expect(card(lab, name).locator(".cm-line").first).to_be_in_viewport()

    lab.page.keyboard.press("Enter")
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(write_cell(name, practice(name).solution))
    lab.page.keyboard.press("ControlOrMeta+s")
    expect(panel.get_by_text(f"{SOLVED + 1} of")).to_be_in_viewport()
    expect(panel.locator(f".ek-item:has([data-exercise={name}])").get_by_label("solved")).to_be_in_viewport()


def test_the_panel_links_to_an_exercise_in_a_lesson_that_is_not_open(lab):
    lesson = ek.progress(lab.folder).lessons[-2]
    name = list(lesson.exercises)[-1]
    lab.enter()
    listed = lab.page.locator(f"#euleragent-course details[data-lesson*='{lesson.stem}']")
    listed.locator(".ek-count").click()
    listed.locator(f"[data-exercise={name}]").click()
    expect(title(lab, name)).to_be_in_viewport(ratio=1)
    lab.settle()
    expect(title(lab, name)).to_be_in_viewport(ratio=1)


def test_with_autosave_a_check_alone_brings_the_tick(lab):
    name = list(ek.progress(lab.folder).exercises)[-1]
    lab.open([write_cell(name, practice(name).starter)], "notebooks/extra.ipynb")
    lab.command("docmanager:toggle-autosave")
    tick = lab.page.locator(f".ek-item:has([data-exercise={name}]) [data-status]")
    expect(tick).to_have_attribute("data-status", "untouched")
    lab.type_in(0)
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(write_cell(name, practice(name).solution))
    lab.page.keyboard.press("Shift+Enter")
    expect(tick).to_have_attribute("data-status", "solved")
    lab.command("docmanager:toggle-autosave")


def test_the_map_cell_works_as_the_first_cell_run(lab):
    lab.open(["import euleragent_kit as ek", "ek.progress()"], "notebooks/map.ipynb")
    lab.run(1)
    expect(lab.cell(1)).to_contain_text("exercises solved")


@pytest.mark.parametrize("dark", [False, True])
def test_shift_enter_alone_goes_through_a_lesson_and_shows_every_task_and_output(browser, server, dark):
    lab = Lab(browser, server, dark=dark, size=(1280, 720))
    lab.open(ek.progress(lab.folder).lessons[1].path.relative_to(lab.folder))
    lab.cell(0).locator("h1").click()
    for index in range(lab.page.locator(".jp-Notebook .jp-Cell").count() - 1):
        cell = lab.cell(index)
        expect(cell).to_contain_class("jp-mod-active")
        is_exercise = lab.source(index).startswith("%%exercise")
        lab.settle()
        if is_exercise:
            expect(cell.locator(".ek-task b").first).to_be_in_viewport(ratio=1)
        is_code = "jp-CodeCell" in cell.get_attribute("class")
        while not is_code and cell.evaluate(BELOW_THE_FOLD):
            lab.page.keyboard.press("Shift+Enter")
            expect(cell).to_contain_class("jp-mod-active")  # a text is not left before its end has been on screen
        lab.page.keyboard.press("Shift+Enter")
        if is_code:
            expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))
            lab.settle()
            if cell.locator(".jp-OutputArea-child").count():
                expect(cell.locator(".jp-OutputArea")).to_be_in_viewport(ratio=0.5)
        if is_exercise:
            expect(cell.get_by_text(re.compile("✓ Solved|○ Untouched"))).to_be_in_viewport(ratio=1)
            lab.page.keyboard.press("Shift+Enter")
    lab.close()
    assert lab.faults == []


def test_a_slow_first_map_leaves_the_keyboard_with_a_learner_who_has_begun(lab):
    held = []
    lab.page.route("**/euleragent/panel*", lambda route: held.append(route))
    lab.enter()
    editor = lab.page.locator(".jp-NotebookPanel:visible .jp-CodeCell .cm-content").first.element_handle()
    editor.click()
    assert held and editor.evaluate(HAS_THE_KEYBOARD)

    lab.page.unroute("**/euleragent/panel*")  # which lets the held requests go on
    expect(lab.page.locator("#euleragent-course progress")).to_be_in_viewport()
    lab.page.wait_for_timeout(2000)
    assert editor.evaluate(HAS_THE_KEYBOARD)


def test_the_terminal_runs_the_command_of_lesson_09(lab):
    lesson = next(lab.folder.rglob("09_*.ipynb")).read_text(encoding="utf-8")
    command = re.search(r"euleragent graph test [^\\]*", lesson)[0]
    lab.enter()
    lab.page.locator(".lm-MenuBar").get_by_text("File", exact=True).click()
    lab.page.locator(".lm-Menu").get_by_text("New", exact=True).click()
    lab.page.locator(".lm-Menu").get_by_text("Terminal", exact=True).click()

    def shell_answers():
        lab.page.locator(".xterm").click()
        lab.page.keyboard.type("\ntouch ready.txt\n")
        lab.page.wait_for_timeout(500)
        return (lab.folder / "ready.txt").exists()

    until(shell_answers, "the shell to start")  # keys typed before the terminal connects are dropped
    lab.page.keyboard.type(f"{command} > report.tmp 2>&1; mv report.tmp report.txt; exit\n")
    report = lab.folder / "report.txt"
    until(report.exists, "the command to end")
    assert "mutants caught" in report.read_text(encoding="utf-8")


def test_the_panel_has_a_widgets_steps_while_the_widget_fills_the_screen(lab):
    path = ek.progress(lab.folder).lessons[3].path
    cells = nbformat.read(path, 4).cells
    index = next(index for index, cell in enumerate(cells) if cell.source.startswith("ek.workbench("))
    lab.open(path.relative_to(lab.folder))
    for earlier in range(index):
        lab.run(earlier)
    steps = lab.page.locator("#euleragent-course aside li")
    expect(steps).to_have_count(0)

    lab.run(index)
    written = lab.cell(index - 1).locator("ol > li").all_text_contents()
    assert len(written) > 1
    expect(steps).to_have_text(written)
    expect(steps.last).to_be_in_viewport(ratio=1)

    lab.page.locator(".jp-WindowedPanel-outer:visible").hover(position={"x": 30, "y": 300})
    lab.page.mouse.wheel(0, -2000)
    expect(steps).to_have_count(0)


def test_the_panel_has_the_task_when_a_long_answer_has_pushed_it_off_the_screen(lab):
    exercise = practice("two_searches_in_all")
    lab.open([write_cell(exercise.name, exercise.starter + "# a remark\n" * 10), "pass"], "notebooks/long.ipynb")
    expect(title(lab, exercise.name)).to_be_in_viewport()
    in_panel = lab.page.locator("#euleragent-course aside")
    expect(in_panel).to_be_hidden()
    lab.type_in(0)
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell(0).get_by_text("○ Untouched")).to_be_in_viewport(ratio=1)
    expect(title(lab, exercise.name)).not_to_be_in_viewport()
    expect(in_panel.get_by_text(exercise.title)).to_be_in_viewport(ratio=1)


def test_the_text_after_a_prediction_is_veiled_until_the_cell_has_run_or_the_text_is_chosen(lab):
    code = nbformat.v4.new_code_cell("6 * 7", metadata={"tags": ["predict"]})
    cells = [nbformat.v4.new_markdown_cell("Predict it."), code, nbformat.v4.new_markdown_cell("It is 42.")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "predict.ipynb")
    lab.open("predict.ipynb")
    answer = lab.page.get_by_role("paragraph", include_hidden=True).filter(has_text="It is 42.")
    expect(lab.cell(2).locator(".jp-RenderedMarkdown")).to_be_in_viewport()
    expect(answer).to_be_hidden()
    lab.cell(2).click()
    expect(answer).to_be_in_viewport()
    lab.type_in(1)
    expect(answer).to_be_hidden()
    lab.run(1)
    expect(answer).to_be_visible()
