"""The graph engine: the IR's `langgraph_builder` section, as a real StateGraph."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.graph import END, START, StateGraph

from euleragent_kit.base.shown import Shown
from euleragent_kit.compiler.program import Program
from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.graph_app import App, compile_app
from euleragent_kit.runtime.graph_approval import Approval
from euleragent_kit.runtime.graph_nodes import Node
from euleragent_kit.runtime.graph_state import side_exit, state_type, with_trace
from euleragent_kit.runtime.pauses import go_on
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values
from euleragent_kit.spec.conditions import FINALIZE


def add_edges(builder: Any, program: Program, choice: Callable[[Any], str], approvals: Mapping[str, str]) -> None:
    """All but the entry. If a node is followed by an approval node, its edges leave from that."""
    wiring = program.ir["langgraph_builder"]
    for name, approval in approvals.items():
        builder.add_edge(name, approval)
    for edge in wiring["add_edge"]:
        source, target = edge["source"], edge["target"]
        builder.add_edge(approvals.get(source, source), END if target == FINALIZE else target)
    for branch in wiring["add_conditional_edges"]:

        def router(state: Any) -> str:
            """It only reads. An error here would be skipped on resuming, so the node has checked the route."""
            return choice(state)

        router.__name__, source = branch["path_function"], branch["source"]
        path_map = {label: END if target == FINALIZE else target for label, target in branch["path_map"].items()}
        builder.add_conditional_edges(approvals.get(source, source), router, path_map)


class ShownApp(App, Shown):
    """A notebook draws it here. LangGraph would send it to a web service."""

    view = "render.app"
    _repr_mimebundle_ = Shown._repr_mimebundle_


def app_of(program: Program, setup: Setup, checkpointer: Any) -> App:
    """For `to_langgraph`: a typed state, pauses that are LangGraph's interrupts, and a checkpointer to keep them."""
    nodes = program.machine.nodes
    builder: Any = StateGraph(with_trace(state_type(program.ir), {}))
    approvals: dict[str, str] = {}
    for name, node in nodes.items():
        builder.add_node(name, Node(name))
        if name in setup.confirming or node.get("runner", {}).get("mode") == "plan":
            approvals[name] = f"{name}_approval"
            while approvals[name] in nodes or approvals[name] in builder.nodes:
                approvals[name] += "_approval"
            builder.add_node(approvals[name], Approval(name))
    builder.add_edge(START, program.machine.start.node)
    add_edges(builder, program, lambda state: side_exit(state) or state["route"], approvals)
    return compile_app(builder, setup, checkpointer, program.recursion_limit, ShownApp)


class Running(TypedDict):
    """For `run`. The Run holds a paused state, so nothing is saved, and one compiled graph serves every run."""

    run: tuple[Setup, RunState, Values | None]


class _Halted(Exception):
    """LangGraph's only end is END, which stands for `finalize`. This carries any other end, or a pause, out of it."""


def advance(program: Program, setup: Setup, run: RunState, answer: Values | None) -> None:
    """Run until the end or the next pause. `answer` is for a run that is waiting."""
    if program.app is None:
        builder = StateGraph(Running)
        for name in program.machine.nodes:
            builder.add_node(name, _step)
        builder.add_conditional_edges(START, lambda state: state["run"][1].position.node)  # or where it paused
        add_edges(builder, program, lambda state: state["run"][1].steps[-1]["choice"], {})
        program.app = builder.compile(checkpointer=False)
    try:
        program.app.invoke({"run": (setup, run, answer)}, {"recursion_limit": program.recursion_limit})
    except _Halted:
        return


def _step(state: Running) -> None:
    var_child_runnable_config.set(None)  # a graph that a function invokes is its own, as on the pattern engine
    setup, run, answer = state["run"]
    run_now(go_on(setup, run, answer))
    if run.waiting or run.outcome not in (None, "finalized"):
        raise _Halted
