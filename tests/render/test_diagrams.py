import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from graphs import REVIEW, chain, changed

import euleragent_kit as ek


def words_in(diagram):
    return [element.text for element in ElementTree.fromstring(diagram.svg()).iter("{http://www.w3.org/2000/svg}text")]


def test_a_missing_route_is_a_red_dashed_edge_to_nowhere():
    diagram = ek.show(ek.example("loops/judge_broken.yaml"))
    [line] = [line for line in diagram.dot().splitlines() if "✗ escalate" in line]
    assert "style=dashed" in line and "#dc3d35" in line and "✗ escalate → nowhere" in diagram.alt


def test_judges_limits_and_approvals_have_words():
    assert {"judge, max 4", "needs approval"} <= set(words_in(ek.show(ek.example("loops/judge_3route.yaml"))))


def test_a_route_that_needs_confirming_says_so():
    assert (
        "billing → billing; shipping → shipping; human (confirm) → human"
        in ek.show(ek.example("rules/help_desk.yaml")).alt
    )


def test_a_run_numbers_its_steps_and_shows_how_it_ended():
    run = ek.run(ek.example("loops/judge_2route.yaml"), verdicts=["revise"] * 3, engine="pattern")
    assert ek.show(run).lines()[2:] == [
        "evaluate (judge, max 3): finalize → finalize; revise (2, 4, 6) → revise",
        "revise (max 2): (3, 5) → evaluate; limit reached (7) → exhausted",
    ]


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", 'a"b', "back\\", "\\N &lt;", "<b>", "a -> b;", '\\"'])
def test_a_name_stays_text(name):
    report = ek.validate(text=changed(REVIEW, "draft", json.dumps(name)) + f"{json.dumps(name)}: 1\n")
    assert name in words_in(ek.show(report.graph))
    html = report._repr_mimebundle_()["text/html"]
    assert "<script" not in html and 'a"b' not in html


def test_a_graph_too_large_to_draw_says_so():
    diagram = ek.show(text=chain(2000))
    assert "too large" in diagram.img() and diagram.to_bytes("dot").startswith(b"digraph")
    with pytest.raises(ek.KitError, match="too large"):
        diagram.to_bytes("svg")


def test_drawing_needs_no_program_and_prints_no_warning():
    code = "import euleragent_kit as ek, os; os.environ['PATH'] = ''; print(ek.show(ek.example('rules/triage.yaml')).to_bytes('png')[1:4])"  # noqa: E501
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == ("b'PNG'", "")


def test_things_side_by_side_stay_text():
    columns = ek.side_by_side({"<i>": ek.load(text=REVIEW), "value": {"a": ["<script>"]}})
    html = columns._repr_mimebundle_()["text/html"]
    assert html.count("<img") == 1 and "&lt;script&gt;" in html and "<i>" not in html
    assert str(columns).endswith('value\n{"a": ["<script>"]}')
