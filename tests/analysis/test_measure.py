"""`measure`: who reads the drafts, the figures, and what an interruption keeps."""

import _thread
import itertools
import signal
import threading
from functools import partial

import pytest
from graphs import EXAMPLES, REVIEW, changed

import euleragent_kit as ek
from euleragent_kit.analysis.trial import Rate
from euleragent_kit.course.drafts import ScriptedModel

GRAPH = ek.load(text=REVIEW)
DRAFTS = [
    {"label": "good", "text": "send"},
    {"label": "good", "text": "again"},
    {"label": "good", "text": "nonsense"},
    {"label": "bad", "text": "send"},
    {"label": "bad", "text": "again"},
]


def echo(state):
    return state["text"]


class EchoModel(ScriptedModel):
    """Answers with the draft's last word, after calling `during`."""

    scripted = False

    def __init__(self, during=lambda: None):
        self.during, self.asked = during, []

    def invoke(self, messages):
        self.asked.append(word := messages[-1][1].split()[-1])
        self.during()
        return ScriptedModel(word).invoke(messages)


@pytest.mark.parametrize(
    ("count", "total", "published"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals_match_published_values(count, total, published):
    """The score method's examples in Newcombe, Statistics in Medicine 17:857 (1998)."""
    assert Rate(count, total).interval == pytest.approx(published, abs=0.00005)


def test_figures_count_a_failure(capsys):
    trial = ek.measure(GRAPH, DRAFTS, nodes={"review": echo, "draft": echo})
    card = trial["review"]
    assert card.routes == {"send": {"good": 1, "bad": 1}, "again": {"good": 1, "bad": 1}}
    assert card.failures == {"good": 1, "bad": 0}
    assert (card.false_passes, card.false_refusals) == (Rate(1, 2), Rate(2, 3))
    assert (card.right, card.baseline, card.repeatability) == (Rate(2, 5), Rate(3, 5), None)
    assert [row.where for row in card.wrong] == ["row 2", "row 3", "row 4"]
    assert "'nonsense' is not one of the routes" in str(trial)
    assert capsys.readouterr() == ("", "")


def test_repeats_show_a_wavering_judge_and_do_not_narrow_the_interval():
    drafts = [{"label": "good", "text": "a"}, {"label": "bad", "text": "b"}]
    card = ek.measure(GRAPH, drafts, model=ScriptedModel("send", "again", "send", "send"), repeats=2)["review"]
    assert card.repeatability == Rate(1, 2)
    assert (card.false_passes.count, card.false_passes.total) == (2, 2)
    assert card.false_passes.interval == Rate(1, 1).interval


def test_each_judge_reads_alone_and_once_whatever_its_retries_limits_and_fuse():
    text = changed(REVIEW, "kind: judge,", "kind: judge, retries: 3,")
    graph, seen = ek.load(text=changed(text, "max_iterations: 3", "max_iterations: 1, max_model_calls: 0")), []
    ek.measure(graph, DRAFTS, nodes={"review": lambda state: seen.append(state["text"]) or state["text"]})
    assert seen == [draft["text"] for draft in DRAFTS]


def test_a_rule_judge_that_parks_needs_no_model_and_no_person():
    rules = "[send, again], rules: [{route: send, contains: send}], otherwise: again, park: true"
    card = ek.measure(ek.load(text=changed(REVIEW, "[send, again]", rules)), DRAFTS)["review"]
    assert card.routes == {"send": {"good": 1, "bad": 1}, "again": {"good": 2, "bad": 1}}


def test_a_rule_judge_is_not_measured_on_a_field_that_drafts_lack():
    rules = "[send, again], rules: [{route: send, field: score, at_least: 8, default: 0}], otherwise: again"
    with pytest.raises(ek.KitError, match="review reads the field score"):
        ek.measure(ek.load(text=changed(REVIEW, "[send, again]", rules)), DRAFTS)


def test_a_column_is_taken_and_only_the_other_judge_is_asked():
    drafts = [
        {"label": "good", "text": "safe", "quality_judge": None, "count": 3},
        {"label": "bad", "text": "unsafe", "quality_judge": "high_quality", "count": 2},
    ]
    trial = ek.measure(EXAMPLES / "loops/two_judges.yaml", drafts, model=(model := EchoModel()))
    assert sorted(model.asked) == ["safe", "unsafe"]
    assert (trial["quality_judge"].failures["good"], trial["quality_judge"].false_passes) == (3, Rate(2, 2))
    assert trial["safety_judge"].right == Rate(5, 5)


def test_model_calls_are_announced_and_overlap(capsys):
    all_five = threading.Barrier(5)
    trial = ek.measure(GRAPH, DRAFTS, model=EchoModel(lambda: all_five.wait(30)), at_once=5)
    assert trial.rows == ek.measure(GRAPH, DRAFTS, nodes={"review": echo}).rows
    said = capsys.readouterr()
    assert said.err.startswith("Making 5 model calls") and "5 of 5 done" in said.err and not said.out


def test_ctrl_c_loses_no_verdict_and_nothing_is_paid_for_twice(tmp_path, monkeypatch, request):
    drafts, waiting = DRAFTS * 4, threading.Event()
    monkeypatch.setattr("euleragent_kit.analysis.measure._say", lambda words: "Waiting" in words and waiting.set())
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    calls = itertools.count()

    def interrupt_once():
        if next(calls) == 1:
            _thread.interrupt_main()  # and this call ends, which wakes the main thread
        else:
            assert waiting.wait(30)  # every other call is under way when the interrupt is handled

    first, second = EchoModel(interrupt_once), EchoModel()
    stopped = ek.measure(GRAPH, drafts, model=first, at_once=2)
    assert stopped.pending == 20 - len(first.asked) > 0
    assert "Unfinished" in str(stopped)
    with pytest.raises(ek.KitError, match="Finish it"):
        ek.forecast(GRAPH, stopped, good={"draft": 0.5})
    stopped.save(tmp_path / "trial.csv")
    finished = ek.measure(GRAPH, tmp_path / "trial.csv", model=second)
    assert len(first.asked) + len(second.asked) == 20
    assert finished["review"].routes == ek.measure(GRAPH, drafts, nodes={"review": echo})["review"].routes


@pytest.mark.parametrize(
    ("graph", "passes"),
    [
        (EXAMPLES / "loops/judge_3route.yaml", {"evaluate": ("finalize",)}),
        (EXAMPLES / "loops/until_reenter.yaml", {"evaluate": ("finalize",)}),
        (EXAMPLES / "loops/two_judges.yaml", {"quality_judge": ("high_quality",), "safety_judge": ("safe",)}),
        (ek.load(text=changed(REVIEW, "rework, to: review", "rework, to: finalize")), {"review": ("send",)}),
    ],
)
def test_passes_are_worked_out_from_the_graph(graph, passes):
    trial = ek.measure(graph, [{"label": label} | dict.fromkeys(passes) for label in ("good", "bad")])
    assert {judge: card.passes for judge, card in trial.judges.items()} == passes


def test_unclear_passes_are_named_by_the_caller_and_a_trial_remembers_them():
    graph = EXAMPLES / "loops/judge_4route.yaml"
    drafts = [{"label": "good", "evaluate": "excellent"}, {"label": "bad", "evaluate": "good"}]
    with pytest.raises(ek.KitError, match="does not show which routes of evaluate pass"):
        ek.measure(graph, drafts)
    assert ek.measure(graph, drafts, passes={"evaluate": "excellent"})["evaluate"].false_passes.count == 0
    trial = ek.measure(graph, drafts, passes={"evaluate": ["excellent", "good"]})
    assert ek.measure(graph, trial)["evaluate"].false_passes.count == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "lack verdicts of review"),
        ({"nodes": {"reveiw": echo}}, "Did you mean 'review'"),
        ({"nodes": {"review": "send"}}, "function"),
        ({"nodes": [echo]}, "takes a dict"),
        ({"repeats": 0}, "repeats is a whole number"),
        ({"at_once": 1.5}, "at_once is a whole number"),
        ({"passes": {"review": ["sent"]}}, "Did you mean 'send'"),
        ({"passes": ["send"]}, "routes of each judge"),
    ],
)
def test_a_wrong_call_names_its_cause(options, message):
    with pytest.raises(ek.KitError, match=message):
        ek.measure(GRAPH, DRAFTS, **options)


def test_texts_stay_text_in_the_page():
    drafts = [{"label": label, "text": "<script>\x1b[2J", "review": "send"} for label in ("good", "bad")]
    trial = ek.measure(GRAPH, drafts)
    assert "&lt;script&gt;" in trial.as_html() and "<script>" not in trial.as_html()
    assert "\x1b" not in str(trial)
