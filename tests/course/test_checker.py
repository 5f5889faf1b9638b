import json
import subprocess
import sys

import pytest
import yaml
from exercises import made

import euleragent_kit as ek
from euleragent_kit.course.cells import read_cell, write_cell
from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import public_copy, public_text
from euleragent_kit.course.feedback import _cut_alike
from euleragent_kit.course.library import practice
from euleragent_kit.course.result import drawn_run, meaning
from euleragent_kit.course.vetting import vet

LOOP = """\
defaults: {max_iterations: 3}
nodes:
  - {id: draft, kind: llm}
  - {id: evaluate, kind: judge, judge: {route_values: [send, again]}}
  - {id: revise, kind: llm}
edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == send}
  - {from: evaluate, to: revise, when: judge.route == again}
  - {from: revise, to: evaluate}
"""


def loop(*changes):
    text = LOOP
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def like(free=""):
    return made("write", f"free: [{free}]\nhidden: [{{like: solution}}]", solution=LOOP)


FAIL_OPEN = LOOP + "  - {from: evaluate, to: finalize, when: exhausted}\n"
UNTIL = loop(
    "defaults: {max_iterations: 3}\n", "", "edges:", "  - {id: count, kind: until}\nedges:", "to: revise", "to: count"
)
UNTIL += "  - {from: count, to: revise}\n"


@pytest.mark.parametrize(
    ("answer", "key", "freed_by"),
    [
        (loop("revise", "mend"), "wrong_next", "names"),
        (loop("3", "4"), "wrong_limit", "limits"),
        (loop("3", "2"), "wrong_limit", "limits"),
        (loop("3}", "3, max_model_calls: 4}"), "wrong_limit", "limits"),
        (UNTIL, "wrong_limit", "limits"),
        (FAIL_OPEN, "wrong_limit", "exits"),
        (LOOP + "  - {from: draft, to: revise, when: error}\n", "wrong_next", "exits"),
        (loop("revise, kind: llm", "revise, kind: llm, runner: {mode: plan}"), "wrong_node", "approvals"),
    ],
)
def test_a_difference_passes_only_if_it_is_free(answer, key, freed_by):
    others = ", ".join({"names", "limits", "exits", "approvals"} - {freed_by})
    assert check(like(), answer).key == key
    assert check(like(others), answer).status == "not yet"
    assert check(like(freed_by), answer).status == "solved"


def test_a_named_node_in_the_place_of_a_free_one_is_said_to_have_another_job():
    exercise = like("names").model_copy(update={"named": ("draft",)})
    answer = loop("  - {id: revise, kind: llm}\n", "", "  - {from: revise, to: evaluate}\n", "", "revise", "draft")
    assert "`draft` has another job" in check(exercise, answer, reveal=True).text


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        (loop("3", "1"), "wrong_limit"),
        (loop("3}", "3, max_model_calls: 3}"), "wrong_limit"),
        (loop("again]}", "again], rules: [{route: send, contains: a}], otherwise: again}"), "wrong_node"),
        (loop("again", "retry"), "wrong_routes"),
        (
            loop("  - {id: revise, kind: llm}\n", "", "  - {from: revise, to: evaluate}\n", "", "revise", "draft"),
            "shared_node",
        ),
        ("nodes: [{id: draft, kind: llm}]\nedges: [{from: draft, to: finalize}]", "wrong_next"),
        (loop("to: revise", "to: revize"), "invalid/UNKNOWN_NODE"),
        (loop("3", "1000000"), "too_large"),
        (LOOP + "description: " + "x" * 20_000, "too_large"),
        (
            "a: &a [1,1,1,1,1,1,1,1]\n"
            + "".join(f"{b}: &{b} [{f'*{a},' * 8}]\n" for a, b in zip("abcd", "bcde", strict=True)),
            "too_large",
        ),
    ],
    ids=range(10),
)
def test_a_cheat_is_refused_however_much_is_free(answer, key):
    result = check(like("names, limits, exits, approvals"), answer, reveal=True)
    assert (result.status, result.points, result.key) == ("not yet", 0, key)
    assert meaning(key) and "Not yet" in result.html


