"""A key pressed in a widget never reaches the notebook's cells, in JupyterLab or in Notebook 7."""

from contextlib import suppress

import nbformat
import pytest
from graphs import EXAMPLES, REVIEW
from lab import until

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

WIDGETS = 'ek.workbench("keys.yaml")', 'ek.stepper("keys.yaml")', 'ek.route_tester("keys_table.yaml")'
PLACES = ".ek-title, .ek-scroller, .ek-problems, .ek-divider, .ek-card, [role=tab], textarea, .cm-content"


@pytest.fixture(params=["JupyterLab", "Notebook 7"])
def page(lab, request):
    (lab.folder / "keys.yaml").write_text(REVIEW, encoding="utf-8")
    (lab.folder / "keys_table.yaml").write_bytes((EXAMPLES / "rules" / "routes.yaml").read_bytes())
    lab.open([f"import euleragent_kit as ek\n{call}" for call in WIDGETS] + [""], "keys.ipynb")
    if request.param == "Notebook 7":
        lab.page.goto(f"{lab.server.url}notebooks/keys.ipynb")
        expect(lab.page.locator("body[data-notebook]")).to_have_count(1)
        expect(lab.page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")
    for index in range(len(WIDGETS)):
        lab.cell(index).locator(".jp-InputArea .cm-content").click()
        lab.page.keyboard.press("ControlOrMeta+End")
        lab.page.keyboard.type("  # typed")  # something for a stray undo to take back
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.cell(index).locator(".ek")).to_be_visible()
    return lab.page


def test_keys_stay_in_a_widget_but_those_that_run_and_save(lab, page):
    code = page.locator(".jp-InputArea .cm-content")
    before = code.all_text_contents()
    for place in page.locator(".ek").locator(PLACES).locator("visible=true").all():
        place.click()
        for key in "x", "d", "d", "b", "m", "ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z":
            page.keyboard.press(key)
        assert code.all_text_contents() == before, place
    until(lambda: (lab.folder / "keys.yaml").read_text(encoding="utf-8") == REVIEW, "the typing to be undone")

    lab.cell(0).locator(".ek-editor .cm-content").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("# last words")
    page.keyboard.press("ControlOrMeta+s")

    def is_saved():
        with suppress(ValueError):  # Jupyter writes in place, so the file may be half written
            return "# typed" in nbformat.read(lab.folder / "keys.ipynb", 4).cells[0].source

    until(is_saved, "the notebook to be saved")
    page.keyboard.press("Shift+Enter")
    expect(lab.cell(0).locator(".jp-InputPrompt")).to_have_text("[4]:")
    expect(lab.cell(1)).to_contain_class("jp-mod-active")
    expect(lab.cell(0).locator(".ek-status")).to_have_text("Saved")
    assert (lab.folder / "keys.yaml").read_text(encoding="utf-8") == f"{REVIEW}# last words"
