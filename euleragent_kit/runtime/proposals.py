"""The tool calls that an llm node proposes. A plan's calls wait for approval."""

from typing import Any

from euleragent_kit.runtime.state import STAND_IN, NodeFailure, RunState, ToolCall, Values, brief, copied
from euleragent_kit.runtime.writing import RETURNS


def propose_calls(run: RunState, runner: Values, proposed: Any) -> None:
    step, calls = run.steps[-1], read_calls(proposed, advice=RETURNS)
    if runner["mode"] == "plan":
        if "force_tool" in runner and all(call["tool"] != runner["force_tool"] for call in calls):
            calls.append(ToolCall(runner["force_tool"], step["text"])._asdict())
        if len(calls) < runner.get("min_proposals", 0) and step["by"] != STAND_IN:
            raise NodeFailure(f"min_proposals is {runner['min_proposals']}, but {step['node']} proposed {len(calls)}.")
        step["why"] = "waiting for approval of its plan"
        run.pause("approval", question_about(calls), tool_calls=calls)
    if calls:
        step["tool_calls"] = calls


def question_about(calls: list[Values]) -> str:
    asked = " and ".join(f"{call['tool']}({call['input']!r})" for call in calls)
    return f"Run {asked}?" if calls else "Go on with this plan?"


def read_calls(proposed: Any, advice: str) -> list[Values]:
    """Each is (tool, input), or as a LangChain message has it: {"name": tool, "args": input}."""
    if not isinstance(proposed, list | tuple):
        raise NodeFailure(f"tool_calls is a list, not {brief(proposed)}. {advice}")
    calls = []
    for call in proposed:
        match call:
            case [str(tool), str() | dict() as given] | {"name": str(tool), "args": dict(given)}:
                calls.append(ToolCall(tool, copied(given))._asdict())
            case _:
                raise NodeFailure(f"{brief(call)} is not a tool's name with a text or a dict for it. {advice}")
    return calls