def test_a_wrong_answer_gets_the_shortest_run_and_both_are_drawn():
    result = check(like(), loop("from: revise, to: evaluate", "from: revise, to: draft"), reveal=True)
    assert "Wanted: draft → evaluate (again) → revise → evaluate\n" in result.text
    assert result.text.endswith("Yours: draft → evaluate (again) → revise → draft")
    assert result.html.count("<img") == 2


def test_rules_inside_a_graph_are_compared_by_what_they_decide():
    rules = ["{route: again, contains: late}", "{route: send, contains: sorry}"]
    first, swapped = (
        loop("again]}", f"again], otherwise: again, rules: [{', '.join(r)}]}}") for r in (rules, rules[::-1])
    )
    exercise = made("repair", "hidden: [{like: solution}]", solution=first)
    assert check(exercise, swapped).key == "wrong_route"
    assert check(exercise, first.replace("contains: late", "regex: LATE")).status == "solved"


@pytest.mark.parametrize(
    ("one", "wrong", "key"),
    [
        ("runs: {evaluate: 3}", loop("3", "4"), "wrong_limit"),
        ("runs: {evaluate: 3}", loop("3", "2"), "wrong_limit"),
        ("runs: {evaluate: 3}", loop("evaluate", "j"), "missing"),
        ("most_model_calls: 7", loop("3}", "4, max_model_calls: 7}"), "too_costly"),
        ("guarantee: {reach: finalize, only_if: {evaluate: send}}", FAIL_OPEN, "guarantee"),
        ("guarantee: {reach: finalize, only_if: {evaluate: send}}", loop("evaluate", "j"), "missing"),
        ("case: {verdicts: [again, send], outcome: finalized}", loop("3", "1"), "case"),
        ("case: {verdicts: [again, send], path: [draft, evaluate, revise, evaluate]}", loop("revise", "r"), "case"),
        ("has: {nodes: [{id: evaluate, judge: {route_values: [again]}}]}", loop("again", "x"), "missing"),
        ("has: {edges: [{from: revise, when: true}], defaults: {max_iterations: 3}}", loop("3", "4"), "missing"),
        (
            "no_warnings: true",
            loop("kind: judge", "kind: judge, runner: {max_loops: 1}"),
            "warning/JUDGE_RUNNER_IGNORED",
        ),
        (
            "all_used: true",
            loop("3", "9", "revise, kind: llm", "revise, kind: llm, runner: {max_loops: 1}") + FAIL_OPEN[len(LOOP) :],
            "unused",
        ),
        ("either: [{runs: {evaluate: 2}}, {runs: {evaluate: 3}}]", loop("3", "4"), "wrong_limit"),
    ],
    ids=lambda value: value.split(":")[0],
)
def test_each_graph_check_passes_and_fails(one, wrong, key):
    exercise = public_copy(made("write", f"checks: [{{{one}, says: Look.}}]"))
    assert check(exercise, LOOP).status == "solved"
    result = check(exercise, wrong)
    assert (result.key, result.failed) == (key, "public 1") and "Look." in result.html


def test_an_answer_reads_the_exercises_files_and_none_on_disk(tmp_path, monkeypatch):
    table = "domains: {send: {keywords: [sorry]}}"
    (tmp_path / "t.yaml").write_text(table, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    answer = loop("again]}", "again], table: t.yaml, otherwise: again}")
    assert "no file may be read" in check(made("write", "checks: [{can_finalize: true}]"), answer).text
    assert check(made("write", f"files: {{t.yaml: '{table}'}}\nchecks: [{{can_finalize: true}}]"), answer).points == 1
    tests = made("tests", "checks: [{most_cases: 1}]", graph=LOOP)
    assert check(tests, "graph: t.yaml\ncases: [{verdicts: [send], path: [draft, evaluate]}]").status == "solved"


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (r"rules: [{route: x, contains: '\d+ lamps'}]", "Write `regex`"),
        (r"domains: {x: {keywords: ['lamps?\b']}}", "Move it from `keywords`"),
        ("domains: {x: {keywords: ['lamp*']}}", "Take it out"),
        (r"rules: [{route: x, regex: '\d+ kettles'}, {route: y, contains: '\d+'}]", None),
        ("rules: [{route: x, contains: kettle}]", None),
    ],
)
def test_a_pattern_that_is_read_as_plain_text_is_named_as_the_cause(answer, advice):
    result = check(made("rules", "checks: [{text: 2 lamps, route: x}]", starter=""), answer)
    assert result.key == "wrong_route"
    assert advice in result.text if advice else "pattern" not in result.text


