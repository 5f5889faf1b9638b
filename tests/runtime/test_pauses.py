"""Approvals that edit a draft or give a reason: in a Run, in `to_langgraph` and in the export."""

import asyncio
from typing import TypedDict

import pytest
from apps import THREAD
from graphs import changed
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send

import euleragent_kit as ek

SEND = """\
state_schema: {amount: {type: integer}, drafts: {type: list, merge: append_list}}
nodes:
  - {id: write, kind: llm, runner: {mode: plan, force_tool: mail, max_loops: 2}}
edges:
  - {from: write, to: finalize}
"""
AGAIN = SEND + "  - {from: write, to: write, when: rejected}\n"
PARKED = """\
nodes:
  - {id: sort, kind: judge, judge: {route_values: [pay, unsure], rules: [{route: pay, contains: pay}], park: true}}
  - {id: paid, kind: llm}
edges:
  - {from: sort, to: paid, when: judge.route == pay}
  - {from: sort, to: finalize, when: judge.route == unsure}
  - {from: paid, to: finalize}
"""


@pytest.fixture
def sent():
    return []


@pytest.fixture
def work(sent):
    def write(state):
        text = " ".join([state.get("run.rejected_text", "Draft."), *state["judge.suggestions"]])
        return {"text": text, "amount": 500, "drafts": [text]}

    return {"nodes": {"write": write}, "tools": {"mail": sent.append}}


@pytest.mark.parametrize("engine", ["graph", "pattern"])
def test_an_edit_is_what_is_sent(work, sent, engine):
    paused = ek.run(ek.load(text=SEND), "in", engine=engine, **work)
    assert (paused.waiting.fields["amount"], "amount" in paused.state) == (500, False)
    done = paused.resume(approve=True, text="Edited.")
    assert (done.artifact, sent, done.state["amount"]) == ("Edited.", ["Edited."], 500)
    assert done.steps[0].why == "its plan was approved, with the text edited"
    assert paused.resume({"approve": True, "text": "Edited."}) is done


def test_an_edit_reaches_an_argument_but_is_refused_where_it_cannot(sent):
    def paused(given):
        nodes = {"write": lambda state: {"text": "Draft.", "tool_calls": [("mail", given)]}}
        return ek.run(
            ek.load(text=SEND), nodes=nodes, tools={"mail": lambda text=None, **given: sent.append(text or given)}
        )

    paused({"to": "ada", "body": "Draft."}).resume(approve=True, text="Edited.")
    inside = paused("Dear Ada, Draft.")
    with pytest.raises(ek.KitError, match="Give tool_calls"):
        inside.resume(approve=True, text="Edited.")
    inside.resume(approve=True, text="Edited.", tool_calls=[("mail", "Dear Ada, Edited.")])
    assert sent == [{"to": "ada", "body": "Edited."}, "Dear Ada, Edited."]


@pytest.mark.parametrize("engine", ["graph", "pattern"])
def test_a_rejected_edge_passes_the_reason_and_the_draft_on(work, sent, engine):
    paused = ek.run(ek.load(text=AGAIN), "in", engine=engine, **work).resume(approve=False, reason="Be kind.")
    assert (paused.moves, paused.text, paused.state["drafts"]) == ([("write", ":rejected")], "in", [])
    assert paused.resume(False).outcome == "exhausted"
    assert (paused.resume(True).state["drafts"], sent) == (["Draft. Be kind."], ["Draft. Be kind."])


def test_with_no_edge_the_reason_is_in_the_trace(work):
    run = ek.run(ek.load(text=SEND), **work).resume(approve=False, reason="Too much.")
    assert (run.outcome, run.moves, run.steps[0].why) == ("rejected", [], "its plan was rejected: Too much.")


