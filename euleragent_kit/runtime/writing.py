"""An llm node's work: a function, a script, a model or a stand-in writes text and fields, and proposes tool calls."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import STAND_IN, NodeFailure, RunState, ToolCall, Values, brief, copied
from euleragent_kit.runtime.updates import fields_in

RETURNS = 'An llm node returns its text, or a dict with any of "text", its fields and "tool_calls": [(tool, input)].'


async def write(setup: Setup, progress: RunState, node: Values) -> None:
    """One attempt. It leaves its work on the step: the run takes it once that is approved and the tools have run."""
    name, runner, step = node["id"], node["runner"], progress.steps[-1]
    if name in setup.functions:
        step["by"] = "function"
        reply = await setup.caller.node(setup.functions[name], progress.for_function())
    elif name in setup.outputs:
        step["by"] = "script"
        used = progress.outputs_used.get(name, 0)
        if used == len(setup.outputs[name]):
            raise NodeFailure(f"The scripted outputs of {name} have run out: there were {used}.")
        reply, progress.outputs_used[name] = setup.outputs[name][used], used + 1
    elif setup.ask_model:
        step["by"] = "model"
        reply = await setup.caller.call(setup.ask_model, setup, progress, node)
    else:
        step["by"], reply = STAND_IN, progress.state["text"]

    text, calls, fields = _read_reply(reply, setup, progress)
    if runner["mode"] == "plan":
        if "force_tool" in runner and all(call["tool"] != runner["force_tool"] for call in calls):
            calls.append(ToolCall(runner["force_tool"], text)._asdict())
        if len(calls) < runner.get("min_proposals", 0) and step["by"] != STAND_IN:
            raise NodeFailure(f"min_proposals is {runner['min_proposals']}, but {name} proposed {len(calls)}.")
    step["text"], step["why"] = text, "done"
    if fields:
        step["wrote"] = fields
    if calls:
        step["tool_calls"] = calls
    if runner["mode"] == "plan":
        step["why"] = "waiting for approval of its plan"
        progress.pause("approval", question_about(calls), tool_calls=calls)


def question_about(calls: list[Values]) -> str:
    asked = " and ".join(f"{call['tool']}({call['input']!r})" for call in calls)
    return f"Run {asked}?" if calls else "Go on with this plan?"


def _read_reply(reply: Any, setup: Setup, progress: RunState) -> tuple[str, list[Values], Values]:
    """The text, the tool calls and the fields."""
    if isinstance(reply, str):
        return reply, [], {}
    if not isinstance(reply, Mapping) or not (reply or setup.schema):
        raise NodeFailure(f"{RETURNS} This one returned {brief(reply)}.")
    try:
        text, calls = reply.get("text", progress.state["text"]), read_calls(reply.get("tool_calls", []))
        if not isinstance(text, str):
            raise NodeFailure(f"The text cannot be {brief(text)}.")
        if calls and not setup.call_tools:
            raise NodeFailure("This graph has no plan node or tool budget, so it was exported without tools.")
        return text, calls, fields_in(reply, progress, setup.schema, ("text", "tool_calls"))
    except NodeFailure as failure:
        raise NodeFailure(f"{failure} {RETURNS}") from None


def read_calls(proposed: Any) -> list[Values]:
    """Each is (tool, input), or as a LangChain message has it: {"name": tool, "args": input}."""
    if not isinstance(proposed, list | tuple):
        raise NodeFailure(f"tool_calls is a list, not {brief(proposed)}.")
    calls = []
    for call in proposed:
        match call:
            case [str(tool), str() | dict() as given] | {"name": str(tool), "args": dict(given)}:
                calls.append(ToolCall(tool, copied(given))._asdict())
            case _:
                raise NodeFailure(f"{brief(call)} is not a tool's name with a text or a dict for it.")
    return calls