def test_what_is_hidden_stays_hidden():
    exercise = made(
        "rules",
        "checks: [{text: 'true', state: {a: 'true'}, route: x}]\nhidden: [{text: SECRET, route: y, says: SECRET}]",
        solution="rules: [{route: y, contains: SECRET}]\notherwise: x",
        explanation="SECRET",
    )
    answer = "rules: [{route: x, regex: .}]"
    result = check(exercise, answer)
    assert (result.key, result.failed) == ("wrong_route", "hidden 1")
    assert "SECRET" not in result.text + result.html + repr(vars(result)) + public_text(exercise)
    assert "SECRET" not in check(exercise, exercise.solution).html
    assert "SECRET" in check(exercise, answer, reveal=True).text
    assert public_copy(exercise).checks == exercise.checks
    assert "1 hidden check will decide" in check(public_copy(exercise), answer).text


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("rules: [{route: x, regex: '('}]", "invalid/INVALID_RULE"),
        ("rules: [{route: x}]", "invalid/INVALID_RULE"),
        ("rules: [{route: x, field: a, equals: 1}]", "rule_fails"),
        ("rules: [{route: y, contains: a}]\notherwise: x", "wrong_setting"),
        ("rules: [{route: y, contains: a}]\notherwise: x\npark: true", ""),
        ("route_values: [x, y]\nrules: [{route: y, contains: a}]\notherwise: x\npark: true", ""),
        ("route_values: [x]\nrules: [{route: y, contains: a}]\notherwise: x", "invalid/JUDGE_ROUTE_COVERAGE_ERROR"),
        ("route_values: [y]\nrules: [{route: y, contains: a}]", "invalid/JUDGE_ROUTE_COVERAGE_ERROR"),
    ],
)
def test_rules(answer, key):
    assert check(made("rules", "checks: [{text: b, route: x, confirm: true}]"), answer).key == key


@pytest.mark.parametrize(("value", "typed", "advice"), [("true", "yes", "`true` or `false`"), ("3", "'3'", "a number")])
def test_a_text_in_place_of_a_value_is_named(value, typed, advice):
    exercise = made("rules", f"checks: [{{state: {{a: {value}}}, route: x}}]")
    assert (
        f"Write {advice}, with no quotes." in check(exercise, f"rules: [{{route: x, field: a, equals: {typed}}}]").text
    )


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("draft evaluate", ""),
        ("['draft', 'evaluate']", ""),
        ("START → Draft => EVALUATE --> END", ""),
        ("- draft\r\n- evaluate  # the judge\r\n- finalize", ""),
        ("1. draft\n2. evaluate", ""),
        ("path: draft，evaluate.", ""),
        ("draft -> evaluate: finalized", ""),
        ("Path: draft, evaluate\nOutcome: finalized", ""),
        ("draft → evaluate (send) → finalize (finalized)", ""),
        ("draft, evaluate (exhausted)", "wrong_path"),
        ("draft, evaluate, not finalized", "unreadable"),
        ("draft, evaluate, exhausted", "wrong_path"),
        ("draft", "wrong_path"),
        ("evaluate, draft", "wrong_path"),
        ("draft, evalute", "unreadable"),
        ("->", "unreadable"),
    ],
)
def test_a_prediction_is_read_generously_and_never_guessed(answer, key):
    result = check(made("predict", "hidden: [{run: {verdicts: [send]}}]", graph=LOOP), answer)
    assert (result.status == "solved", result.key) == (not key, key)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        *[(answer, "") for answer in ("b", " B. ", "(b)", "Answer: b", "the router", "b) The `router`")],
        *[(answer, "") for answer in ("**b**", "Option B", "I think b", "The answer is (b).", "b The router")],
        *[(answer, "unreadable") for answer in ("The answer is not b", "I think", "I think a router")],
        *[(answer, "") for answer in ("b, because a router reads", "B (since it reads)", "I think b - it reads")],
        *[(answer, "") for answer in ("b: I'd say so", "(b)\nbecause b reads", "b—a guess")],
        *[(answer, "unreadable") for answer in ("not b, because it reads", "a or b, since both read", "because b")],
        *[(answer, "unreadable") for answer in ("b because it reads, and a because it writes", "b - or else a")],
        ("a - the router", "unreadable"),
        ("both a and b", "wrong_choice"),
        ("both", "unreadable"),
        *[(answer, "wrong_choice") for answer in ("a", "a and b", "2", "a, because it writes", "a, b since both do")],
        *[(answer, "unreadable") for answer in ("a or b", "a router", "not b", "z", "a) The router", "1")],
    ],
)
def test_a_choice_is_read_generously_and_never_guessed(answer, key):
    exercise = made("choice", "options: [{text: 2, why: NO}, {text: The `router`, why: YES}]\nchecks: [{picks: b}]")
    result = check(exercise, answer)
    assert (result.status == "solved", result.key) == (not key, key)
    assert "NO" not in result.text and "YES" not in result.text
    assert ("YES" in check(exercise, answer, reveal=True).text) == (not key)


