"""A person's answer to a paused run: a verdict, a refusal, or an approval that may edit the draft."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.judging import read_judgement
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState, Values, brief
from euleragent_kit.runtime.writing import read_calls

APPROVALS = 'True or False, {"approve": True, "text": ...} or {"approve": False, "reason": ...}'


def read_answer(setup: Setup, progress: RunState, answer: Any) -> Values:
    """The answer as a dict, for `settle`. Raises KitError unless it answers what is asked."""
    waiting = progress.waiting or {}
    if isinstance(answer, bool):
        answer = {"approve": answer}
    try:
        if waiting["kind"] == "approval":
            return _approval(waiting, answer)
        if isinstance(answer, Mapping) and "approve" in answer:
            raise KitError(f"{waiting['node']} is waiting for a verdict, not for approval. {waiting['question']}")
        if isinstance(answer, Mapping) and list(answer) == ["verdict"]:
            answer = answer["verdict"]
        verdict, fields = read_judgement(answer, setup, progress)
        return {"verdict": verdict, "fields": fields}
    except NodeFailure as failure:
        raise failure if isinstance(failure, KitError) else KitError(str(failure)) from None


def _approval(waiting: Values, answer: Any) -> Values:
    """Only True approves: the text "no" is true in Python."""
    match answer:
        case {"approve": False, **rest} if set(rest) <= {"reason"} and isinstance(rest.get("reason", ""), str):
            return dict(answer)
        case {"approve": True, **rest} if set(rest) <= {"text", "tool_calls"} and isinstance(rest.get("text", ""), str):
            text = str(rest.get("text", waiting["text"]))
        case _:
            raise KitError(f"{waiting['node']} is waiting for approval, which is {APPROVALS}, not {brief(answer)}.")
    if "tool_calls" in rest:
        if "tool_calls" not in waiting:
            raise KitError(f"{waiting['node']} is a judge, so it makes no tool calls.")
        return {"approve": True, "text": text, "tool_calls": read_calls(rest["tool_calls"])}
    for call in waiting.get("tool_calls", ()):
        if text != waiting["text"] and _quotes(call["input"], waiting["text"]):
            raise KitError(
                f"The input of {call['tool']} has the old draft inside other text, where the edit cannot reach it. "
                "Give tool_calls as well, as a list of (tool, input)."
            )
    return {"approve": True, "text": text, "tool_calls": edited_calls(waiting, text)}


def edited_calls(waiting: Values, text: str) -> list[Values]:
    """The proposed calls, with the new text wherever an input or an argument was the draft."""

    def edited(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: edited(item) if item else item for key, item in value.items()}
        if isinstance(value, list):
            return [edited(item) if item else item for item in value]
        return text if isinstance(value, str) and value == waiting["text"] else value

    return [call | {"input": edited(call["input"])} for call in waiting.get("tool_calls", ())]


def _quotes(value: Any, draft: str) -> bool:
    """Whether the draft is part of a longer text somewhere in a tool's input."""
    if isinstance(value, dict | list):
        return any(_quotes(item, draft) for item in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and value != draft and bool(draft.strip()) and draft.strip() in value
