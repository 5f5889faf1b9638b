"""The lessons as slides, made as docs/teaching.md says, on a projector of 1280 by 720."""

import re
import shlex
import subprocess
import sys

import pytest
from graphs import ROOT

pytestmark = pytest.mark.browser
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
MEASURE = """() => {
    const slide = document.querySelector("section:not([hidden])");
    const shown = [...slide.querySelectorAll("*")].filter((part) => part.checkVisibility());
    const worded = shown.filter((part) => !part.children.length && part.textContent.trim());
    const cut = (image) => image.getBoundingClientRect().bottom > innerHeight;
    return {
        cut_pictures: shown.filter((part) => part.tagName === "IMG" && cut(part)).map((image) => image.alt),
        sizes: worded.map((part) => parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom),
        text: slide.innerText,
    };
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    options = shlex.split(re.search(r"^jupyter nbconvert \S+ (.*) slides$", page, re.MULTILINE)[1])
    folder = tmp_path_factory.mktemp("slides")
    subprocess.run([sys.executable, "-m", "nbconvert", *LESSONS, *options, folder], cwd=ROOT, check=True)
    return folder


def slides_of(browser, file):
    """What each slide shows, as Space leads through them."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    faults = []
    page.route(re.compile("^http"), lambda route: (faults.append(route.request.url), route.abort()))
    page.on("pageerror", faults.append)
    page.goto(file.as_uri())
    count, slides = page.locator("section").count(), []
    for number in range(1, count + 1):
        page.locator("footer").get_by_text(f"{number} / {count}", exact=True).wait_for()
        slides.append(page.evaluate(MEASURE))
        page.keyboard.press("Space")
    page.close()
    assert slides and faults == []
    return slides


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_no_picture_is_cut_off_and_no_text_is_tiny(browser, folder, lesson):
    for number, slide in enumerate(slides_of(browser, folder / f"{lesson.stem}.html"), 1):
        assert slide["cut_pictures"] == [], f"slide {number}"
        assert min(slide["sizes"], default=14) >= 14, f"slide {number}"


def test_a_yaml_file_keeps_its_indents(browser, folder):
    slides = slides_of(browser, folder / "01_two_route_judge.html")
    assert any("\n    prompt: Write a short reply" in slide["text"] for slide in slides)


def test_a_prediction_is_asked_a_slide_before_its_answer(browser, folder):
    slides = [slide["text"] for slide in slides_of(browser, folder / "01_two_route_judge.html")]
    asked = next(number for number, text in enumerate(slides) if "How many versions do you expect" in text)
    assert "still to do" not in slides[asked]
    assert "still to do" in slides[asked + 1]