def test_a_case_that_pauses_says_what_the_run_waits_for():
    exercise = made("write", "checks: [{case: {verdicts: [again], outcome: exhausted}}]")
    assert "`evaluate` is asked for one more verdict" in check(exercise, LOOP).text
    waiting = LOOP.replace("id: draft, kind: llm", "id: draft, kind: llm, runner: {mode: plan, force_tool: web.search}")
    assert "`draft` waits for approval" in check(exercise, waiting).text


def test_a_pause_after_a_wrong_step_is_not_blamed():
    exercise = made("write", "checks: [{case: {verdicts: [again], path: [draft, evaluate, draft]}}]")
    text = check(exercise, LOOP).text
    assert "wanted draft, but revise ran" in text and "one more verdict" not in text


def test_an_unknown_last_word_is_shown_the_outcomes():
    exercise = made("predict", "hidden: [{run: {verdicts: [send]}, with_outcome: true}]", graph=LOOP)
    assert "`finalized`" in check(exercise, "draft, evaluate, sent").text


def test_a_wrong_entry_is_named_as_one():
    answer = LOOP.replace("draft", "write")
    assert "starts at `write`, the first node listed" in check(like(), answer, reveal=True).text


def test_a_surviving_mutant_is_named_and_drawn():
    exercise = made("tests", "checks: [{kills_mutants: true}]", graph=LOOP)
    result = check(exercise, "cases: [{verdicts: [send], outcome: finalized}]")
    assert result.key == "survivor" and result.html.count("<img") == 2
    assert check(exercise, "cases: [{verdicts: [send], outcome: failed}]").key == "test_fails"
    assert check(exercise, "cases: []").key == "unreadable"


def test_a_users_text_stays_text():
    result = check(like(), loop("revise", "'<script>x</script>'"), reveal=True)
    assert "&lt;script&gt;" in result.html and "<script>" not in result.html


@pytest.mark.parametrize(
    "source",
    [
        "%%exercise one\na: 1\n>>> b",
        "\ufeff%%exercise one\r\na: 1\r\n>>> b\r\n\r\n",
        "# mine\n\n%%exercise   one  # note\na: 1\n>>> b",
        "  %%exercise one\n  a: 1\n  >>> b",
    ],
)
def test_a_cell_is_read_as_typed_and_keeps_its_line_numbers(source):
    cell = read_cell(source)
    assert (cell.name, cell.answer.strip()) == ("one", "a: 1\n>>> b")
    assert cell.answer[: cell.answer.index("a:")].count("\n") == source[: source.index("a:")].count("\n")


