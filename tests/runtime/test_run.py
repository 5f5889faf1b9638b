"""The rules of a run, on both engines."""

import functools
import gc
import subprocess
import sys
import time
import weakref

import pytest
from graphs import EXAMPLES, REVIEW, chain, changed

import euleragent_kit as ek

LOOP = ek.load(text=REVIEW)
ESCALATE = ek.load(EXAMPLES / "loops" / "judge_3route.yaml")
FALLBACK = ek.load(EXAMPLES / "loops" / "agent_err_fallback.yaml")
HELP_DESK = ek.load(EXAMPLES / "rules" / "help_desk.yaml")


@pytest.fixture(params=["graph", "pattern"])
def run(request):
    return functools.partial(ek.run, engine=request.param)


def one_node(fields="", defaults=""):
    nodes = f"nodes: [{{id: work, kind: llm, {fields}}}]"
    return ek.load(text=f"defaults: {{{defaults}}}\n{nodes}\nedges: [{{from: work, to: finalize}}]")


def one_judge(decides, fields=""):
    edges = ", ".join(f"{{from: sort, to: finalize, when: judge.route == {route}}}" for route in ("hit", "unsure"))
    node = f"{{id: sort, kind: judge, judge: {{route_values: [hit, unsure], {decides}}}, {fields}}}"
    return ek.load(text=f"nodes: [{node}]\nedges: [{edges}]")


def proposing(*calls):
    return {"work": lambda state: {"text": "notes", "tool_calls": calls}}


def broken(_):
    raise ValueError("no luck")


def test_a_revision(run):
    result = run(LOOP, ["a", "b"], verdicts=["again", "send", "spare"], nodes={"rework": lambda s: s["text"] + "!"})
    assert (result.outcome, result.text, result.unused_verdicts) == ("finalized", "a\n\nb!", ["spare"])
    assert result.moves == [("draft", ":next"), ("review", "again"), ("rework", ":next"), ("review", "send")]
    assert [step.by for step in result.steps] == ["stand-in", "script", "function", "script"]
    assert result.state == {"text": "a\n\nb!", "route": "send", "error": None}
    assert repr(result) == "<Run finalized: draft -> review -> rework -> review>"


def test_a_spent_limit_ends_the_run_or_takes_its_edge(run):
    result = run(LOOP, verdicts=["again"] * 3, outputs={"draft": "d", "rework": ["1", "2", "3"]})
    assert (result.outcome, result.text, result.artifact, len(result.path)) == ("exhausted", "3", None, 7)
    assert (result.steps[-1].node, result.steps[-1].ran) == ("review", False)
    giving_up = ek.load(text=REVIEW + "  - {from: review, to: finalize, when: exhausted}\n")
    assert run(giving_up, verdicts=["again"] * 3).outcome == "finalized"


def test_the_fuse_ignores_edges_and_counts_retries(run):
    text = changed(REVIEW, "max_iterations: 3", "max_iterations: 3, max_model_calls: 3")
    exits = "  - {from: review, to: finalize, when: exhausted}\n  - {from: review, to: finalize, when: error}\n"
    result = run(ek.load(text=text + exits), verdicts=["again", "send"])
    assert (result.outcome, result.path) == ("exhausted", ["draft", "review", "rework"])
    result = run(one_node("retries: 5", "max_model_calls: 2"), errors=["work"])
    assert (result.outcome, result.path, len(result.steps[0].failures)) == ("exhausted", ["work"], 2)


def test_a_failure_is_retried_then_takes_the_error_edge(run):
    nodes = {"draft": broken, "fallback": lambda state: f"{state['text']}/{state['error']}"}
    result = run(FALLBACK, "in", nodes=nodes, verdicts="finalize")
    assert (result.path, result.text) == (["draft", "fallback", "evaluate"], "in/ValueError: no luck")
    assert result.steps[0].failures == ("ValueError: no luck",) * 2
    assert run(FALLBACK, outputs={"draft": [None, "second"]}, verdicts="finalize").artifact == "second"


