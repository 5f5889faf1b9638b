"""The class page and a feedback page, in Chromium on a phone's screen."""

import shutil
from pathlib import Path

import pytest
from classes import OUT, command, notebook, write
from graphs import ROOT

from euleragent_kit.classroom.homework import read_homework

pytestmark = pytest.mark.browser

TEMPLATE = ROOT / "examples" / "homework"
COLOURS = "[...document.querySelectorAll('body *')].map(one => getComputedStyle(one).color.match(/\\d+/g).map(Number))"
# The words that lie on two lines.
BROKEN = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (range.getClientRects().length > 1) broken.push(word[0]);
  }
  return broken;
}"""


def contrast_on_white(colour):
    """As WCAG 2 defines it."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour[:3])
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


def test_the_pages_can_be_read_at_390_pixels(tmp_path, monkeypatch):
    from playwright.sync_api import sync_playwright

    monkeypatch.chdir(tmp_path)
    exercises = read_homework(TEMPLATE)
    wrong = {one.name: f"{one.starter}\nslip: 1" if one.kind == "repair" else one.wrong[0] for one in exercises}
    right = {one.name: one.solution for one in exercises[1:]}
    write(Path("in"), {"wrong.ipynb": notebook(wrong), "Schleswig-Holsteinberg.ipynb": notebook(right)})
    command("grade", "in", "--exercises", TEMPLATE, "--out", OUT)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 720})
        for path in OUT.rglob("*.html"):
            page.goto(path.absolute().as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 390, path
            assert page.evaluate(BROKEN) == [], path
            assert min(map(contrast_on_white, page.evaluate(COLOURS))) >= 4.5, path
