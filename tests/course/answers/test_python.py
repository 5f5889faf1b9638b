import sys

import pytest
from exercises import made

from euleragent_kit.course.checker import check
from euleragent_kit.course.processes import kept_warm

DOUBLE = made(
    "python",
    "checks: [{call: f, args: [[1]], returns: [1, 1], unchanged: true}]\n"
    "hidden: [{call: f, args: [[77]], returns: [77, 77]}]",
)
GRAPH = made(
    "python",
    "checks: [{invoke: b, input: {n: 0}, path: [a], returns: {n: 1}}, {lint: b}]",
    given="""\
from typing import TypedDict
from langgraph.graph import END, START, StateGraph
class State(TypedDict):
    n: int
b = StateGraph(State).add_node("a", lambda state: {"n": state["n"] + 1}).add_edge(START, "a")
""",
)


def ran(exercise, answer, **options):
    return check(exercise, answer, run_code=True, **options)


def test_a_missing_name_is_not_blamed_on_what_the_check_asks():
    exercise = made("python", "checks: [{call: f, returns: 1, says: Count from one.}]")
    assert ran(exercise, "g = lambda: 1").mistake.message == "Your code must define `f`."
    assert ran(exercise, "f = lambda: 0").mistake.message.startswith("Count from one.")


def test_a_name_from_another_cell_is_said_to_be_out_of_sight():
    assert "not the notebook's other cells" in ran(DOUBLE, "f = lambda x: x * TIMES").text


def test_code_runs_only_when_asked(monkeypatch):
    answer = "f = lambda x: x * 2"
    assert ran(DOUBLE, answer).status == "solved"
    monkeypatch.setattr("euleragent_kit.course.answers.python.run_job", lambda job: pytest.fail("It was run."))
    assert check(DOUBLE, answer).status == "not run"


@pytest.mark.parametrize(
    ("answer", "key", "shown"),
    [
        (
            "def f(x):\n    print('here')\n    return x[5]",
            "raises",
            "line 3 | return x[5]\n  Your code printed:\n  here",
        ),
        ("import json\nf = lambda x: json.loads('')", "raises", "line 2 | f = lambda"),
        ("x = 1\ndef f(x)\n    pass", "raises", "line 2 | def f(x)"),
        ("g = 1", "missing", "must define `f`"),
        ("f = lambda x: pytest", "raises", "NameError"),
        ("exit()", "raises", "exit()"),
        ("input()", "raises", "EOFError"),
        ("import os\nos._exit(3)", "crashed", "no result"),
        ("def f(x):\n    x += x\n    return x", "mutates", "changes"),
        ("f = lambda x: [True, True]", "wrong_value", "[True, True]"),
        ("def f(x):\n    while True: print('again')", "never_ends", "line 2 | while True"),
        ("sum(range(10**12))", "crashed", "time"),  # one call, in which no Python code can run
    ],
    ids=range(12),
)
def test_what_goes_wrong_is_told_in_the_learners_own_lines(answer, key, shown):
    result = ran(DOUBLE, answer, seconds=0.5 if key == "never_ends" or "**" in answer else 20)
    assert result.key == key and shown in result.text
    assert "euleragent_kit" not in result.text and "Traceback" not in result.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory.")
def test_memory_is_limited():
    assert "MemoryError" in ran(DOUBLE, "x = bytearray(3 * 2**30)").text


def test_a_hidden_input_does_not_leak_through_what_the_code_prints():
    result = ran(DOUBLE, "def f(x):\n    print(x)\n    assert x == [1], x\n    return [1, 1]")
    assert result.failed == "hidden 1" and "77" not in result.text + repr(vars(result))


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("b.add_edge('a', END)", ""),
        ("b.add_edge('a', 'a')", "never_ends"),
        ("b.add_node('z', lambda state: {}).add_edge('a', 'z')", "wrong_path"),
        ("b.add_node('z', lambda state: {}).add_edge('a', END).add_edge('z', END)", "lint/UNREACHABLE_NODE"),
    ],
)
def test_a_graph_is_run_and_linted(answer, key):
    result = ran(GRAPH, answer, seconds=30)
    assert (result.status == "solved", result.key) == (not key, key)


def test_a_warm_start_gives_the_same_results_and_keeps_answers_apart():
    right, spoiler = "f = lambda x: x * 2", "import builtins\nbuiltins.f = lambda x: x * 2"
    answers = [spoiler, "g = 1", "input()", "import os\nos.write(1, b'1\\n')\nos._exit(3)", right]
    cold = [ran(DOUBLE, answer).text for answer in answers]
    with kept_warm():
        assert [ran(DOUBLE, answer).text for answer in answers] == cold
        if sys.platform == "linux":  # where its parent is the forker
            ran(DOUBLE, "import os\nos.kill(os.getppid(), 9)")
        assert ran(DOUBLE, right).status == "solved"


