"""The export, run with the kit out of reach, against the engines and `to_langgraph`."""

import ast
import inspect
import json
import subprocess
import sys
from collections import Counter

import pytest
import yaml
from export_player import SCHEMA, Script, play_app
from graphs import EXAMPLES, REVIEW, ROOT, VALID_EXAMPLES, changed, valid_graphs
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

import euleragent_kit as ek
from euleragent_kit.compiler.export import exported
from euleragent_kit.compiler.ir import fields_read
from euleragent_kit.compiler.literals import lines
from euleragent_kit.compiler.machine import Machine
from euleragent_kit.routing.rules import RuleJudge
from euleragent_kit.runtime import step, tools
from euleragent_kit.spec.source import Source

THREAD = {"configurable": {"thread_id": "1"}}
PROMPT = 'Say """hi""" {to} {{ them }} \\N{x} \\\n\t\'\'\' \u202e\n# CONSTANTS\n' + "고객에게 답하세요. " * 30 + "\\"
ODD_IDS = ["a-b", "a_b", "begin", "class", "평가", "it's", 'say "no"', "\\", "END", "ﬁ", "fi", "a-b_approval"]
TOOLS = """
defaults: {max_total_tool_calls: 6, max_web_search_calls: 3, dedupe_web_search: true}
nodes:
  - id: plan
    kind: llm
    retries: 1
    runner: {mode: plan, force_tool: file.write, min_proposals: 2, exclude_tools: [shell.exec]}
  - {id: act, kind: llm, retries: 2, guardrails: {tool_call_budget: {file.write: 1}}}
  - {id: again, kind: until, max: 4}
edges:
  - {from: plan, to: act}
  - {from: plan, to: act, when: error}
  - {from: act, to: again}
  - {from: again, to: act}
  - {from: again, to: finalize, when: exhausted}
"""
REFUSED = """
nodes:
  - {id: plan, kind: llm, runner: {mode: plan, force_tool: file.write, max_loops: 3}}
  - {id: sort, kind: judge, judge: {route_values: [a, unsure], rules: [{route: a, contains: ok}], park: true}}
edges:
  - {from: plan, to: sort}
  - {from: plan, to: plan, when: rejected}
  - {from: sort, to: plan, when: rejected}
  - {from: sort, to: finalize, when: judge.route == a}
  - {from: sort, to: finalize, when: judge.route == unsure}
"""


def one_judge(**judge):
    nodes = [{"id": "j", "kind": "judge", "judge": {"route_values": ["a", "b"], "otherwise": "b", **judge}}]
    edges = [{"from": "j", "to": "finalize", "when": f"judge.route == {route}"} for route in "ab"]
    return json.dumps({"nodes": nodes, "edges": edges})


def with_fields(text):
    return ek.load(text=json.dumps(json.loads(text) | {"state_schema": SCHEMA}))


def with_table(domain):
    return ek.load(Source.of_text(one_judge(table="t.yaml"), attached={"t.yaml": f"domains: {{a: {domain}}}"}))


def odd_graph():
    nodes = [{"id": name, "kind": "llm", "prompt": PROMPT} for name in ODD_IDS]
    nodes[0]["runner"] = {"mode": "plan"}
    steps = zip(ODD_IDS, [*ODD_IDS[1:], "finalize"], strict=True)
    edges = [{"from": name, "to": to, "when": when} for name, to in steps for when in ("true", "error")]
    return ek.load(text=json.dumps({"id": '"""\\\n{x}', "nodes": nodes, "edges": edges}))


