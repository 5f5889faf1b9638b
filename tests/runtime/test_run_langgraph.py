"""The engines against each other, against the IR, and against LangGraph written by hand."""

import asyncio
import itertools
import subprocess
import sys
from typing import TypedDict

import pytest
from graphs import EXAMPLES, REVIEW, VALID_EXAMPLES, WORDS, chain, valid_graphs
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt

import euleragent_kit as ek
from euleragent_kit.compiler.machine import Machine
from euleragent_kit.runtime import Step

LOOP = ek.load(text=REVIEW)
ESCALATE = EXAMPLES / "loops" / "judge_3route.yaml"
THREAD = {"configurable": {"thread_id": "1"}}


def state_of(app, given):
    try:
        return app.invoke(given, THREAD)
    except ek.RunStopped as stop:
        return stop.state


@given(valid_graphs(), st.data())
def test_every_run_ends_with_one_trace_on_both_engines_and_through_interrupts(graph, data):
    routes = [route for node in graph.nodes if node.judge for route in node.judge.route_values]
    texts = st.lists(st.sampled_from([*WORDS, "other", None]), max_size=4)
    options = {
        "verdicts": data.draw(st.lists(st.sampled_from([*routes, "junk"]), max_size=3)),
        "outputs": data.draw(st.fixed_dictionaries({}, optional={n.id: texts for n in graph.nodes if n.kind == "llm"})),
        "tools": data.draw(st.sampled_from([None, {}, {"web.search": str.upper}, {"web.search": int}])),
    }
    text, fields = data.draw(st.sampled_from(WORDS)), data.draw(st.sampled_from([{"score": 1}, {"score": 0}, {}]))
    fields = fields if '"score"' in graph.source.text else {}
    on_graph, plain = (ek.run(graph, text, state=fields, engine=engine, **options) for engine in ("graph", "pattern"))
    app = ek.to_langgraph(graph, checkpointer=InMemorySaver(), **options)
    state = state_of(app, {"text": text, **fields})
    for _ in range(500):
        assert (on_graph.to_json(), on_graph.state) == (plain.to_json(), plain.state)
        if not plain.waiting:
            break
        assert state["__interrupt__"][0].value["question"] == plain.waiting.question
        answer = data.draw(st.sampled_from(plain.waiting.routes or [True, True, True, False]))
        on_graph, plain, state = on_graph.resume(answer), plain.resume(answer), state_of(app, Command(resume=answer))
    assert plain.outcome in ("finalized", "exhausted", "rejected", "failed")
    books = state.pop(":run")
    assert (state, books["outcome"], list(map(Step.of, books["steps"]))) == (plain.state, plain.outcome, plain.steps)

    machine = Machine(ek.compile(graph))
    assert all(plain.path.count(node) <= limit for node, limit in machine.limits.items())
    assert all(step.target == after.node for step, after in itertools.pairwise(plain.steps))
    assert (plain.outcome == "finalized") == (plain.steps[-1].target == "finalize")


def assert_wired_as_the_ir_says(graph):
    wiring, builder = ek.compile(graph)["langgraph_builder"], ek.to_langgraph(graph).builder
    gates = {target: source for source, target in builder.edges if target not in [*wiring["add_node"], END]}
    assert set(builder.nodes) == {*wiring["add_node"], *gates}

    def named(node):
        return "finalize" if node == END else gates.get(node, node)

    edges = {(named(source), named(target)) for source, target in builder.edges if target not in gates}
    assert edges == {(START, wiring["set_entry_point"]), *((e["source"], e["target"]) for e in wiring["add_edge"])}
    assert wiring["add_conditional_edges"] == [
        {"source": named(source), "path_function": name, "path_map": {k: named(v) for k, v in branch.ends.items()}}
        for source, branches in builder.branches.items()
        for name, branch in branches.items()
    ]
    return set(gates.values())


@given(valid_graphs())
def test_random_graphs_are_wired_as_the_ir_says(graph):
    asking = {n.id for n in graph.nodes if (n.runner and n.runner.mode == "plan") or (n.judge and n.judge.park)}
    assert assert_wired_as_the_ir_says(graph) == asking


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.stem)
def test_examples_are_wired_as_the_ir_says(path):
    assert_wired_as_the_ir_says(path)


def test_langgraph_can_list_the_edges_of_a_judge_with_three_routes():
    graph, exported = EXAMPLES / "loops" / "judge_3route.yaml", {"__name__": __name__}
    exec(ek.export(graph), exported)
    for app in (ek.to_langgraph(graph), exported["build"](dict.fromkeys(["draft", "revise", "escalate"], str))):
        assert {edge.target for edge in app.get_graph().edges if edge.source == "evaluate"} == {
            "revise",
            "escalate",
            END,
        }


