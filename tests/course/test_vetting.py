import pytest
from exercises import made

import euleragent_kit as ek
from euleragent_kit.classroom.homework import assign
from euleragent_kit.course.mutating.code_mutants import code_mutants
from euleragent_kit.course.vetting import vet

CODE = 'def route(n):\n    """Large ones."""\n    return "manager" if n >= 100 else "pay"\n'
EXAMPLES = "checks: [{call: route, args: [5], returns: pay}, {call: route, args: [500], returns: manager}]"
RULES = r"rules: [{route: pass, regex: '\A\d+ ok', case_sensitive: true}]"


def slips(exercise):
    return [problem.removeprefix("A mutant of the solution passes: ") for problem in vet(exercise)]


def test_each_mutant_of_code_that_passes_is_named_until_it_is_caught_or_listed():
    assert slips(made("python", EXAMPLES, 2, solution=CODE)) == [
        "n >= 100 becomes n > 100 on line 3",
        "100 becomes 99 on line 3",
        "100 becomes 101 on line 3",
    ]
    listed = "equivalent: {n > 100: Reason., 100 becomes 101: Reason.}"
    assert slips(made("python", f"{EXAMPLES}\n{listed}", 2, solution=CODE)) == ["100 becomes 99 on line 3"]
    hidden = "hidden: [{call: route, inputs: {args: [{any_integer: [0, 500], near: [100]}]}}]"
    assert vet(made("python", hidden, 2, solution=CODE)) == []


def test_each_mutant_of_rules_that_passes_is_named():
    exercise = made("rules", "checks: [{text: 12 ok, route: pass}, {text: no, route: unsure}]", solution=RULES)
    changes = {slip.removeprefix(r'the rule regex "\A\d+ ok" ') for slip in slips(exercise)}
    patterns = r"\d+ ok", r"^\d+ ok", r"\A[1-9]+ ok", r"\A.+ ok", r"\A\d* ok"
    assert changes == {"ignores letter case", *(f'becomes regex "{pattern}"' for pattern in patterns)}


def test_a_mutant_of_a_graph_that_passes_is_named():
    graph = "nodes: [{id: a, kind: llm}, {id: j, kind: judge, judge: {route_values: [y, n], max_iterations: 2}}]\n"
    graph += "edges: [{from: a, to: j}, {from: j, to: finalize, when: judge.route == y},"
    graph += " {from: j, to: a, when: judge.route == n}]"
    case = "checks: [{case: {verdicts: [n, y], path: [a, j, a, j], outcome: finalized}}]"
    assert slips(made("write", case, 2, solution=graph)) == ["max_iterations of j is 3, not 2"]
    assert vet(made("write", f"free: [limits]\n{case}", 2, solution=graph)) == []


def test_inputs_that_the_solution_fails_on_are_a_problem():
    hidden = "hidden: [{call: route, inputs: {args: [{any_of: [5, a, b]}]}}]"
    assert "fails on most of the `inputs`" in vet(made("python", hidden, 2, solution=CODE))[0]


def test_every_mutant_is_python_and_differs_from_the_code():
    code = """\
async def f(a: int = 1, *rest) -> str:
    for x in (y.strip() for y in rest if not y):
        if 0.5 < a <= 2 or x is True:
            continue
        if all(x):
            a += {**x}.get("k", -1) * 2
    match a:
        case {"k": True} | 3:
            return f"{a:>{a}} left"
"""
    mutants = [text for _, text in code_mutants(code)]
    assert len(mutants) == len(set(mutants)) > 30
    for text in mutants:
        compile(text, "mutant", "exec")


def test_assign_refuses_survivors_but_only_names_those_of_an_old_file(tmp_path):
    out = tmp_path / "hw.ipynb"
    with pytest.raises(ek.KitError, match="100 becomes 99"):
        assign([made("python", EXAMPLES, 2, solution=CODE)], out, "T")
    assert not out.exists()
    assert len(assign([made("python", EXAMPLES, 1, solution=CODE)], out, "T")) == 3 and out.exists()