@pytest.mark.parametrize(
    "answer",
    [{"approve": "no"}, {"approve": 1}, {"text": "a"}, {"approve": True, "txet": "a"}, {"approve": True, "text": None}]
    + [{"approve": False, "text": "a"}, {"approve": True, "reason": "a"}, {"approve": True, "tool_calls": "mail"}]
    + [{"approve": True, "text": ""}, {"approve": True, "text": " \n"}],
)
def test_an_answer_that_does_not_fit_asks_again(app_of, work, sent, answer):
    with pytest.raises(ek.KitError):
        ek.run(ek.load(text=SEND), **work).resume(answer)
    app = app_of(SEND, **work)
    app.invoke({"text": "in"}, THREAD)
    assert "problem" in app.invoke(Command(resume=answer), THREAD)["__interrupt__"][0].value
    assert sent == []


@pytest.mark.parametrize("way", ["answer", "update_state", "whole state", "command", "async"])
def test_each_way_to_edit_in_langgraph(app_of, work, sent, way):
    app, answer = app_of(SEND, **work), Command(resume=True)
    paused = app.invoke({"text": "in"}, THREAD)
    if way == "answer":
        answer = Command(resume={"approve": True, "text": "Edited."})
    elif way == "command":
        answer = Command(resume=True, update={"text": "Edited."})
    elif way == "async":
        asyncio.run(app.aupdate_state(THREAD, {"text": "Edited."}))
    else:
        kept = paused if way == "whole state" else {}
        app.update_state(THREAD, kept | {"text": "Edited."})
    done = app.invoke(answer, THREAD)
    assert (done["text"], sent, len(done[":run"]["steps"])) == ("Edited.", ["Edited."], 1)
    assert done.get("run.path", ["write"]) == ["write"]


def test_an_edited_field_wins_and_the_question_shows_the_edit(app_of, work):
    app = app_of(SEND, **work)
    app.invoke({"text": "in"}, THREAD)
    app.update_state(THREAD, {"amount": 50, "drafts": ["note"]})
    app.update_state(THREAD, {"text": "Edited."})
    asked = app.invoke(None, THREAD)["__interrupt__"][0].value
    assert (asked["question"], asked["fields"]) == ("Run mail('Edited.')?", {"drafts": ["Draft."]})
    done = app.invoke(Command(resume=True), THREAD)
    assert (done["amount"], done["drafts"]) == (50, ["note", "Draft."])


def test_an_edited_field_reaches_the_call_that_was_made_of_it(app_of, sent):
    text = changed(SEND, "amount: {type: integer}", "amount: {type: integer}, reply: {type: string}")

    def paused(given):
        nodes = {"write": lambda state: {"reply": "Draft.", "amount": 500, "tool_calls": [("mail", given)]}}
        app = app_of(text, nodes=nodes, tools={"mail": lambda text=None, **given: sent.append(text or given)})
        app.invoke({}, THREAD)
        app.update_state(THREAD, {"reply": "Edited.", "amount": 50})
        return app

    paused({"body": "Draft.", "amount": 500, "order": 500}).invoke(Command(resume=True), THREAD)
    asked = paused("Dear Ada, Draft.").invoke(Command(resume=True), THREAD)["__interrupt__"][0].value
    assert "Give tool_calls" in asked["problem"]
    assert sent == [{"body": "Edited.", "amount": 50, "order": 500}]


@pytest.mark.parametrize(
    ("written", "first", "given", "paid"),
    [({"amount": 500}, 50, {"amount": 500}, [{"amount": 50}]), ({}, 500, {"amount": 500}, [{"amount": 50}])]
    + [({"amount": 500}, 1, "Pay 500", [])],
    ids=["back to its earlier value", "not written by the plan", "inside a text"],
)
def test_an_edited_amount_is_never_paid_as_it_was(app_of, sent, written, first, given, paid):
    nodes = {"write": lambda state: written | {"tool_calls": [("mail", given)]}}
    app = app_of(SEND, nodes=nodes, tools={"mail": lambda text=None, **given: sent.append(text or given)})
    app.invoke({"amount": first}, THREAD)
    app.update_state(THREAD, {"amount": 50})
    state = app.invoke(Command(resume=True), THREAD)
    assert (state["amount"], sent, "__interrupt__" in state) == (50, paid, not paid)


def test_only_the_changes_in_a_whole_state_are_edits(app_of, work, sent):
    app = app_of(SEND, **work)
    app.invoke({"text": "in", "drafts": ["given"]}, THREAD)
    app.update_state(THREAD, app.get_state(THREAD).values | {"amount": 50})
    done = app.invoke(Command(resume=True), THREAD)
    assert (done["amount"], done["drafts"], sent) == (50, ["given", "Draft."], ["Draft."])