def test_a_compiled_graph_draws_itself_with_no_web_service(monkeypatch):
    monkeypatch.setattr("langchain_core.runnables.graph.Graph.draw_mermaid_png", lambda *_, **__: pytest.fail("sent"))
    shown = ek.to_langgraph(ek.load(text=REVIEW)).with_config(tags=["copied"])._repr_mimebundle_()
    assert "<img" in shown["text/html"] and "send → END" in shown["text/plain"]


def test_an_approval_node_takes_no_name_that_is_in_use():
    nodes = "nodes: [{id: a, kind: llm, runner: {mode: plan}}, {id: a_approval, kind: llm}]"
    graph = ek.load(text=nodes + "\nedges: [{from: a, to: a_approval}, {from: a_approval, to: finalize}]")
    assert assert_wired_as_the_ir_says(graph) == {"a"}


@pytest.mark.parametrize("text", ["", "!", "!!"])
def test_against_a_hand_built_graph(text):
    class State(TypedDict):
        text: str
        route: str

    work = {
        "draft": lambda state: "Hello" + state["text"],
        "review": lambda state: "send" if state["text"].endswith("!!") else "again",
        "rework": lambda state: state["text"] + "!",
    }
    builder = StateGraph(State)
    builder.add_node("draft", lambda state: {"text": work["draft"](state)})
    builder.add_node("review", lambda state: {"route": work["review"](state)})
    builder.add_node("rework", lambda state: {"text": work["rework"](state)})
    builder.add_edge(START, "draft").add_edge("draft", "review").add_edge("rework", "review")
    builder.add_conditional_edges("review", lambda state: state["route"], {"send": END, "again": "rework"})

    def story(app):
        return [
            (node, new["text"] if node != "review" else new["route"])
            for update in app.stream({"text": text})
            for node, new in update.items()
        ]

    by_hand = story(builder.compile())
    assert story(ek.to_langgraph(LOOP, nodes=work)) == by_hand
    result = ek.run(LOOP, text, nodes=work)
    assert (result.path, result.text) == ([node for node, _ in by_hand], "Hello!!")


def test_a_run_that_does_not_finalize_raises():
    with pytest.raises(ek.RunStopped, match="ended exhausted at review") as stop:
        ek.to_langgraph(LOOP, verdicts=["again"] * 3).invoke({"text": "kept"})
    assert (stop.value.outcome, stop.value.state["text"], len(stop.value.path)) == ("exhausted", "kept", 7)


def test_nothing_carries_over_into_the_next_run():
    seen = []
    nodes = {"draft": lambda state: seen.append(state["route"]) or "text"}
    app = ek.to_langgraph(LOOP, nodes=nodes, verdicts=["again", "again", "send"], checkpointer=InMemorySaver())
    first = app.invoke({"text": "a"}, THREAD)
    assert app.invoke(first | {"text": "a"}, THREAD) == first
    assert app.invoke({"text": "b", "route": "send"}, THREAD)["text"] == "text"
    assert seen == [None] * 3


def test_the_recursion_limit_of_a_wrapper_ends_no_run():
    app = ek.to_langgraph(ek.load(text=chain(30)), verdicts=["ok"] * 30)
    assert RunnableLambda(lambda state: app.invoke(state)).invoke({})["route"] == "ok"


def test_a_slip_in_an_answer_asks_again():
    calls = []
    app = ek.to_langgraph(ESCALATE, tools={"web.search": calls.append}, checkpointer=InMemorySaver())
    app.invoke({"text": "a"}, THREAD)
    assert "not for approval" in app.invoke(Command(resume=True), THREAD)["__interrupt__"][0].value["problem"]
    app.invoke(Command(resume="escalate"), THREAD)
    assert "True or False" in app.invoke(Command(resume="no"), THREAD)["__interrupt__"][0].value["problem"]
    assert state_of(app, Command(resume=False))[":run"]["outcome"] == "rejected"
    assert (state_of(app, Command(resume=True))[":run"]["outcome"], calls) == ("rejected", [])


def test_resuming_a_failed_thread_repeats_no_tool_call():
    calls = []
    tools = {"web.search": lambda query: int(calls.append(query))}
    app = ek.to_langgraph(ESCALATE, verdicts="escalate", tools=tools, checkpointer=InMemorySaver())
    app.invoke({"text": "a"}, THREAD)
    assert [state_of(app, Command(resume=True))[":run"]["outcome"] for _ in range(2)] == ["failed"] * 2
    assert calls == ["a"]