def chosen_graphs():
    tests = [
        {"contains": "실패"},
        {"contains": "pass", "case_sensitive": True},
        {"regex": "^pass$"},
        {"regex": "pass", "case_sensitive": True},
        {"field": "x", "equals": None},
        {"field": "x", "one_of": [1, False, "1"]},
        {"field": "x", "below": 1, "default": 0},
    ]
    texts = [one_judge(rules=[{"route": "a", **test}]) for test in tests]
    texts.append("{nodes: [{id: u, kind: until}], edges: [{from: u, to: finalize}], defaults: {max_model_calls: 0}}")
    tables = [with_table("{keywords: [log, 日志, the logs], require_confirm: true}"), with_table("{priority: 1}")]
    return [ek.load(text=text) for text in texts] + tables


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    """A folder of exported files, and the cases to play on them, each with its graph."""
    folder = tmp_path_factory.mktemp("exports")
    graphs = [(ek.load(path), 5) for path in VALID_EXAMPLES] + [(graph, 20) for graph in chosen_graphs()]
    graphs += [(ek.load(text=TOOLS), 40), (odd_graph(), 3)]
    graphs += [(with_fields(json.dumps(yaml.safe_load(text))), 20) for text in (TOOLS, REFUSED)]
    collect = given(valid_graphs(refusals=True))(lambda graph: graphs.append((with_fields(graph.source.text), 3)))
    settings(max_examples=40)(collect)()
    cases = []
    for number, (graph, runs) in enumerate(graphs):
        file, code = folder / f"graph_{number}.py", ek.export(graph)
        file.write_text(code, encoding="utf-8")
        case = {
            "file": str(file),
            "tools": "tools: dict" in code,
            "fields": "notes" in graph.state_schema,
            "read": sorted({*fields_read(ek.compile(graph))}),
            "writers": [node.id for node in graph.nodes if node.kind == "llm"],
            "judges": {node.id: node.judge.route_values for node in graph.nodes if node.judge and node.judge.by_model},
        }
        cases += [(graph, case | {"seed": 100 * number + run}) for run in range(runs)]
    return folder, cases


def on_engine(graph, case, engine):
    script = Script(case)
    run = ek.run(graph, script.text, state=script.fields, nodes=script.nodes, tools=script.tools, engine=engine)
    while asked := run.waiting:
        run = run.resume(script.answer(asked.kind, asked.node, asked.routes))
    return run, script.result(run.outcome, run.path, run.state)


def test_exports_run_without_the_kit_as_the_engines_do(batch):
    folder, cases = batch
    (folder / "cases.json").write_text(json.dumps([case for _, case in cases]), encoding="utf-8")
    command = [sys.executable, ROOT / "tests" / "support" / "export_player.py", folder / "cases.json"]
    played = subprocess.run(command, capture_output=True, check=False, timeout=120)
    assert played.returncode == 0, played.stderr.decode(errors="replace")
    met = set()
    for (graph, case), result in zip(cases, json.loads(played.stdout), strict=True):
        for engine in ("graph", "pattern"):
            run, expected = on_engine(graph, case, engine)
            assert result == expected, f"{case}\n{graph.source.text}"
        script = Script(case)
        app = ek.to_langgraph(graph, nodes=script.nodes, tools=script.tools, checkpointer=InMemorySaver())
        assert play_app(app, script, ek.RunStopped) == expected, f"{case}\n{graph.source.text}"
        met |= {name for step in run.steps for name in step.wrote}
        met |= {run.outcome, *(seen[0] for seen in result["seen"]), *(step.choice for step in run.steps if step.target)}
        met |= {"fuse" for step in run.steps if "fuse" in step.why}
    outcomes = {"finalized", "exhausted", "failed", "rejected"}
    assert met >= outcomes | {"approval", "verdict", "fuse", ":exhausted", ":error", ":rejected", "web.search", *SCHEMA}


@pytest.mark.parametrize("rules", [["--isolated"], ["--config", ROOT / "pyproject.toml"]], ids=["default", "project"])
def test_exports_pass_ruff(batch, rules):
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", *rules, batch[0]]
    checked = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def loaded(code):
    names = {"__name__": __name__}
    exec(code, names)
    return names


def review(**nodes):
    names = loaded(ek.export(text=REVIEW))
    nodes = {"draft": lambda state: "draft", "rework": lambda state: "better"} | nodes
    return names["build"](nodes, checkpointer=InMemorySaver())


