"""A judge's work: a function, rules, a script, a model or a person picks one route."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.runtime import models
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState
from euleragent_kit.runtime.verdicts import Verdict, verdict_of

NO_HIT = "no rule hit"
WHO = {"function": "its function", "script": "the script", "model": "the model", "person": "a person"}


def judge(setup: Setup, progress: RunState, node: dict[str, Any]) -> None:
    """One attempt. It writes the route, or pauses for a person's."""
    name, spec, step = node["id"], node["judge"], progress.steps[-1]
    routes = spec["route_values"]
    if name in setup.functions:
        step["by"] = "function"
        reply = setup.functions[name](progress.for_function())
    elif "rules" in spec:
        step["by"] = "rules"
        reply = _by_rules(setup, progress, name)
    elif progress.verdicts_used < len(setup.verdicts):
        step["by"] = "script"
        reply = setup.verdicts[progress.verdicts_used]
        progress.verdicts_used += 1
    elif setup.model is not None:
        step["by"] = "model"
        reply = models.judge(setup, progress, node)
    else:
        step["by"], step["why"] = "person", "waiting for a verdict"
        progress.pause("verdict", f"Which route: {', '.join(routes)}?", routes=list(routes))
        return

    confirm = isinstance(reply, Mapping) and reply.get("require_confirm")
    if confirm and not may_confirm(setup, name):
        raise NodeFailure("Only a judge with rules or a routing table can ask for confirmation.")
    if "rules" in spec and isinstance(reply, Mapping) and reply.get("route", "") is None:
        fallback = setup.program.rule_judges[name].decision(0)  # a function, such as a RouteTable, found no hit
        reply, confirm = Verdict(fallback.route, reason=NO_HIT), confirm or fallback.confirm
    record(progress, verdict := verdict_of(reply, routes))
    if confirm:
        progress.pause("approval", f"Take the route {verdict.route}?" + (verdict.reason and f" Why: {verdict.reason}."))


def record(progress: RunState, verdict: Verdict) -> None:
    step = progress.steps[-1]
    progress.state["route"] = verdict.route
    if verdict.suggestions:  # they wait for the next llm node, through any other judges
        progress.suggestions = list(dict.fromkeys([*progress.suggestions, *verdict.suggestions]))
    if step["by"] == "rules":
        step["why"] = f"{verdict.reason}, so {verdict.route}"
    else:
        step["why"] = f"{WHO[step['by']]} chose {verdict.route}" + (verdict.reason and f": {verdict.reason}")
    if verdict.score is not None or verdict.suggestions:
        step |= {"score": verdict.score, "suggestions": list(verdict.suggestions)}


def may_confirm(setup: Setup, name: str) -> bool:
    """Whether this judge's verdict may need approval. LangGraph has to be wired for that beforehand."""
    spec = setup.program.machine.nodes[name]["judge"]
    if name in setup.functions:
        return "rules" in spec or hasattr(setup.functions[name], "record_feedback")  # a RouteTable
    return "rules" in spec and setup.program.rule_judges[name].may_confirm


def _by_rules(setup: Setup, progress: RunState, name: str) -> dict[str, Any]:
    decision = setup.program.rule_judges[name].decide(progress.state["text"], progress.state)
    reason = f"rule {decision.number} hit ({decision.rule})" if decision.rule else NO_HIT
    return {"route": decision.route, "reason": reason, "require_confirm": decision.confirm}
