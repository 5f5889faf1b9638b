"""The graph engine: the IR's `langgraph_builder` section, as a real StateGraph."""

from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import replace
from typing import Annotated, Any

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.errors import GraphBubbleUp
from langgraph.func import task
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import interrupt

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.compiler.program import Program
from euleragent_kit.runtime.judging import may_confirm
from euleragent_kit.runtime.setup import Setup, text_of
from euleragent_kit.runtime.state import RESERVED, RUN_KEY, RunState, RunStopped, State
from euleragent_kit.runtime.step import check_answer, settle, visit
from euleragent_kit.spec.conditions import FINALIZE

# A dict, so that callers may bring any fields. Without a reducer, LangGraph's `get_graph()` fails on three routes.
WHOLE_STATE: Any = Annotated[dict, lambda old, new: new]
_running: ContextVar[tuple[Setup, Any]] = ContextVar("running")  # so that one compiled graph serves every run


class App(Shown, CompiledStateGraph[Any, Any, Any, Any]):
    """LangGraph's own class, except that a notebook draws it here. LangGraph would send it to a web service."""

    view = "render.app"


def build(program: Program, work: Callable[[str], Any], gate: Any = None, gated: Collection[str] = ()) -> Any:
    """All but the entry. `work(name)` gives a node's function. A `gated` node's exits leave from a `gate` after it."""
    wiring = program.ir["langgraph_builder"]
    builder = StateGraph(WHOLE_STATE)
    last = {}
    for name in wiring["add_node"]:
        builder.add_node(name, work(name))
        last[name] = name
        if name in gated:
            while last[name] in program.machine.nodes or last[name] in builder.nodes:
                last[name] += "_approval"
            builder.add_node(last[name], gate)
            builder.add_edge(name, last[name])
    for edge in wiring["add_edge"]:
        builder.add_edge(last[edge["source"]], END if edge["target"] == FINALIZE else edge["target"])
    for branch in wiring["add_conditional_edges"]:
        path_map = {label: END if target == FINALIZE else target for label, target in branch["path_map"].items()}
        builder.add_conditional_edges(last[branch["source"]], _router(branch["path_function"]), path_map)
    return builder


def _router(name: str) -> Callable[[State], str]:
    def router(state: State) -> str:
        """It only reads. An error here would be skipped on resuming, so the node has checked the route."""
        choice: str = state[RUN_KEY]["steps"][-1]["choice"]
        return choice if choice.startswith(":") else state["route"]

    router.__name__ = name
    return router


def _onward(progress: RunState) -> State:
    """LangGraph's only end is END, which stands for `finalize`. So any other end is an exception."""
    if progress.outcome not in (None, "finalized"):
        raise RunStopped(progress.to_state())
    return progress.to_state()


def compile_app(setup: Setup, checkpointer: Any) -> Any:
    """For `to_langgraph`: pauses are LangGraph's interrupts, and its checkpointer keeps the paused run."""
    setup, machine = replace(setup, signals=(GraphBubbleUp,), once=_once), setup.program.machine

    def work(name: str) -> Callable[[State], State]:
        def node(state: State) -> State:
            progress = _arriving(setup, name, state)
            visit(setup, progress)
            if progress.waiting and progress.waiting["kind"] == "verdict":
                _ask(setup, progress)  # resuming runs this node again, but it has called nothing
            return _onward(progress)

        return node

    def gate(state: State) -> State:
        """Resuming runs a node again from its start, so approval is asked apart from the work that it approves."""
        progress = RunState.from_state(state)
        _ask(setup, progress)
        return _onward(progress)

    gated = {
        name
        for name, node in machine.nodes.items()
        if (may_confirm(setup, name) if "judge" in node else node.get("runner", {}).get("mode") == "plan")
    }
    builder = build(setup.program, work, gate, gated).add_edge(START, machine.start.node)
    compiled = builder.compile(checkpointer).with_config(recursion_limit=setup.program.recursion_limit)
    return App(**{name: value for name, value in vars(compiled).items() if name != "__orig_class__"})  # as `copy` does


def _once(work: Callable[[], Any]) -> Any:
    """LangGraph saves a task's result, so a node that runs again, after an error or a crash, repeats no tool call."""

    @task
    def tool_call() -> Any:
        return work()

    return tool_call().result()


def _arriving(setup: Setup, name: str, state: State) -> RunState:
    if not isinstance(state, dict):
        raise KitError('Invoke the graph with a dict, such as {"text": "..."}.')
    saved, start = state.get(RUN_KEY), setup.program.machine.start
    if saved and saved["position"][0] == name and not saved["outcome"] and not saved["waiting"]:
        return RunState.from_state(state)
    if name != start.node:
        raise KitError(
            f"The state has lost its {RUN_KEY!r} key. An update replaces the whole state, so pass all of it."
        )
    if "input" in state and "text" not in state:
        raise KitError('A run starts from the state\'s "text", not its "input". Invoke the graph with {"text": "..."}.')
    # A new run, even if its input is an earlier run's result: no route or count carries over.
    fields = {key: value for key, value in state.items() if key not in RESERVED}
    return RunState.begin(text_of(state.get("text", "")), fields, start)


def _ask(setup: Setup, progress: RunState) -> None:
    """A bad answer asks again. An exception would be saved with that answer, and repeat for ever."""
    question = progress.waiting
    while progress.waiting:
        answer = interrupt(question)
        try:
            check_answer(progress.waiting, answer)
        except KitError as error:
            question = progress.waiting | {"problem": str(error)}
        else:
            settle(setup, progress, answer)


class _Paused(Exception):
    """Carries a waiting run out of LangGraph."""


def advance(setup: Setup, progress: RunState, answer: Any) -> RunState:
    """For `run`: go on until the end or the next pause. The Run keeps a paused state, so no checkpointer is needed."""
    program = setup.program
    if program.app is None:
        builder = build(program, lambda name: _step)
        builder.add_conditional_edges(
            START, lambda state: state[RUN_KEY]["position"][0]
        )  # the entry, or where it paused
        program.app = builder.compile(checkpointer=False)
    token = _running.set((setup, answer))
    try:
        return RunState.from_state(
            program.app.invoke(progress.to_state(), {"recursion_limit": program.recursion_limit})
        )
    except (RunStopped, _Paused) as stop:
        return RunState.from_state(stop.args[0])
    finally:
        _running.reset(token)


def _step(state: State) -> State:
    var_child_runnable_config.set(None)  # a graph that a function invokes is its own, as on the pattern engine
    (setup, answer), progress = _running.get(), RunState.from_state(state)
    if progress.waiting:
        settle(setup, progress, answer)
    else:
        visit(setup, progress)
    if progress.waiting:
        raise _Paused(progress.to_state())
    return _onward(progress)
