"""The compiled graph as LangGraph's users treat one: in batches, as a subgraph, on long threads."""

import asyncio
import operator
import sqlite3
from typing import Annotated, TypedDict

import pytest
from apps import THREAD
from graphs import REVIEW, changed
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph, add_messages
from langgraph.types import Command, interrupt

import euleragent_kit as ek

FIELDS = "state_schema: {notes: {type: list, merge: append_list}, name: {type: string, merge: first_write}}\n"
ACT = """\
nodes: [{id: act, kind: llm, retries: 1, guardrails: {tool_call_budget: {pay: 5}}}]
edges: [{from: act, to: finalize}]
"""
LOOP = {"draft": lambda state: "draft", "review": lambda state: "send", "rework": lambda state: "better"}


def test_a_node_returns_only_what_it_changed(app_of):
    nodes = LOOP | {"draft": lambda state: {"notes": ["a"]}}
    updates = list(app_of(FIELDS + REVIEW, nodes=nodes).stream({"text": "in", "notes": ["b"], "name": "c"}, THREAD))
    shown = [
        {key: value for key, value in update.items() if "run" not in key}
        for each in updates
        for update in each.values()
    ]
    assert shown == [{"notes": ["a"]}, {"route": "send"}]


@pytest.mark.parametrize("given", [{"input": "a"}, {"question": "a"}, {"text": None}, {"text": {"a": 1}}, "a"])
def test_no_run_starts_on_a_text_that_went_astray(app_of, given):
    with pytest.raises(Exception, match="text|state_schema"):
        app_of(REVIEW, nodes=LOOP).invoke(given, THREAD)


def test_an_undeclared_field_says_how_to_declare_it():
    with pytest.raises(ek.KitError, match="'order'.*state_schema.*type: integer"):
        ek.to_langgraph(ek.load(text=REVIEW)).invoke({"text": "a", "order": 7})


@pytest.mark.parametrize("value", [True, 7, 0.5, "a", [1], {"a": 1}, None])
def test_that_advice_works(value):
    with pytest.raises(ek.KitError) as refused:
        ek.to_langgraph(ek.load(text=REVIEW)).invoke({"own": value})
    declared = "state_schema: {" + str(refused.value).split("`")[1] + "}\n"
    assert ek.to_langgraph(ek.load(text=declared + REVIEW), nodes=LOOP).invoke({"own": value})["own"] == value


def test_no_field_carries_over_into_the_threads_next_run(app_of):
    seen = []
    rule = "rules: [{route: send, field: vip, equals: true, default: false}], otherwise: again"
    text = FIELDS + changed(REVIEW, "[send, again]", f"[send, again], {rule}")
    nodes = {"draft": lambda state: seen.append(state) or {"name": state["text"], "notes": ["a"]}, "rework": str}
    app = app_of(text, nodes=nodes)
    app.invoke({"text": "first", "vip": True}, THREAD)
    with pytest.raises(Exception, match="exhausted"):
        app.invoke({"text": "second"}, THREAD)
    assert "vip" not in app.get_state(THREAD).values
    last = app.invoke({"text": "third", "vip": True, "notes": ["given"]}, THREAD)
    assert (seen[1]["notes"], "name" in seen[1], "vip" in seen[1]) == ([], False, False)
    assert (last["name"], last["notes"], len(last[":run"]["steps"])) == ("third", ["given", "a"], 2)


def test_with_real_work_a_missing_tool_fails(app_of):
    with pytest.raises(Exception, match="ended failed.*no such tool"):
        app_of(ACT, nodes={"act": lambda state: {"tool_calls": [("pay", "1")]}}).invoke({}, THREAD)


@pytest.mark.parametrize("saver", [None, InMemorySaver], ids=["unsaved", "saved"])
def test_a_batch_of_runs_with_tools_ends(app_of, saver):
    nodes = {"act": lambda state: {"tool_calls": [("pay", state["text"])]}}
    app = app_of(ACT, nodes=nodes, tools={"pay": str.upper}, checkpointer=saver and saver())
    threads = [{"configurable": {"thread_id": str(number)}} for number in range(40)]
    results = asyncio.run(asyncio.wait_for(app.abatch([{"text": "a"}] * 40, threads), 60))
    results += app.batch([{"text": "a"}] * 8, [thread | {"max_concurrency": 1} for thread in threads[:8]])
    assert {result["text"] for result in results} == {"a\n\nA"}


