"""An llm node's work: a function, a script, a model or a stand-in writes the text and proposes tool calls."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.runtime import models
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import STAND_IN, NodeFailure, RunState, ToolCall
from euleragent_kit.runtime.verdicts import brief


def write(setup: Setup, progress: RunState, node: dict[str, Any]) -> None:
    """One attempt. It leaves the new text and the proposals on the step: the run takes them once the tools have run."""
    name, runner, step = node["id"], node["runner"], progress.steps[-1]
    if name in setup.functions:
        step["by"] = "function"
        reply = setup.functions[name](progress.for_function())
    elif name in setup.outputs:
        step["by"] = "script"
        used = progress.outputs_used.get(name, 0)
        if used == len(setup.outputs[name]):
            raise NodeFailure(f"The scripted outputs of {name} have run out: there were {used}.")
        reply, progress.outputs_used[name] = setup.outputs[name][used], used + 1
    elif setup.model is not None:
        step["by"] = "model"
        reply = models.write(setup, progress, node)
    else:
        step["by"], reply = STAND_IN, progress.state["text"]

    text, calls = (reply, []) if isinstance(reply, str) else _text_and_calls(reply, progress.state["text"])
    if runner["mode"] == "plan":
        if "force_tool" in runner and all(call.tool != runner["force_tool"] for call in calls):
            calls.append(ToolCall(runner["force_tool"], text))
        if len(calls) < runner.get("min_proposals", 0) and step["by"] != STAND_IN:
            raise NodeFailure(f"min_proposals is {runner['min_proposals']}, but {name} proposed {len(calls)}.")
    step["text"], step["why"] = text, "done"
    if calls:
        step["tool_calls"] = [call._asdict() for call in calls]
    if runner["mode"] == "plan":
        step["why"] = "waiting for approval of its plan"
        asked = " and ".join(f"{call.tool}({call.input!r})" for call in calls)
        question = f"Run {asked}?" if calls else "Go on with this plan?"
        progress.pause("approval", question, text=text, tool_calls=step.get("tool_calls", []))


def _text_and_calls(reply: Any, text: str) -> tuple[str, list[ToolCall]]:
    if isinstance(reply, Mapping) and reply and set(reply) <= {"text", "tool_calls"}:
        text, calls = reply.get("text", text), reply.get("tool_calls", [])
        if isinstance(text, str) and isinstance(calls, list | tuple) and all(map(_is_call, calls)):
            return text, [ToolCall(*call) for call in calls]
    raise NodeFailure(
        f'An llm node returns its text, or {{"text": ..., "tool_calls": [(tool, input), ...]}}, not {brief(reply)}.'
    )


def _is_call(call: Any) -> bool:
    return isinstance(call, list | tuple) and len(call) == 2 and all(isinstance(part, str) for part in call)
