import subprocess
import sys

import pytest
from click.testing import CliRunner
from graphs import EXAMPLES, REVIEW, VALID_EXAMPLES, changed

import euleragent_kit as ek
from euleragent_kit.cli import euleragent
from euleragent_kit.spec.source import Source

TABLES = [path.with_suffix(".tests.yaml") for path in VALID_EXAMPLES]
SENT = "cases:\n  - {name: sent, verdicts: [send], path: [draft, review]}\n"


def results(table, graph=REVIEW):
    return ek.run_tests(Source.of_text(table, "t.yaml"), graph=ek.load(text=graph))


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.name)
def test_each_example_has_a_table_that_covers_it_and_catches_every_mutant(table):
    found = ek.run_tests(table, mutate=True)
    assert found.ok and found.mutation.caught and not found.uncovered, str(found)


@pytest.mark.parametrize("check", ek.run_tests(EXAMPLES / "loops/judge_2route.tests.yaml").checks, ids=lambda c: c.name)
def test_one_test_for_each_case(check):
    assert check.ok, str(check)


def test_a_failure_shows_where_the_paths_part():
    table = "cases:\n  - name: twice\n    verdicts: [again, send]\n    path: [draft, review, rework, review]\n"
    [check] = results(table, changed(REVIEW, "{from: rework, to: review}", "{from: rework, to: draft}")).cases
    assert str(check).splitlines() == [
        "✗ twice (t.yaml:2)",
        "    The paths part after rework (step 3): wanted review, but draft ran.",
        "    No possible run of this graph has the wanted path.",
        "    wanted: draft → review → rework → review",
        "    actual: draft → review → rework → draft → review → finalized",
    ]
    assert check._repr_mimebundle_()["text/html"].count("<img") == 2


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("verdicts: [send], outcome: exhausted", "Wanted the outcome exhausted, but it was finalized."),
        ("verdicts: [again, send], never: [rework]", "rework ran, but in this case it must never run."),
        ("verdicts: [again], outcome: finalized", "needs one more verdict"),
        ("verdicts: [sned], outcome: finalized", "Did you mean 'send'?"),
        ("verdicts: [send], path: [draft]", "wanted the end of the run, but review ran"),
        ("verdicts: [send], path: [review]", "part at the start"),
        ("errors: [draft], path: [draft, review]", "wanted review, but the outcome was failed"),
    ],
)
def test_a_case_that_fails(case, said):
    found = results(f"cases: [{{{case}}}]")
    assert not found and not found.cases[0].faulty and said in str(found)
    assert "✗ case 1" in found._repr_mimebundle_()["text/html"]


def test_never_sees_tools():
    table = "cases: [{approve: true, verdicts: [finalize], never: [web.search]}]"
    found = ek.run_tests(text=table, graph=EXAMPLES / "linear/my_linear.yaml")
    assert found.cases[0].problems == ("web.search ran, but in this case it must never run.",)


@pytest.mark.parametrize(
    ("fields", "line", "said"),
    [
        (["verdicts: [send]"], 2, "expects nothing"),
        (["never: []"], 2, "expects nothing"),
        (["never: [rewrok]"], 3, "Did you mean `rework`?"),
        (["path: [draft, review, finalize]"], 3, "is the end of the graph"),
        (["outcome: failed", "errors: [nobody]"], 4, "`nobody` is not a node that can fail"),
        (["outcome: paused", "outputs: {review: [x]}"], 4, "`review` is not a node of kind llm"),
        (["outcome: finalized", "verdicts:", "- send", "- again"], 6, "took these verdicts: again"),
        (["never: [rework]", "verdicts: [agian]"], 4, "Did you mean `again`?"),
        (["outcome: paused", "state: {route: x}"], 2, "cannot be named 'route'"),
    ],
)
def test_a_faulty_case_is_an_error_with_its_line(fields, line, said):
    found = results("\n    ".join(["cases:\n  - name: x", *fields]))
    [problem] = found.cases[0].problems
    assert not found and found.cases[0].faulty
    assert problem.startswith(f"Error at t.yaml:{line}: ") and said in problem


@pytest.mark.parametrize(
    "guarantee",
    [
        "reach: Finalize, only_if: {review: send}",
        "reach: rework, only_if: {draft: x}",
        "reach: rework, only_if: {review: x}",
    ],
)
def test_a_guarantee_with_an_unknown_name_is_an_error(guarantee):
    [check] = results(f"guarantees:\n  - {{{guarantee}}}").guarantees
    assert check.faulty and check.problems[0].startswith("Error at t.yaml:2: ")


def test_a_broken_guarantee_shows_its_run():
    found = results("guarantees: [{reach: rework, only_if: {review: send}}]")
    assert not found and "run: draft → review (again) → rework" in str(found)


def test_a_guarantee_that_no_run_tests_says_so():
    graph = changed(REVIEW, "edges:", "  - {id: spare, kind: llm}\nedges:")
    graph = changed(graph, "rework, kind: llm", "rework, kind: llm, runner: {max_loops: 9}")
    graph += "  - {from: rework, to: spare, when: exhausted}\n  - {from: spare, to: finalize}\n"
    found = results("guarantees: [{reach: spare, only_if: {review: send}}]", graph)
    assert found and "It holds only because no run reaches spare." in str(found)


def test_coverage_is_told_and_drawn():
    found = results(SENT)
    assert found.route_coverage == (1, 2) and found.uncovered == [("review", "again"), ("rework", ":next")]
    assert "again (not used)" in found._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    "table",
    ["", "cases: []", "cases: [{outcom: paused}]", "cases: [{input: {a: b}}]", "cases: [{input: [[a]]}]", "cases: x",
     "guarantees: [{reach: rework}]", "guarantees: [{reach: rework, only_if: {review: }}]", REVIEW],
)  # fmt: skip
def test_a_table_that_cannot_be_read(table):
    with pytest.raises(ek.KitError):
        results(table)


