"""A judge's work: a function, rules, a script, a model or a person picks one route."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.rules import hits
from euleragent_kit.runtime import models
from euleragent_kit.runtime.progress import NodeFailure, Progress
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.verdicts import Verdict, verdict_of

WHO = {"function": "its function", "script": "the script", "model": "the model", "person": "a person"}


def judge(setup: Setup, progress: Progress, node: dict[str, Any]) -> None:
    """One attempt. It writes the route, or pauses for a person's."""
    name, spec, step = node["id"], node["judge"], progress.steps[-1]
    routes = spec["route_values"]
    if name in setup.functions:
        step["by"] = "function"
        reply = setup.functions[name](progress.for_function())
    elif "rules" in spec:
        step["by"] = "rules"
        reply = _first_hit(setup, progress, name)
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
        reply, confirm = Verdict(spec["otherwise"], reason="no rule hit"), confirm or spec["park"]
    record(progress, verdict := verdict_of(reply, routes))
    if confirm:
        progress.pause("approval", f"Take the route {verdict.route}?" + (verdict.reason and f" Why: {verdict.reason}."))


def record(progress: Progress, verdict: Verdict) -> None:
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
    return "rules" in spec and (spec["park"] or any(rule.require_confirm for rule in setup.program.rules[name]))


def _first_hit(setup: Setup, progress: Progress, name: str) -> dict[str, Any]:
    for number, rule in hits(setup.program.rules[name], progress.state["text"], progress.state):
        return {"route": rule.route, "reason": f"rule {number} hit ({rule})", "require_confirm": rule.require_confirm}
    return {"route": None}
