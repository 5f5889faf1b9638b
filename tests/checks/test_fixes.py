"""Fixes are text edits: they mend the mistake, and keep everything else."""

import json
import re
from itertools import cycle

import pytest
import yaml
from graphs import EXAMPLES, REVIEW, ROOT, changed

import euleragent_kit as ek
from euleragent_kit.checks import fixed
from euleragent_kit.spec.edits import apply_edits
from euleragent_kit.spec.source import Source

COMMENTED = (EXAMPLES / "loops" / "judge_2route.yaml").read_text(encoding="utf-8")
BAD_FILES = [
    path
    for path in sorted((ROOT / "tests" / "diagnostics" / "codes").glob("*.yaml"))
    if ek.validate(path).diagnostics[0].fixes
]
LAYOUTS = {
    "as written": lambda text: text,
    "no last newline": str.rstrip,
    "block": lambda text: yaml.safe_dump(yaml.safe_load(text), sort_keys=False),
    "json": lambda text: json.dumps(yaml.safe_load(text), indent=1),
    "indented, with comments": lambda text: "".join(f"    {line}  # note\n" for line in text.splitlines()),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("path", BAD_FILES, ids=lambda path: path.stem)
def test_every_fix_leaves_a_clean_graph(path, layout):
    text = LAYOUTS[layout](path.read_text(encoding="utf-8"))
    [found] = ek.validate(text=text).diagnostics
    assert found.fixes
    for fix in found.fixes:
        mended = apply_edits(text, fix.edits)
        assert ek.validate(text=mended).diagnostics == (), mended
        assert mended.count("# note") >= text.count("# note")


def test_an_uncovered_route_can_be_fixed_both_ways():
    source = ek.example("loops/judge_broken.yaml")
    added, dropped = (
        ek.load(text=apply_edits(source.text, fix.edits)) for fix in ek.validate(source).diagnostics[0].fixes
    )
    assert added.exits["evaluate"]["escalate"] == "escalate" and added.exits["escalate"] == {":next": "evaluate"}
    assert dropped.nodes[1].judge.route_values == ("finalize", "revise")


def test_sure_fixes_restore_the_file_to_the_letter():
    broken = COMMENTED
    for old, new in [("kind: judge", "knid: Judge"), ("== finalize", "== Finalize"), ("to: revise", "to: revsie")]:
        broken = changed(broken, old, new)
    source, titles = fixed(Source.of_text(changed(broken, "== revise", "= revise")))
    assert source.text == COMMENTED and len(titles) == 5


def test_curly_quotes_are_straightened():
    source, _ = fixed(Source.of_text(changed(REVIEW, "judge.route == send", "“judge.route == send”")))
    assert source.text == changed(REVIEW, "judge.route == send", "'judge.route == send'")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[send, again]", "[send, again, ask]"),  # add the edge, or drop the route
        ("to: rework", "to: rework2"),  # perhaps a node that is yet to be declared
        ("== send", "== unsend"),
        ("to: review}\n  - {from: review", "to: preview}\n  - {from: review"),
        ("[send, again]}}", "[send, again, 합격], otherwise: again, rules: [{route: 불합격, contains: fail}]}}"),
        ("draft, kind: llm", "draft, kind: llm, runner: {model: small}"),
        ("kind: judge,", "kind: judge, runner: {prompt: My rubric},"),
        ("edges:", "edges:\n  - {from: rework, to: review, on: error}"),
        ("judge.route == send", "judge.route != send"),
        ("judge.route == send", "not judge.route == send"),
        ("defaults: {max_iterations: 3}\n", ""),  # the limit is the author's to choose
        ("kind: judge,", "kind: judge, runner: {max_loops: 2},"),
        ("edges:", "edges:\n  - {from: review, to: draft, when: judge.route == again}"),
    ],
)
def test_a_choice_is_left_to_the_author(old, new):
    source = Source.of_text(changed(REVIEW, old, new))
    assert ek.validate(source).diagnostics and fixed(source) == (source, [])


def test_no_fix_is_offered_that_an_alias_would_carry_elsewhere():
    text = changed(REVIEW, "{from: rework, to: review}", "&back {from: rework, to: review}") + "  - *back\n"
    [found] = ek.validate(text=text).diagnostics
    assert found.code == "AMBIGUOUS_EDGE_CONDITION" and found.fixes == ()