def test_each_of_several_edits_counts_and_only_for_its_own_question(app_of, work, sent):
    app = app_of(AGAIN, **work)
    app.invoke({"text": "in"}, THREAD)
    asked = app.get_state(THREAD).config
    app.bulk_update_state(THREAD, [[({"text": "Edited."}, "write")], [({"amount": 50}, "write")]])
    assert app.invoke(Command(resume=True), THREAD)["amount"] == 50
    app.invoke(Command(update={"text": "On a branch."}), asked)
    app.invoke(Command(resume=False), THREAD)
    assert app.invoke(Command(resume=True), THREAD)["amount"] == 500
    assert sent == ["Edited.", "Draft."]


@pytest.mark.parametrize(
    ("update", "as_node", "message"),
    [({"txet": "a"}, None, "Did you mean 'text'"), ({"amount": "5"}, None, "integer"), ({}, "write_approval", "skip")]
    + [({"tool_calls": []}, None, "with the answer"), ([("text", "a")], None, "is a dict")],
)
def test_an_update_that_would_be_lost_is_refused(app_of, work, update, as_node, message):
    app = app_of(SEND, **work)
    app.invoke({"text": "in"}, THREAD)
    with pytest.raises(Exception, match=message):
        app.update_state(THREAD, update, as_node)


def test_a_person_may_change_a_parked_route_to_another_route(app_of):
    app = app_of(PARKED, nodes={"paid": lambda state: "paid"})
    assert app.invoke({"text": "hm"}, THREAD)["__interrupt__"][0].value["route"] == "unsure"
    app.update_state(THREAD, {"route": "Pay"})
    assert "not one of the routes" in app.invoke(Command(resume=True), THREAD)["__interrupt__"][0].value["problem"]
    app.update_state(THREAD, {"route": "pay"})
    assert app.invoke(Command(resume=True), THREAD)["text"] == "paid"


@pytest.mark.parametrize("first", [True, False])
def test_an_answered_checkpoint_cannot_be_answered_again(app_of, work, sent, first):
    app = app_of(AGAIN, **work)
    app.invoke({"text": "in"}, THREAD)
    asked = app.get_state(THREAD).config
    app.invoke(Command(resume=first), asked)
    with pytest.raises(Exception, match="moved on"):
        app.invoke(Command(resume=not first), asked)
    with pytest.raises(Exception, match="moved on"):
        asyncio.run(app.ainvoke(Command(resume=not first), asked))
    assert len(sent) == first
    assert "__interrupt__" in app.invoke(None, asked)  # the way to a new branch
    assert app.invoke(Command(resume=True), THREAD)["text"] == "Draft."


class Parent(TypedDict):
    text: str


def around(inner, checkpointer=None):
    return StateGraph(Parent).add_node("inner", inner).add_edge(START, "inner").compile(checkpointer)


@pytest.mark.parametrize("awaited", [False, True])
def test_nor_can_a_parents_answered_checkpoint(app_of, work, sent, awaited):
    inner, thread = app_of(SEND, **work, checkpointer=None), {"configurable": {"thread_id": 1}}
    app = around(inner, InMemorySaver())
    invoke = (lambda *given: asyncio.run(app.ainvoke(*given))) if awaited else app.invoke
    invoke({"text": "in"}, thread)
    asked = app.get_state(thread).config
    assert invoke(Command(resume=True), asked) == {"text": "Draft."}
    with pytest.raises(Exception, match="moved on"):
        invoke(Command(resume=False), asked)
    assert "__interrupt__" in invoke(None, asked)  # the way to a new branch
    assert sent == ["Draft."]