@pytest.mark.parametrize("reply", [None, 7, {}, {"txt": "a"}, {"text": None}, {"tool_calls": ["ab"]}])
def test_an_llm_node_must_return_text(run, reply):
    result = run(one_node(), "kept", nodes={"work": lambda state: reply})
    assert (result.outcome, result.text, result.path) == ("failed", "kept", ["work"])
    assert "returns its text" in result.state["error"]


@pytest.mark.parametrize("reply", [None, True, "Send", ":next", {"score": 1}, {"route": None}, ["send"]])
def test_a_bad_verdict_fails_and_leaves_no_old_route(run, reply):
    result = run(LOOP, verdicts=["again", reply])
    assert (result.outcome, result.state["route"]) == ("failed", None)


def test_scripted_outputs_run_out(run):
    result = run(LOOP, verdicts=["again", "again"], outputs={"rework": "once"})
    assert (result.outcome, result.text) == ("failed", "once")
    assert "run out" in result.state["error"]


def test_a_function_gets_a_clean_copy_and_the_suggestions(run):
    seen, fields = [], {"tags": ["a"], "suggestions": "mine", "steps": 1}

    def rework(state):
        seen.append(repr(state))
        state["tags"].append("b")
        state["route"] = "send"
        return "new"

    verdicts = [{"route": "again", "score": 0.2, "suggestions": ["Apologise"]}, "again", "send"]
    result = run(LOOP, "old", state=fields, nodes={"rework": rework}, verdicts=verdicts)
    common = {"route": "again", "error": None, "tags": ["a"], "suggestions": "mine", "steps": 1}
    assert seen == [
        repr({"text": "old", **common, "judge.suggestions": ["Apologise"]}),
        repr({"text": "new", **common, "judge.suggestions": []}),
    ]
    assert result.state["tags"] == fields["tags"] == ["a"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nodes": {"darft": str}}, "Did you mean 'draft'"),
        ({"outputs": {"Rework": ["a"]}}, "Did you mean 'rework'"),
        ({"errors": "reveiw"}, "Did you mean 'review'"),
        ({"outputs": {"review": ["send"]}}, "is a judge node"),
        ({"nodes": {"draft": "text"}}, "plain function"),
        ({"tools": [str]}, "takes a dict"),
        ({"verdicts": 3}, "needs a list"),
        ({"state": {"route": "send"}}, "cannot be named 'route'"),
        ({"state": {"when": object()}}, "not a JSON value"),
        ({"input": {"text": "a"}}, "Fields go in state="),
        ({"approve": "no"}, "True or False"),
        ({"engine": "fast"}, "'graph' or 'pattern'"),
        ({"model": str}, "chat model"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(options, message):
    with pytest.raises(ek.KitError, match=message):
        ek.run(LOOP, **options)


def test_rules_say_which_one_hit_and_use_no_verdict(run):
    graph = one_judge("rules: [{route: unsure, contains: maybe}, {route: hit, field: n, at_least: 2}]")
    result = run(graph, "yes", state={"n": 2}, verdicts=["unsure"])
    assert result.steps[0].why == "rule 2 hit (n at_least 2), so hit"
    assert (result.unused_verdicts, result.model_calls) == (["unsure"], 0)
    assert run(graph, state={"n": 1}).steps[0].why == "no rule hit, so unsure"
    assert "missing" in run(graph).state["error"]


def test_an_endless_pattern_is_not_retried(run):
    graph = one_judge("rules: [{route: hit, regex: '^(a|aa)+$'}]", "retries: 10")
    run(graph)  # imports and compiles
    started = time.process_time()
    result = run(graph, "a" * 80 + "!")
    assert time.process_time() - started < 1
    assert (result.outcome, len(result.steps[0].failures)) == ("failed", 1)


def test_a_parked_judge_waits_only_when_no_rule_hits(run):
    graph = one_judge("rules: [{route: hit, contains: x}], park: true")
    assert run(graph, "x").outcome == "finalized"
    paused = run(graph, "y")
    assert (paused.outcome, paused.path, paused.waiting.kind) == ("paused", ["sort"], "approval")
    assert paused.resume(True).moves == [("sort", "unsure")]
    assert paused.resume(False).outcome == "rejected"


@pytest.mark.parametrize("nodes", [{}, {"sort": ek.RouteTable(EXAMPLES / "rules" / "routes.yaml")}])
def test_a_table_confirms_and_falls_back(run, nodes):
    assert run(HELP_DESK, "a refund", nodes=nodes).path == ["sort", "billing"]
    assert run(HELP_DESK, "hello", nodes=nodes).path == ["sort", "general"]
    paused = run(HELP_DESK, "a refund, or my lawyer calls", nodes=nodes)
    assert (paused.path, paused.resume(approve=True).path) == (["sort"], ["sort", "human"])


def test_a_request_for_confirmation_is_never_dropped(run):
    assert run(LOOP, nodes={"review": lambda state: {"route": "send", "require_confirm": True}}).outcome == "failed"


def test_resuming_repeats_no_call(run):
    calls = []
    nodes = {name: lambda state, name=name: calls.append(name) or name for name in ("draft", "escalate")}
    tools = {"web.search": lambda query: calls.append(f"search {query}") or "found"}
    paused = run(ESCALATE, nodes=nodes, tools=tools, verdicts="escalate")
    assert (calls, paused.tool_calls, paused.text) == (["draft", "escalate"], [], "draft")
    assert [call[:2] for call in paused.waiting.tool_calls] == [("web.search", "escalate")]
    judging = paused.resume(approve=True)
    assert paused.resume(True) is judging
    done = judging.resume(verdict="finalize")
    assert calls == ["draft", "escalate", "search escalate"]
    assert (done.artifact, done.model_calls) == ("escalate\n\nfound", 4)
    assert (paused.outcome, paused.steps[-1].tool_calls[0].status) == ("paused", "proposed")
    with pytest.raises(ek.KitError, match="tools may have run"):
        paused.resume(approve=False)
    with pytest.raises(ek.KitError, match="has ended finalized"):
        done.resume(approve=True)


def test_an_interrupted_resume_is_not_repeated(run):
    def interrupted(query):
        raise KeyboardInterrupt

    paused = run(ESCALATE, tools={"web.search": interrupted}, verdicts="escalate")
    with pytest.raises(KeyboardInterrupt):
        paused.resume(True)
    with pytest.raises(ek.KitError, match="tools may have run"):
        paused.resume(True)


def test_rejection_runs_no_tool(run):
    calls = []
    result = run(ESCALATE, "in", verdicts="escalate", tools={"web.search": calls.append}, approve=False)
    assert (result.outcome, result.path[-1], result.text, calls) == ("rejected", "escalate", "in", [])


def test_a_wrong_answer_loses_nothing(run):
    judging = run(ESCALATE, approve=True)
    for answer, message in [(True, "not for approval"), ("escalat", "Did you mean 'escalate'"), (None, "one answer")]:
        with pytest.raises(ek.KitError, match=message):
            judging.resume(answer)
    assert judging.resume("finalize").outcome == "finalized"
    assert judging.resume("revise").path == ["draft", "evaluate", "revise", "evaluate"]
    with pytest.raises(ek.KitError, match="True or False"):
        run(ESCALATE, verdicts="escalate").resume("no")


def test_too_few_proposals_fail_before_any_pause(run):
    graph = one_node("runner: {mode: plan, min_proposals: 2}")
    assert run(graph, nodes=proposing(("a", "1"))).outcome == "failed"
    assert run(graph, nodes=proposing(("a", "1"), ("a", "2"))).outcome == run(graph).outcome == "paused"


@pytest.mark.parametrize(
    ("fields", "defaults", "made", "why"),
    [
        ("", "max_total_tool_calls: 2", ["a", " A"], "max_total_tool_calls (2)"),
        ("", "max_web_search_calls: 1", ["a", "c"], "max_web_search_calls (1)"),
        ("", "dedupe_web_search: true, max_web_search_calls: 2", ["a", "b", "c"], "repeats"),
        ("guardrails: {tool_call_budget: {web.search: 0}}", "", ["c"], "tool_call_budget"),
        ("runner: {exclude_tools: [mail]}", "", ["a", " A", "b"], "exclude_tools"),
    ],
)
def test_calls_that_are_not_made(run, fields, defaults, made, why):
    calls = []
    nodes = proposing(("web.search", "a"), ("web.search", " A"), ("web.search", "b"), ("mail", "c"))
    result = run(one_node(fields, defaults), nodes=nodes, tools=dict.fromkeys(["web.search", "mail"], calls.append))
    assert calls == [call.input for call in result.tool_calls] == made
    assert {why in call.result for call in result.steps[0].tool_calls if call.status == "skipped"} == {True}


def test_a_budget_lasts_the_whole_run(run):
    text = changed(REVIEW, "rework, kind: llm", "rework, kind: llm, guardrails: {tool_call_budget: {t: 1}}")
    nodes = {"rework": lambda state: {"tool_calls": [("t", "x")]}}
    assert run(ek.load(text=text), nodes=nodes, tools={"t": str}, verdicts=["again", "again", "send"]).text == "x"


@pytest.mark.parametrize(("defaults", "failures"), [("", 3), ("max_total_tool_calls: 2", 1)])
def test_a_retry_repeats_only_the_tool_that_failed(run, defaults, failures):
    calls, nodes = [], proposing(("pay", "1"), ("mail", "2"), ("pay", "3"))
    result = run(one_node("retries: 2", defaults), "in", nodes=nodes, tools={"pay": calls.append, "mail": broken})
    assert (result.outcome, result.text, calls, len(result.steps[0].failures)) == ("failed", "in", ["1"], failures)


def test_with_no_tools_given_a_stand_in_plays_them(run):
    result = run(one_node(), nodes=proposing(("web.search", "a")))
    assert (result.outcome, result.artifact, result.stand_ins) == ("finalized", None, ["web.search"])


@pytest.mark.parametrize("fields", ["retries: 2", "runner: {mode: plan}"])
def test_a_missing_tool_fails_the_node_before_any_call(run, fields):
    calls, nodes = [], proposing(("mail", "a"), ("pay", "b"))
    result = run(one_node(fields), nodes=nodes, tools={"mail": calls.append, "Pay": calls.append}, approve=True)
    assert (result.outcome, calls) == ("failed", [])
    assert "Did you mean 'Pay'" in result.state["error"]
    assert run(one_node(fields), nodes=nodes, tools={}, approve=True).outcome == "failed"


def test_an_excluded_tool_need_not_be_given(run):
    assert run(one_node("runner: {exclude_tools: [pay]}"), nodes=proposing(("pay", "b")), tools={}).artifact == "notes"


def test_a_run_can_be_longer_than_langgraph_allows():
    result = ek.run(ek.load(text=chain(1, limit=5100)), nodes={"judge0": lambda state: "redo"})
    assert (result.outcome, len(result.path)) == ("exhausted", 10_200)


def test_a_graph_is_compiled_once_and_not_kept_alive(monkeypatch):
    graph = ek.load(text=REVIEW)
    ek.run(graph)
    monkeypatch.setattr("langgraph.graph.StateGraph.compile", broken)
    assert ek.run(graph, verdicts="send").outcome == "finalized"
    kept, graph = weakref.ref(graph), None
    gc.collect()
    assert kept() is None


def test_the_pattern_engine_imports_no_langgraph():
    code = f"import sys, euleragent_kit as ek; str(ek.run(ek.load(text={REVIEW!r}), engine='pattern').resume('send'))"
    subprocess.run([sys.executable, "-c", f"{code}; assert not any('lang' in m for m in sys.modules)"], check=True)