def test_async_callers_can_approve_too():
    tools = {"web.search": str.upper}
    app = ek.to_langgraph(ESCALATE, verdicts=["escalate", "finalize"], tools=tools, checkpointer=InMemorySaver())
    asyncio.run(app.ainvoke({"text": "a"}, THREAD))
    assert asyncio.run(app.ainvoke(Command(resume=True), THREAD))["text"] == "a\n\nA"


def test_a_function_may_interrupt():
    app = ek.to_langgraph(
        LOOP, nodes={"draft": lambda s: interrupt("?")}, verdicts="send", checkpointer=InMemorySaver()
    )
    assert app.invoke({}, THREAD)["__interrupt__"][0].value == "?"
    assert app.invoke(Command(resume="typed"), THREAD)["text"] == "typed"


def test_a_route_table_is_asked_once():
    calls, table = [], ek.RouteTable(EXAMPLES / "rules" / "routes.yaml")
    nodes = {"sort": lambda state: calls.append(1) or table(state)}
    app = ek.to_langgraph(EXAMPLES / "rules" / "help_desk.yaml", nodes=nodes, checkpointer=InMemorySaver())
    assert app.invoke({"text": "my lawyer"}, THREAD)["__interrupt__"][0].value["kind"] == "approval"
    assert (app.invoke(Command(resume=True), THREAD)["route"], calls) == ("human", [1])


RESTARTING = """
import sys
import euleragent_kit as ek
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

def run_in_words(name, reply):
    return lambda given: print(name) or reply(given)

nodes = {
    "draft": run_in_words("draft", lambda state: "a draft"),
    "evaluate": run_in_words("evaluate", lambda state: "finalize" if "found" in state["text"] else "escalate"),
    "escalate": run_in_words("escalate", lambda state: "a query"),
}
graph, database, step = sys.argv[1:]
tools = {"web.search": run_in_words("search", lambda query: "found")}
with SqliteSaver.from_conn_string(database) as saver:
    app = ek.to_langgraph(graph, nodes=nodes, tools=tools, checkpointer=saver)
    state = app.invoke({"text": ""} if step == "start" else Command(resume=True), {"configurable": {"thread_id": "1"}})
    if step == "resume":
        app.invoke(Command(resume=True), {"configurable": {"thread_id": "1"}})
print(state[":run"]["outcome"])
"""


def test_a_restart_repeats_no_call(tmp_path):
    def process(step):
        command = [sys.executable, "-c", RESTARTING, ESCALATE, tmp_path / "runs.db", step]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    assert process("start") == ["draft", "evaluate", "escalate", "None"]
    assert process("resume") == ["search", "evaluate", "finalized"]


def test_a_graph_inside_a_function_keeps_a_recursion_limit():
    limits = []

    def inner(state, config):
        limits.append(config.get("recursion_limit"))
        return state

    own = StateGraph(dict).add_node("inner", inner).add_edge(START, "inner").compile()
    graph, nodes = ek.load(text=REVIEW), {"draft": lambda state: str(own.invoke({}))}
    for engine in ("pattern", "graph"):
        ek.run(graph, nodes=nodes, engine=engine)
    ek.to_langgraph(graph, nodes=nodes, verdicts=["send"]).invoke({"text": ""})
    assert limits[:2] == [None, None] and 10_007 <= limits[2] < 10_100  # None is LangGraph's default


def test_a_run_longer_than_langgraphs_own_limit_finishes():
    graph = ek.load(text=REVIEW.replace("max_iterations: 3", "max_iterations: 5010"))
    assert len(ek.run(graph, verdicts=["again"] * 5009 + ["send"]).path) == 10_020


def test_suggestions_pass_through_a_second_judge():
    text = REVIEW.replace("to: rework", "to: gate").replace(
        "edges:",
        "  - {id: gate, kind: judge, judge: {route_values: [unsure], rules: [{route: unsure, contains: x}]}}\n"
        "edges:\n  - {from: gate, to: rework, when: judge.route == unsure}",
    )
    verdicts = [{"route": "again", "suggestions": ["add the price"]}, "send"]
    run = ek.run(ek.load(text=text), verdicts=verdicts, nodes={"rework": lambda state: state["judge.suggestions"][0]})
    assert run.text == "add the price"


def test_what_cannot_work_is_refused():
    graph = ek.load(EXAMPLES / "linear" / "my_linear.yaml")
    run = ek.run(graph, approve=True, tools={"web.search": lambda text: (letter for letter in text)})
    assert run.outcome == "failed" and "generator" in run.state["error"]
    with pytest.raises(ek.KitError, match="never runs out"):
        ek.run(graph, verdicts=itertools.repeat("revise"))
    with pytest.raises(ek.KitError, match="text"):
        ek.to_langgraph(graph).invoke({"input": "Hello"})
