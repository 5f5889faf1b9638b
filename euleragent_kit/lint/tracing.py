"""`ek.trace`: runs a hand-written graph on some inputs, and keeps the path of each."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.lint.reading.objects import attribute, builder_of, function_of, steps_of
from euleragent_kit.lint.targets import as_drawn
from euleragent_kit.lint.wiring import Link, Wiring, read_wiring

CHOICES = ("route", "send", "goto")  # the sorts of link that a run may or may not take


class TracedStep(NamedTuple):
    node: str
    wrote: dict[str, Any]
    took: tuple[Link, ...]
    interrupted: bool = False


class Route(NamedTuple):
    source: str
    key: str  # of the path map
    target: str


@dataclass
class TracedRun:
    input: Any
    outcome: str = "finished"  # or paused, failed or stopped
    steps: list[TracedStep] = field(default_factory=list)
    entered: tuple[Link, ...] = ()  # the links from START
    state: Any = None  # the last one
    error: BaseException | None = None

    @property
    def path(self) -> list[str]:
        """The nodes in order. A run that did not finish ends in a word such as "<failed>", so no test can miss it."""
        nodes = [step.node for step in self.steps]
        return nodes if self.outcome == "finished" else [*nodes, f"<{self.outcome}>"]

    @property
    def links(self) -> list[Link]:
        return [*self.entered, *(link for step in self.steps for link in step.took)]


@dataclass(frozen=True, repr=False)
class Trace(Shown):
    view = "render.trace"

    wiring: Wiring
    runs: tuple[TracedRun, ...]
    max_steps: int

    @property
    def paths(self) -> list[list[str]]:
        return [run.path for run in self.runs]

    @property
    def untaken(self) -> list[Route]:
        """The routes and jumps that no input took."""
        return [
            Route(as_drawn(link.source), link.label, as_drawn(link.target or "nowhere")) for link in self.untaken_links
        ]

    @property
    def untaken_links(self) -> list[Link]:
        taken = {link for run in self.runs for link in run.links}
        return [link for link in self.wiring.links if link.sort in (*CHOICES, "unmapped") and link not in taken]

    @property
    def ok(self) -> bool:
        """No run failed, and none had to be stopped."""
        return all(run.outcome in ("finished", "paused") for run in self.runs)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        outcomes = ", ".join(run.outcome for run in self.runs)
        return f"<Trace {outcomes}; {len(self.untaken_links)} untaken>"


def trace(app: Any, *inputs: Any, max_steps: int = 100, config: Any = None, context: Any = None) -> Trace:
    """Run a StateGraph on each input, and give each path and the routes that none of them took.

    This runs the nodes, with any model calls that they make. An input `Command(resume=...)`, or `None`, continues the
    run before it. A run is stopped after `max_steps` steps, and an error in a node ends only its own run.
    """
    if builder_of(app) is None:
        raise KitError(f"trace needs a StateGraph, not {type(app).__name__}. For a graph file, use run_tests.")
    if not inputs:
        raise KitError('trace needs at least one input, as in `ek.trace(app, {"question": "Why?"})`.')
    if type(max_steps) is not int or max_steps < 1:
        raise KitError(f"max_steps must be a whole number, 1 or more, not {max_steps!r}.")
    app = _prepared(app, any(map(_continues, inputs)))
    wiring = read_wiring(app)
    config = dict(config or {})
    limit = min(max_steps, config.get("recursion_limit") or (app.config or {}).get("recursion_limit", max_steps))
    runs: list[TracedRun] = []
    for number, given in enumerate(inputs, 1):
        if not _continues(given):
            runs.append(TracedRun(given))
        elif not runs or runs[-1].outcome != "paused":
            if runs and runs[-1].outcome != "finished":  # its failure is the thing to report
                continue
            raise KitError(f"Input {number} would continue a paused run, but the run before it did not pause.")
        thread = {"thread_id": f"trace {len(runs)}"} | config.get("configurable", {})
        _play(wiring, runs[-1], given, config | {"configurable": thread, "recursion_limit": limit}, context)
    return Trace(wiring, tuple(runs), limit)


def _continues(given: Any) -> bool:
    from langgraph.types import Command

    return given is None or (isinstance(given, Command) and not given.goto and given.resume is not None)


def _prepared(app: Any, resumes: bool) -> Any:
    """A compiled graph whose threads are kept in memory, so that a trace leaves nothing in the app's own store."""
    from langgraph.checkpoint.memory import InMemorySaver

    if builder_of(app) is app:
        try:
            app = app.compile()
        except ValueError as error:
            raise KitError(f"The graph does not compile: {error}. ek.lint_langgraph says what to mend.") from None
    if not app.checkpointer and not resumes:
        return app
    return app.copy({"checkpointer": InMemorySaver(serde=getattr(app.checkpointer, "serde", None)), "cache": None})


def _play(wiring: Wiring, run: TracedRun, given: Any, config: dict[str, Any], context: Any) -> None:
    from langchain_core.runnables.config import merge_configs
    from langgraph.errors import GraphRecursionError

    from euleragent_kit.lint.recorder import Recorder

    recorder = Recorder(wiring)
    watched = merge_configs(config, {"callbacks": [recorder]})  # type: ignore[arg-type]
    watched["recursion_limit"] = config["recursion_limit"]
    run.outcome = "finished"
    try:
        for mode, chunk in _chunks(wiring, given, config=watched, context=context, stream_mode=["updates", "values"]):
            if mode == "values":
                run.state = chunk
            elif "__interrupt__" in chunk:
                run.outcome = "paused"
    except Exception as error:
        is_limit = isinstance(error, GraphRecursionError) and not recorder.node_failed
        run.outcome, run.error = "stopped" if is_limit else "failed", error
    recorder.add_silent_routes(run.outcome == "finished")
    if _continues(given):  # a node that called `interrupt` starts again
        run.steps = [step for step in run.steps if not step.interrupted]
    run.entered = run.entered or recorder.entered()
    run.steps += [TracedStep(task.node, task.wrote, tuple(task.took), task.interrupted) for task in recorder.in_order()]
    lost = [link for link in run.links if link.target is not None and not wiring.has(link.target)]
    if lost and run.outcome == "finished":  # LangGraph only logs this
        run.outcome, run.error = "failed", KitError(f"{lost[0].source} chose {lost[0].target!r}, which is not a node.")


def _chunks(wiring: Wiring, given: Any, **options: Any) -> Iterator[Any]:
    if not _is_async(wiring):
        yield from wiring.graph.stream(given, **options)
        return
    chunks = []

    async def collect() -> None:
        async for chunk in wiring.graph.astream(given, **options):
            chunks.append(chunk)

    with ThreadPoolExecutor(1) as pool:  # a notebook's own thread already has an event loop
        error = pool.submit(asyncio.run, collect()).exception()
    yield from chunks
    if error is not None:
        raise error


def _is_async(wiring: Wiring) -> bool:
    runnables = [node.spec.runnable for node in wiring.nodes.values()] + [each.branch.path for each in wiring.routers]
    parts = [step for runnable in runnables for step in steps_of(runnable)]
    parts += [tool for part in parts for tool in getattr(part, "tools_by_name", {}).values()]
    if any(function_of(part) and not callable(attribute(part, "func")) for part in parts):
        return True
    return any(_is_async(inner) for graphs in wiring.inside.values() for inner in graphs)
