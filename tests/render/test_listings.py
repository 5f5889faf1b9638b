import html
import re

import pytest
from graphs import EXAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.render.colours import coloured


def words_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", str(markup)))


def marked(one, other, **options):
    page = ek.side_by_side({"one": one, "other": other}, **options).as_html()
    runs = re.findall(r'(?:<b style="background.*?</b>)+', page)
    return [words_of(run) for run in runs]


@settings(max_examples=60, derandomize=True)
@given(st.text("ab-:#'\"<>&{}[], \n검\t|"), st.sampled_from(["yaml", "json"]))
def test_colouring_changes_no_letter(code, language):
    lines = str(coloured(code, language)).split("</div>")[:-1]
    assert [words_of(line) for line in lines] == [line or " " for line in code.split("\n")]


def test_a_file_is_coloured_and_its_words_cannot_break():
    page = ek.load(
        text="nodes: [{id: a, kind: llm, prompt: a well-known 검토}]\nedges: [{from: a, to: finalize}]"
    ).source
    assert '<span style="color: #2f7ad9">nodes</span>' in page.as_html()
    assert re.findall('white-space: pre">(.*?)<', page.as_html()) == ["well-known", "검토"]


def test_what_a_third_route_adds_is_marked():
    two, three = (ek.compile(EXAMPLES / "loops" / f"judge_{n}route.yaml")["langgraph_builder"] for n in (2, 3))
    assert marked(two, three) == [
        '"escalate"',
        '{"source": "escalate", "target": "evaluate"}',
        '"escalate": "escalate"',
    ]
    assert marked(two, three, mark=False) == []


@pytest.mark.parametrize(
    ("one", "other", "marks"),
    [
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, []),
        ({"a": 1}, {"a": True}, ['"a": 1', '"a": true']),
        ([{"to": "x", "n": (1, 2)}], [{"to": "y", "n": [1, 2]}], ['"to": "x"', '"to": "y"']),
        ({1: "<i>"}, {}, ['"1": "<i>"']),
        ([], [[]], ["[]"]),
    ],
)
def test_the_smallest_difference_is_marked(one, other, marks):
    assert marked(one, other) == marks


def test_marked_text_has_the_colour_of_the_page_so_that_a_dark_theme_shows_it():
    markup = str(coloured('["old", "new"]', "json", [(8, 13)]))
    [mark] = re.findall(r'<b style="background[^>]*>(.*?)</b>', markup)
    assert words_of(mark) == '"new"' and "color" not in mark
    assert '<span style="color' in markup
