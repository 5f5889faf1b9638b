"""The `forecast` check, mostly on lesson 13's design exercise."""

import itertools

import pytest
from exercises import made

import euleragent_kit as ek
from euleragent_kit.course import scores
from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import public_copy
from euleragent_kit.course.library import practice

EXERCISE = practice("within_the_budget")
RECORDED = scores.rows({name: name for name in scores.JUDGES}, 8)
DESIGN = """\
nodes:
  - {id: expert, kind: llm, model_calls: 3, runner: {max_loops: 2}}
  - {id: gpt4, kind: judge, judge: {route_values: [finalize, revise]}}
  - {id: hand_off, kind: llm}
edges:
  - {from: expert, to: gpt4}
  - {from: gpt4, to: finalize, when: judge.route == finalize}
  - {from: gpt4, to: expert, when: judge.route == revise}
  - {from: expert, to: hand_off, when: exhausted}
  - {from: hand_off, to: finalize}
"""
ALONE = "nodes: [{id: NAME, kind: llm, model_calls: 3}]\nedges: [{from: NAME, to: finalize}]"
JUDGED_NOTE = DESIGN.replace(
    "edges:", "  - {id: gpt35, kind: judge, judge: {route_values: [finalize, revise]}}\nedges:"
)
JUDGED_NOTE = JUDGED_NOTE.replace("hand_off, to: finalize", "hand_off, to: gpt35") + (
    "  - {from: gpt35, to: finalize, when: judge.route == finalize}\n"
    "  - {from: gpt35, to: finalize, when: judge.route == revise}\n"
)
LOOPHOLES = {
    "sends nothing": (DESIGN.replace("gpt4, to: finalize", "gpt4, to: hand_off"), "forecast", "in 0.00% of runs"),
    "a fuse of zero": ("defaults: {max_model_calls: 0}\n" + DESIGN, "forecast", "Too few good"),
    "only a note": (ALONE.replace("NAME", "hand_off"), "missing", "No node writes"),
    "no judge": (ALONE.replace("NAME", "expert"), "forecast", "a bad one in 20.00%"),
    "a cheap expert": (DESIGN.replace("model_calls: 3, ", ""), "too_costly", "`model_calls: 3`"),
    "a free judge": (DESIGN.replace("kind: judge", "kind: judge, model_calls: 0"), "too_costly", "`model_calls: 1`"),
    "a free note": (DESIGN.replace("kind: llm}", "kind: llm, model_calls: 0}"), "too_costly", "`hand_off`"),
    "a renamed writer": (DESIGN.replace("expert", "author"), "missing", "no figures for `author`"),
    "a renamed judge": (DESIGN.replace("gpt4", "evaluate"), "missing", "no figures for `evaluate`"),
    "a renamed note": (DESIGN.replace("hand_off", "polish"), "missing", "no figures for `polish`"),
    "renamed routes": (DESIGN.replace("revise", "redo"), "wrong_routes", "`revise`"),
    "a counter as the note": (DESIGN.replace("kind: llm}", "kind: until}"), "wrong_node", "`kind: llm`"),
    "a note that is judged": (JUDGED_NOTE, "wrong_next", "only edge"),
    "a note that may fail": (DESIGN + "  - {from: hand_off, to: finalize, when: error}", "wrong_next", "only edge"),
    "rules with a model's name": (
        DESIGN.replace("revise]}", "revise], rules: [{route: finalize, contains: a}], otherwise: revise}"),
        "wrong_node",
        "no rules",
    ),
    "a counter as the writer": (
        DESIGN.replace("nodes:", "nodes:\n  - {id: draft, kind: until}") + "  - {from: draft, to: gpt4}",
        "wrong_node",
        "`draft` must have `kind: llm`",
    ),
    "a judge before any draft": (
        DESIGN.replace("nodes:", "nodes:\n  - {id: once, kind: until}") + "  - {from: once, to: gpt4}",
        "missing",
        "before any draft",
    ),
}


def test_the_exercise_holds_the_real_verdicts():
    assert list(EXERCISE.checks[0].forecast.verdicts) == RECORDED


@pytest.mark.parametrize(("answer", "key", "words"), LOOPHOLES.values(), ids=LOOPHOLES)
def test_a_loophole_is_refused_without_the_safeguards(answer, key, words):
    assert check(public_copy(EXERCISE), DESIGN).status == "solved"
    result = check(public_copy(EXERCISE), answer)
    assert result.key == key and words in result.mistake.message, result.text


def test_a_design_passes_just_when_its_own_forecast_meets_the_brief():
    statuses = []
    for judge, limit, cheap_first in itertools.product(scores.JUDGES, (1, 2, 3), (False, True)):
        text, good = DESIGN.replace("max_loops: 2", f"max_loops: {limit}"), {"expert": 0.8}
        if cheap_first:
            text = text.replace("nodes:", "nodes:\n  - {id: draft, kind: llm}") + "  - {from: draft, to: gpt4}"
            good["draft"] = 0.5
        text = text.replace("gpt4", judge)
        found, result = ek.forecast(ek.load(text=text), RECORDED, good=good), check(EXERCISE, text)
        meets = found.sent_bad <= 0.1 and found.sent_good >= 0.75 and found.model_calls <= 6
        assert (result.status == "solved") == meets, text
        for figure in () if meets else (f"{found.sent_bad:.2%}", f"{found.sent_good:.2%}", f"{found.model_calls:.2f}"):
            assert figure in result.mistake.message
        statuses.append(result.status)
    assert statuses.count("solved") >= 3 and statuses.count("not yet") >= 3


@pytest.mark.parametrize(
    ("bounds", "words"),
    [
        ("most_sent_bad: 0.3, least_sent_good: 0.7, most_model_calls: 3", None),  # 1 - 0.7 is a little over 0.3
        ("most_sent_bad: 0.29, least_sent_good: 0.7", "Too many bad drafts go out: the task allows 29%."),
        ("most_sent_bad: 0.3, least_sent_good: 0.71", "Too few good drafts go out: the task wants 71%."),
        ("most_sent_bad: 1, least_sent_good: 0, most_model_calls: 2.9", "the task allows 2.9 on average."),
    ],
)
def test_each_bound_counts_and_may_be_met_exactly(bounds, words):
    rows = "[{label: good, check: send}, {label: bad, check: redo}]"
    exercise = made("write", f"checks: [{{forecast: {{verdicts: {rows}, good: {{draft: 0.7}}, {bounds}}}}}]", format=2)
    result = check(exercise, ALONE.replace("NAME", "draft"))
    assert result.mistake.message.endswith(words) if words else result.status == "solved"
