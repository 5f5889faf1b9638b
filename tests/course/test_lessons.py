"""The shape that every lesson keeps, and the glossary of their terms. nbval compares their outputs."""

import json
import re
import statistics
from itertools import pairwise

import nbformat
import pytest
from graphs import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PRACTICE = ROOT / "euleragent_kit" / "course" / "practice"
WIDGET = "application/vnd.jupyter.widget-view+json"
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


@each_lesson
def test_it_was_run_from_top_to_bottom_and_is_compared_in_full(path):
    notebook, code = nbformat.read(path, 4), cells(path, "code")
    nbformat.validate(notebook)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata and notebook.metadata.kernelspec.name == "python3"
    assert not re.search("nbval|raises-exception", json.dumps(code), re.IGNORECASE)
    assert not any("execution" in cell.metadata for cell in code)


@each_lesson
def test_no_output_is_red_or_names_a_machine(path):
    assert not [output for output in outputs(path) if output.output_type == "error" or output.get("name") == "stderr"]
    without_pictures = re.sub('base64,[^"]*|"image/png": "[^"]*', "", json.dumps(nbformat.read(path, 4)))
    assert not re.search(r"/tmp/|/home/|/Users/|site-packages|ipykernel_\d|mermaid\.ink/", without_pictures)
    assert f"{ROOT}/" not in without_pictures


@each_lesson
def test_it_has_a_picture_and_something_to_operate(path):
    bundles = [output.get("data", {}) for output in outputs(path)]
    assert any("<img" in bundle.get("text/html", "") for bundle in bundles)
    assert any(WIDGET in bundle for bundle in bundles)


@each_lesson
def test_cells_are_short_with_prose_between_them(path):
    python = [cell.source for cell in cells(path, "code") if not cell.source.startswith("%%")]
    lines = [sum(map(bool, map(str.strip, source.splitlines()))) for source in python]
    words = sum(len(cell.source.split()) for cell in cells(path, "markdown"))
    assert statistics.median(lines) <= 5 and words >= 8 * sum(lines)


@each_lesson
def test_every_cell_has_its_place_in_the_slides(path):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in nbformat.read(path, 4).cells]
    assert kinds[0] == "slide" and None not in kinds


@each_lesson
def test_it_sets_each_of_its_exercises_once(path):
    asked = [cell.source.split()[1] for cell in cells(path, "code") if cell.source.startswith("%%exercise")]
    assert asked and sorted(asked) == sorted(file.stem for file in (PRACTICE / path.stem).glob("*.yaml"))


@each_lesson
def test_it_ends_with_a_link_to_the_next(path):
    following = LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)]
    assert f"]({following.name})" in cells(path, "markdown")[-1].source


@each_lesson
def test_it_has_at_most_50_cells(path):
    assert len(nbformat.read(path, 4).cells) <= 50


def plain(term):
    """A term as the glossary and a sentence both have it: in any case, as code or not, and with or without an s."""
    return term.replace("`", "").lower().removesuffix("s")


def bold_terms(path):
    found = []
    for cell in cells(path, "markdown"):
        # Code is matched too, and so passed over: `0.8**3` opens no bold.
        found += re.findall(r"```.*?```|`[^`]*`|\*\*(.+?)\*\*", cell.source, re.DOTALL)
    return [plain(term) for term in found if term]


def glossary():
    """Each row's terms, and the lesson that it links to."""
    page = (ROOT / "notebooks" / "glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| .+ \| \[\d\d\]\((.+)\) \|$", page, re.MULTILINE)
    return [([plain(term) for term in terms.split(", ")], lesson) for terms, lesson in rows]


@each_lesson
def test_each_bold_term_is_in_the_glossary(path):
    listed = {term for terms, _ in glossary() for term in terms}
    assert bold_terms(path), "A lesson teaches at least one term."
    assert [term for term in bold_terms(path) if term not in listed] == [], "Bold is only for defining a term."


def test_the_glossary_has_each_term_once_with_the_first_lesson_that_defines_it():
    listed = [term for terms, _ in glossary() for term in terms]
    assert len(listed) == len(set(listed))
    taught = {path.name: set(bold_terms(path)) for path in LESSONS}
    for terms, lesson in glossary():
        defining = [name for name in taught if taught[name].intersection(terms)]
        assert not defining or lesson == defining[0], terms


@each_lesson
def test_each_widget_has_numbered_steps_just_above_it(path):
    for above, cell in pairwise(nbformat.read(path, 4).cells):
        if any(WIDGET in output.get("data", {}) for output in cell.get("outputs", [])):
            assert above.cell_type == "markdown" and re.search(r"^1\. ", above.source, re.MULTILINE), cell.source