@pytest.mark.parametrize("awaited", [False, True])
def test_a_tool_is_paid_once_when_a_later_one_fails_or_pauses(app_of, awaited):
    paid, amounts, answers = [], iter(["5", "500"]), iter([None])

    async def mail(text):
        if next(answers, True) is None:
            raise OSError("down")
        return interrupt(f"Send {text}?")

    def act(state):
        amount = next(amounts)
        return {"tool_calls": [("pay", amount), ("mail", amount)]}

    app = app_of(ACT, nodes={"act": act}, tools={"pay": paid.append, "mail": mail})
    invoke = (lambda *given: asyncio.run(app.ainvoke(*given))) if awaited else app.invoke
    assert invoke({}, THREAD)["__interrupt__"][0].value == "Send 5?"
    done = invoke(Command(resume="sent"), THREAD)
    assert (done["text"], paid) == ("sent", ["5"])
    assert [call["input"] for call in done[":run"]["steps"][0]["tool_calls"]] == ["5"] * 3


def test_checkpoints_grow_with_the_rounds_not_their_square(app_of):
    def stored(rounds):
        verdicts, database = iter(["again"] * rounds + ["send"]), sqlite3.connect(":memory:", check_same_thread=False)
        text = changed(REVIEW, "max_iterations: 3", "max_iterations: 201")
        app = app_of(text, nodes=LOOP | {"review": lambda state: next(verdicts)}, checkpointer=SqliteSaver(database))
        steps = app.invoke({"text": "in"}, THREAD)[":run"]["steps"]
        assert app.get_state(THREAD).values[":run"]["steps"] == steps
        return len(database.serialize())

    assert stored(200) < 15 * stored(20)


@pytest.mark.parametrize("reducer", [operator.add, add_messages, None])
def test_as_a_subgraph_it_doubles_no_list(app_of, reducer):
    class Parent(TypedDict):
        text: str
        own: Annotated[list, operator.add]
        notes: Annotated[list, reducer]

    nodes = {"draft": lambda state: {"notes": [AIMessage("new")]}, "rework": str}
    inner = app_of(FIELDS + REVIEW, nodes=nodes, checkpointer=None)
    parent = StateGraph(Parent).add_node("inner", inner).add_edge(START, "inner").compile(InMemorySaver())
    parent.invoke({"text": "in", "own": [1], "notes": [HumanMessage("old")]}, THREAD)
    done = parent.invoke(Command(resume="send"), THREAD)
    assert (done["own"], [note.content for note in done["notes"]]) == ([1], ["old", "new"])
    assert parent.get_state(THREAD).values == done


ADDED = "state_schema: {total: {type: integer, merge: sum_int}, log: {type: string, merge: concat_str}}\n"
ADDS = {"act": lambda state: {"total": 2, "log": "b"}}


@pytest.mark.parametrize("awaited", [False, True])
@pytest.mark.parametrize("reducer", [operator.add, lambda old, new: old + new, lambda old, new: new, None])
def test_as_a_subgraph_it_adds_to_a_number_or_a_text_once(app_of, reducer, awaited):
    """A branch beside it pauses, so the parent takes what the subgraph wrote from a checkpoint."""

    class Parent(TypedDict):
        total: Annotated[int, reducer]
        log: Annotated[str, reducer]
        own: str

    builder = StateGraph(Parent).add_node("inner", app_of(ADDED + ACT, nodes=ADDS, checkpointer=None))
    builder.add_node("beside", lambda state: {"own": interrupt("?")}).add_edge(START, "inner").add_edge(START, "beside")
    parent = builder.compile(InMemorySaver())
    invoke = (lambda *given: asyncio.run(parent.ainvoke(*given))) if awaited else parent.invoke
    invoke({"total": 5, "log": "a", "own": ""}, THREAD)
    assert invoke(Command(resume="done"), THREAD) == {"total": 7, "log": "ab", "own": "done"}


def test_a_function_that_invokes_it_gets_the_whole_state_and_the_usual_checks(app_of):
    class Parent(TypedDict):
        total: Annotated[int, operator.add]

    inner = app_of(ADDED + ACT, nodes=ADDS, checkpointer=None)

    def call(state, config):
        assert inner.invoke(state, config)["total"] == 7
        with pytest.raises(Exception, match="Did you mean 'text'"):
            inner.invoke({"txet": "a"})

    StateGraph(Parent).add_node(call).add_edge(START, "call").compile().invoke({"total": 5})


@pytest.mark.parametrize("tools", [[str], {"pay": None}])
def test_tools_that_cannot_be_called_are_refused_before_a_run(app_of, tools):
    with pytest.raises(Exception, match="takes a dict|must be an async or plain function"):
        app_of(ACT, nodes={"act": str}, tools=tools)


def test_the_state_has_a_json_schema(app_of):
    assert app_of(FIELDS + REVIEW, nodes=LOOP).get_input_jsonschema()["properties"]["name"]["type"] == "string"


def test_a_failed_node_can_be_tried_again_later(app_of):
    replies = iter([None, "at last"])
    app = app_of(REVIEW, nodes=LOOP | {"draft": lambda state: next(replies)})
    with pytest.raises(Exception, match="ended failed"):
        app.invoke({}, THREAD)
    assert app.invoke(None, THREAD)["text"] == "at last"
