import pytest
from brute import all_runs, without_fuse
from graphs import EXAMPLES, REVIEW, changed, valid_graphs
from hypothesis import assume, given

import euleragent_kit as ek
from euleragent_kit.analysis.guarantees import prove


@given(valid_graphs(4, refusals=True))
def test_guarantees_agree_with_real_runs(graph):
    judges = [node for node in graph.nodes if node.judge]
    runs = judges and all_runs(without_fuse(graph), most=100)
    assume(runs)
    only_if = {judge.id: judge.judge.route_values[0] for judge in judges[:2]}
    for reach in [*graph.index, "finalize"]:
        arrivals = [arrival for run in runs.values() for arrival in _arrivals(graph, run, reach)]
        breaking = [steps for steps, verdicts in arrivals if not only_if.items() <= verdicts.items()]
        proof = prove(graph, reach, only_if)
        assert (proof.holds, proof.vacuous) == (not breaking, not arrivals)
        if breaking:
            assert len(proof.counterexample.path) - (reach != "finalize") == min(breaking)


def _arrivals(graph, run, reach):
    """Each time that a run gets there: after how many nodes, and with which verdicts."""
    verdicts, steps = {}, [step for step in run.steps if step.ran]
    for done, step in enumerate(steps):
        if step.node == reach:
            yield done, dict(verdicts)
        kind = graph.nodes[graph.index[step.node]].kind
        if kind == "llm":
            verdicts = {}
        elif kind == "judge" and step.choice != ":error":
            verdicts[step.node] = step.choice
    if reach == "finalize" and run.outcome == "finalized":
        yield len(steps), verdicts


@pytest.mark.parametrize(
    ("edge", "run", "reason"),
    [
        ("{from: review, to: finalize, when: error}", "draft → review (fails) → finalized", "has given no verdict"),
        ("{from: review, to: finalize, when: exhausted}", "review (skipped: limit reached) → finalized", "said again"),
    ],
)
def test_a_judge_that_gives_no_verdict_approves_nothing(edge, run, reason):
    proof = prove(ek.load(text=f"{REVIEW}  - {edge}\n"), "finalize", {"review": "send"})
    assert not proof and str(proof.counterexample).endswith(run) and reason in proof.reason


def test_a_rewrite_clears_a_verdict():
    proof = prove(ek.load(EXAMPLES / "loops/two_judges.yaml"), "finalize", {"quality_judge": "high_quality"})
    assert proof.reason == "sanitize ran after quality_judge said high_quality, so that verdict is on an older text."


def test_any_of_several_routes_may_do():
    graph = ek.load(
        text=changed(REVIEW, "{from: rework, to: review}", "{from: rework, to: finalize}").replace(
            "rework, kind: llm", "rework, kind: until"
        )
    )
    assert prove(graph, "finalize", {"review": ["send", "again"]})
    assert prove(graph, "finalize", {"review": "send"}).reason == "review last said again."


def test_an_unknown_route_is_an_error():
    with pytest.raises(ek.KitError, match="Did you mean `send`"):
        prove(ek.load(text=REVIEW), "finalize", {"review": "sned"})
