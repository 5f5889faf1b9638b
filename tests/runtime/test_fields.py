"""Nodes that write fields, and functions as LangGraph has them."""

import asyncio
import functools
import json
import threading
from typing import TypedDict

import pytest
from apps import THREAD
from graphs import REVIEW, changed
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.graph import StateGraph
from langgraph.types import Command

import euleragent_kit as ek
from euleragent_kit.runtime import UnclearVerdict, read_verdict
from euleragent_kit.runtime.verdicts import without_thinking

SCHEMA = """\
state_schema:
  notes: {type: list, merge: append_list}
  rounds: {type: integer, merge: sum_int}
  log: {type: string, merge: concat_str}
  first: {type: string, merge: first_write}
  weight: {type: float}
  extra: {type: dict}
"""
LOOP = ek.load(text=SCHEMA + REVIEW)
ONE = ek.load(text=SCHEMA + "nodes: [{id: work, kind: llm}]\nedges: [{from: work, to: finalize}]")
GATE = """\
defaults: {max_iterations: 2}
state_schema: {notes: {type: list}}
nodes:
  - {id: rate, kind: judge, judge: {route_values: [direct, rewrite, second]}}
  - {id: rewrite, kind: llm}
  - {id: second, kind: judge, judge: {route_values: [done]}}
  - id: gate
    kind: judge
    judge: {route_values: [high, low], otherwise: low, rules: [{route: high, field: judge.score, at_least: 0.85}]}
edges:
  - {from: rate, to: gate, when: judge.route == direct}
  - {from: rate, to: rewrite, when: judge.route == rewrite}
  - {from: rate, to: second, when: judge.route == second}
  - {from: rewrite, to: gate}
  - {from: second, to: gate, when: judge.route == done}
  - {from: second, to: gate, when: error}
  - {from: gate, to: finalize, when: judge.route == high}
  - {from: gate, to: rate, when: judge.route == low}
"""


@pytest.fixture(params=["graph", "pattern", "invoke", "ainvoke"])
def final_state(request):
    """Runs a graph in each of the ways, and gives its last state, with its outcome."""

    def play(graph, state=None, config=None, **options):
        if request.param in ("graph", "pattern"):
            run = ek.run(graph, "in", state=state, config=config, engine=request.param, **options)
            return run.state | {"outcome": run.outcome}
        app, given = ek.to_langgraph(graph, **options), {"text": "in", **(state or {})}
        try:
            last = app.invoke(given, config) if request.param == "invoke" else asyncio.run(app.ainvoke(given, config))
        except ek.RunStopped as stop:
            last = stop.state
        return last | {"outcome": last.pop(":run")["outcome"]}

    return play


def test_each_merge(final_state):
    def write(name):
        return lambda state: {"notes": [name], "rounds": 2, "log": name, "first": name, "weight": len(name)}

    nodes = {"draft": write("a"), "rework": write("bb")}
    verdicts = [{"route": "again", "notes": ["judged"]}, "send"]
    assert final_state(LOOP, {"notes": ["given"]}, nodes=nodes, verdicts=verdicts) == {
        **{"text": "in", "route": "send", "error": None, "outcome": "finalized"},
        **{"notes": ["given", "a", "judged", "bb"], "rounds": 4, "log": "abb", "first": "a", "weight": 2},
    }


def test_lists_and_dicts_hold_any_objects(final_state):
    lock, message = threading.Lock(), AIMessage("hi")
    nodes = {"work": lambda state: {"notes": [message], "extra": {"lock": state["notes"][0]}}}
    state = final_state(ONE, {"notes": [lock]}, nodes=nodes)
    assert state["notes"] == [lock, message] and state["extra"]["lock"] is lock


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"ntoes": []}, "Did you mean 'notes'"),
        ({"judge.note": "a"}, "no field 'judge.note'"),
        ({"notes": "one"}, "type list"),
        ({"notes": None}, "type list"),
        ({"rounds": True}, "type integer"),
        ({"weight": "1"}, "type float"),
        ({"route": "other", "error": "mine"}, "cannot change"),
    ],
)
def test_a_wrong_field_fails_the_node_and_writes_nothing(final_state, reply, message):
    state = final_state(ONE, nodes={"work": lambda state: {"text": "new", "log": "x"} | reply})
    assert (state["outcome"], state["text"], state["log"]) == ("failed", "in", "")
    assert message in state["error"]
    state = final_state(LOOP, nodes={"review": lambda state: {"log": "x"} | reply | {"route": "send"}})
    assert (state["outcome"], state["log"]) == ("failed", "")
    assert message in state["error"]


