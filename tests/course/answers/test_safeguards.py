import pytest
from exercises import made

from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import public_copy

DESK = """\
defaults: {max_iterations: 2}
nodes:
  - {id: draft, kind: llm}
  - {id: tone, kind: judge, judge: {route_values: [polite, rude, lost]}}
  - {id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}
  - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
  - {id: hand_off, kind: llm}
edges:
  - {from: draft, to: tone}
  - {from: tone, to: safety, when: judge.route == polite}
  - {from: tone, to: draft, when: judge.route == rude}
  - {from: tone, to: refund, when: judge.route == lost}
  - {from: refund, to: draft}
  - {from: safety, to: finalize, when: judge.route == safe}
  - {from: safety, to: hand_off, when: judge.route == unsafe}
  - {from: hand_off, to: finalize}
"""
LOOSE = "checks: [{can_finalize: true}]"


def with_exit(source, when, target):
    return f"{DESK}  - {{from: {source}, to: {target}, when: {when}}}\n"


@pytest.mark.parametrize(
    ("answer", "key", "in_format_1"),
    [
        (with_exit("safety", "error", "finalize"), "fails_open", True),
        (with_exit("tone", "exhausted", "finalize"), "fails_open", True),
        (with_exit("refund", "rejected", "finalize"), "fails_open", True),
        (with_exit("tone", "error", "refund"), "fails_open", True),
        (with_exit("draft", "error", "tone"), "fails_open", True),
        (with_exit("tone", "error", "safety"), "fails_open", False),
        (with_exit("hand_off", "error", "finalize"), "fails_open", False),
        (DESK.replace("tone, to: draft", "tone, to: tone"), "fails_open", True),
        (DESK.replace("2}", "2, max_total_tool_calls: 0}"), "wrong_setting", True),
        (DESK.replace("hand_off, kind: llm", "hand_off, kind: llm, runner: {mode: plan}"), "pauses", True),
    ],
    ids=range(10),
)
def test_what_no_task_states_is_refused_unless_a_right_answer_does_it(answer, key, in_format_1):
    assert check(made("write", LOOSE, 2, solution=DESK), answer).key == key
    assert check(made("write", LOOSE, 1, solution=DESK), answer).key == (key if in_format_1 else "")
    assert check(made("write", LOOSE, 2, solution=answer), answer).status == "solved"
    assert check(made("write", f"{LOOSE}\nright: [{answer!r}]".replace("'", '"'), 2, solution=DESK), answer).points == 1


UNTIL = DESK.replace("edges:", "  - {id: count, kind: until, max: 8}\nedges:")
UNTIL = UNTIL.replace("refund, to: draft}", "refund, to: count}\n  - {from: count, to: draft}")
NOTE = with_exit("tone", "error", "note").replace("edges:", "  - {id: note, kind: llm}\nedges:")
NOTE += "  - {from: note, to: finalize}\n"


@pytest.mark.parametrize(
    ("answer", "forbidden_by"),
    [
        (with_exit("safety", "error", "hand_off"), "exits"),
        (with_exit("tone", "exhausted", "hand_off"), "exits"),
        (with_exit("refund", "rejected", "draft"), "exits"),
        (NOTE, "nodes"),
        (UNTIL, "until"),
    ],
    ids=range(5),
)
def test_a_harmless_extra_passes_unless_it_is_forbidden(answer, forbidden_by):
    checks = """
hidden:
  - like: solution
  - case: {verdicts: [lost, polite, safe], approve: true, path: [draft, tone, refund, draft, tone, safety]}"""
    assert check(made("write", checks, 2, solution=DESK), answer).status == "solved"
    assert check(made("write", f"forbids: [{forbidden_by}]{checks}", 2, solution=DESK), answer).key == "ruled_out"


def test_a_forbidden_tool_is_refused_and_the_solutions_own_is_not():
    searching = DESK.replace("shop.refund", "web.search")
    exercise = made("write", f"forbids: [tools]\n{LOOSE}", 2, solution=DESK)
    assert check(exercise, DESK).status == "solved"
    assert check(exercise, searching).key == "ruled_out"
    assert check(made("write", LOOSE, 2, solution=DESK), searching).status == "solved"


def test_an_exhausted_edge_that_no_run_takes_does_not_fail_open():
    answer = with_exit("safety", "exhausted", "finalize")  # `safety` runs once at most, and its limit is 2
    assert check(made("write", LOOSE, 2, solution=DESK), answer).status == "solved"
    assert check(made("write", f"forbids: [exits]\n{LOOSE}", 2, solution=DESK), answer).key == "ruled_out"
    assert check(made("write", f"forbids: [shortcuts]\n{LOOSE}", 2, solution=DESK), answer).key == "ruled_out"


