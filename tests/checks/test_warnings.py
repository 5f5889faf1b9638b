"""Graphs that are valid and most likely wrong, and their twins that are neither."""

import pytest
from graphs import REVIEW, changed

import euleragent_kit as ek
from euleragent_kit.spec.source import Source

BY_TABLE = """\
nodes:
  - {id: triage, kind: judge, judge: {route_values: [legal, other], table: t.yaml, otherwise: other}}
edges:
  - {from: triage, to: finalize, when: judge.route == legal}
  - {from: triage, to: finalize, when: judge.route == other}
"""


def codes(graph=None, **text):
    report = ek.validate(graph, **text)
    assert report.ok
    return [found.code for found in report.diagnostics if found.severity == "warning"]


@pytest.mark.parametrize("when", ["error", "exhausted"])
@pytest.mark.parametrize(("kind", "expected"), [(None, ["FAILS_OPEN"]), ("until", ["FAILS_OPEN"]), ("llm", [])])
def test_a_judge_that_gives_no_verdict_must_not_finalize(when, kind, expected):
    text = REVIEW + f"  - {{from: review, to: {'last' if kind else 'finalize'}, when: {when}}}\n"
    if kind:
        text = changed(text, "edges:", f"  - {{id: last, kind: {kind}}}\nedges:\n  - {{from: last, to: finalize}}")
    assert codes(text=text) == expected


@pytest.mark.parametrize(
    ("defaults", "runner", "node", "warned"),
    [
        ("max_total_tool_calls: 0", "", "", True),
        ("max_web_search_calls: 0", "", "", True),
        ("", "", "guardrails: {tool_call_budget: {web.search: 0}}", True),
        ("", "exclude_tools: [web.search]", "", True),
        ("max_total_tool_calls: 1", "exclude_tools: [pay]", "guardrails: {tool_call_budget: {pay: 0}}", False),
    ],
)
def test_a_forced_tool_must_be_able_to_run(defaults, runner, node, warned):
    text = f"""
        defaults: {{{defaults}}}
        nodes: [{{id: a, kind: llm, runner: {{mode: plan, force_tool: web.search, {runner}}}, {node}}}]
        edges: [{{from: a, to: finalize}}]
    """
    assert codes(text=text) == (["TOOL_NEVER_RUNS"] if warned else [])


def with_keyword(keyword):
    return Source.of_text(BY_TABLE, attached={"t.yaml": f"domains: {{legal: {{keywords: ['{keyword}']}}}}"})


@pytest.mark.parametrize(
    "keyword",
    [r"\bsue\b", r"case \d+", "lawyer|court", "law.*suit", "^legal", "A-[0-9]", "colou?r", "sue(d)?", "x{2}", "law*"],
)
def test_a_pattern_among_keywords(keyword):
    assert codes(with_keyword(keyword)) == ["LOOKS_LIKE_PATTERN"]


@pytest.mark.parametrize(
    "keyword", ["c++", "$5", "why?", "[urgent]", "a.m.", "(beta)", r"C:\data", "24/7", "US$", "*now*", "A*"]
)
def test_signs_in_a_plain_keyword(keyword):
    assert codes(with_keyword(keyword)) == []


@pytest.mark.parametrize("before", [None, "domains: {legal: {keywrds: [lawyer]}}", "domains: ["])
def test_a_graph_that_was_read_without_its_table_never_runs_without_it(tmp_path, before):
    table = tmp_path / "t.yaml"
    if before:
        table.write_text(before, encoding="utf-8")
    stale = ek.validate(Source.of_text(BY_TABLE, folder=tmp_path)).graph
    with pytest.raises(ek.GraphError):
        ek.run(stale, "my lawyer", engine="pattern")
    table.write_text("domains: {legal: {keywords: [lawyer], require_confirm: true}}", encoding="utf-8")
    for _ in range(2):
        assert ek.run(stale, "my lawyer", engine="pattern").outcome == "paused"


@pytest.mark.parametrize(("target", "expected"), [("finalize", ["FAILS_OPEN"]), ("rework", [])])
def test_a_refusal_must_not_finalize(target, expected):
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, runner: {mode: plan}")
    assert codes(text=f"{text}  - {{from: draft, to: {target}, when: rejected}}\n") == expected


@pytest.mark.parametrize("when", ["error", "exhausted"])
def test_work_that_was_sent_back_must_not_finalize(when):
    text = changed(REVIEW, "rework, kind: llm", "rework, kind: llm, runner: {max_loops: 1}")
    assert codes(text=f"{text}  - {{from: rework, to: finalize, when: {when}}}\n") == ["FAILS_OPEN"]


@pytest.mark.parametrize(
    ("old", "new", "failing", "expected"),
    [
        ("{from: draft, to: review", "{from: draft, to: extra}\n  - {from: extra, to: review", "draft", ["FAILS_OPEN"]),
        ("from: rework, to: review", "from: rework, to: extra}\n  - {from: extra, to: review", "extra", ["FAILS_OPEN"]),
        ("to: finalize", "to: extra, when: error}\n  - {from: review, to: finalize", "extra", ["FAILS_OPEN"]),
        ("to: finalize", "to: extra", "extra", []),  # it polishes a draft that has passed
    ],
)
def test_a_failure_before_a_judge_or_in_a_hand_off_must_not_finalize(old, new, failing, expected):
    text = changed(changed(REVIEW, old, new), "edges:", "  - {id: extra, kind: llm}\nedges:")
    if "from: extra" not in text:
        text += "  - {from: extra, to: finalize}\n"
    assert codes(text=text) == []
    assert codes(text=f"{text}  - {{from: {failing}, to: finalize, when: error}}\n") == expected


def test_a_loop_with_no_judge_may_finalize_at_its_limit():
    nodes = "[{id: polish, kind: llm}, {id: again, kind: until}]"
    edges = "[{from: polish, to: again}, {from: again, to: polish}, {from: again, to: finalize, when: exhausted}]"
    assert codes(text=f"{{nodes: {nodes}, edges: {edges}}}") == []
