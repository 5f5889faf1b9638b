import re

import pytest
from exercises import made

import euleragent_kit as ek
from euleragent_kit.course.answers import python
from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import public_text
from euleragent_kit.course.fair_inputs import sample

HALF = "def half(n):\n    if n < 0:\n        raise ValueError(n)\n    return 10 // n  # SECRET\n"


@pytest.mark.parametrize("pattern", [r"(?i:sorry), A-\d{4}", r"(a|bc)*[x-z_]+\s.?\w", "(?i)ok{2,3}"])
def test_a_text_fits_its_pattern(pattern):
    texts = sample({"any_text": pattern}, 12)
    assert len(set(texts)) == 12 and all(re.fullmatch(pattern, text) for text in texts)


def test_a_sample_is_seeded_keeps_its_shape_and_meets_the_edges():
    shape = {"n": {"any_number": [0, 1], "near": [0.8]}, "tags": {"maybe": {"any_list": "a", "length": [0, 2]}}}
    values = sample(shape, 100)
    assert values == sample(shape, 100) and values[0] in ({"n": 0}, {"n": 1})
    assert {0, 0.799999, 0.8, 0.800001, 1} <= {value["n"] for value in values}
    assert {str(value.get("tags")) for value in values} == {"None", "[]", "['a']", "['a', 'a']"}
    columns = sample({"any_columns": [1, {"any_integer": [1, 9]}], "length": [0, 5]}, 30)
    assert all(len(one) == len(other) for one, other in columns)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ("{args: [{any_word: a}]}", "`any_word` is not one of"),
        ("{args: [{any_integer: 5}]}", "is written like this"),
        ("{args: [{any_integer: [1, 5], near: [a]}]}", "is written like this"),
        ("{args: [{any_of: [1, {any_list: a}]}]}", "is written like this"),
        ("{args: [{any_text: '('}]}", "pattern"),
        ("{args: [{any_text: '^a'}]}", "reads only"),
        ("{args: {any_integer: [1, 5]}}", "must describe `args`"),
        ("{text: a}", "must describe `args`"),
    ],
)
def test_faulty_inputs_are_explained(inputs, message):
    with pytest.raises(ek.KitError, match=message):
        made("python", f"hidden: [{{call: half, inputs: {inputs}}}]", 2, solution=HALF)


def test_a_comparison_with_the_solution_cannot_be_public():
    with pytest.raises(ek.KitError, match="Move it to `hidden`"):
        made("python", "checks: [{call: half, inputs: {args: [1]}}]", 2, solution=HALF)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (HALF, "Solved"),
        (HALF.replace("10 // n", "n and 10 // n"), "Solved"),  # the solution fails on 0, so 0 is not fair
        (HALF.replace("10 // n", "10 // n if n < 7 else -1"), "`half(7)` should give `1`, but gives `-1`"),
        (HALF.replace("n < 0", "n < -1"), "`half(-1)` should raise `ValueError`"),
        (HALF.replace("10 // n", "True if n > 5 else 10 // n"), "but gives `True`"),
    ],
    ids=range(5),
)
def test_code_is_compared_with_the_solution(answer, said):
    hidden = "hidden: [{call: half, raises: ValueError, inputs: {args: [{any_of: [-2, -1, 0, 1, 7, 70, 700]}]}}]"
    assert said in check(made("python", hidden, 2, solution=HALF), answer, reveal=True, run_code=True).text


def test_the_solution_runs_once_and_never_beside_an_answer(monkeypatch):
    jobs, run_job = [], python.run_job
    monkeypatch.setattr(python, "run_job", lambda job, enough: jobs.append(repr(job)) or run_job(job, enough))
    exercise = made("python", "hidden: [{call: half, inputs: {args: [{any_of: [1, 2, 5]}]}}]", 2, solution=HALF)
    results = [check(exercise, f"half = lambda n: {n}  # mine", run_code=True) for n in (3, 4)]
    assert [("SECRET" in job, "mine" in job) for job in jobs] == [(False, True), (True, False), (False, True)]
    assert "half(" not in results[0].text and "any_of" not in public_text(exercise)


def test_rules_are_compared_with_the_solution_and_on_their_own_words():
    table = "domains: {billing: {keywords: [refund]}}"
    hidden = "hidden: [{like: solution, inputs: {text: {any_text: '(a |no)?refund(ed)?|hello'}}}]"
    exercise = made("rules", hidden, 2, solution=table)
    assert 'the text `"norefund"`' in check(exercise, table.replace("keywords", "patterns"), reveal=True).text
    wider = table.replace("refund", "refund, bill")
    assert check(exercise, wider).status == "solved"
    assert check(made("rules", f"forbids: [words]\n{hidden}", 2, solution=table), wider).key == "wrong_route"