def test_other_cells_are_not_answers():
    assert [read_cell(text) for text in ("x = 1\n%%exercise one", "# %%exercise one", "%%exercises one")] == [None] * 3
    assert read_cell(write_cell("one", "")).answer.strip() == ""


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("points: 1", "any answer would pass"),
        ("checks: [{like: solution}]", "Move it to `hidden`"),
        ("checks: [{picks: a}]", "exactly one of"),
        ("checks: [{all_used: true, returns: 1}]", "does not go with"),
        ("checks: [{all_usd: true}]", "all_used"),
        ("checks: [{case: {verdicts: [a]}}]", "expects nothing"),
    ],
)
def test_a_faulty_exercise_file_is_explained(rest, message):
    with pytest.raises(ek.KitError, match=message):
        made("write", rest, solution=LOOP)


def test_vetting_finds_each_sort_of_problem():
    rest = "checks: [{runs: {evaluate: 2}}]\nright: [nodes]\nwrong: ['']"
    problems = vet(made("write", rest, solution=LOOP, starter=loop("3", "2")))
    starts = ["The starter passes", "The solution does not", "Right answer 1 does not", "Wrong answer 1 is not"]
    assert [problem[: len(start)] for problem, start in zip(problems, starts, strict=True)] == starts
    assert (
        "holds the text of the solution"
        in vet(made("write", f"checks: [{{like: {json.dumps(LOOP)}}}]", solution=LOOP))[0]
    )


