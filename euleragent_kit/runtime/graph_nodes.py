"""A step of a run as a LangGraph node, for `invoke` and for `ainvoke`."""

import inspect
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from langchain_core.runnables import Runnable
from langchain_core.runnables.config import run_in_executor
from langgraph.errors import GraphBubbleUp
from langgraph.func import task
from langgraph.types import interrupt

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.calling import Caller, Result, run_now
from euleragent_kit.runtime.graph_state import changes_of, load_run, saved_form
from euleragent_kit.runtime.pauses import edited_calls, read_answer
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RUN_KEY, RunState, RunStopped, Values
from euleragent_kit.runtime.step import settle, visit
from euleragent_kit.runtime.updates import adds
from euleragent_kit.runtime.verdicts import verdict_of
from euleragent_kit.runtime.writing import question_about


class GraphCaller(Caller):
    """LangGraph saves a task's result, so a node that runs again, after a pause or a crash, repeats no tool call."""

    signals = (GraphBubbleUp,)

    @property
    def is_saved(self) -> bool:
        return "thread_id" in self.config["configurable"]

    async def once(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        if not self.is_saved:
            return await work()

        def blocking() -> Result:
            return run_now(work())

        blocking.__name__ = work.__name__
        return task(blocking)().result()


class AsyncGraphCaller(GraphCaller):
    """It blocks no thread to wait for another, so any number of runs can go on at once."""

    async def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if inspect.iscoroutinefunction(function):
            result = function(*arguments, **keywords)
        else:
            result = await run_in_executor(None, lambda: function(*arguments, **keywords))
        while inspect.isawaitable(result):
            result = await result
        return result

    async def invoke(self, runnable: Any, given: Any) -> Any:
        return await runnable.ainvoke(given, self.config)

    async def once(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        return await (task(work)() if self.is_saved else work())


class Node(Runnable[Values, Values]):
    """One node of the graph. It keeps the node's limit, calls `function`, and checks what that returns."""

    name: str
    setup: Setup  # `compile_app` gives it

    def __init__(self, name: str, function: Any = None, **settings: Any) -> None:
        self.name = name
        self.function, self.settings = function, settings  # an export gives these; `to_langgraph` has its Setup

    def invoke(self, input: Values, config: Any = None, **_: Any) -> Values:
        return run_now(self.run(replace(self.setup, caller=GraphCaller(config)), input))

    async def ainvoke(self, input: Values, config: Any = None, **_: Any) -> Values:
        return await self.run(replace(self.setup, caller=AsyncGraphCaller(config)), input)

    async def run(self, setup: Setup, state: Values) -> Values:
        if not state.get(RUN_KEY):
            raise KitError('No run has begun on this thread. Invoke the graph with {"text": "..."}.')
        progress = load_run(state)
        if progress.outcome not in (None, "finalized"):
            raise RunStopped(state)
        if progress.waiting:
            raise KitError(f"The run has come to {self.name} without the approval that {progress.position.node} needs.")
        if progress.position.node != self.name:  # a person has changed the route, or a node of yours came between
            progress.position = setup.machine.position_after(progress.path, self.name)
            progress.outcome = None
        if PATH in state:
            progress.state[PATH] = [*state[PATH], self.name]  # for the function to read
        await visit(setup, progress)
        if (
            progress.waiting and progress.waiting["kind"] == "verdict"
        ):  # resuming runs this again, but it called nothing
            await settle(setup, progress, _ask(progress.waiting, lambda answer: read_answer(setup, progress, answer)))
        return _onward(state, progress)


class Approval(Node):
    """Resuming runs a node again from its start, so approval is asked apart from the work that it approves."""

    async def run(self, setup: Setup, state: Values) -> Values:
        progress = load_run(state)
        if not (waiting := progress.waiting):
            return {}
        step, before = progress.steps[-1], state[RUN_KEY]["before_pause"]
        # What a person has changed with update_state wins over what the node proposed.
        edited = [name for name in before if not adds(setup.schema, name) and state.get(name) != before[name]]
        step["wrote"] = {name: value for name, value in step.get("wrote", {}).items() if name not in edited}
        if "fields" in waiting:
            waiting = waiting | {"fields": step["wrote"]}
        if "text" in edited:
            calls = edited_calls(waiting, state["text"])
            waiting = waiting | {"text": state["text"]}
            waiting |= {"tool_calls": calls, "question": question_about(calls)} if calls else {}

        def read(answer: Any) -> Values:
            answer = {"approve": answer} if isinstance(answer, bool) else answer
            if isinstance(answer, dict) and answer.get("approve") is True:
                answer = {"text": waiting["text"]} | answer
                if "judge" in setup.machine.nodes[self.name]:
                    verdict_of(state["route"], setup.machine.nodes[self.name]["judge"]["route_values"])
            return read_answer(setup, progress, answer)

        await settle(setup, progress, _ask(waiting, read))
        return _onward(state, progress)


def _ask(waiting: Values, read: Callable[[Any], Values]) -> Values:
    """A bad answer asks again. An exception would be saved with that answer, and repeat for ever."""
    question = waiting
    while True:
        answer = interrupt(question)
        try:
            return read(answer)
        except KitError as error:
            question = waiting | {"problem": str(error)}


def _onward(state: Values, progress: RunState) -> Values:
    """LangGraph's only end is END, which stands for `finalize`. So any other end is an exception."""
    if progress.outcome in (None, "finalized"):
        return changes_of(state, progress)
    path = {PATH: progress.path} if PATH in state else {}
    raise RunStopped(progress.state | path | {RUN_KEY: saved_form(progress)})
