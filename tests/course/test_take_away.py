import json
import sys
import types
from unittest.mock import patch

import pytest
from graphs import REVIEW, VALID_EXAMPLES, changed, random_graphs
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from langgraph.graph import END, START

import euleragent_kit as ek
from euleragent_kit.analysis.possible_runs import edges_of
from euleragent_kit.course.take_away import drafted_tests, pytest_without_kit, take_away
from euleragent_kit.spec.conditions import ERROR, NEXT, edge_name

HAND_OFF = """\
nodes:
  - {id: draft, kind: llm, runner: {mode: plan, force_tool: send, min_proposals: 2}}
  - {id: review, kind: judge, judge: {route_values: [send, again, redo], max_iterations: 4}}
  - {id: rework, kind: llm}
  - {id: hand_off, kind: llm}
edges:
  - {from: draft, to: review}
  - {from: draft, to: hand_off, when: rejected}
  - {from: review, to: finalize, when: judge.route == send}
  - {from: review, to: rework, when: judge.route == again}
  - {from: review, to: draft, when: judge.route == redo}
  - {from: review, to: hand_off, when: exhausted}
  - {from: review, to: hand_off, when: error}
  - {from: rework, to: review}
  - {from: hand_off, to: finalize}
"""
RULES = """\
state_schema: {amount: {type: integer}}
nodes:
  - {id: draft, kind: llm, runner: {mode: plan, min_proposals: 2}}
  - id: sort
    kind: judge
    judge:
      route_values: [pay, ask]
      rules: [{route: ask, contains: lawyer}, {route: pay, field: amount, below: 100}]
      otherwise: ask
      park: true
  - {id: ask, kind: llm}
edges:
  - {from: draft, to: sort}
  - {from: sort, to: finalize, when: judge.route == pay}
  - {from: sort, to: ask, when: judge.route == ask}
  - {from: sort, to: ask, when: error}
  - {from: sort, to: ask, when: rejected}
  - {from: ask, to: finalize}
"""


class Project:
    """The two files, run in this process."""

    def __init__(self, design, code=None):
        tests, self.covering = drafted_tests(design)
        self.flow, self.tests = types.ModuleType("flow"), {}
        with patch.dict(sys.modules, flow=self.flow):
            exec(code or ek.export(design), vars(self.flow))
            exec(tests, self.tests)
        self.compile_export = self.flow.compile_export

    def run(self, slip=lambda builder: None):
        def compile_slipped(builder, *arguments, **options):
            slip(builder)
            return self.compile_export(builder, *arguments, **options)

        self.flow.compile_export = compile_slipped
        for name in self.tests["CASES"]:
            self.tests["test_run"](name)

    def notices(self, slip=lambda builder: None):
        try:
            self.run(slip)
        except Exception:
            return True
        return False


def retarget(source, choice, target):
    def slip(builder):
        start = f"{source}_approval" if f"{source}_approval" in builder.nodes else source
        for branch in builder.branches.get(start, {}).values():
            branch.ends[choice] = target
        if not builder.branches.get(start):
            builder.edges = {edge for edge in builder.edges if edge[0] != start} | {(start, target)}

    return slip


def slips_of(design):
    """Each edge, led to each other place."""
    for source, exits in {START: {NEXT: design.nodes[0].id}, **design.exits}.items():
        for choice, right in exits.items():
            for target in [*design.index, "finalize"]:
                if target != right:
                    yield source, choice, END if target == "finalize" else target


@pytest.mark.parametrize("text", [HAND_OFF, RULES], ids=["hand-off", "rules"])
def test_every_edge_is_tested(text):
    design = ek.load(text=text)
    project = Project(design)
    project.run()
    assert project.covering.untested == []
    assert [slip for slip in slips_of(design) if not project.notices(retarget(*slip))] == []