TEAMS = """\
nodes:
  - id: triage
    kind: judge
    judge:
      route_values: [team_a_desk, other]
      otherwise: other
      rules: [{route: team_a_desk, contains: parcel}]
  - {id: team_a_reply, kind: llm}
edges:
  - {from: triage, to: team_a_reply, when: judge.route == team_a_desk}
  - {from: triage, to: finalize, when: judge.route == other}
  - {from: team_a_reply, to: finalize}
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("to: finalize, when", "to: team_b_reply, when"),
        ("to: finalize, when", "to: trigae, when"),  # the start leads there
        ("edges:", "edges:\n  - {from: team_b_reply, to: finalize}"),
        ("edges:", "edges:\n  - {from: team_b_reply, to: finalize, when: error}"),
        ("parcel}]", "parcel}, {route: team_b_desk, contains: bill}]"),
    ],
)
def test_a_near_name_that_is_in_use_may_be_a_missing_one(old, new):
    source = Source.of_text(changed(TEAMS, old, new))
    assert not ek.validate(source).ok and fixed(source) == (source, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("to: team_a_reply", "to: team_a_rpely"),
        ("from: team_a_reply", "from: team_a_rpely"),
        ("to: finalize, when", "to: Finalize, when"),
        ("{route: team_a_desk", "{route: team_a_dsek"),
    ],
)
def test_a_near_name_that_fills_a_gap_is_fixed(old, new):
    assert fixed(Source.of_text(changed(TEAMS, old, new)))[0].text == TEAMS


@pytest.mark.parametrize("ends", [("\r\n", "\n"), ("\n", "\n", "\r\n"), ("\r",), ("\r\n", "\r", "\n")])
def test_fixing_keeps_the_end_of_every_line(ends):
    good = [line + end for line, end in zip(TEAMS.splitlines(), cycle(ends))]
    bad = changed("".join([*good, good[-1]]), "kind: llm", "kind: LLM")
    assert fixed(Source.of_text(bad))[0].to_bytes() == "".join(good).encode()


def endings(text, seen=None):
    """Every text that some order of the fix buttons ends in. No order may go round in a circle."""
    seen = {} if seen is None else seen
    assert seen.get(text) != "open", text
    if text in seen:
        return
    seen[text] = "open"
    fixes = [fix for found in ek.validate(text=text).errors for fix in found.fixes]
    for fix in fixes:
        yield from endings(apply_edits(text, fix.edits), seen)
    seen[text] = "done"
    if not fixes:
        yield text


def judged(routes, nodes="", edges=""):
    return (
        "nodes:\n  - {id: draft, kind: llm}\n"
        f"  - {{id: check, kind: judge, judge: {{route_values: [{routes}]}}}}\n"
        + "".join(f"  - {{id: {name}, kind: llm}}\n" for name in nodes.split())
        + f"edges:\n  - {{from: draft, to: check}}\n{edges}"
    )


SECOND_JUDGE = "  - {id: legal, kind: judge, judge: {route_values: [ok, reject]}}\nedges:"
UNFINISHED = {  # each with a route that holds a draft back
    "no edges": (judged("send, again"), "again"),
    "passing last": (judged("reject, Approved"), "reject"),
    "names that say nothing": (judged("bueno, revise, malo"), "revise"),
    "a pass word inside": (judged("send_back, notOk, ok_to_send"), "send_back"),
    "none passes": (judged("retry, escalate"), "retry"),
    "nodes first": (judged("send, again", "rework"), "again"),
    "nodes named as routes": (judged("send, revise", "send revise"), "revise"),
    "a loose way out": (judged("pass, fail", "post", "  - {from: post, to: finalize}\n"), "fail"),
    "unknown node": (judged("ok, redo", "", "  - {from: check, to: mend, when: judge.route == redo}\n"), "redo"),
    "two judges": (judged("ok, again").replace("edges:", SECOND_JUDGE), "again"),
    "no judge": (re.sub(r".*kind: judge.*\n|.*from: rework.*\n", "", REVIEW), "again"),
    "the judge last, in block style": (LAYOUTS["block"](judged("send, again")), "again"),
    "no routes": (changed(judged("a"), ", judge: {route_values: [a]}", ""), "revise"),
    "no way out": (changed(REVIEW, "to: finalize", "to: draft"), "again"),
}


@pytest.mark.parametrize("name", UNFINISHED)
def test_any_order_of_the_buttons_ends_in_a_valid_graph_that_does_not_fail_open(name):
    text, holds_back = UNFINISHED[name]
    for ending in endings(text):
        report = ek.validate(text=ending)
        assert report.diagnostics == (), f"{report}\n{ending}"
        if any(holds_back in exits for exits in report.graph.exits.values()):
            assert ek.run(report.graph, verdicts=[holds_back] * 9, engine="pattern").outcome == "exhausted", ending


def first_buttons(text):
    while errors := ek.validate(text=text).errors:
        text = apply_edits(text, errors[0].fixes[0].edits)
    return ek.load(text=text).exits


def test_the_first_buttons_wire_what_a_person_would():
    assert first_buttons(judged("send, again"))["check"] == {"send": "finalize", "again": "again"}
    assert first_buttons(UNFINISHED["nodes first"][0])["check"] == {"send": "finalize", "again": "rework"}
    assert first_buttons(UNFINISHED["two judges"][0])["check"]["ok"] == "legal"
    exits = first_buttons(UNFINISHED["nodes named as routes"][0])
    assert (exits["send"], exits["revise"]) == ({":next": "finalize"}, {":next": "check"})
    assert first_buttons("nodes: [a, b]\nedges:\n  - a -> b\n") == {"a": {":next": "b"}, "b": {":next": "finalize"}}


def test_a_button_that_adds_a_limit_says_so():
    fix = ek.validate(text=judged("again, send")).errors[0].fixes[0]
    assert "3 verdicts" in fix.title and "max_iterations: 3" in apply_edits(judged("again, send"), fix.edits)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("{id: draft, kind: llm}", "draft", "`- {id: draft, kind: llm}`"),
        ("draft, kind: llm", "draft, kind: ", "llm, judge, until"),
        ("draft, kind: llm", "draft", "llm, judge, until"),
        ("{from: draft, to: review}", "draft -> review", "`- {from: draft, to: review}`"),
        ("{from: draft, to: review}", "draft", "`- {from: draft, to: evaluate}`"),
        ("[send, again]", "", "`route_values: [finalize, revise]`"),
        ("[send, again]", "send", "`route_values: [send]`"),
        ("{route_values: [send, again]}", "[send, again]", "`judge: {route_values: [finalize, revise]}`"),
        ("when: judge.route == send", "when: ", "`when: judge.route == revise`"),
        ("max_iterations: 3", "max_iterations: ", "`max_iterations: 3`"),
    ],
)
def test_a_half_written_value_is_told_what_to_type(old, new, advice):
    assert advice in ek.validate(text=changed(REVIEW, old, new)).errors[0].help
