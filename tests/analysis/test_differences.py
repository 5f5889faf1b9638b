from itertools import product

import pytest
from brute import Undecided, all_runs, play, without_fuse
from graphs import REVIEW, chain, changed, valid_graphs
from hypothesis import assume, given
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.analysis.differences import compare
from euleragent_kit.analysis.testing.mutants import mutants
from euleragent_kit.base.text import shared_steps


def diff(a, b):
    return ek.diff(ek.load(text=a), ek.load(text=b))


@given(valid_graphs(4, refusals=True), st.data())
def test_differences_agree_with_real_runs(graph, data):
    graph = without_fuse(graph)
    runs, others = all_runs(graph, most=100), list(mutants(graph))
    assume(runs and others)
    other = data.draw(st.sampled_from(others)).graph
    partings = []
    for choices, run in runs.items():
        ours = [*run.path, run.outcome]
        if (theirs := _steps(other, choices)) != ours:
            partings.append(shared_steps(ours, theirs))
    found = compare(graph, other, rules=False)
    assert bool(found) == bool(partings)
    if found:
        assert len(found.a.path) - (found.a.outcome is None) == min(partings)


def _steps(graph, choices):
    """Choices made for another graph may run out here. Then any will do."""
    while True:
        try:
            run = play(graph, choices)
            return [*run.path, run.outcome]
        except Undecided:
            choices = (*choices, ":error")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("max_iterations: 3", "max_iterations: 4", "The first graph ends exhausted. The second runs review."),
        ("{from: rework, to: review}", "{from: rework, to: draft}", "runs review. The second runs draft."),
        ("edges:", "edges:\n  - {from: review, to: finalize, when: exhausted}", "The second ends finalized."),
        ("edges:", "edges:\n  - {from: draft, to: review, when: error}", "ends failed. The second runs review."),
        ("rework, kind: llm", "rework, kind: llm, runner: {mode: plan}", "it waits for approval"),
        ("rework, kind: llm", "rework, kind: until", "it is an until node"),
        ("rework, kind: llm", "rework, kind: llm, retries: 1", "it has retries: 1"),
        ("send", "ship", "has the routes ['again', 'ship']"),
        ("again]}", "again], rules: [{route: send, contains: ok}], otherwise: again}", "it is a rule judge"),
        ("max_iterations: 3", "max_iterations: 3, max_model_calls: 6", "call 7 here, and only the second"),
    ],
)
def test_each_sort_of_difference(old, new, reason):
    found = diff(REVIEW, changed(REVIEW, old, new))
    assert found and not found.same and reason in found.reason
    assert found._repr_mimebundle_()["text/html"].count("<img") == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[send, again]", "[again, send]"),
        ("rework, kind: llm", "rework, kind: llm, runner: {max_loops: 3}"),
        ("max_iterations: 3", "max_iterations: 3, max_model_calls: 7"),
    ],
)
def test_what_changes_no_run(old, new):
    found = diff(REVIEW, changed(REVIEW, old, new))
    assert found.same and not found
    assert "Compared: " in str(found)


def test_a_prompt_is_not_claimed_to_be_the_same():
    found = diff(REVIEW, changed(REVIEW, "draft, kind: llm", "draft, kind: llm, prompt: Be rude"))
    assert not found and not found.same
    assert "prompt of draft differs" in str(found)


def test_a_graph_with_too_many_states_is_still_like_itself():
    assert diff(chain(2, 10**9), chain(2, 10**9)).same


def ruled(rules, more=""):
    return changed(REVIEW, "again]}", f"again], rules: [{', '.join(rules)}], otherwise: again{more}}}")


@pytest.mark.parametrize(
    ("one", "other", "given_"),
    [
        ("field: n, at_least: 5", "field: n, at_least: 5.5", 'the state {"n": 5}'),
        ("field: n, equals: true", "field: n, equals: 1", 'the state {"n": true}'),
        ("field: n, below: 5", "field: n, below: 5, default: 0", "the state {}"),
        ("contains: ok", "contains: ok, case_sensitive: true", 'the text "OK"'),
        ("contains: pass", "regex: '^pass$'", 'the text "xpass"'),
        (r"regex: '#\d+'", r"regex: '#\d{3}'", 'the text "#11"'),
    ],
)
def test_rules_that_decide_differently(one, other, given_):
    found = diff(ruled([f"{{route: send, {one}}}"]), ruled([f"{{route: send, {other}}}"]))
    assert f"Given {given_}, review" in found.reason


def test_parking_is_a_difference():
    rule = ["{route: send, contains: ok}"]
    assert "it picks again after an approval" in diff(ruled(rule), ruled(rule, ", park: true")).reason


def test_patterns_that_agree_on_every_sample_are_unsettled():
    found = diff(ruled(["{route: send, regex: 'ab?'}"]), ruled(["{route: send, regex: a}"]))
    assert not found and found.unsettled == ("the rules of review differ, but agree on every input that was tried",)


TESTS = ["contains: a", "contains: b", "contains: ab", "field: n, at_least: 1", "field: n, below: 2, default: 0"]
RULES = st.lists(
    st.builds("{{route: {}, {}}}".format, st.sampled_from(["send", "again"]), st.sampled_from(TESTS)),
    min_size=1,
    max_size=3,
)


@given(RULES, st.data())
def test_plain_rules_differ_exactly_when_real_runs_do(rules, data):
    a, b = (ek.load(text=ruled(each)) for each in (rules, data.draw(st.permutations(rules) | RULES)))
    inputs = product(["", "a", "b", "ab", "ba"], [{}, {"n": 0}, {"n": 1}, {"n": 2}, {"n": "x"}])
    differ = any(
        len({ek.run(graph, text, state=state, engine="pattern").moves[1] for graph in (a, b)}) > 1
        for text, state in inputs
    )
    found = ek.diff(a, b)
    assert (bool(found), found.same) == (differ, not differ)


def test_long_lists_of_words_are_compared_exactly():
    rules = [f"{{route: {'send' if n < 150 else 'again'}, contains: w{n}x}}" for n in range(300)]

    def swapped(n):
        return ruled([*rules[:n], rules[n + 1], rules[n], *rules[n + 2 :]])

    assert diff(ruled(rules), swapped(200)).same
    assert 'the text "w149x | w150x"' in diff(ruled(rules), swapped(149)).reason