def test_a_function_may_hand_back_the_state_that_it_was_shown(final_state):
    nodes = {"draft": lambda state: state | {"text": "new"}, "review": lambda state: state | {"route": "send"}}
    assert final_state(ek.load(text=REVIEW), nodes=nodes)["text"] == "new"


def test_a_given_field_may_be_written_and_a_verdicts_own_keys_only_if_declared():
    graph = ek.load(text="state_schema: {reason: {type: string}}\n" + REVIEW)
    verdict = {"route": "send", "score": 0.5, "reason": "fine", "tries": 2}
    run = ek.run(graph, state={"score": 7, "tries": 1}, verdicts=[verdict])
    assert run.steps[1].wrote == {"reason": "fine", "tries": 2}
    assert (run.state["score"], run.steps[1].score) == (7, 0.5)


def test_a_given_field_is_checked():
    with pytest.raises(ek.KitError, match="type integer"):
        ek.run(ONE, state={"rounds": "2"})
    with pytest.raises(ek.KitError, match="type integer"):
        ek.to_langgraph(ONE).invoke({"rounds": "2"})


def test_the_trace_shows_what_each_step_wrote():
    run = ek.run(ONE, nodes={"work": lambda state: {"notes": [AIMessage("<hello>")], "extra": {(1, 2): {3}}}})
    assert "wrote notes: [AIMessage('<hello>')]" in str(run)
    assert "&lt;hello&gt;" in run.as_html()
    assert json.loads(json.dumps(run.to_json()))["steps"][0]["wrote"]["extra"] == {"(1, 2)": "{3}"}


async def later(state, config):
    await asyncio.sleep(0)
    return {"log": config["configurable"]["user"]}


class Later:
    async def __call__(self, state, config):
        return await later(state, config)


@pytest.mark.parametrize(
    "function",
    [
        later,
        Later(),
        lambda state, config: later(state, config),
        lambda state, *, config=None: {"log": config["configurable"]["user"]},
        lambda state, name="ada": {"log": name},
        functools.partial(lambda name, state: {"log": name}, "ada"),
        RunnableLambda(lambda state, config: {"log": config["configurable"]["user"]}),
        RunnableLambda(later),
        RunnableLambda(dict) | RunnableLambda(later),
        StateGraph(dict).add_node(later).set_entry_point("later").compile(),
    ],
)
def test_every_form_of_function(final_state, function):
    assert final_state(ONE, config={"configurable": {"user": "ada"}}, nodes={"work": function})["log"] == "ada"


def test_async_functions_share_one_loop_even_in_a_notebook():
    loops = []

    async def note(state):
        loops.append(asyncio.get_running_loop())
        return ek.run(ONE, nodes={"work": later}, config={"configurable": {"user": "inner"}}).state["log"]

    async def cell():
        return ek.run(LOOP, nodes={"draft": note, "rework": note}, verdicts=["again", "send"])

    assert asyncio.run(cell()).artifact == "inner"
    assert loops[0] is loops[1]


@tool
def refund(order: int, amount: float) -> str:
    """Pays an amount back."""
    return f"{order}:{amount}"


@tool
async def slow_refund(order: int, amount: float) -> str:
    """Pays an amount back."""
    return f"{order}:{amount}"


async def plain_refund(order, amount):
    return f"{order}:{amount}"


@tool
def deferred_refund(order: int, amount: float):
    """A plain function that hands back a coroutine."""
    return plain_refund(order, amount)


@pytest.mark.parametrize("pay", [refund, slow_refund, plain_refund, deferred_refund, "{order}:{amount}".format])
def test_every_form_of_tool(final_state, pay):
    arguments = {"order": 7, "amount": 2.5}
    message = AIMessage("", tool_calls=[{"name": "pay", "args": arguments, "id": "1"}])
    nodes = {"work": lambda state: {"tool_calls": [("pay", arguments), *message.tool_calls]}}
    assert final_state(ONE, nodes=nodes, tools={"pay": pay})["text"] == "in\n\n7:2.5\n\n7:2.5"


@pytest.mark.parametrize("wrap", [lambda function: function, tool], ids=["function", "LangChain tool"])
def test_a_misspelt_argument_pays_nothing(final_state, wrap):
    paid = []

    def pay(amount: int = 100):
        """Pays."""
        paid.append(amount)

    nodes = {"work": lambda state: {"tool_calls": [("pay", {"amout": 5})]}}
    state = final_state(ONE, nodes=nodes, tools={"pay": wrap(pay)})
    assert (state["outcome"], paid) == ("failed", []) and "'amout'" in state["error"]


