"""One mistake, one diagnostic; and every independent mistake in one pass."""

import json

import pytest
from graphs import EXAMPLES, REVIEW, VALID_EXAMPLES, chain, changed, random_graphs
from hypothesis import given
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.base.digraph import loops, reachable

COVERAGE = "JUDGE_ROUTE_COVERAGE_ERROR"
JUDGE = "judge: {route_values: [send, again]}"
DRAFT = "{id: draft, kind: llm}"


def with_rules(rules):
    return JUDGE, f"judge: {{route_values: [send, again], otherwise: again, rules: [{rules}]}}"


MISTAKES = [  # old, new, code, words in the message or help
    ("to: finalize", "to: Finalize", "UNKNOWN_NODE", "`finalize`?"),
    ("edges:", "state_schema: {text: {type: string}}\nedges:", "INVALID_VALUE", "state field"),
    ("edges:", "state_schema: {found: {type: lsit, merge: append_list}}\nedges:", "INVALID_VALUE", "`list`?"),
    ("edges:", "state_schema: {found: {merge: append_list}}\nedges:", "MISSING_FIELD", "`type`"),
    ("edges:", "state_schema: {found: list}\nedges:", "INVALID_VALUE", "expected fields"),
    ("edges:", "parallel_groups: []\nedges:", "UNSUPPORTED_FEATURE", "in a row"),
    ("edges:", "edges:\n  - {from: draft, to: rework, when: rejected}", "INVALID_CONDITION", "never waits"),
    ("judge.route == send", "judge.score >= 0.85", "INVALID_CONDITION", "field: judge.score"),
    (DRAFT, "{id: draft, kind: llm, model_calls: -1}", "INVALID_VALUE", "0 or more"),
    ("to: finalize", "to: END", "UNKNOWN_NODE", "`finalize`?"),
    ("{from: review, to: rework", "{from: reveiw, to: rework", "UNKNOWN_NODE", "`review`?"),
    ("{from: review, to: rework", "{from: critic, to: rework", "UNKNOWN_NODE", "`critic`"),
    ("id: review", "id: reviw", "UNKNOWN_NODE", "`reviw`?"),
    ("  - {id: rework, kind: llm}\n", "", "UNKNOWN_NODE", "Declare it"),
    ("edges:", "edges:\n  - {from: finalize, to: draft}", "UNKNOWN_NODE", "the end"),
    ("== send", "== Send", COVERAGE, "`send`?"),
    ("[send, again]", "[sned, again]", COVERAGE, "`sned`?"),
    ("[send, again]", "[send, again, send]", "INVALID_VALUE", "twice"),
    ("[send, again]", "[send, again, ':next']", "INVALID_VALUE", "cannot be named"),
    ("[send, again]", "[]", "INVALID_VALUE", "empty"),
    ("[send, again]", "send", "INVALID_VALUE", "a list"),
    ("[send, again]", "[send, [again]]", "INVALID_VALUE", "needs text"),
    ("route_values", "routes", "UNKNOWN_FIELD", "`route_values`?"),
    (JUDGE, "route_values: [send, again]", "UNKNOWN_FIELD", "inside `judge:`"),
    (JUDGE, "judge: , route_values: [send, again]", "UNKNOWN_FIELD", "inside `judge:`"),
    (JUDGE, "judge: {route_values: [send, again], retries: 1}", "UNKNOWN_FIELD", "next to `judge:`"),
    (", " + JUDGE, "", "MISSING_FIELD", "which routes"),
    (JUDGE, "judge: {}", "MISSING_FIELD", "route_values"),
    ("kind: judge", "kind: jugde", "INVALID_VALUE", "`judge`?"),
    ("kind: judge", "kind: critic", "INVALID_VALUE", "llm, judge, until"),
    ("kind: judge", "kind: llm", "UNKNOWN_FIELD", "kind: judge"),
    ("kind: judge, ", "", "MISSING_FIELD", "`kind`"),
    ("kind: judge, " + JUDGE, "kind: llm", "INVALID_CONDITION", "only a judge"),
    (DRAFT, "{id: draft, kind:llm}", "UNKNOWN_FIELD", "`kind: llm`"),
    (DRAFT, "{id: draft, type: llm}", "UNKNOWN_FIELD", "`kind`?"),
    (DRAFT, "{kind: llm}", "MISSING_FIELD", "`id`"),
    (DRAFT, "draft", "INVALID_VALUE", "expected fields"),
    (DRAFT, "{id: draft, kind: llm, prompt: Be brief, and kind}", "UNKNOWN_FIELD", "commas in quotes"),
    (DRAFT, "{id: draft, kind: llm, max_loops: 2}", "UNKNOWN_FIELD", "inside `runner:`"),
    (DRAFT, "{id: draft, kind: llm, retries: 11}", "INVALID_VALUE", "10 or less"),
    (DRAFT, "{id: draft, kind: llm, reads_state: [a]}", "UNSUPPORTED_FEATURE", "reads_state"),
    (DRAFT, "{id: draft, kind: llm, artifacts: {primary: ../x.md}}", "INVALID_VALUE", "inside the folder"),
    (DRAFT, "{id: draft, kind: llm, artifacts: {primary: 'C:\\x.md'}}", "INVALID_VALUE", "inside the folder"),
    (DRAFT, "{id: draft, kind: llm, runner: {mode: plna, force_tool: t}}", "INVALID_VALUE", "`plan`?"),
    (DRAFT, DRAFT + "\n  - {id: finalize, kind: llm}", "INVALID_VALUE", "the end"),
    ("draft", "'a:b'", "INVALID_VALUE", "LangGraph"),
    ("draft", "__start__", "INVALID_VALUE", "LangGraph"),
    ("max_iterations: 3", "max_iterations: 0", "INVALID_VALUE", "1 or more"),
    ("max_iterations: 3", "max_iteration: 3", "UNKNOWN_FIELD", "`max_iterations`?"),
    ("defaults: {max_iterations: 3}", "max_iterations: 3", "UNKNOWN_FIELD", "inside `defaults:`"),
    ("defaults: {max_iterations: 3}", "defaults:", "UNBOUNDED_CYCLE", "review → rework → review"),
    ("edges:\n", "", "MISSING_FIELD", "line `edges:`"),
    ("{id: rework, kind: llm}\nedges:", "id: rework\n    kind: llm\n    edges:", "MISSING_FIELD", "left margin"),
    (DRAFT, "id: draft\n    kind: llm\n    id: other\n    kind: llm", "DUPLICATE_KEY", "Put `- `"),
    ("- {from: rework, to: review}", "-from: rework", "YAML_SYNTAX_ERROR", "no space"),
    ("edges:", "edges:\n  - {from: START, to: draft}", "UNKNOWN_NODE", "first node"),
    ("kind: judge,", "kind: judge, max_loops: 2,", "UNKNOWN_FIELD", "inside `judge:`"),
    (JUDGE, JUDGE[:-1] + ", max_loops: 2}", "UNKNOWN_FIELD", "`max_iterations`?"),
    ("== send", "== “send”", "YAML_SYNTAX_ERROR", "curly"),
    ("== again", "!= send", "INVALID_CONDITION", "`judge.route == again`"),
    (*with_rules('{route: again, regex: "\\bfail"}'), "INVALID_RULE", "backspace"),
    ("edges:", "Edges:", "UNKNOWN_FIELD", "`edges`?"),
    (REVIEW[REVIEW.index("edges:") :], "", "MISSING_FIELD", "`edges`"),
    (REVIEW[REVIEW.index("nodes:") : REVIEW.index("edges:")], "", "MISSING_FIELD", "`nodes`"),
    ("judge.route == send", "send", "INVALID_CONDITION", "`judge.route == send`?"),
    ("judge.route == send", "route == send", "INVALID_CONDITION", "`judge.route == send`?"),
    ("judge.route == send", "judge.route != again", "INVALID_CONDITION", "no expressions"),
    ("judge.route == send", "state.amount >= 80", "INVALID_CONDITION", "no expressions"),
    ("judge.route == send", "judge.route == send and score > 1", "INVALID_CONDITION", "no expressions"),
    ("draft, to: review", "draft, to: review, when: ture", "INVALID_CONDITION", "`true`?"),
    ("edges:", "edges:\n  - {from: draft, to: finalize, when: exhausted}", "INVALID_CONDITION", "no limit"),
    ("edges:", "edges:\n  - {from: rework, to: finalize}", "AMBIGUOUS_EDGE_CONDITION", "already"),
    ("edges:", "edges:\n  - {from: review, to: rework, when: exhausted}", "UNBOUNDED_CYCLE", "leads back"),
    ("edges:", "edges:\n  - {from: draft, to: draft, when: error}", "UNBOUNDED_CYCLE", "max_loops"),
    ("from: rework, to: review", "from: rework, to: rework", "FINALIZE_UNREACHABLE", "rework → rework"),
    (f"  - {DRAFT}\n", "", "UNKNOWN_NODE", "`draft`"),
    ("nodes:\n", "nodes:\n  - {id: rework, kind: llm}\n", "DUPLICATE_NODE_ID UNREACHABLE_NODE", "list it first"),
    (JUDGE, "judge: {route_values: [send, again], park: true}", "INVALID_VALUE", "no rules"),
    (JUDGE, "judge: {route_values: [send, again], rules: [{route: send, contains: x}]}", "MISSING_FIELD", "otherwise"),
    (JUDGE, "judge: {route_values: [send, again], otherwise: again, table: no.yaml}", "INVALID_RULE", "no such file"),
    (JUDGE, "judge: {route_values: [send, again], otherwise: again, table: ../t.yaml}", "INVALID_VALUE", "folder"),
    (*with_rules("{route: sedn, contains: x}"), COVERAGE, "`send`?"),
    (*with_rules("{route: send}"), "INVALID_RULE", "tests nothing"),
    (*with_rules("{route: send, contians: x}"), "UNKNOWN_FIELD", "`contains`?"),
    (*with_rules("{contains: x}"), "MISSING_FIELD", "`route`"),
    (*with_rules("{route: send, contains: ''}"), "INVALID_RULE", "empty"),
    (*with_rules("{route: send, contains: x, regex: y}"), "INVALID_RULE", "more than one"),
    (*with_rules("{route: send, equals: 1}"), "INVALID_RULE", "names none"),
    (*with_rules("{route: send, field: f, contains: x}"), "INVALID_RULE", "reads the text"),
    (*with_rules("{route: send, field: f, at_least: high}"), "INVALID_RULE", "a number"),
    (*with_rules("{route: send, field: f, equals: [1]}"), "INVALID_RULE", "single values"),
    (*with_rules("{route: send, field: f, equals: true, default: 'true'}"), "INVALID_RULE", "type"),
    (*with_rules("{route: send, regex: '((a{999}){999}){999}'}"), "INVALID_RULE", "repeats"),
    (*with_rules("{route: send, field: f, below: 2}, {route: again, field: f, below: 1}"), "RULE_SHADOWED", "Rule 1"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "codes", "words"), MISTAKES, ids=[row[1][-40:] for row in MISTAKES])
