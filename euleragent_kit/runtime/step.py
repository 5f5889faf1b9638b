"""One step of a run. The engines and the export call `visit` and `settle`, and nothing else, so they cannot differ."""

import logging
import time

from euleragent_kit.routing.rules import RuleFailure
from euleragent_kit.runtime.judging import judge, record
from euleragent_kit.runtime.pauses import read_answer
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState, Values, message_of
from euleragent_kit.runtime.updates import merge
from euleragent_kit.runtime.writing import write
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT, REJECTED


async def visit(setup: Setup, progress: RunState) -> None:
    """Do the work of the node where the run has arrived. Afterwards it has moved on, has ended, or is waiting."""
    machine, name = setup.machine, progress.position.node
    node = machine.nodes[name]
    step = {"node": name, "text": progress.state["text"]}
    progress.steps.append(step)
    if machine.spent(progress.position):
        step |= {"ran": False, "why": f"its limit of {machine.limits[name]} is used up"}
        _leave(setup, progress, EXHAUSTED)
    elif node["kind"] == "until":
        step["why"] = f"within its limit of {machine.limits[name]}"
        _leave(setup, progress, NEXT)
    elif await _work(setup, progress, node):
        if not progress.waiting:
            await _finish(setup, progress, node)
        elif progress.waiting["kind"] == "approval" and setup.approve is not None:
            await settle(setup, progress, read_answer(setup, progress, setup.approve))
    elif not progress.outcome:
        _fail(setup, progress)


async def settle(setup: Setup, progress: RunState, answer: Values) -> None:
    """Take a person's answer, as `read_answer` gives it, and finish the node that waited for it."""
    node, step = setup.machine.nodes[progress.position.node], progress.steps[-1]
    progress.waiting = None
    if "verdict" in answer:
        record(progress, answer["verdict"], answer["fields"])
        await _finish(setup, progress, node)
        return
    step["approved"] = answer["approve"]
    step["why"] = "its plan was" if node["kind"] == "llm" else f"{step['why']}; that was"
    if not answer["approve"]:
        _reject(setup, progress, answer.get("reason", ""))
        return
    step["why"] += " approved" if answer["text"] == step["text"] else " approved, with the text edited"
    if answer["text"] != step["text"]:
        step.pop("score", None)  # it was given to the old text
    step["text"], step["tool_calls"] = answer["text"], answer["tool_calls"]
    await _finish(setup, progress, node)


async def _work(setup: Setup, progress: RunState, node: Values) -> bool:
    """Whether one of the node's attempts succeeded."""
    machine, name, step = setup.machine, node["id"], progress.steps[-1]
    calls, attempts = machine.calls(name), machine.attempts(name)
    for attempt in range(attempts):
        if machine.blows_fuse(progress.model_calls + calls):
            step |= {"ran": attempt > 0, "why": f"the fuse blew: max_model_calls is {machine.fuse}"}
            progress.outcome = "exhausted"
            return False
        progress.model_calls += calls
        try:
            if name in setup.errors:
                step["by"] = "script"
                raise NodeFailure(f"{name} was scripted to fail.")
            await (judge if node["kind"] == "judge" else write)(setup, progress, node)
        except setup.caller.signals:
            raise
        except Exception as error:
            logging.getLogger(__name__).info("%s failed", name, exc_info=True)
            step.setdefault("failures", []).append(_failure_message(error, progress))
            if node["kind"] == "judge":
                progress.state["route"] = None  # no earlier verdict may pass for this one
            if isinstance(error, RuleFailure) or (isinstance(error, NodeFailure) and not error.retry):
                break  # another attempt would fail the same way
            if isinstance(error, NodeFailure) and error.wait and attempt + 1 < attempts:
                await setup.caller.call(time.sleep, error.wait)
        else:
            return True
    return False


def _failure_message(error: Exception, progress: RunState) -> str:
    if isinstance(error, KeyError) and error.args and str(error.args[0]) not in progress.state:
        return f"{message_of(error)}. If that is a field, declare it in state_schema, and give or write it first."
    return message_of(error)


async def _finish(setup: Setup, progress: RunState, node: Values) -> None:
    """Run the step's tools, take its text and its fields, and go on."""
    step = progress.steps[-1]
    if step.get("tool_calls") and setup.call_tools and not await setup.call_tools(setup, progress, node):
        _fail(setup, progress)
        return
    progress.state["text"] = step["text"]
    if "wrote" in step:
        step["wrote"] = merge(progress.state, step["wrote"], setup.schema)
    if node["kind"] == "judge":
        _leave(setup, progress, progress.state["route"])
    else:
        progress.suggestions, progress.trouble, progress.rejected_text = [], None, None
        _leave(setup, progress, NEXT)


def _reject(setup: Setup, progress: RunState, reason: str) -> None:
    """The next llm node is told the reason and the draft, but nothing that was refused gets into the state."""
    step = progress.steps[-1]
    step["why"] += f" rejected: {reason}" if reason else " rejected"
    progress.rejected_text = step["text"]
    if reason:
        progress.suggest(reason)
    _discard(progress)
    if REJECTED not in setup.machine.exits[step["node"]]:
        progress.outcome = "rejected"
        return
    if step["node"] in setup.rule_judges:
        progress.state["route"] = None
    _leave(setup, progress, REJECTED)


def _fail(setup: Setup, progress: RunState) -> None:
    step = progress.steps[-1]
    progress.state["error"] = progress.trouble = step["why"] = step["failures"][-1]
    _discard(progress)
    _leave(setup, progress, ERROR)


def _discard(progress: RunState) -> None:
    progress.steps[-1]["text"] = progress.state["text"]
    progress.steps[-1].pop("wrote", None)


def _leave(setup: Setup, progress: RunState, choice: str) -> None:
    step = progress.steps[-1]
    step["choice"], step["target"] = choice, setup.machine.exits[step["node"]].get(choice)
    progress.position = setup.machine.move(progress.position, choice)
    progress.outcome = progress.position.outcome
