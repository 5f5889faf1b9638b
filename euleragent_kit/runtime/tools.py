"""Makes the tool calls that a node proposed, within the budgets."""

import logging
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.calling import is_runnable
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import STAND_IN, NodeFailure, RunState, ToolCall, Values, calls_of, copied, message_of
from euleragent_kit.spec.fields import WEB_SEARCH

Made = list[tuple[str, ToolCall]]  # calls that count against the budgets, each with its node


class Budget(NamedTuple):
    name: str
    most: int
    node: str | None  # None if it holds for every node
    tool: str | None  # None if it holds for every tool

    def covers(self, node: str, call: ToolCall) -> bool:
        return self.node in (None, node) and self.tool in (None, call.tool)

    def left(self, made: Made) -> int:
        return self.most - sum(self.covers(node, call) for node, call in made)


def budgets(setup: Setup, nodes: Iterable[str]) -> list[Budget]:
    """The run's budgets, and those of these nodes."""
    shared = {"max_total_tool_calls": None, "max_web_search_calls": WEB_SEARCH}
    found = [Budget(name, setup.defaults[name], None, tool) for name, tool in shared.items() if name in setup.defaults]
    for node in nodes:
        own = setup.machine.nodes[node].get("guardrails", {}).get("tool_call_budget", {})
        found += [Budget(f"{node}'s tool_call_budget for {tool}", most, node, tool) for tool, most in own.items()]
    return found


def calls_made(run: RunState) -> Made:
    calls = [(step["node"], ToolCall(**call)) for step in run.steps for call in step.get("tool_calls", ())]
    return [(node, call) for node, call in calls if call.status not in ("proposed", "skipped")]


def would_skip(setup: Setup, run: RunState) -> list[str | None]:
    """For each call that the latest step proposes: why it would be skipped, or None. It assumes that none fails."""
    node, made, reasons = run.position.node, calls_made(run), []
    for call in calls_of(run.steps[-1]):
        reasons.append(reason := _why_skipped(setup, node, call, made))
        if not reason:
            made.append((node, call))
    return reasons


async def call_tools(setup: Setup, run: RunState, node: Values) -> bool:
    """Their results join the step's text. False if one is missing, or failed and the node's retries are spent.

    A retry repeats only the call that failed, as the others may have done something that cannot be done twice.
    """
    step, attempts = run.steps[-1], setup.machine.attempts(node["id"])
    if "approved" not in step:
        await _hold_to_first_proposal(setup, step)
    if _refuse_missing_tools(setup, run):
        return False
    failures, done, failing = list(step.get("failures", ())), [], False
    limited = budgets(setup, [node["id"]]) or setup.defaults.get("dedupe_web_search")
    made = calls_made(run) if limited else []
    for proposal in calls_of(step):
        if failing:
            done.append(proposal._replace(status="skipped", result="an earlier call failed"))
            continue
        while len(failures) < attempts:
            if reason := _why_skipped(setup, node["id"], proposal, made):
                done.append(proposal._replace(status="skipped", result=reason))
                break  # if this was a retry, the failure stands
            done.append(call := await _call(setup, proposal))
            made.append((node["id"], call))
            failing = call.status == "failed"
            if not failing:
                break
            failures.append(f"The tool {call.tool} failed: {call.result}")
    step |= {"tool_calls": [call._asdict() for call in done], "failures": failures}
    results = [call.result for call in done if call.status == "made"]
    step["text"] = "\n\n".join(filter(None, [step["text"], *results]))
    return not failing


async def _hold_to_first_proposal(setup: Setup, step: Values) -> None:
    """If a tool pauses, LangGraph runs the node again. A model may then propose other calls than those half made."""

    async def proposal() -> Values:
        return dict(step)

    first = await setup.caller.once(proposal)
    step.clear()
    step.update(first)


def _refuse_missing_tools(setup: Setup, run: RunState) -> bool:
    """Before any call is made, so that a misspelt name leaves nothing half done."""
    step, tools = run.steps[-1], setup.tools
    if tools is None or all(call["tool"] in tools for call in step["tool_calls"]):
        return False
    calls = calls_of(step)
    for missing, skipped in zip(calls, would_skip(setup, run), strict=True):
        if missing.tool not in tools and not skipped:
            why = f"no such tool was given in tools=.{did_you_mean(missing.tool, tools)}"
            failed, other = {"status": "failed", "result": why}, {"status": "skipped", "result": "a tool is missing"}
            step["tool_calls"] = [call._asdict() | (failed if call is missing else other) for call in calls]
            step["failures"] = [*step.get("failures", ()), f"The tool {missing.tool} failed: {why}"]
            return True
    return False


def _why_skipped(setup: Setup, node: str, call: ToolCall, made: Made) -> str | None:
    if call.tool in setup.machine.nodes[node]["runner"].get("exclude_tools", ()):
        return "it is in exclude_tools"
    if call.tool == WEB_SEARCH and setup.defaults.get("dedupe_web_search"):
        searches = [earlier for _, earlier in made if earlier.tool == WEB_SEARCH and earlier.status != "failed"]
        if _words(call.input) in [_words(earlier.input) for earlier in searches]:
            return "it repeats an earlier search (dedupe_web_search)"
    for budget in budgets(setup, [node]):
        if budget.covers(node, call) and budget.left(made) <= 0:
            return f"{budget.name} ({budget.most}) is used up"
    return None


def _words(query: Any) -> Any:
    """Without differences of case and spacing."""
    if isinstance(query, dict):
        return {name: _words(value) for name, value in query.items()}
    return unicodedata.normalize("NFC", query).casefold().split() if isinstance(query, str) else query


async def _call(setup: Setup, call: ToolCall) -> ToolCall:
    async def tool_call() -> Values:
        if setup.tools is None:
            return {"status": STAND_IN, "result": "no tools were given."}
        try:
            return {"status": "made", "result": await use_tool(setup, call.tool, call.input)}
        except setup.caller.signals:
            raise
        except Exception as error:
            logging.getLogger(__name__).info("The tool %s failed", call.tool, exc_info=True)
            return {"status": "failed", "result": message_of(error)}

    return call._replace(**await setup.caller.once(tool_call))


async def use_tool(setup: Setup, name: str, given: Any) -> str:
    """A dict holds the tool's arguments, by name."""
    tool, given = (setup.tools or {})[name], copied(given)
    if is_runnable(tool):
        _check_arguments(given, getattr(tool, "args", {}))
        result = await setup.caller.invoke(tool, given)
    elif isinstance(given, Mapping):
        result = await setup.caller.call(tool, **given)
    else:
        result = await setup.caller.call(tool, given)
    if isinstance(result, Iterator | AsyncIterator):
        raise NodeFailure("it gave a generator, so it did not run. Give a function that returns its result.")
    return "" if result is None else str(result)


def _check_arguments(given: Any, known: Values) -> None:
    """A LangChain tool would drop a misspelt argument, and act on that argument's default."""
    for name in given if isinstance(given, Mapping) else ():
        if name not in known and (hint := did_you_mean(str(name), known.keys() - given.keys())):
            raise NodeFailure(f"it has no argument {name!r}.{hint}")
