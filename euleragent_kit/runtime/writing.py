"""An llm node's work: a function, a script, a model or a stand-in writes text and fields, and proposes tool calls."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import STAND_IN, NodeFailure, RunState, Values, brief
from euleragent_kit.runtime.updates import fields_in

RETURNS = 'An llm node returns its text, or a dict with any of "text", its fields and "tool_calls": [(tool, input)].'


async def write(setup: Setup, run: RunState, node: Values) -> None:
    """One attempt. It leaves its work on the step: the run takes it once that is approved and the tools have run."""
    name, step = node["id"], run.steps[-1]
    if name in setup.functions:
        step["by"] = "function"
        reply = await setup.caller.node(setup.functions[name], run.for_function())
    elif name in setup.outputs:
        step["by"] = "script"
        used = run.outputs_used.get(name, 0)
        if used == len(setup.outputs[name]):
            raise NodeFailure(f"The scripted outputs of {name} have run out: there were {used}.")
        reply, run.outputs_used[name] = setup.outputs[name][used], used + 1
    elif setup.ask_model:
        step["by"] = "model"
        reply = await setup.caller.call(setup.ask_model, setup, run, node)
    else:
        step["by"], reply = STAND_IN, run.state["text"]

    step["text"], proposed, fields = _read_reply(reply, setup, run)
    step["why"] = "done"
    if fields:
        step["wrote"] = fields
    if setup.propose_calls:
        setup.propose_calls(run, node["runner"], proposed)
    elif proposed or node["runner"]["mode"] == "plan":
        raise NodeFailure("This graph had no plan node or tool budget, so it was exported without tools.")


def _read_reply(reply: Any, setup: Setup, run: RunState) -> tuple[str, Any, Values]:
    """The text, the tool calls and the fields."""
    if isinstance(reply, str):
        return reply, [], {}
    if not isinstance(reply, Mapping) or not (reply or setup.schema):
        raise NodeFailure(f"{RETURNS} This one returned {brief(reply)}.")
    try:
        text, calls = reply.get("text", run.state["text"]), reply.get("tool_calls", [])
        if not isinstance(text, str):
            raise NodeFailure(f"The text cannot be {brief(text)}.")
        return text, calls, fields_in(reply, run, setup.schema, ("text", "tool_calls"))
    except NodeFailure as failure:
        raise NodeFailure(f"{failure} {RETURNS}") from None
