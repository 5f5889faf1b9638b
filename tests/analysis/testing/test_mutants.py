from itertools import product

import pytest
from graphs import EXAMPLES, REVIEW, VALID_EXAMPLES, WORDS, chain, changed, valid_graphs
from hypothesis import assume, given, settings

import euleragent_kit as ek
from euleragent_kit.analysis.testing.mutants import mutants


def weakest(graph):
    """A table that passes, and asserts next to nothing."""
    return f"cases:\n- {{outcome: {ek.run(graph, engine='pattern').outcome}}}\n"


def mended(graph):
    """The mutation of a weak table, after checking that each derived case passes and catches its mutants."""
    table = weakest(graph)
    before = ek.run_tests(text=table, graph=graph, mutate=True).mutation
    cases = dict.fromkeys(survivor.case for survivor in before.survivors if survivor.case)
    for survivor in before.survivors:
        assert not survivor.case or not ek.run_tests(text=f"cases:\n{survivor.case}", graph=survivor.graph)
    after = ek.run_tests(text=table + "\n".join(cases), graph=graph, mutate=True)
    assert all(after.checks), str(after)
    assert not any(survivor.case for survivor in after.mutation.survivors)
    return before


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.name)
def test_pasting_the_derived_cases_completes_a_table(path):
    survivors = mended(ek.load(path)).survivors
    assert survivors and all(survivor.case for survivor in survivors)


@settings(max_examples=40)
@given(valid_graphs(3, refusals=True))
def test_on_random_graphs_what_is_not_scored_changes_no_run(graph):
    assume(ek.paths(graph).count < 100)
    found = mended(graph)
    routes = [route for node in graph.nodes if node.judge for route in node.judge.route_values[:2]][:3] or ["x"]
    scripts = list(product(["", *WORDS], [0, 1, 2], product(routes, repeat=2)))

    def behaviour(each):
        runs = (
            ek.run(each, text, state={"score": score}, verdicts=verdicts * 3, approve=True, engine="pattern")
            for text, score, verdicts in scripts
        )
        return [(run.path, run.outcome) for run in runs]

    ours = behaviour(graph)
    for mutant in mutants(graph):
        if mutant.slip in found.equivalent + found.undecided:
            assert behaviour(mutant.graph) == ours, mutant.slip


def test_the_slips_of_a_loop():
    assert [mutant.slip for mutant in mutants(ek.load(text=REVIEW))] == [
        "review has two targets swapped: send leads to rework, and again to finalize",
        "the edge from draft leads to rework, not review",
        "the edge from rework leads to draft, not review",
        "the edge from rework leads to finalize, not review",
        "defaults.max_iterations is 2, not 3",
        "defaults.max_iterations is 4, not 3",
    ]


def ruled(rules):
    return ek.load(text=changed(REVIEW, "again]}", f"again], rules: [{rules}], otherwise: again}}"))


def test_a_threshold_is_caught_at_its_edge():
    survivors = mended(ruled("{route: send, field: score, at_least: 0.85}")).survivors
    table = "cases: [{state: {score: 1}, path: [draft, review]}, {state: {score: 0}, outcome: exhausted}]"
    found = ek.run_tests(text=table, graph=ruled("{route: send, field: score, at_least: 0.85}"), mutate=True)
    cases = {survivor.slip: survivor.case for survivor in found.mutation.survivors}
    assert "state: {score: 0.85}" in cases["rule 1 of review tests score at_least 0.86, not 0.85"]
    assert "state: {score: 0.84}" in cases["rule 1 of review tests score at_least 0.84, not 0.85"]
    assert all(survivor.case for survivor in survivors)


def test_a_text_that_looks_like_a_number_keeps_its_quotes():
    assert any('{id: "1"}' in each.case for each in mended(ruled("{route: send, field: id, equals: '1'}")).survivors)


def test_a_swap_of_rules_that_cannot_both_hit_is_not_scored():
    found = mended(ruled("{route: send, field: n, equals: 1}, {route: again, field: n, equals: 2}"))
    assert "review has rules 1 (send) and 2 (again) swapped" in found.equivalent


def test_the_order_of_a_routing_table_counts():
    table = (EXAMPLES / "rules/help_desk.tests.yaml").read_text(encoding="utf-8")
    table = changed(table, "The parcel never came, so I", "I")
    found = ek.run_tests(text=table, graph=EXAMPLES / "rules/help_desk.yaml", mutate=True)
    assert "priorities of billing and shipping swapped" in str(found) and "input: 'refund | parcel'" in str(found)


def test_a_slip_behind_a_pattern_with_no_sample_survives_without_a_case():
    text = (EXAMPLES / "rules/judge_branch.yaml").read_text(encoding="utf-8")
    graph = ek.load(text=changed(text, "contains: fail", r"regex: '\p{Hangul}'"))
    found = ek.run_tests(text="cases: [{path: [read_report, ask_person]}]", graph=graph, mutate=True)
    assert all(found.checks) and not found
    assert "could not derive a case" in str(found)


@pytest.mark.parametrize(
    ("text", "said"), [(chain(50), "more than 10,000 mutants"), (chain(1, 10**9), "Lower its limit")]
)
def test_what_would_take_too_long_is_refused(text, said):
    with pytest.raises(ek.KitError, match=said):
        ek.run_tests(text="cases: [{outcome: paused}]", graph=ek.load(text=text), mutate=True)


@pytest.mark.parametrize("first", ["kind: llm, retries: 2", "kind: judge, retries: 2, judge: {route_values: [on]}"])
def test_a_fuse_that_only_failures_can_blow_is_scored(first):
    when = "judge.route == on" if "judge" in first else "true"
    graph = ek.load(
        text=f"{{defaults: {{max_model_calls: 2}}, nodes: [{{id: a, {first}}}],"
        f" edges: [{{from: a, to: finalize, when: {when}}}]}}"
    )
    table = f"cases:\n- {{path: [a], outcome: finalized, verdicts: [{'on' if 'judge' in first else ''}]}}\n"
    found = ek.run_tests(text=table, graph=graph, mutate=True)
    survivors = {survivor.slip: survivor.case for survivor in found.mutation.survivors}
    assert not found.ok and "defaults.max_model_calls is 3, not 2" in survivors
    assert ek.run_tests(text=table + "\n".join(survivors.values()), graph=graph, mutate=True).ok


def test_a_fuse_that_changes_only_the_path_of_an_exhausted_run_is_scored():
    text = """
        defaults: {max_iterations: 1, max_model_calls: 5}
        nodes:
          - {id: a, kind: llm}
          - {id: b, kind: llm, retries: 2}
          - {id: j, kind: judge, retries: 1, judge: {route_values: [p, q]}}
        edges:
          - {from: a, to: b}
          - {from: b, to: j}
          - {from: b, to: finalize, when: error}
          - {from: j, to: finalize, when: judge.route == p}
          - {from: j, to: a, when: judge.route == q}
    """
    found = ek.run_tests(text="cases: [{verdicts: [p], outcome: finalized}]", graph=ek.load(text=text), mutate=True)
    assert "defaults.max_model_calls is 6, not 5" in [survivor.slip for survivor in found.mutation.survivors]
