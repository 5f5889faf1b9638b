"""How the user's functions are called, be they plain, async or LangChain's.

The run rules are written once, as `async` functions that await a Caller. This Caller blocks until it has its result,
so those functions never really pause, and `run_now` runs them with no event loop.
"""

import atexit
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from euleragent_kit.base.errors import KitError

Result = TypeVar("Result")
_idle_loops: list[Any] = []  # they are reused, as an async client works only in the loop that it first met


class Caller:
    signals: tuple[type[Exception], ...] = ()  # exceptions that are meant for the engine, and are no failure
    prefers_async = False

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = config

    async def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = function(*arguments, **keywords)
        while inspect.isawaitable(result):
            result = wait_for(result)
        return result

    async def invoke(self, runnable: Any, given: Any) -> Any:
        """For a LangChain tool or chain."""
        if not self.prefers_async and not _has_async_part(runnable):
            with suppress(NotImplementedError):  # how a tool says that it is async only
                return await self.call(runnable.invoke, given, self.config)
        return await self.call(runnable.ainvoke, given, self.config)

    async def once(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        """For work that must not be repeated, if the engine is one that can run a node again."""
        return await work()

    async def node(self, function: Any, state: dict[str, Any]) -> Any:
        if is_runnable(function):
            return await self.invoke(function, state)
        if _takes_config(function):
            return await self.call(function, state, config=self.config)
        return await self.call(function, state)


def is_runnable(function: Any) -> bool:
    return hasattr(type(function), "ainvoke")


def _has_async_part(runnable: Any) -> bool:
    """Whether a chain or a graph holds an async function. It is asked first, as `invoke` would fail half-way."""
    if hasattr(runnable, "afunc"):
        return getattr(runnable, "func", None) is None
    nodes = [node.bound for node in getattr(runnable, "nodes", {}).values()]
    return any(map(_has_async_part, [*nodes, *getattr(runnable, "steps", ())]))


def checked_dict(option: str, given: Any) -> dict[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise KitError(f"{option}= takes a dict, not {type(given).__name__}.")
    return dict(given or {})


def checked_functions(option: str, given: Any) -> dict[str, Any]:
    functions = checked_dict(option, given)
    for name, function in functions.items():
        if not callable(function) and not is_runnable(function):
            raise KitError(f"{option}[{name!r}] must be an async or plain function, not {type(function).__name__}.")
    return functions


def _takes_config(function: Any) -> bool:
    """As in LangGraph, the parameter must be named `config`."""
    is_plain = inspect.isfunction(function) and not hasattr(function, "__wrapped__")
    if is_plain and "config" not in function.__code__.co_varnames:
        return False  # the usual case, for which a signature would take longer than the whole step
    try:
        return "config" in list(inspect.signature(function).parameters)[1:]
    except ValueError:  # some built-in functions have no signature
        return False


def run_now(steps: Coroutine[Any, Any, Result]) -> Result:
    """The result of an `async` function that never really pauses."""
    try:
        steps.send(None)
    except StopIteration as done:
        result: Result = done.value
        return result
    raise RuntimeError("Only a Caller that blocks can work without an event loop.")


def wait_for(awaitable: Awaitable[Result]) -> Result:
    """It is awaited in another thread, because in a notebook this thread's event loop is busy running the cell."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        loop = _idle_loops.pop()
    except IndexError:
        loop = asyncio.new_event_loop()
        atexit.register(loop.close)
    task = asyncio.ensure_future(awaitable, loop=loop)
    try:
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(loop.run_until_complete, task).result()  # type: ignore[no-any-return]
            except KeyboardInterrupt:
                loop.call_soon_threadsafe(task.cancel)
                raise
    finally:
        if not loop.is_running():
            _idle_loops.append(loop)
