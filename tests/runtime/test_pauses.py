"""Approvals that edit a draft or give a reason: in a Run, in `to_langgraph` and in the export."""

import asyncio

import pytest
from apps import THREAD
from graphs import changed
from langgraph.types import Command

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
        return ek.run(ek.load(text=SEND), nodes=nodes, tools={"mail": lambda given: sent.append(given)})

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
    + [{"approve": False, "text": "a"}, {"approve": True, "reason": "a"}, {"approve": True, "tool_calls": "mail"}],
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
        app = app_of(text, nodes=nodes, tools={"mail": lambda given: sent.append(given)})
        app.invoke({}, THREAD)
        app.update_state(THREAD, {"reply": "Edited.", "amount": 50})
        return app

    paused({"body": "Draft.", "amount": 500, "order": 500}).invoke(Command(resume=True), THREAD)
    asked = paused("Dear Ada, Draft.").invoke(Command(resume=True), THREAD)["__interrupt__"][0].value
    assert "Give tool_calls" in asked["problem"]
    assert sent == [{"body": "Edited.", "amount": 50, "order": 500}]


@pytest.mark.parametrize(
    ("update", "as_node", "message"),
    [({"txet": "a"}, None, "Did you mean 'text'"), ({"amount": "5"}, None, "integer"), ({}, "write_approval", "skip")],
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