def test_one_mistake_one_diagnostic(old, new, codes, words):
    report = ek.validate(text=changed(REVIEW, old, new))
    assert [found.code for found in report.diagnostics] == codes.split()
    assert words in f"{report.diagnostics[-1].message} {report.diagnostics[-1].help}"
    unreadable = codes in ("YAML_SYNTAX_ERROR", "DUPLICATE_KEY")
    assert unreadable or "<img" in report._repr_mimebundle_()["text/html"]  # a broken file is drawn too


@pytest.mark.parametrize(
    "rules",
    [
        "{route: again, contains: not ok}, {route: send, contains: ok}",
        "{route: send, contains: OK, case_sensitive: true}, {route: again, contains: OK}",
        "{route: send, field: f, equals: true}, {route: again, field: f, equals: 1}",
        "{route: send, field: f, at_least: 2}, {route: again, field: f, at_least: 1}",
    ],
)
def test_a_rule_that_can_still_hit_is_not_called_shadowed(rules):
    assert ek.validate(text=changed(REVIEW, *with_rules(rules))).diagnostics == ()


def test_independent_mistakes_all_show_at_once():
    text = changed(changed(REVIEW, "draft, kind", "draft, kidn"), "to: finalize", "to: finalise")
    text = changed(changed(text, "defaults: {max_iterations: 3}", "parallel_groups: []"), "[send,", "[ask, send,")
    found = [(found.code, found.line) for found in ek.validate(text=text).diagnostics]
    assert found == [
        ("UNSUPPORTED_FEATURE", 1),
        ("UNKNOWN_FIELD", 3),
        (COVERAGE, 4),
        ("UNKNOWN_NODE", 8),
        ("UNBOUNDED_CYCLE", 4),
    ]