def test_a_judge_without_a_function_waits_for_a_route_and_nothing_else():
    app = review()
    assert app.invoke({"text": ""}, THREAD)["__interrupt__"][0].value["routes"] == ["send", "again"]
    for slip in (True, "Send", ["send"]):
        assert "__interrupt__" in app.invoke(Command(resume=slip), THREAD)
    assert app.invoke(Command(resume="send"), THREAD)["run.path"] == ["draft", "review"]


def test_only_true_approves():
    app = loaded(ek.export(with_table("{keywords: [x], require_confirm: true}")))["build"]
    app = app({}, checkpointer=InMemorySaver())
    app.invoke({"text": "x"}, THREAD)
    assert "__interrupt__" in app.invoke(Command(resume="no"), THREAD)
    assert "__interrupt__" not in app.invoke(Command(resume=True), THREAD)


def test_the_lint_finds_nothing_in_an_export():
    assert ek.lint_langgraph(review()).diagnostics == ()


def test_a_misspelt_judge_is_refused():
    with pytest.raises(ValueError, match="reveiw"):
        review(reveiw=str)


def test_an_llm_node_needs_its_function():
    with pytest.raises(KeyError, match="rework"):
        loaded(ek.export(text=REVIEW))["build"]({"draft": str})


def test_no_count_carries_over_to_the_next_run():
    app, state = review(review=lambda state: "send"), {"text": ""}
    for _ in range(5):
        state = app.invoke(state, THREAD)
        assert state["run.path"] == ["draft", "review"]


def test_langgraphs_recursion_limit_ends_no_run():
    long = loaded(ek.export(text=changed(REVIEW, "max_iterations: 3", "max_iterations: 5100")))
    app = long["build"]({"draft": lambda state: "", "rework": lambda state: "", "review": lambda state: "again"})
    with pytest.raises(long["RunStopped"]) as stopped:
        app.invoke({"text": ""})
    assert (stopped.value.outcome, len(stopped.value.path)) == ("exhausted", 1 + 2 * 5100)


def test_a_pattern_has_its_time_limit():
    names = loaded(ek.export(text=one_judge(rules=[{"route": "a", "regex": "(a|aa)+$"}])))
    with pytest.raises(names["RunStopped"], match="failed.*ran too long"):
        names["build"]({}).invoke({"text": "a" * 80 + "!"})


def test_odd_ids_and_prompts_read_back_the_same():
    assert loaded(ek.export(odd_graph()))["PROMPTS"] == dict.fromkeys(ODD_IDS, PROMPT)


@given(st.lists(st.text(st.characters() | st.sampled_from(" \n\"'\\"), max_size=150), max_size=4))
def test_any_text_is_a_literal(texts):
    assert ast.literal_eval("\n".join(lines({"texts": texts}))) == {"texts": texts}


def test_a_small_graph_gets_only_the_pieces_that_it_needs():
    code = ek.export(EXAMPLES / "loops" / "judge_2route.yaml")
    assert 'def route_evaluate(state: State) -> Literal["finalize", "revise"]:\n    return state["route"]\n' in code
    assert exported(ek.compile(EXAMPLES / "loops" / "judge_2route.yaml")).code.count("\n") <= 55
    unneeded = ["runtime/tools.py", "runtime/models.py", "RuleJudge", "import regex", "side_exit", "euleragent_kit"]
    unneeded += ["runtime/approvals.py", "class Approval", "def propose_calls"]
    assert [words for words in unneeded if words in code] == []