@pytest.mark.parametrize("pay", [refund, plain_refund])
def test_the_stepper_passes_a_tools_arguments_on(pay):
    nodes = {"work": lambda state: {"tool_calls": [("pay", {"order": 7, "amount": 2.5})]}}
    stepper = ek.stepper(ONE, nodes=nodes, tools={"pay": pay})
    stepper.answer({"turn": 0, "answer": ":next"})
    assert stepper.outcome == "finalized"


def test_a_tool_that_only_promises_its_work_fails(final_state):
    nodes = {"work": lambda state: {"tool_calls": [("pay", "12")]}}
    assert final_state(ONE, nodes=nodes, tools={"pay": lambda text: map(int, text)})["outcome"] == "failed"


def test_a_model_gives_a_langchain_tool_its_arguments():
    plan = "nodes: [{id: work, kind: llm, runner: {mode: plan}}]\nedges: [{from: work, to: finalize}]"
    proposal = {"tool_calls": [{"tool": "pay", "input": '{"order": 7, "amount": 2.5}'}]}
    model = FakeListChatModel(responses=[json.dumps(proposal)])
    assert ek.run(ek.load(text=plan), model=model, tools={"pay": refund}, approve=True).artifact == "7:2.5"


def test_a_function_that_runs_out_of_items_fails(final_state):
    assert final_state(ONE, nodes={"work": lambda state: next(iter(()))})["outcome"] == "failed"


def test_the_fuse_counts_a_nodes_model_calls():
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, model_calls: 4")
    text = changed(text, "kind: judge,", "kind: judge, model_calls: 0,")
    graph = ek.load(text=changed(text, "max_iterations: 3", "max_iterations: 3, max_model_calls: 5"))
    run = ek.run(graph, verdicts=["again"] * 3)
    assert (run.outcome, run.model_calls, run.path) == ("exhausted", 5, ["draft", "review", "rework", "review"])


@pytest.mark.parametrize("node", ["draft, kind: llm", "kind: judge"])
def test_a_node_with_no_model_calls_never_asks_the_model(final_state, node):
    model = FakeListChatModel(responses=["a draft", "send", "unused"])
    state = final_state(ek.load(text=changed(REVIEW, node, node + ", model_calls: 0")), model=model)
    assert (state["outcome"], model.i) == ("failed", 0 if "draft" in node else 1)
    assert "model_calls: 0" in state["error"]


def test_a_function_with_a_state_type_of_its_own_and_no_text(final_state):
    class Own(TypedDict):
        rounds: int

    def work(state: Own) -> Own:
        return {"rounds": state["rounds"] * 10}

    assert final_state(ONE, {"rounds": 2}, nodes={"work": work})["rounds"] == 22


def test_an_approval_that_changes_nothing_keeps_the_score(app_of):
    text = changed(GATE, "{id: rewrite, kind: llm}", "{id: rewrite, kind: llm, runner: {mode: plan}}")
    app = app_of(text, nodes={"rate": lambda state: high("rewrite"), "rewrite": lambda state: state["text"]})
    app.invoke({"text": "in"}, THREAD)
    assert app.invoke(Command(resume=True), THREAD)["route"] == "high"


def high(route):
    return {"route": route, "score": 0.9}


@pytest.mark.parametrize(
    ("verdicts", "rewritten", "outcome"),
    [
        ([high("direct")], "", "finalized"),
        ([{"route": "direct", "score": 0.1}, high("direct")], "", "finalized"),
        (["second", high("done")], "", "finalized"),
        (["direct"], "", "failed"),
        ([high("second"), "done"], "", "failed"),
        ([high("second"), "no such route"], "", "failed"),
        ([high("rewrite")], "another text", "failed"),
        ([high("rewrite")], {"notes": ["other work"]}, "failed"),
    ],
)
def test_a_rule_reads_the_latest_score_and_no_stale_one(final_state, verdicts, rewritten, outcome):
    state = final_state(ek.load(text=GATE), verdicts=verdicts, outputs={"rewrite": [rewritten]})
    assert state["outcome"] == outcome
    assert outcome == "finalized" or "'judge.score', which is missing" in state["error"]


def test_thinking_that_the_prompt_opened_is_left_out():
    assert without_thinking("Hmm, revise?\n</think>\n\nDear customer") == "Dear customer"
    assert read_verdict('{"route": "b"}? No.</think>```json\n{"route": "a"}\n```', "ab").route == "a"
    assert without_thinking("<think>a</think>\n<think>b</think>Dear customer") == "Dear customer"
    assert without_thinking("Use <think> and </think>.") == "Use <think> and </think>."
    assert read_verdict('{"reason": "it leaks </think> a", "route": "b"}', ["a", "b"]).route == "b"
    with pytest.raises(UnclearVerdict):
        read_verdict("a</think>", ["a", "b"])