@pytest.mark.parametrize(
    "text, old, new",
    [
        (HAND_OFF, "limit=4", "limit=3"),
        (HAND_OFF, "limit=4", "limit=5"),
        (HAND_OFF, '"draft", "draft_approval"', '"draft", "review"'),
        (RULES, '"below": 100.0', '"below": 99'),
        (RULES, '"below": 100.0', '"below": 101'),
        (RULES, '"lawyer"', '"layer"'),
        (RULES, '"park": True', '"park": False'),
        (changed(REVIEW, "3}", "3, max_model_calls: 4}"), "max_model_calls=4", "max_model_calls=5"),
    ],
    ids=lambda value: value[:24],
)
def test_limits_rules_and_approvals_are_tested(text, old, new):
    design = ek.load(text=text)
    assert not Project(design).notices() and Project(design, changed(ek.export(design), old, new)).notices()


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.stem)
def test_the_tests_of_each_example_pass(path):
    Project(ek.load(path)).run()


@st.composite
def designs(draw):
    graph = json.loads(draw(random_graphs(4, refusals=True)))
    field = {"type": draw(st.sampled_from(["integer", "float"]))}
    schemas = [{}, {"score": field}, {"score": {"type": "integer", "merge": "sum_int"}, "notes": {"type": "list"}}]
    graph["state_schema"] = draw(st.sampled_from(schemas))
    for node in graph["nodes"]:
        if node.get("runner", {}).get("mode") == "plan":
            node["runner"]["min_proposals"] = draw(st.integers(1, 3))
    report = ek.validate(text=json.dumps(graph))
    assume(report.ok)
    return report.graph


@settings(max_examples=25)
@given(designs())
def test_any_retargeted_edge_is_noticed_unless_it_is_named_as_untested(design):
    project = Project(design)
    project.run()
    for source, choice, target in slips_of(design):
        if edge_name(source, choice) not in project.covering.untested:
            assert project.notices(retarget(source, choice, target)), (source, choice, target)
    rules = any(node.judge and not node.judge.by_model for node in design.nodes)
    writers_fail = any(ERROR in design.exits[node.id] for node in design.nodes if node.kind == "llm")
    if not (rules or writers_fail or design.defaults.max_model_calls):  # then a script can play any possible run
        untested = [edge for edge in edges_of(design) if edge_name(*edge) in project.covering.untested]
        assert untested == list(ek.paths(design).unused_edges)


def test_what_no_run_reaches_is_named_on_screen_and_in_the_file(tmp_path, capsys):
    (tmp_path / "design.yaml").write_text("defaults: {max_model_calls: 3}\n" + HAND_OFF, encoding="utf-8")
    take_away(tmp_path)
    assert "that reaches it: the exhausted edge of review." in capsys.readouterr().out
    assert "# Not tested: the exhausted edge of review\n" in (tmp_path / "test_flow.py").read_text(encoding="utf-8")


def test_the_drafted_tests_pass_then_notice_an_edit_that_is_kept(tmp_path, capsys):
    (tmp_path / "design.yaml").write_text(ek.example("loops/judge_3route.yaml").text, encoding="utf-8")
    take_away(tmp_path)
    pytest_without_kit(tmp_path)
    printed = capsys.readouterr().out
    assert printed.endswith(" passed\n") and "failed" not in printed

    flow = tmp_path / "flow.py"
    slipped = changed(flow.read_text(encoding="utf-8"), '"revise": "revise"', '"revise": "draft"')
    flow.write_text(slipped, encoding="utf-8")
    tests = (tmp_path / "test_flow.py").read_bytes()
    (tmp_path / "design.yaml").write_text(REVIEW, encoding="utf-8")
    take_away(tmp_path)
    pytest_without_kit(tmp_path)
    printed = capsys.readouterr().out
    assert "flow.py has your edits" in printed and "1 failed" in printed
    assert flow.read_text(encoding="utf-8") == slipped and (tmp_path / "test_flow.py").read_bytes() == tests

    (tmp_path / "test_flow.py").unlink()
    take_away(tmp_path)
    assert "rework" in (tmp_path / "test_flow.py").read_text(encoding="utf-8")


def test_a_broken_design_writes_nothing(tmp_path, capsys):
    (tmp_path / "design.yaml").write_text(ek.example("loops/judge_broken.yaml").text, encoding="utf-8")
    take_away(tmp_path)
    assert "JUDGE_ROUTE_COVERAGE_ERROR" in capsys.readouterr().out and len(list(tmp_path.iterdir())) == 1