def test_yaml_exercises_need_no_langgraph():
    code = """
import sys
from euleragent_kit.course import checker
from euleragent_kit.course import library
for exercise in map(library.practice, library.practice_files()):
    assert checker.check(exercise, exercise.solution).status in ("solved", "not run")
assert "langgraph" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_stray_exit_is_named_and_no_impossible_run_is_drawn():
    exercise = made("write", "free: [limits]\nhidden: [{like: solution}]", solution=LOOP)
    result = check(exercise, LOOP + "  - {from: evaluate, to: finalize, when: exhausted}\n", reveal=True)
    assert "`exhausted` edge from `evaluate`" in result.text and not result.mistake.actual


def test_a_case_says_why_its_run_failed():
    exercise = made("write", "checks: [{case: {input: Hello, errors: [draft], outcome: finalized}}]")
    assert "input `Hello`" in (text := check(exercise, LOOP).text) and "ended failed at draft" in text


def test_a_has_check_with_says_keeps_its_answer_back():
    exercise = made("write", "checks: [{has: {defaults: {max_model_calls: 77}}, says: Add a fuse.}]")
    assert check(exercise, LOOP).mistake.message == "Add a fuse."


def test_a_wrong_prediction_is_not_shown_the_right_step():
    result = check(
        made("predict", "hidden: [{run: {verdicts: [again, send]}}]", graph=LOOP), "draft, evaluate, draft", reveal=True
    )
    assert "Right for 2 steps" in result.text and "revise" not in result.text and result.html.count("<img") == 1


def test_a_route_in_a_predicted_path_is_called_a_route():
    exercise = made("predict", "hidden: [{run: {verdicts: [again, send]}}]", graph=LOOP)
    assert "`again` is a route" in check(exercise, "draft, evaluate, again, revise, evaluate").text
    assert "`agian` is not a node" in check(exercise, "draft, evaluate, agian, revise, evaluate").text


def test_finalize_before_another_outcome_is_called_a_contradiction():
    exercise = practice("the_answer_is_no")  # where `finalize` is a route too
    assert "cannot end `rejected`" in check(exercise, "draft, evaluate, escalate, finalize, rejected").text


@pytest.mark.parametrize("limit", ["2", "4"])
def test_a_changed_limit_is_named(limit):
    assert "The limit of `evaluate` should be 3." in check(like(), loop("3", limit), reveal=True).text


def test_an_untouched_limit_is_not_blamed_for_an_added_one():
    result = check(like(), loop("revise, kind: llm", "revise, kind: llm, runner: {max_loops: 1}"), reveal=True)
    assert "stop at a limit" in result.text and "The limit of `evaluate`" not in result.text
    assert "your limit of 1 on `revise`" in result.text


def test_an_added_approval_is_named_as_the_difference():
    result = check(like(), loop("revise, kind: llm", "revise, kind: llm, runner: {mode: plan}"), reveal=True)
    assert "should come to an llm node that needs no approval" in result.text


def test_a_free_name_is_not_taken_for_the_mistake():
    wrong = loop("revise, to: evaluate", "revise, to: finalize")
    assert "own names" in check(like("names"), wrong.replace("revise", "mend"), reveal=True).text
    assert "own names" not in check(like("names"), wrong, reveal=True).text


def test_an_answer_on_the_comment_line_is_told_why_it_does_not_count():
    exercise = made("predict", "hidden: [{path_is: [draft]}]", starter="# The path:")
    assert "comment" not in check(exercise, "# The path:").text
    result = check(exercise, "# The path: draft")
    assert result.status == "untouched" and "is a comment" in result.text


@pytest.mark.parametrize(("before", "after"), [("%%graph mine\n", ""), ("\n```yaml\n", "```\n")])
def test_what_came_along_with_a_pasted_answer_is_passed_over(before, after):
    assert check(like(), before + LOOP + after).status == "solved"
    [found] = check(like(), before + loop("to: revise", "to: revize") + after).mistake.report.errors
    assert found.line == 9 + before.count("\n")


@pytest.mark.parametrize(
    ("answer", "blamed"),
    [
        (loop("3", "2"), "limit of 2 on `evaluate`, which it takes from `defaults`"),
        (loop("revise, kind: llm", "revise, kind: llm, runner: {max_loops: 1}"), "limit of 1 on `revise` stops"),
        (loop("3}", "3, max_model_calls: 5}"), "`max_model_calls` ends"),
    ],
)
def test_the_limit_that_stops_a_node_is_the_one_named(answer, blamed):
    assert blamed in check(made("write", "checks: [{runs: {evaluate: 3}}]"), answer).text


def test_a_run_that_costs_too_much_is_itemised_and_a_fuse_is_said_not_to_count():
    exercise = made("write", "checks: [{most_model_calls: 6}]", solution=loop("3", "2"))
    message = check(exercise, LOOP).mistake.message
    assert message.endswith("makes more: 1 by `draft`, 3 by `evaluate`, 3 by `revise`.")
    assert "`max_model_calls` does not count" in check(exercise, loop("3}", "3, max_model_calls: 6}")).mistake.message


def test_a_pause_is_not_drawn_as_the_end_of_the_run():
    waiting = loop("draft, kind: llm", "draft, kind: llm, runner: {mode: plan, force_tool: web.search}")
    wants_a_pause = made("write", "checks: [{case: {path: [draft], outcome: paused}}]", solution=waiting)
    assert "Wanted: draft → (a pause)" in check(wants_a_pause, LOOP).text
    wants_none = made("write", "checks: [{case: {verdicts: [send], path: [draft, evaluate]}}]", solution=LOOP)
    assert "Yours: draft → (a pause)" in check(wants_none, waiting).text


def test_a_mutant_that_decides_differently_is_called_the_mutant():
    graph = loop("[send, again]", "[send, again], rules: [{route: send, field: n, at_least: 5}], otherwise: again")
    table = """
    cases:
      - {state: {n: 9}, path: [draft, evaluate]}
      - {state: {n: 0}, path: [draft, evaluate, revise, evaluate, revise, evaluate, revise], outcome: exhausted}
    """
    message = check(
        made("tests", "checks: [{kills_mutants: true}]", graph=graph, solution=table), table
    ).mistake.message
    assert "in the graph. In the mutant, it picks" in message


def test_two_long_runs_are_drawn_from_the_same_step():
    short, long = (drawn_run(None, [(f"n{at}", "") for at in range(steps)]) for steps in (6, 7))
    assert [[step.name for step in run[:2]] for run in _cut_alike([long, short])] == [["2 earlier steps", "n2"]] * 2
    assert _cut_alike([short, short[:2]]) == [short, short[:2]]


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("wire_escalate", "look_up, kind: llm", "look_up, kind: until, max: 2", "`kind`"),
        ("wire_escalate", "look_up", "search", "`kind: llm`. `search` is an `until` node"),
        ("the_other_loop", "to: draft, when", "to: revise, when", "No edge leads a run back to it."),
        ("seven_calls", "max_loops: 2", "max_loops: 1", "comes to `hand_off`, which must not run here."),
    ],
)
def test_feedback_names_the_fault_in_the_learners_graph(name, old, new, said):
    exercise = practice(name)
    answer = exercise.solution.replace(old, new).replace("search, kind: llm", "search, kind: until, max: 2")
    assert said in check(exercise, answer, reveal=True).text


def test_a_case_with_inputs_is_run_from_each_state():
    graph = """\
