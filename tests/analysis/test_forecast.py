"""`forecast`, against figures worked out elsewhere and against every real run of random graphs."""

from collections import Counter

import pytest
from brute import Undecided
from graphs import EXAMPLES, REVIEW, changed, valid_graphs
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.course import scores

GRAPH = ek.load(text=REVIEW)
ROWS = scores.rows({"review": "gpt4"}, routes=("send", "again"))
HALF = {"draft": 0.5, "rework": 0.5}


@pytest.mark.parametrize(("readings", "sent_bad"), [(1, "10.9%"), (3, "19.1%")])
def test_more_readings_let_more_bad_drafts_out(readings, sent_bad):
    graph = ek.load(text=changed(REVIEW, "max_iterations: 3", f"max_iterations: {readings}"))
    assert f"{ek.forecast(graph, ek.measure(GRAPH, ROWS), good=HALF).sent_bad:.1%}" == sent_bad


def test_judges_that_err_together_do_so_in_the_forecast():
    routes = {"quality_judge": ("high_quality", "low_quality"), "safety_judge": ("safe", "unsafe")}
    rows = scores.rows({"quality_judge": "gpt4", "safety_judge": "gpt4_prepared"}, routes=routes)
    assert ek.forecast(EXAMPLES / "loops/two_judges.yaml", rows, good={"draft": 0}).sent_bad == pytest.approx(51 / 419)


def test_a_retry_draws_another_reading_until_the_fuse_blows():
    text = changed(REVIEW, "kind: judge,", "kind: judge, retries: 5, model_calls: 2,")
    graph = ek.load(text=changed(text, "max_iterations: 3", "max_iterations: 3, max_model_calls: 6"))
    rows = [{"label": label, "review": None, "review:2": "send"} for label in ("good", "bad")]
    found = ek.forecast(graph, rows, good={"draft": 1})
    assert (found.sent_good, found.why_not_sent, found.model_calls) == (0.75, {"exhausted": 0.25}, 4)


def test_a_hand_off_sends_no_draft_unless_the_caller_says_so():
    graph, rows = EXAMPLES / "loops/until_reenter.yaml", scores.rows(routes=("finalize", "retry"))
    refused = (328 / 419) ** 3
    found = ek.forecast(graph, rows, good={"draft": 0})
    assert (found.hand_offs, found.why_not_sent) == (("hand_off",), {"handed off": pytest.approx(refused)})
    assert "none is sent by way of hand_off" in str(found)
    assert ek.forecast(graph, rows, good={"draft": 0}, hand_offs=[]).sent_bad == pytest.approx(1)
    assert ek.forecast(graph, rows, good={"draft": 0, "hand_off": 1}).sent_good == pytest.approx(refused)


def test_giving_up_into_the_node_that_sends_is_no_hand_off():
    text = changed(changed(REVIEW, "to: finalize", "to: post"), "edges:", "  - {id: post, kind: llm}\nedges:")
    text += "  - {from: post, to: finalize}\n  - {from: review, to: post, when: exhausted}\n"
    assert ek.forecast(ek.load(text=text), ROWS, good={"draft": 0}).sent_bad == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"good": {"draft": chance}}, "from 0 to 1") for chance in (-0.1, 50, float("nan"), "0.5", True)),
        ({"good": 0.5}, "each node that writes"),
        ({"good": {"drfat": 0.5}}, "Did you mean 'draft'"),
        ({"good": {"review": 0.5}}, "nodes that can write"),
        ({"good": {"rework": 0.5}}, "review can run before any draft"),
        ({"good": HALF, "hand_offs": ["rework"]}, "llm nodes that write no draft"),
    ],
)
def test_a_wrong_call_names_its_cause(options, message):
    with pytest.raises(ek.KitError, match=message):
        ek.forecast(GRAPH, ROWS, **options)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("review", "check", "measured review, not 'check'"),
        ("again", "redo", "review chose 'again'"),
        ("max_iterations: 3", "max_iterations: 1000000", "states"),
    ],
)
def test_a_graph_that_the_trial_cannot_forecast(old, new, message, monkeypatch):
    monkeypatch.setattr("euleragent_kit.analysis.search.MOST_STATES", 500)
    with pytest.raises(ek.KitError, match=message):
        ek.forecast(ek.load(text=changed(REVIEW, old, new)), ek.measure(GRAPH, ROWS), good=HALF)