def test_a_mistake_in_an_anchor_is_reported_once():
    text = changed(REVIEW, DRAFT, "&base {id: draft, kind: llm, retries: many}")
    [found] = ek.validate(text=changed(text, "{id: rework, kind: llm}", "{<<: *base, id: rework}")).diagnostics
    assert (found.code, found.line) == ("INVALID_VALUE", 3)


def test_unreachable_nodes_are_reported_once_for_each_group():
    spare = "".join(f"  - {{id: {name}, kind: llm}}\n" for name in "abc")
    edges = "  - {from: b, to: a}\n  - {from: a, to: finalize}\n  - {from: c, to: review}\n"
    first, second = ek.validate(text=changed(REVIEW, "edges:", spare + "edges:") + edges).diagnostics
    assert first.message.endswith("a, b.") and "`b`" in first.help and second.message.endswith(": c.")


def test_a_table_is_checked_with_its_graph(tmp_path):
    graph = tmp_path / "graph.yaml"
    graph.write_text(changed(REVIEW, JUDGE, JUDGE[:-1] + ", otherwise: again, table: t.yaml}"), encoding="utf-8")

    def found(table):
        (tmp_path / "t.yaml").write_text(table, encoding="utf-8")
        return [(found.code, found.message) for found in ek.validate(graph).diagnostics]

    assert found("domains: {send: {keywords: [ok]}}") == []
    assert found("domains: {other: {keywords: [ok]}}") == [(COVERAGE, "The judge `review` has no route `other`.")]
    [(code, message)] = found("domains:\n  send: {patterns: ['(']}")
    assert code == "INVALID_RULE" and message.startswith("In t.yaml, line 2")
    [(code, message)] = found("domains: {send: {keywords: [log]}, again: {keywords: [login], priority: 10}}")
    assert code == "RULE_SHADOWED" and "login" in message


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.stem)
def test_examples_are_clean(path):
    assert ek.validate(path).diagnostics == ()