@pytest.mark.parametrize(
    ("one", "answer", "key"),
    [
        ("script: {step: [{n: 7}]}, returns: {n: 7}", "", ""),
        ("script: {step: [{n: 1}, {n: 5}]}, path: [step, step]", "", ""),
        ("script: {step: [{n: 0}]}, finishes: true", "", "never_ends"),
        ("script: {step: [{n: 0}]}, finishes: false", "", ""),
        ("script: {step: [{n: 0}]}, never: [step]", "", "wrong_path"),
        ("script: {step: [{n: null}]}, never: [other]", "", ""),
        ("finishes: false", "", "fails_open"),
        ("most_runs: {step: 2}", "", "wrong_path"),
        ("finishes: true, one_way_out: true", "b.add_edge('step', END)", "wrong_next"),
        ("finishes: true, one_way_out: true", "b.add_edge('step', 'step')", "wrong_next"),  # and so it never ends
        ("unchanged: true", "b.add_conditional_edges('step', lambda state: state.update(n=0) or END)", "mutates"),
    ],
)
def test_a_graph_is_judged_by_its_runs(one, answer, key):
    given = """\
from langgraph.graph import END, START, StateGraph
def step(state):
    return {"n": state["n"] + 1}
b = StateGraph(dict).add_node(step).add_edge(START, "step")
b.add_conditional_edges("step", lambda state: state["n"] < 3, {True: "step", False: END})
"""
    if "lambda" in answer:
        given = given[: given.rindex("b.add")]
    after = "{call: step, args: [{n: 1}], returns: {n: 2}}"  # a script ends with its check
    exercise = made("python", f"checks: [{{invoke: b, input: {{n: 0}}, {one}}}, {after}]", 2, given=given)
    assert ran(exercise, answer or "pass", seconds=30).key == key


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("def test_it(f):\n    assert f(2) == 4", ""),
        ("def test_it(f):\n    assert f(0) == 0\ndef test_more(f):\n    assert f(1) == 2", ""),
        ("import pytest\n@pytest.mark.parametrize('n', [0, 1])\ndef test_it(n, f):\n    assert f(n) == n + n", ""),
        ("import pytest\n@pytest.mark.parametrize('n', [0])\ndef test_it(n, f):\n    assert f(n) == 0", "survivor"),
        ("def test_it(f):\n    return f(2) == 4", "survivor"),
        ("def test_it(f):\n    assert f(2) == 5", "test_fails"),
        ("def test_it(double, n=2):\n    assert double(n) == 4", ""),
        ("def test_it(f, other):\n    assert other(2) == 4", "test_fails"),
    ],
    ids=range(8),
)
def test_an_answer_that_is_a_test_is_run_as_pytest_would(answer, key):
    checks = """checks:
  - {test: test_it, fixtures: {f: "lambda n: 2 * n"}}
  - {test: test_it, fixtures: {f: "lambda n: 3 * n"}, passes: false}"""
    assert ran(made("python", checks, 2), answer, seconds=30).key == key


@pytest.mark.parametrize(("router", "blamed"), [("lambda state: 'unsure'", True), ("lambda state: state['x']", False)])
def test_a_path_map_is_blamed_only_for_a_route_that_it_lacks(router, blamed):
    given = f"""\
from langgraph.graph import END, START, StateGraph
b = StateGraph(dict).add_node("step", lambda state: state).add_edge(START, "step")
b.add_conditional_edges("step", {router}, dict(ok=END))
"""
    exercise = made("python", "checks: [{invoke: b, input: {n: 0}, finishes: true}]", 2, given=given)
    text = ran(exercise, "pass", seconds=30).text
    assert "KeyError" in text and ("path map" in text) == blamed


def test_a_decimal_is_a_number():
    exercise = made("python", "checks: [{call: f, returns: 0.1}]")
    assert ran(exercise, "from decimal import Decimal\nf = lambda: Decimal('0.1')").status == "solved"


def test_a_value_that_json_cannot_hold_is_not_shown_as_a_text():
    exercise = made("python", "checks: [{call: f, returns: [1]}]")
    assert "gives `<an object of type set>`" in check(exercise, "f = lambda: {1}", run_code=True).text


def test_a_slow_test_is_not_told_that_it_missed_a_slip():
    exercise = made("python", "checks: [{test: test_f, passes: false, says: It misses a slip.}]")
    text = ran(exercise, "def test_f():\n    while True: pass", seconds=0.2).text
    assert "Try fewer inputs" in text and "misses" not in text


def test_an_answer_may_have_a_restart_of_its_own():
    assert ran(DOUBLE, "restart = 2\nf = lambda x: x * restart").status == "solved"


def test_a_tuple_passes_for_a_list_unless_the_check_names_the_type():
    answer = "f = lambda x: tuple(x * 2)"
    typed = made("python", "checks: [{call: f, args: [[1]], returns: [1, 1], returns_type: list}]")
    assert ran(DOUBLE, answer).status == ran(typed, "f = lambda x: x * 2").status == "solved"
    assert "of type `list`, not `tuple`" in ran(typed, answer).text


def test_long_arguments_are_told_apart():
    long = made("python", f"checks: [{{call: f, args: [{'a' * 130}, b], returns: 1}}]")
    assert "Argument 2:\n  'b'" in ran(long, "f = lambda x, y: 0").text


def test_a_router_that_returns_a_dict_is_named_as_the_cause():
    advice = "Does a router return a dict"
    assert advice in ran(GRAPH, "b.add_conditional_edges('a', lambda state: state, {'send': END})", seconds=30).text
    assert advice not in ran(GRAPH, "b.add_conditional_edges('a', lambda state: {}[state], [END])", seconds=30).text


def test_a_route_to_no_node_is_named_as_the_cause():
    exercise = made("python", "checks: [{invoke: b, input: {n: 0}, path: [a, a]}]", given=GRAPH.given)
    text = ran(exercise, "b.add_conditional_edges('a', lambda state: 'again')", seconds=30).text
    assert "sent to `again`, which is not a node" in text and "printed" not in text