@pytest.mark.parametrize("awaited", [False, True])
def test_a_parents_update_starts_a_new_run_whose_draft_is_shown_first(app_of, work, sent, awaited):
    nodes = {"write": lambda state: f"Re: {state['text']}"}
    app = around(app_of(SEND, nodes=nodes, tools=work["tools"], checkpointer=None), InMemorySaver())
    invoke = (lambda *given: asyncio.run(app.ainvoke(*given))) if awaited else app.invoke
    invoke({"text": "in"}, THREAD)
    app.update_state(THREAD, {"text": "other"})
    assert (invoke(Command(resume=True), THREAD)["__interrupt__"][0].value["text"], sent) == ("Re: other", [])
    app.update_state(app.get_state(THREAD, subgraphs=True).tasks[0].state.config, {"text": "Edited."})
    assert (invoke(Command(resume=True), THREAD), sent) == ({"text": "Edited."}, ["Edited."])


def test_two_graphs_down_an_answer_arrives_and_its_call_is_made_once(app_of, work, sent):
    """The graph between has finished, so the second answer never reaches this one."""
    app = around(around(app_of(SEND, **work, checkpointer=None)), InMemorySaver())
    app.invoke({"text": "in"}, THREAD)
    asked = app.get_state(THREAD).config
    for answer in (True, False):
        app.invoke(Command(resume=answer), asked)
        assert sent == ["Draft."]


def test_subgraphs_side_by_side_each_get_their_own_answer(app_of, work, sent):
    class Own(TypedDict):
        names: list

    inner = app_of(SEND, nodes={"write": lambda state: state["text"]}, tools=work["tools"], checkpointer=None)
    builder = StateGraph(Own).add_node("inner", inner)
    builder.add_conditional_edges(START, lambda state: [Send("inner", {"text": name}) for name in state["names"]])
    app = builder.compile(InMemorySaver())
    for asked in app.invoke({"names": ["a", "b"]}, THREAD)["__interrupt__"]:
        app.invoke(Command(resume={asked.id: {"approve": True, "text": asked.value["text"].upper()}}), THREAD)
    assert sorted(sent) == ["A", "B"]


def test_a_refusal_after_an_approval_was_cancelled_runs_no_tool(app_of, work, sent):
    async def approve_and_hang_up():
        resuming = asyncio.create_task(app.ainvoke(Command(resume=True), THREAD))
        while not sent:
            await asyncio.sleep(0.001)
        resuming.cancel()
        await asyncio.wait([resuming])

    async def mail(text):
        sent.append(text)
        await asyncio.sleep(5)

    app = app_of(SEND, nodes=work["nodes"], tools={"mail": mail})
    app.invoke({"text": "in"}, THREAD)
    asyncio.run(approve_and_hang_up())
    with pytest.raises(Exception, match="ended rejected"):
        app.invoke(Command(resume=False), THREAD)
    assert len(sent) == 1


@pytest.mark.parametrize("awaited", [False, True])
@pytest.mark.parametrize(("answer", "outcome"), [(False, "rejected"), (True, "failed")])
def test_a_run_that_stops_at_an_approval_leaves_nothing_open(app_of, work, answer, outcome, awaited):
    app = app_of(SEND, nodes=work["nodes"], tools={"mail": int})
    app.invoke({"text": "in"}, THREAD)
    for given in (Command(resume=answer), Command(resume=True), None):
        with pytest.raises(Exception, match=f"ended {outcome}"):
            asyncio.run(app.ainvoke(given, THREAD)) if awaited else app.invoke(given, THREAD)
        saved = app.get_state(THREAD)
        assert (saved.interrupts, saved.next, saved.values[":run"]["outcome"]) == ((), (), outcome)
    assert "__interrupt__" in app.invoke({"text": "next"}, THREAD)


def test_a_verdict_may_be_a_dict_with_fields(app_of):
    text = changed(PARKED, ", rules: [{route: pay, contains: pay}], park: true", "")
    app = app_of("state_schema: {by: {type: string}}\n" + text, nodes={"paid": lambda state: state["by"]})
    app.invoke({"text": ""}, THREAD)
    asked = app.invoke(Command(resume={"route": "pay", "bye": "Ada"}), THREAD)["__interrupt__"][0].value
    assert "Did you mean 'by'" in asked["problem"]
    assert app.invoke(Command(resume={"verdict": {"route": "pay", "by": "Ada"}}), THREAD)["text"] == "Ada"
