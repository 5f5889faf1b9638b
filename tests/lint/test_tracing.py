import asyncio
import operator
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, RetryPolicy, Send, interrupt

import euleragent_kit as ek


class State(TypedDict, total=False):
    text: str
    verdict: str
    seen: Annotated[list, operator.add]


def idle(state):
    return {}


def judge(state):
    return {"verdict": state["text"]}


def desk(judge=judge, router=lambda state: state["verdict"], path_map=None):
    builder = StateGraph(State).add_node("judge", judge).add_node("revise", idle)
    builder.add_edge(START, "judge").add_edge("revise", "judge")
    return builder.add_conditional_edges("judge", router, path_map)


ROUTES = {"good": END, "fine": END, "bad": "revise"}


def test_labels_that_share_a_target_are_told_apart():
    trace = ek.trace(desk(path_map=ROUTES).compile(), {"text": "good"})
    assert trace and trace.paths == [["judge"]]
    assert trace.untaken == [("judge", "fine", "END"), ("judge", "bad", "revise")]
    assert trace.runs[0].state["verdict"] == "good" and trace.runs[0].steps[0].wrote == {"verdict": "good"}
    assert "No input took: judge (fine) → END, judge (bad) → revise." in str(trace)


def test_an_endless_loop_is_stopped_and_the_other_inputs_still_run():
    trace = ek.trace(desk(path_map=ROUTES), {"text": "bad"}, {"text": "good"}, {"text": "fine"})
    assert not trace and trace.paths[0] == ["judge", "revise"] * 50 + ["<stopped>"] and trace.untaken == []
    assert "[judge (bad) → revise] × 50" in str(trace) and "3 runs: 2 finished, 1 stopped." in str(trace)
    assert len(ek.trace(desk(path_map=ROUTES), {"text": "bad"}, max_steps=4).runs[0].steps) == 4


@pytest.mark.parametrize(("path_map", "error"), [(ROUTES, KeyError), (None, ek.KitError)])
def test_a_label_that_leads_nowhere_fails_its_run(path_map, error):
    trace = ek.trace(desk(path_map=path_map), {"text": "<b>odd</b>"})
    assert not trace.ok and trace.paths == [["judge", "<failed>"]] and isinstance(trace.runs[0].error, error)
    assert "<b>odd" not in trace.as_html()


def test_routes_that_cannot_be_read_are_not_called_covered():
    words = str(ek.trace(desk(), {"text": END}))
    assert "cannot be read" in words and "Every route" not in words


def test_a_pause_is_resumed_by_the_next_input_and_nothing_is_stored():
    saver = InMemorySaver()
    asking = desk(lambda state: {"verdict": interrupt("Good?")}, path_map=ROUTES)
    for app in (asking.compile(saver), asking.compile()):
        trace = ek.trace(app, {}, Command(resume="bad"), Command(resume="good"), {})
        assert trace and trace.paths == [["judge", "revise", "judge"], ["judge", "<paused>"]]
    assert not saver.storage
    before = desk(path_map=ROUTES).compile(interrupt_before=["revise"])
    assert ek.trace(before, {"text": "bad"}, None).paths == [["judge", "revise", "judge", "<paused>"]]


def test_inputs_share_a_thread_only_when_asked():
    forgetful = desk(lambda state: {"verdict": "good"} if state["text"] else {}, path_map=ROUTES)
    app, inputs = forgetful.compile(InMemorySaver()), [{"text": "a"}, {"text": ""}]
    assert ek.trace(app, *inputs).paths[1] == ["judge", "<failed>"]
    assert ek.trace(app, *inputs, config={"configurable": {"thread_id": "1"}}).paths[1] == ["judge"]


def test_an_async_app_runs_inside_an_event_loop():
    async def slow(state):
        return judge(state)

    async def cell():
        return ek.trace(desk(slow, path_map=ROUTES), {"text": "good"}, {"text": "odd"})

    assert asyncio.run(cell()).paths == [["judge"], ["judge", "<failed>"]]


def test_a_router_at_the_start_with_sends_jumps_and_a_subgraph():
    def spread(state):
        return [Send("work", {"text": letter}) for letter in state["text"]] or "inner"

    def leave(state):
        return Command(goto="last", graph=Command.PARENT)

    inner = StateGraph(State).add_node(leave).add_edge(START, "leave").compile()
    builder = StateGraph(State).add_node("work", lambda state: Command(goto="last", update={"seen": [1]}))
    builder.add_node("inner", inner).add_node("last", idle).add_conditional_edges(START, spread)
    assert ek.trace(builder, {"text": "ab"}).untaken == [("START", "inner", "inner"), ("inner", "goto", "last")]
    trace = ek.trace(builder, {"text": "ab"}, {"text": ""})
    assert trace.paths == [["work", "work", "last"], ["inner", "last"]] and trace.untaken == []


def test_a_retry_is_one_step():
    failures = [ConnectionError()]

    def flaky(state):
        if failures:
            raise failures.pop()

    policy = RetryPolicy(initial_interval=0, jitter=False)
    builder = StateGraph(State).add_node(flaky, retry_policy=policy).add_edge(START, "flaky")
    assert ek.trace(builder, {"text": ""}).paths == [["flaky"]]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["graph.yaml", {}], "needs a StateGraph"),
        ([desk()], "at least one input"),
        ([desk(), Command(resume=True)], "did not pause"),
        ([StateGraph(State), {}], "does not compile"),
    ],
)
def test_wrong_calls(args, words):
    with pytest.raises(ek.KitError, match=words):
        ek.trace(*args)


def test_the_routes_of_a_prebuilt_agent_are_seen():
    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **_):
            return self

    def search() -> str:
        """Look something up."""
        return "Found."

    asks = AIMessage("", tool_calls=[{"name": "search", "args": {}, "id": "1"}])
    agent = create_agent(Model(messages=iter(["Hello.", asks, "Done."])), [search])
    assert [route.target for route in ek.trace(agent, {"messages": "Hi"}).untaken] == ["tools", "model"]
    trace = ek.trace(agent, {"messages": "Look it up."})
    assert trace.paths == [["model", "tools", "model"]] and not trace.untaken


def test_an_error_handler_comes_after_its_node():
    builder = StateGraph(State).add_node(judge, error_handler=idle).add_edge(START, "judge")
    assert ek.trace(builder, {}).paths == [["judge", "__error_handler__judge"]]