def test_arrows_are_as_thick_as_their_traffic():
    from euleragent_kit.render.diagram import draw_traffic

    arrows = draw_traffic(GRAPH, ek.forecast(GRAPH, ROWS, good=HALF).traffic).arrows
    labels = [arrow.label for arrow in sorted(arrows, key=lambda arrow: round(arrow.width, 3))]
    assert labels == ["error 0.4", "limit reached 12.9", "send 86.7", "again 88.8", "88.8", "100", "100"]


def play(graph, trial, good, picks):
    """A real run in which each chance event takes the next of `picks`. Returns it, and the label of its draft."""
    left, held = list(picks), []

    def pick(options):
        if len(options) == 1:
            return options[0][0]
        if not left:
            raise Undecided([option for option in options if option[1]])
        return left.pop(0)

    def fresh(chance):
        shares = {"good": chance / trial.drafts["good"], "bad": (1 - chance) / trial.drafts["bad"]}
        held.append(pick([(row, row.times * shares[row.label]) for row in trial.rows]))

    def worker(node):
        def work(state):
            if node.judge:  # an empty verdict fails the attempt
                verdicts = held[-1].verdicts[node.id]
                return pick([(verdict, count / len(verdicts)) for verdict, count in Counter(verdicts).items()])
            if node.id in good:
                fresh(good[node.id])
            return "a draft"

        return work

    if graph.nodes[0].kind != "llm":
        fresh(good[graph.nodes[0].id])
    nodes = {node.id: worker(node) for node in graph.nodes if node.kind != "until"}
    run = ek.run(graph, nodes=nodes, approve=True, engine="pattern")
    return run, held[-1].label if run.outcome == "finalized" else run.outcome


@given(valid_graphs(4), st.data())
@settings(max_examples=120, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
def test_it_agrees_with_every_real_run(graph, data):
    routes = {node.id: node.judge.route_values for node in graph.nodes if node.judge}
    assume(routes)
    readings = [(judge, number) for judge in routes for number in range(1, data.draw(st.integers(2, 3)))]
    cells = {f"{judge}:{number}": st.sampled_from([*routes[judge], None]) for judge, number in readings}
    row = st.fixed_dictionaries(cells | {"count": st.integers(1, 5)})
    rows = [data.draw(row) | {"label": label} for label in ("good", "bad", "bad")]
    trial = ek.measure(graph, rows, passes=routes)
    writers = [node.id for node in graph.nodes[1:] if node.kind == "llm" and data.draw(st.booleans())]
    good = {name: data.draw(st.sampled_from([0.3, 0.8, 0, 1])) for name in [graph.nodes[0].id, *writers]}

    ends, reach, traffic, calls = Counter(), Counter(), Counter(), 0
    beginnings = [((), 1.0)]
    for picks, chance in beginnings:
        assume(len(beginnings) < 400)
        try:
            run, end = play(graph, trial, good, picks)
        except Undecided as stop:
            beginnings += [((*picks, option), chance * share) for option, share in stop.args[0]]
            continue
        ends[end] += chance
        calls += chance * run.model_calls
        reach.update(dict.fromkeys(run.path, chance))
        for move in run.moves:
            traffic[move] += chance

    found = ek.forecast(graph, trial, good=good, hand_offs=[])
    assert (found.sent_good, found.sent_bad) == pytest.approx((ends.pop("good", 0), ends.pop("bad", 0)))
    assert found.why_not_sent == pytest.approx(dict(ends))
    assert found.sent_good + found.sent_bad + found.not_sent == pytest.approx(1)
    assert found.model_calls == pytest.approx(calls)
    assert found.reach == pytest.approx({node.id: reach[node.id] for node in graph.nodes})
    assert {move: times for move, times in found.traffic.items() if move[1] != ":fuse"} == pytest.approx(dict(traffic))
    assert "<b>\\" not in found.as_html()