def test_users_text_stays_text():
    page = results("cases: [{name: <script>, never: [<i>]}]")._repr_mimebundle_()["text/html"]
    assert "<script>" not in page and "<i>" not in page and "&lt;script&gt;" in page


def test_a_source_with_no_folder_reads_only_what_is_attached():
    assert ek.run_tests(Source.of_text(f"graph: g.yaml\n{SENT}", attached={"g.yaml": REVIEW}))
    with pytest.raises(ek.KitError, match="no file may be read"):
        ek.run_tests(Source.of_text(f"graph: {(EXAMPLES / 'loops/judge_2route.yaml').as_posix()}\n{SENT}"))


@pytest.mark.parametrize(
    ("table", "options", "status", "said"),
    [
        (f"graph: ../g.yaml\n{SENT}", [], 0, "✓ 1 of 1 case passed."),
        (f"graph: ../g.yaml\n{SENT}", ["--mutate"], 1, "would still pass if"),
        ("graph: ../g.yaml\ncases: [{outcome: failed}]", ["--mutate"], 1, "Mutants are tried once the table passes."),
        (f"graph: nothing.yaml\n{SENT}", [], 2, "no such file"),
        (SENT, [], 1, "`graph` is missing"),
    ],
)
def test_exit_status(tmp_path, table, options, status, said):
    (tmp_path / "g.yaml").write_text(REVIEW, encoding="utf-8")
    (tmp_path / "tests").mkdir()
    (file := tmp_path / "tests/g.tests.yaml").write_text(table, encoding="utf-8")
    result = CliRunner().invoke(euleragent, ["graph", "test", str(file), *options])
    assert result.exit_code == status and said in result.output


def test_testing_never_imports_langgraph():
    code = (
        "import sys, euleragent_kit as ek; str(ek.run_tests(sys.argv[1], True)); sys.exit('langgraph' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, TABLES[0]], check=True)


REFUND = """\
nodes:
  - {id: refund, kind: llm, runner: {mode: plan, force_tool: pay, max_loops: 2}}
  - {id: explain, kind: llm}
edges:
  - {from: refund, to: finalize}
  - {from: refund, to: explain, when: rejected}
  - {from: refund, to: finalize, when: exhausted}
  - {from: explain, to: refund}
"""
SCORED = """\
nodes:
  - {id: read, kind: judge, judge: {route_values: [scored]}}
  - id: gate
    kind: judge
    judge: {route_values: [high, low], otherwise: low, rules: [{route: high, field: judge.score, at_least: 0.85}]}
  - {id: hand_off, kind: llm}
edges:
  - {from: read, to: gate, when: judge.route == scored}
  - {from: gate, to: finalize, when: judge.route == high}
  - {from: gate, to: hand_off, when: judge.route == low}
  - {from: hand_off, to: finalize}
"""


def test_approvals_are_answered_in_turn():
    assert results("cases: [{approve: [false, true], path: [refund, explain, refund], outcome: finalized}]", REFUND)
    assert results("cases: [{approve: [false], path: [refund, explain, refund], outcome: paused}]", REFUND)


@pytest.mark.parametrize(
    ("graph", "case", "slip"),
    [
        (REFUND, "{approve: true, path: [refund]}", "max_loops of refund is 3, not 2"),
        (SCORED, "{verdicts: [{route: scored, score: 1}], path: [read, gate]}", "at_least 0.84, not 0.85"),
    ],
)
def test_derived_cases_refuse_approvals_and_give_scores(graph, case, slip):
    table, graph = f"cases:\n- {case}\n", ek.load(text=graph)
    survivors = ek.run_tests(text=table, graph=graph, mutate=True).mutation.survivors
    assert any(survivor.slip.endswith(slip) for survivor in survivors)
    assert ek.run_tests(text=table + "\n".join(survivor.case for survivor in survivors), graph=graph, mutate=True)


def test_judges_are_scripted_by_name_and_keep_to_their_last_verdict():
    table = "cases: [{verdicts: {safety_judge: unsafe, quality_judge: [high_quality]}, outcome: exhausted}]"
    assert ek.run_tests(text=table, graph=EXAMPLES / "loops" / "two_judges.yaml")
    assert "Did you mean `review`?" in str(results("cases: [{verdicts: {reveiw: send}, outcome: finalized}]"))


@pytest.mark.parametrize("field", ["verdicts: send", "verdicts: [{route: send, score: 9}]", "approve: maybe"])
def test_a_script_of_the_wrong_shape_is_refused(field):
    with pytest.raises(ek.GraphError, match="INVALID_VALUE"):
        results(f"cases: [{{{field}, outcome: finalized}}]")


def test_a_table_tests_the_users_own_functions():
    table, graph = "cases: [{input: Sorry., path: [draft, review], outcome: finalized}]", ek.load(text=REVIEW)

    def tested(word, **options):
        nodes = {"review": lambda state: "send" if word in state["text"] else "again"}
        return ek.run_tests(text=table, graph=graph, nodes=nodes, **options)

    assert tested("Sorry") and not tested("sorry")
    assert "the edge from rework leads to draft, not review" in str(tested("Sorry", mutate=True))


def test_a_table_calls_the_users_own_tools():
    paid, graph = [], ek.load(text=REFUND)
    table = "cases: [{input: Ten., approve: true, outcome: finalized}, {approve: false, never: [pay]}]"
    assert ek.run_tests(text=table, graph=graph, tools={"pay": paid.append}) and paid == ["Ten."]
