"""The shipped tally of real judges' scores."""

import pytest

import euleragent_kit as ek
from euleragent_kit.course import scores

LOOP = ek.example("loops/judge_2route.yaml")


@pytest.mark.parametrize(
    ("judge", "good", "bad", "failures"), [("gpt35", 313, 324, 2), ("gpt4", 322, 91, 2), ("gpt4_prepared", 270, 53, 0)]
)
def test_passing_at_eight(judge, good, bad, failures):
    card = ek.measure(LOOP, scores.rows(judge, 8))["evaluate"]
    assert (card.routes["finalize"], sum(card.failures.values())) == ({"good": good, "bad": bad}, failures)


@pytest.mark.parametrize(("subset", "pairs"), [("all", 419), ("natural", 100), ("adversarial", 319)])
def test_subsets(subset, pairs):
    assert ek.measure(LOOP, scores.rows(subset=subset)).drafts == {"good": pairs, "bad": pairs}


def test_two_judges_each_have_a_threshold():
    rows = scores.rows({"first": "gpt4", "second": "gpt4_prepared"}, {"first": 8, "second": 0})
    assert {"label": "bad", "first": "finalize", "second": "finalize", "count": 91} in rows


@pytest.mark.parametrize(
    "options",
    [{"judge": "gpt5"}, {"threshold": 0.8}, {"threshold": {"other": 8}}, {"subset": "easy"}, {"routes": "ok"}],
)
def test_a_wrong_choice_is_refused(options):
    with pytest.raises(ek.KitError, match=next(iter(options))):
        scores.rows(**options)
