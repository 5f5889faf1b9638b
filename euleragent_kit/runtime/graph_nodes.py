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
from euleragent_kit.runtime.judging import read_persons_verdict, record
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RUN_KEY, RunState, RunStopped, Values
from euleragent_kit.runtime.step import finish, visit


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

    prefers_async = True

    async def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if inspect.iscoroutinefunction(function):
            result = function(*arguments, **keywords)
        else:
            result = await run_in_executor(None, lambda: function(*arguments, **keywords))
        while inspect.isawaitable(result):
            result = await result
        return result

    async def once(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        return await (task(work)() if self.is_saved else work())


class Node(Runnable[Values, Values]):
    """One node of the graph. It keeps the node's limit, calls `function`, and checks what that returns."""

    name: str
    setup: Setup  # `compile_app` gives it
    is_approval = False

    def __init__(self, name: str, function: Any = None, **settings: Any) -> None:
        self.name = name
        self.function, self.settings = function, settings  # an export gives these; `to_langgraph` has its Setup

    def invoke(self, input: Values, config: Any = None, **_: Any) -> Values:
        return run_now(self.take_step(replace(self.setup, caller=GraphCaller(config)), input))

    async def ainvoke(self, input: Values, config: Any = None, **_: Any) -> Values:
        return await self.take_step(replace(self.setup, caller=AsyncGraphCaller(config)), input)

    async def take_step(self, setup: Setup, state: Values) -> Values:
        if not state.get(RUN_KEY):
            raise KitError('No run has begun on this thread. Invoke the graph with {"text": "..."}.')
        run = load_run(state)
        if run.outcome not in (None, "finalized"):
            raise RunStopped(state)
        if run.waiting:
            raise KitError(f"The run has come to {self.name} without the approval that {run.position.node} needs.")
        if run.position.node != self.name:  # a person has changed the route, or a node of yours came between
            run.position = setup.machine.position_after(run.path, self.name)
            run.outcome = None
        if PATH in state:
            run.state[PATH] = [*state[PATH], self.name]  # for the function to read
        await visit(setup, run)
        if run.waiting and run.waiting["kind"] == "verdict":  # resuming runs this again, but it called nothing
            record(run, **ask_person(run.waiting, lambda answer: read_persons_verdict(setup, run, answer)))
            await finish(setup, run)
        return update_or_stop(state, run)


def ask_person(waiting: Values, read: Callable[[Any], Values]) -> Values:
    """A bad answer asks again. An exception would be saved with that answer, and repeat for ever."""
    question = waiting
    while True:
        answer = interrupt(question)
        try:
            return read(answer)
        except KitError as error:
            question = waiting | {"problem": str(error)}


def update_or_stop(state: Values, run: RunState) -> Values:
    """LangGraph's only end is END, which stands for `finalize`. So any other end is an exception."""
    if run.outcome in (None, "finalized"):
        return changes_of(state, run)
    path = {PATH: run.path} if PATH in state else {}
    raise RunStopped(run.state | path | {RUN_KEY: saved_form(run)})
