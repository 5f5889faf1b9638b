"""A thread that the release paused, from `to_langgraph` or from an export, goes on as it would have."""

import sqlite3
import zipfile
from pathlib import Path

import paused_threads
import pytest
from apps import APPS
from langgraph.types import Command
from paused_threads import ANSWERS, GRAPH, app_on, thread

import euleragent_kit as ek

DRAFT = "Ada Add the date."


@pytest.fixture
def database():
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    with zipfile.ZipFile(Path(__file__).with_name("paused_threads.zip")) as archive:
        connection.deserialize(archive.read("threads.sqlite"))
    return connection


def ending(app, config, answers):
    try:
        for answer in answers:
            state = app.invoke(Command(resume=answer), config)
    except Exception as stop:  # an export has a RunStopped of its own
        return stop.outcome, stop.path, stop.state
    assert "__interrupt__" not in state
    path = [step["node"] for step in state[":run"]["steps"]]
    return "finalized", state.get("run.path", path), state


@pytest.mark.parametrize("declared", ["", "state_schema: {customer: {type: string}}\n"], ids=["as it was", "declared"])
@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.parametrize("way", APPS)
def test_it_ends_as_a_run_that_was_never_saved(database, monkeypatch, way, name, declared):
    monkeypatch.setattr(paused_threads, "GRAPH", declared + GRAPH)
    before, after = ANSWERS[name]
    nodes = {"draft": lambda state: "Dear Ada", "search": lambda state: DRAFT}
    run = ek.run(
        ek.load(text=GRAPH), "Hello", state={"amount": 500}, nodes=nodes, tools={"web.search": lambda _: "Found."}
    )
    for answer in before:
        run = run.resume(answer)
    searches, made_before = [], len(run.tool_calls)
    app = app_on(database, way, searches)
    saved = app.get_state(thread(way, name))
    assert (saved.values["text"], saved.values["amount"], len(saved.interrupts)) == (run.text, 500, 1)
    for answer in after:
        run = run.resume(answer)

    outcome, path, state = ending(app, thread(way, name), after)
    assert (outcome, path, state["text"], state["customer"]) == (run.outcome, run.path, run.text, "Ada")
    assert searches == [call.input for call in run.tool_calls[made_before:]]
    assert state[":run"]["model_calls"] == run.model_calls
    assert len(app.get_state(thread(way, name)).values[":run"]["steps"]) >= len(run.path)


@pytest.mark.parametrize("way", APPS)
def test_it_can_be_edited_and_then_used_for_a_new_run(database, monkeypatch, way):
    monkeypatch.setattr(paused_threads, "GRAPH", "state_schema: {customer: {type: string}}\n" + GRAPH)
    searches, config = [], thread(way, "refusal")
    app = app_on(database, way, searches)
    app.update_state(config, {"text": "Edited."})
    assert ending(app, config, [True, "send", True])[0] == "finalized"
    assert searches == ["Edited."]
    app.invoke({"text": "Hi", "customer": "Bo", "amount": 1}, config)
    outcome, path, state = ending(app, config, ["send"])
    assert (outcome, path, state["text"]) == ("finalized", ["draft", "review", "check"], "Dear Bo")
    assert len(list(app.get_state_history(config))) > 10