def test_the_steps_are_the_kits_own_source_and_no_name_hides_another():
    code = ek.export(text=TOOLS) + ek.export(text=one_judge(rules=[{"route": "a", "regex": "x"}]))
    for piece in (step.visit, step.finish, tools.call_tools, Machine, RuleJudge):
        assert inspect.getsource(piece) in code
    both = changed(
        TOOLS, "{from: plan, to: act}", "{from: plan, to: j}\n  - {from: j, to: act, when: judge.route == a}"
    )
    judge = "  - {id: j, kind: judge, judge: {route_values: [a], otherwise: a, rules: [{route: a, regex: x}]}}\nedges:"
    names = Counter()
    for statement in ast.parse(ek.export(text=changed(both, "edges:", judge))).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            names.update(alias.name for alias in statement.names)
        elif hasattr(statement, "name"):
            names[statement.name] += 1
        else:
            names.update(n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_wiring_and_the_state_are_yours_to_edit():
    code = changed(ek.export(text=REVIEW), "    error: str | None\n", "    error: str | None\n    seen: list[str]\n")
    own = """builder.add_node("note", lambda state: {"seen": [*state["seen"], "note"]}).add_edge("note", "review")
    builder.add_edge("rework", "note")"""
    code = changed(changed(code, 'builder.add_edge("rework", "review")', own), "limit=3", "limit=2")
    names = loaded(code)
    app = names["build"]({"draft": lambda state: {"seen": ["draft"]}, "rework": str, "review": lambda state: "again"})
    with pytest.raises(names["RunStopped"], match="exhausted") as stopped:
        app.invoke({"text": ""})
    assert stopped.value.path == ["draft", "review", "rework", "review", "rework"]
    assert stopped.value.state["seen"] == ["draft", "note", "note"]


def test_a_fan_out_is_refused_as_one_branch_would_be_lost():
    edge = 'builder.add_edge("draft", "review")'
    names = loaded(changed(ek.export(text=REVIEW), edge, edge + '.add_edge("draft", "rework")'))
    with pytest.raises(ValueError, match="draft fans out"):
        names["build"]({"draft": str, "rework": str})


def test_a_callers_own_fields_and_the_path_reach_the_functions():
    app = review(draft=lambda state: f"{state['customer']} {state['run.path']}")
    app.invoke({"text": "", "customer": "Ada"}, THREAD)
    state = app.invoke(Command(resume="send"), THREAD)
    assert (state["text"], state["customer"]) == ("Ada ['draft']", "Ada")


def test_a_plan_may_write_a_callers_own_field():
    plan = "nodes: [{id: a, kind: llm, runner: {mode: plan}}]\nedges: [{from: a, to: finalize}]"
    app = loaded(ek.export(text=plan))["build"]({"a": lambda state: {"tries": 2}}, checkpointer=InMemorySaver())
    app.invoke({"text": "", "tries": 1}, THREAD)
    assert app.invoke(Command(resume=True), THREAD)["tries"] == 2


@pytest.mark.parametrize("name", ["class", "a b", "ﬁ", "__x", "질문", "list", "operator"])
def test_any_name_can_be_a_field(name):
    rule = {"route": "a", "field": name, "equals": 1}
    schema = '{"state_schema": {"z": {"type": "list", "merge": "append_list"}}, '
    app = loaded(ek.export(text=schema + one_judge(rules=[rule])[1:]))["build"]({})
    assert name in app.builder.channels and app.invoke({name: 1})["route"] == "a"


def test_lines_are_marked_by_node_and_by_choice():
    code, nodes, moves = exported(ek.compile(text=REVIEW))

    def marked(numbers):
        return [code.split("\n")[number - 1].strip() for number in numbers]

    assert marked(moves["review", "again"]) == ['"again": "rework",']
    assert marked(nodes["rework"]) == [
        'builder.add_node("rework", Node("rework", nodes["rework"]))',
        'builder.add_edge("rework", "review")',
    ]
    assert 'def route_review(state: State) -> Literal["send", "again"]:' in marked(nodes["review"])
    assert set(moves) == {("draft", ":next"), ("rework", ":next"), ("review", "send"), ("review", "again")}


def test_an_invalid_graph_is_not_exported():
    with pytest.raises(ek.GraphError):
        ek.export(EXAMPLES / "loops" / "judge_broken.yaml")
