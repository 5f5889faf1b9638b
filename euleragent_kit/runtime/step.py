"""One step of a run. Both engines call `visit` and `settle`, and nothing else, so they cannot differ."""

import time
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.routing.rules import RuleFailure
from euleragent_kit.runtime.judging import judge, record
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState, message_of
from euleragent_kit.runtime.tools import call_tools
from euleragent_kit.runtime.verdicts import brief, verdict_of
from euleragent_kit.runtime.writing import write
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT


def visit(setup: Setup, progress: RunState) -> None:
    """Do the work of the node where the run has arrived. Afterwards it has moved on, has ended, or is waiting."""
    machine, name = setup.program.machine, progress.position.node
    node = machine.nodes[name]
    step = {"node": name, "text": progress.state["text"]}
    progress.steps.append(step)
    if machine.spent(progress.position):
        step |= {"ran": False, "why": f"its limit of {machine.limits[name]} is used up"}
        _leave(setup, progress, EXHAUSTED)
    elif node["kind"] == "until":
        step["why"] = f"within its limit of {machine.limits[name]}"
        _leave(setup, progress, NEXT)
    elif _work(setup, progress, node):
        if not progress.waiting:
            _finish(setup, progress, node)
        elif progress.waiting["kind"] == "approval" and setup.approve is not None:
            settle(setup, progress, setup.approve)
    elif not progress.outcome:
        _fail(setup, progress)


def check_answer(waiting: dict[str, Any], answer: Any) -> None:
    """Raises KitError unless it answers what is asked. Only True approves: the text "no" is true in Python."""
    if waiting["kind"] == "approval":
        if not isinstance(answer, bool):
            raise KitError(f"{waiting['node']} is waiting for approval, which is True or False, not {brief(answer)}.")
    elif isinstance(answer, bool):
        raise KitError(f"{waiting['node']} is waiting for a verdict, not for approval. {waiting['question']}")
    else:
        verdict_of(answer, waiting["routes"])


def settle(setup: Setup, progress: RunState, answer: Any) -> None:
    """Take a person's answer, which `check_answer` has passed, and finish the node that waited for it."""
    node, step = setup.program.machine.nodes[progress.position.node], progress.steps[-1]
    progress.waiting = None
    if isinstance(answer, bool):
        step["approved"] = answer
        word = "approved" if answer else "rejected"
        step["why"] = f"its plan was {word}" if node["kind"] == "llm" else f"{step['why']}; that was {word}"
    else:
        record(progress, verdict_of(answer, node["judge"]["route_values"]))
    if answer is False:
        step["text"], progress.outcome = progress.state["text"], "rejected"
    else:
        _finish(setup, progress, node)


def _work(setup: Setup, progress: RunState, node: dict[str, Any]) -> bool:
    """Whether one of the node's attempts succeeded."""
    machine, name, step = setup.program.machine, node["id"], progress.steps[-1]
    for attempt in range(machine.attempts(name)):
        if machine.blows_fuse(progress.model_calls + machine.calls(name)):
            step |= {"ran": attempt > 0, "why": f"the fuse blew: max_model_calls is {machine.fuse}"}
            progress.outcome = "exhausted"
            return False
        progress.model_calls += machine.calls(name)
        try:
            if name in setup.errors:
                step["by"] = "script"
                raise NodeFailure(f"{name} was scripted to fail.")
            (judge if node["kind"] == "judge" else write)(setup, progress, node)
        except setup.signals:
            raise
        except Exception as error:
            step.setdefault("failures", []).append(message_of(error))
            if node["kind"] == "judge":
                progress.state["route"] = None  # no earlier verdict may pass for this one
            if isinstance(error, RuleFailure) or (isinstance(error, NodeFailure) and not error.retry):
                break  # another attempt would fail the same way
            if isinstance(error, NodeFailure) and attempt + 1 < machine.attempts(name):
                time.sleep(error.wait)
        else:
            return True
    return False


def _finish(setup: Setup, progress: RunState, node: dict[str, Any]) -> None:
    step = progress.steps[-1]
    if node["kind"] == "judge":
        _leave(setup, progress, progress.state["route"])
    elif "tool_calls" in step and not call_tools(setup, progress, node):
        _fail(setup, progress)
    else:
        progress.state["text"], progress.suggestions, progress.trouble = step["text"], [], None
        _leave(setup, progress, NEXT)


def _fail(setup: Setup, progress: RunState) -> None:
    step = progress.steps[-1]
    progress.state["error"] = progress.trouble = step["why"] = step["failures"][-1]
    step["text"] = progress.state["text"]
    _leave(setup, progress, ERROR)


def _leave(setup: Setup, progress: RunState, choice: str) -> None:
    machine, step = setup.program.machine, progress.steps[-1]
    step["choice"], step["target"] = choice, machine.exits[step["node"]].get(choice)
    progress.position = machine.move(progress.position, choice)
    progress.outcome = progress.position.outcome
