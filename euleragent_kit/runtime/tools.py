"""Makes the tool calls that a node proposed, within the budgets."""

import inspect
from typing import Any

from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.routing.rules import Text
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import STAND_IN, RunState, ToolCall, calls_of, message_of
from euleragent_kit.spec.fields import WEB_SEARCH


def call_tools(setup: Setup, progress: RunState, node: dict[str, Any]) -> bool:
    """Their results join the step's text. False if one failed and the node's retries are spent.

    A retry repeats only the call that failed, as the others may have done something that cannot be done twice.
    """
    step, attempts = progress.steps[-1], setup.program.machine.attempts(node["id"])
    failures, done, failing = list(step.get("failures", ())), [], False
    for proposal in calls_of(step):
        if failing:
            done.append(proposal._replace(status="skipped", result="an earlier call failed"))
            continue
        while len(failures) < attempts:
            done.append(call := _call(setup, progress, node, proposal))
            if call.status != "failed":
                failing = failing and call.status == "skipped"  # a retry that the budget refuses mends nothing
                break
            failing = True
            failures.append(f"The tool {call.tool} failed: {call.result}")
    step |= {"tool_calls": [call._asdict() for call in done], "failures": failures}
    results = [call.result for call in done if call.status == "made"]
    step["text"] = "\n\n".join(filter(None, [step["text"], *results]))
    return not failing


def _call(setup: Setup, progress: RunState, node: dict[str, Any], call: ToolCall) -> ToolCall:
    defaults, used = setup.program.defaults, progress.tools_used
    own = node.get("guardrails", {}).get("tool_call_budget", {})
    budgets = {
        "max_total_tool_calls": defaults.get("max_total_tool_calls"),
        f"{node['id']}'s tool_call_budget for {call.tool}": own.get(call.tool),
    }
    search = None
    if call.tool == WEB_SEARCH:
        budgets["max_web_search_calls"] = defaults.get("max_web_search_calls")
        search = f":{Text(call.input).words}" if defaults["dedupe_web_search"] else None  # no node's id has a colon

    if call.tool in node["runner"].get("exclude_tools", ()):
        return call._replace(status="skipped", result="it is in exclude_tools")
    if search in used:
        return call._replace(status="skipped", result="it repeats an earlier search (dedupe_web_search)")
    for budget, most in budgets.items():
        if most is not None and used.get(budget, 0) >= most:
            return call._replace(status="skipped", result=f"{budget} ({most}) is used up")
    used |= {budget: used.get(budget, 0) + 1 for budget in budgets}
    made = ToolCall(**setup.once(lambda: _made(setup, call)._asdict()))
    if search and made.status != "failed":
        used[search] = 1
    return made


def _made(setup: Setup, call: ToolCall) -> ToolCall:
    if call.tool not in setup.tools:
        return call._replace(status=STAND_IN, result=f"no such tool was given.{did_you_mean(call.tool, setup.tools)}")
    try:
        result = setup.tools[call.tool](call.input)
    except setup.signals:
        raise
    except Exception as error:
        return call._replace(status="failed", result=message_of(error))
    if inspect.iscoroutine(result):
        result.close()
        return call._replace(status="failed", result="it is async, so it did not run. Give a plain function.")
    return call._replace(status="made", result="" if result is None else str(result))
