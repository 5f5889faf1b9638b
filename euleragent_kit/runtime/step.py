"""One step of a run. Both engines, `to_langgraph` and the export take it, so they cannot differ."""

import logging
import time

from euleragent_kit.routing.rules import RuleFailure
from euleragent_kit.runtime.judging import judge
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState, Values, message_of
from euleragent_kit.runtime.updates import merge
from euleragent_kit.runtime.writing import write
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT


async def visit(setup: Setup, run: RunState) -> None:
    """Do the work of the node where the run has arrived. Afterwards it has moved on, has ended, or is waiting."""
    machine, name = setup.machine, run.position.node
    node = machine.nodes[name]
    step = {"node": name, "text": run.state["text"]}
    run.steps.append(step)
    if machine.spent(run.position):
        step |= {"ran": False, "why": f"its limit of {machine.limits[name]} is used up"}
        leave(setup, run, EXHAUSTED)
    elif node["kind"] == "until":
        step["why"] = f"within its limit of {machine.limits[name]}"
        leave(setup, run, NEXT)
    elif await _work(setup, run, node):
        if not run.waiting:
            await finish(setup, run)
    elif not run.outcome:
        _fail(setup, run)


async def _work(setup: Setup, run: RunState, node: Values) -> bool:
    """Whether one of the node's attempts succeeded."""
    machine, name, step = setup.machine, node["id"], run.steps[-1]
    calls, attempts = machine.calls(name), machine.attempts(name)
    for attempt in range(attempts):
        if machine.blows_fuse(run.model_calls + calls):
            step |= {"ran": attempt > 0, "why": f"the fuse blew: max_model_calls is {machine.fuse}"}
            run.outcome = "exhausted"
            return False
        run.model_calls += calls
        try:
            if name in setup.errors:
                step["by"] = "script"
                raise NodeFailure(f"{name} was scripted to fail.")
            await (judge if node["kind"] == "judge" else write)(setup, run, node)
        except setup.caller.signals:
            raise
        except Exception as error:
            logging.getLogger(__name__).info("%s failed", name, exc_info=True)
            step.setdefault("failures", []).append(_failure_message(error, run))
            discard(run)
            if node["kind"] == "judge":
                run.state["route"] = None  # no earlier verdict may pass for this one
            if isinstance(error, RuleFailure) or (isinstance(error, NodeFailure) and not error.retry):
                break  # another attempt would fail the same way
            if isinstance(error, NodeFailure) and error.wait and attempt + 1 < attempts:
                await setup.caller.call(time.sleep, error.wait)
        else:
            return True
    return False


def _failure_message(error: Exception, run: RunState) -> str:
    if isinstance(error, KeyError) and error.args and str(error.args[0]) not in run.state:
        return f"{message_of(error)}. If that is a field, declare it in state_schema, and give or write it first."
    return message_of(error)


async def finish(setup: Setup, run: RunState) -> None:
    """Run the step's tools, take its text and its fields, and go on."""
    node, step = setup.machine.nodes[run.position.node], run.steps[-1]
    if step.get("tool_calls") and setup.call_tools and not await setup.call_tools(setup, run, node):
        _fail(setup, run)
        return
    run.state["text"] = step["text"]
    if "wrote" in step:
        step["wrote"] = merge(run.state, step["wrote"], setup.schema)
    if node["kind"] == "judge":
        leave(setup, run, run.state["route"])
    else:
        run.suggestions, run.new_error, run.rejected_text = [], None, None
        leave(setup, run, NEXT)


def _fail(setup: Setup, run: RunState) -> None:
    step = run.steps[-1]
    run.state["error"] = run.new_error = step["why"] = step["failures"][-1]
    discard(run)
    leave(setup, run, ERROR)


def discard(run: RunState) -> None:
    """Nothing that the step wrote gets into the state."""
    run.steps[-1]["text"] = run.state["text"]
    run.steps[-1].pop("wrote", None)


def leave(setup: Setup, run: RunState, choice: str) -> None:
    step = run.steps[-1]
    step["choice"], step["target"] = choice, setup.machine.exits[step["node"]].get(choice)
    run.position = setup.machine.move(run.position, choice)
    run.outcome = run.position.outcome