nodes:
  - {id: triage, kind: judge, judge: {route_values: [a, b], rules: [{route: b, field: days, %s}], otherwise: a}}
  - {id: draft, kind: llm}
  - {id: refund, kind: llm}
edges:
  - {from: triage, to: draft, when: judge.route == a}
  - {from: triage, to: refund, when: judge.route == b}
  - {from: draft, to: finalize}
  - {from: refund, to: finalize}
"""
    one = "{case: {path: [triage, draft]}, inputs: {state: {days: {any_of: [1, 2, 3]}}}}"
    exercise = public_copy(made("write", f"checks: [{one}]", 2, solution=graph % "at_least: 4"))
    assert check(exercise, graph % "at_least: 4").status != "not yet"
    assert "With state `{days: 2}`" in check(exercise, graph % "equals: 2").text


def test_either_names_the_fault_of_the_design_whose_every_run_the_answer_follows():
    other = json.dumps(LOOP.replace("evaluate", "review"))
    exercise = made("write", f"hidden: [{{either: [{{like: {other}}}, {{like: solution}}]}}]", 2, solution=LOOP)
    fused = yaml.safe_load(LOOP)
    fused.setdefault("defaults", {})["max_model_calls"] = 2
    assert "`max_model_calls` stops it at 2" in check(exercise, yaml.safe_dump(fused), reveal=True).text


def test_cases_without_their_heading_are_told_its_name():
    result = check(practice("kill_the_mutants"), "- {verdicts: [finalize], outcome: finalized}")
    assert "at the left margin: cases." in result.text


def test_a_rule_on_the_text_is_told_when_only_the_state_has_the_facts():
    exercise = practice("missing_information_wins")
    assert "needs a `field`" in check(exercise, "rules: [{route: handle, contains: refund}]").text
    assert "needs a `field`" not in check(exercise, "rules: [{route: handle, field: intent, equals: cancel}]").text


def test_a_route_that_nothing_leads_to_is_named():
    exercise = practice("a_desk_for_returns")
    lost = "domains: {returns: {keywords: [return, exchange, broken]}}"
    assert "Nothing in your answer leads to `billing`." in check(exercise, lost).text
    outranked = exercise.solution.replace("priority: 60", "priority: 200")
    assert "Nothing in your answer" not in check(exercise, outranked).text


def test_confirm_is_told_its_full_name_and_not_to_go():
    exercise = practice("a_desk_for_returns")
    answer = exercise.solution.replace("require_confirm", "confirm")
    assert "Did you mean `require_confirm`?" in check(exercise, answer).text


@pytest.mark.parametrize("test", ["equals", "one_of"])
def test_several_values_without_brackets_are_shown_a_list(test):
    answer = f"rules: [{{route: handle, field: intent, {test}: track, refund}}]"
    assert "`one_of: [a, b]`" in check(practice("missing_information_wins"), answer).text


@pytest.mark.parametrize(("value", "named"), [("'billing', 'billing'", "tuple"), ("None", "None")])
def test_a_node_that_returns_no_dict_is_told_what_it_returns(value, named):
    result = check(practice("hold_for_a_person"), f"def sort(state):\n    return {value}", run_code=True)
    assert f"type `dict`, not `{named}`." in result.text