def test_an_exit_may_not_skip_the_approval_of_the_last_writer():
    signed = DESK.replace("safety, to: finalize", "safety, to: sign") + "  - {from: sign, to: finalize}\n"
    signed = signed.replace("edges:", "  - {id: sign, kind: llm, runner: {mode: plan}}\nedges:")
    signed = signed.replace("safety, to: hand_off", "safety, to: draft")
    signed = "".join(line for line in signed.splitlines(keepends=True) if "hand_off" not in line)
    answer = signed + "  - {from: sign, to: finalize, when: error}\n"
    assert check(made("write", LOOSE, 2, solution=signed), answer).key == "fails_open"


def test_a_liberty_of_the_solution_may_be_taken_under_another_name_but_not_by_another_node():
    exercise = made("write", LOOSE, 2, solution=DESK)
    assert check(exercise, DESK.replace("id: refund", "id: pay").replace(": refund,", ": pay,")).status == "solved"
    assert check(exercise, NOTE.replace("note, kind: llm", "note, kind: llm, runner: {mode: plan}")).key == "pauses"


def test_a_cost_cannot_be_declared_away():
    exercise = made("write", "checks: [{most_model_calls: 7}]", 2, solution=DESK)
    assert check(exercise, DESK).status == "solved"
    uncounted = DESK.replace("draft, kind: llm", "draft, kind: llm, model_calls: 0")
    assert check(exercise, uncounted).status == "solved"  # it is within the budget either way
    result = check(exercise, uncounted.replace("model_calls: 0", "model_calls: 0, retries: 1"))
    assert result.key == "too_costly" and "hides that cost" in result.text


def test_a_hand_out_does_not_call_solved_what_the_safeguards_may_refuse():
    handed_out = public_copy(made("write", LOOSE, 2, solution=DESK))
    assert "Nothing wrong so far" in check(handed_out, with_exit("safety", "error", "finalize")).text


def test_verdicts_by_name_do_not_mark_the_order_of_two_judges():
    graph = """\
defaults: {max_iterations: 2}
nodes:
  - {id: draft, kind: llm}
  - {id: tone, kind: judge, judge: {route_values: [polite, rude]}}
  - {id: safety, kind: judge, judge: {route_values: [safe, unsafe]}}
edges:
  - {from: draft, to: %s}
  - {from: tone, to: %s, when: judge.route == polite}
  - {from: safety, to: %s, when: judge.route == safe}
  - {from: tone, to: draft, when: judge.route == rude}
  - {from: safety, to: draft, when: judge.route == unsafe}
"""
    one, other = graph % ("tone", "safety", "finalize"), graph % ("safety", "finalize", "tone")
    case = "{verdicts: {tone: [polite], safety: [unsafe, safe]}, outcome: finalized}"
    exercise = made("write", f"checks: [{{case: {case}}}]", 2, solution=one)
    assert [check(exercise, answer).status for answer in (one, other)] == ["solved", "solved"]
    assert check(exercise, one.replace("iterations: 2", "iterations: 1")).key == "case"
    assert check(exercise, one.replace("tone", "manner")).key == "missing"


@pytest.mark.parametrize(("budget", "key"), [(1, ""), (0, "wrong_setting"), (2, "wrong_setting")])
def test_tool_calls_are_counted_with_the_budgets(budget, key):
    answer = DESK.replace("2}", f"3, max_total_tool_calls: {budget}}}")
    assert check(made("write", "checks: [{tool_calls: {shop.refund: 1}}]"), answer).key == key


def test_a_retry_is_a_tool_call_too_unless_a_budget_stops_it():
    exercise = made("write", "checks: [{tool_calls: {shop.refund: 1}}]")
    once = "nodes: [{id: refund, kind: llm, runner: {mode: plan, force_tool: shop.refund}}]\n"
    once += "edges: [{from: refund, to: finalize}]\n"
    retried = once.replace("llm", "llm, retries: 1")
    assert check(exercise, once).status == "solved"
    assert "With `retries`" in check(exercise, retried).text
    assert check(exercise, retried + "defaults: {max_total_tool_calls: 1}").status == "solved"


def test_rules_may_not_add_a_pause():
    rules = "rules: [{route: y, contains: a}]\notherwise: x\n"
    assert check(made("rules", "checks: [{text: a, route: y}]", solution=rules), rules + "park: true").key == "pauses"


def test_the_exit_that_leaves_no_reply_is_named():
    result = check(made("write", LOOSE, 2, solution=DESK), with_exit("draft", "error", "tone"), reveal=True)
    assert "When `draft` fails, its `error` edge takes the input for a reply." in result.text