def test_the_broken_example_has_exactly_its_one_error():
    with pytest.raises(ek.GraphError, match=COVERAGE) as raised:
        ek.load(EXAMPLES / "loops" / "judge_broken.yaml")
    assert len(raised.value.report.diagnostics) == 1 and not raised.value.report


def test_ten_thousand_nodes_need_no_recursion():
    assert len(ek.compile(text=chain(5000))["nodes"]) == 10_000


@given(random_graphs())
def test_the_cycle_check_agrees_with_its_definition(text):
    report = ek.validate(text=text)
    graph = report.graph
    free = {
        node.id: [to for choice, to in graph.exits[node.id].items() if not graph.limit(node) or choice == ":exhausted"]
        for node in graph.nodes
    }
    endless = any(name in reachable(free, *free[name]) for name in free)
    assert {found.code for found in report.errors} == ({"UNBOUNDED_CYCLE"} if endless else set())


@given(st.dictionaries(st.sampled_from("abcdef"), st.lists(st.sampled_from("abcdefg"), max_size=3)))
def test_loops_are_the_nodes_that_reach_each_other(arrows):
    after = {node: reachable(arrows, *arrows[node]) for node in arrows}
    groups = {frozenset(b for b in arrows if b in after[a] and a in after[b]) for a in arrows if a in after[a]}
    assert sorted(map(sorted, loops(arrows))) == sorted(map(sorted, groups))


@given(random_graphs(), st.data())
def test_any_damage_gives_diagnostics_or_a_graph_that_compiles(text, data):
    document = json.loads(text)
    for _ in range(data.draw(st.integers(1, 3))):
        parent, key = None, None
        value = document
        while isinstance(value, dict | list) and value and (parent is None or data.draw(st.integers(0, 4))):
            parent, key = (
                value,
                data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value)))),
            )
            value = parent[key]
        junk = data.draw(st.sampled_from([None, "", "finalize", "judge", "-1", [], {}, ["x"], {"x": "y"}]))
        if junk is None and parent:
            del parent[key]
        elif parent:
            parent[key] = junk
    report = ek.validate(text=json.dumps(document))
    assert all(found.line >= 1 and found.message and found.help for found in report.diagnostics)
    if report.ok:
        assert ek.run(report.graph, engine="pattern", approve=True).outcome


@pytest.mark.parametrize("kind", ["string", "integer", "float", "list", "dict"])
@pytest.mark.parametrize("merge", ["append_list", "sum_int", "concat_str", "last_write", "first_write"])
def test_a_merge_must_fit_its_type(kind, merge):
    text = f"state_schema: {{found: {{type: {kind}, merge: {merge}}}}}\n{REVIEW}"
    fitting = {("list", "append_list"), ("integer", "sum_int"), ("string", "concat_str")}
    if merge.endswith("_write") or (kind, merge) in fitting:
        assert ek.compile(text=text)["state_schema"] == {"found": {"type": kind, "merge": merge}}
    else:
        assert [found.code for found in ek.validate(text=text).diagnostics] == ["STATE_SCHEMA_MERGE_TYPE_MISMATCH"]


def test_a_limit_in_a_judges_runner_is_sent_to_the_judge():
    report = ek.validate(text=changed(REVIEW, JUDGE, JUDGE + ", runner: {max_iterations: 2}"))
    [error] = report.errors
    assert "inside `judge:`" in error.help and "max_loops" not in str(report)
