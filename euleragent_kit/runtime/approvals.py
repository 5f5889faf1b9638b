"""A person approves a node's work, edits it or refuses it."""

from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.proposals import question_about, read_calls
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values, brief
from euleragent_kit.runtime.step import discard, finish, leave
from euleragent_kit.runtime.verdicts import verdict_of
from euleragent_kit.spec.conditions import REJECTED

APPROVALS = 'True or False, {"approve": True, "text": ...} or {"approve": False, "reason": ...}'


def read_approval(setup: Setup, run: RunState, answer: Any, edits: Values) -> Values:
    """Only True approves: the text "no" is true in Python. `edits` has a text or fields that were changed before."""
    waiting = run.waiting or {}
    match {"approve": answer} if isinstance(answer, bool) else answer:
        case {"approve": False, **rest} if set(rest) <= {"reason"} and isinstance(rest.get("reason", ""), str):
            return {"approve": False, "reason": rest.get("reason", "")}
        case {"approve": True, **rest} if set(rest) <= {"text", "tool_calls"} and isinstance(rest.get("text", ""), str):
            edits = edits | {"text": rest.get("text", edits.get("text", waiting["text"]))}
        case _:
            raise KitError(f"{waiting['node']} is waiting for approval, which is {APPROVALS}, not {brief(answer)}.")
    if waiting["text"].strip() and not edits["text"].strip():
        raise KitError("The edited text is empty. Give a text to approve, or refuse the draft.")
    if judge := setup.machine.nodes[waiting["node"]].get("judge"):
        verdict_of(run.state["route"], judge["route_values"])  # a person may have changed it
        if "tool_calls" in rest:
            raise KitError(f"{waiting['node']} is a judge, so it makes no tool calls.")
    if "tool_calls" in rest:
        calls = read_calls(rest["tool_calls"], advice="Give a list of (tool, input).")
        return {"approve": True, "text": edits["text"], "tool_calls": calls}
    for name, draft in _drafts(waiting).items():
        for call in waiting.get("tool_calls", ()):
            if name in edits and _quotes(call["input"], draft) and edits[name] != draft:
                raise KitError(
                    f"The input of {call['tool']} has the old value inside other text, where the edit cannot reach it. "
                    "Give tool_calls as well, as a list of (tool, input)."
                )
    return {"approve": True, "text": edits["text"], "tool_calls": with_edits(waiting, edits).get("tool_calls", [])}


def with_edits(waiting: Values, edits: Values) -> Values:
    """What is asked once the edits are made. They reach each input or argument that is what was edited."""
    drafts = _drafts(waiting)

    def edited(value: Any, key: Any = None) -> Any:
        for name, new in edits.items():
            # A number, or an empty text, may be equal by chance. It counts only under the field's own name.
            if (key == name or (isinstance(value, str) and value)) and value == drafts[name]:
                return new
        if isinstance(value, dict):
            return {key: edited(item, key) for key, item in value.items()}
        return [edited(item) for item in value] if isinstance(value, list) else value

    waiting = waiting | {"text": edits.get("text", waiting["text"])}
    if "fields" in waiting:
        waiting["fields"] = {name: value for name, value in waiting["fields"].items() if name not in edits}
    if calls := [call | {"input": edited(call["input"], "text")} for call in waiting.get("tool_calls", ())]:
        waiting |= {"tool_calls": calls, "question": question_about(calls)}
    return waiting


def _drafts(waiting: Values) -> Values:
    """What the calls were made of: the node's own work, or else a field as it was before its edit."""
    return {**waiting.get("edited", {}), "text": waiting["text"], **waiting.get("fields", {})}


def _quotes(value: Any, draft: Any) -> bool:
    """Whether the draft is part of a longer text somewhere in a tool's input."""
    if isinstance(value, dict | list):
        return any(_quotes(item, draft) for item in (value.values() if isinstance(value, dict) else value))
    words = str(draft).strip() if isinstance(draft, str | int | float) else ""
    return bool(words) and isinstance(value, str) and value != draft and words in value


async def settle_approval(setup: Setup, run: RunState, answer: Values) -> None:
    """Take an answer from `read_approval`, and finish the node that waited for it."""
    step = run.steps[-1]
    run.waiting, step["approved"] = None, answer["approve"]
    step["why"] = f"{step['why']}; that was" if "judge" in setup.machine.nodes[step["node"]] else "its plan was"
    if not answer["approve"]:
        _reject(setup, run, answer["reason"])
        return
    step["why"] += " approved"
    if answer["text"] != step["text"]:
        step["why"] += ", with the text edited"
        step.pop("score", None)  # it was given to the old text
    step["text"], step["tool_calls"] = answer["text"], answer["tool_calls"]
    await finish(setup, run)


def _reject(setup: Setup, run: RunState, reason: str) -> None:
    """The next llm node is told the reason and the draft, but nothing that was refused gets into the state."""
    step = run.steps[-1]
    step["why"] += " rejected"
    run.rejected_text = step["text"]
    if reason:
        step["why"] += f": {reason}"
        run.suggest(reason)
    discard(run)
    if REJECTED not in setup.machine.exits[step["node"]]:
        run.outcome = "rejected"
        return
    if step["node"] in setup.rule_judges:
        run.state["route"] = None
    leave(setup, run, REJECTED)
