"""A judge's work: a function, rules, a script, a model or a person picks one route."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import NodeFailure, RunState, Values
from euleragent_kit.runtime.updates import fields_in
from euleragent_kit.runtime.verdicts import Verdict, verdict_of
from euleragent_kit.spec.fields import SCORE

NO_HIT = "no rule hit"
WHO = {"function": "its function", "script": "the script", "model": "the model", "person": "a person"}


async def judge(setup: Setup, run: RunState, node: Values) -> None:
    """One attempt. It writes the route, or pauses for a person's."""
    name, step, rules = node["id"], run.steps[-1], setup.rule_judges.get(node["id"])
    if name in setup.functions:
        step["by"] = "function"
        state = _with_score(setup, run, run.for_function()) if rules else run.for_function()
        reply = await setup.caller.node(setup.functions[name], state)
    elif rules:
        step["by"] = "rules"
        decision = rules.decide(run.state["text"], _with_score(setup, run, dict(run.state)))
        reply = {"route": decision.route, "reason": why_rules_chose(decision), "require_confirm": decision.confirm}
    elif run.verdicts_used < len(setup.verdicts):
        step["by"] = "script"
        reply = setup.verdicts[run.verdicts_used]
        run.verdicts_used += 1
    elif setup.ask_model:
        step["by"] = "model"
        reply = await setup.caller.call(setup.ask_model, setup, run, node)
    else:
        step["by"], step["why"] = "person", "waiting for a verdict"
        routes = list(node["judge"]["route_values"])
        run.pause("verdict", f"Which route: {', '.join(routes)}?", routes=routes)
        return

    confirm = isinstance(reply, Mapping) and reply.get("require_confirm")
    if confirm and name not in setup.confirming:
        raise NodeFailure(f"{name} cannot ask for confirmation. That takes rules with `park`, or a routing table.")
    if rules and isinstance(reply, Mapping) and reply.get("route", "") is None:
        fallback = rules.decision(0)  # a function, such as a RouteTable, found no hit
        reply, confirm = {**reply, "route": fallback.route, "reason": NO_HIT}, confirm or fallback.confirm
    verdict, fields = _read_judgement(reply, setup, run)
    record(run, verdict, fields)
    if confirm:
        why = f" Why: {verdict.reason}." if verdict.reason else ""
        run.pause("approval", f"Take the route {verdict.route}?{why}", route=verdict.route)


def why_rules_chose(decision: Any) -> str:
    return f"rule {decision.number} hit ({decision.rule})" if decision.rule else NO_HIT


def _read_judgement(reply: Any, setup: Setup, run: RunState) -> tuple[Verdict, Values]:
    """The verdict, and the fields beside it. A `score` or a `reason` is a field too, if it is declared."""
    step = run.steps[-1]
    verdict = verdict_of(reply, setup.machine.nodes[step["node"]]["judge"]["route_values"])
    if step["by"] == "rules" or not isinstance(reply, Mapping):
        return verdict, {}
    return verdict, fields_in(reply, run, setup.schema, (*Verdict._fields, "require_confirm"))


def read_persons_verdict(setup: Setup, run: RunState, answer: Any) -> Values:
    """The answer to a judge that waits, as arguments for `record`."""
    if isinstance(answer, bool) or (isinstance(answer, Mapping) and "approve" in answer):
        asked = run.waiting or {}
        raise KitError(f"{asked['node']} is waiting for a verdict, not for approval. {asked['question']}")
    if isinstance(answer, Mapping) and list(answer) == ["verdict"]:
        answer = answer["verdict"]
    verdict, fields = _read_judgement(answer, setup, run)
    return {"verdict": verdict, "fields": fields}


def record(run: RunState, verdict: Verdict, fields: Values) -> None:
    step = run.steps[-1]
    run.state["route"], run.waiting = verdict.route, None
    if step["by"] == "rules":
        step["why"] = f"{verdict.reason}, so {verdict.route}"
    else:
        step["why"] = f"{WHO[step['by']]} chose {verdict.route}" + (f": {verdict.reason}" if verdict.reason else "")
    if verdict.score is not None or verdict.suggestions:
        step |= {"score": verdict.score, "suggestions": list(verdict.suggestions)}
        run.suggest(*verdict.suggestions)
    if fields:
        step["wrote"] = fields


def _with_score(setup: Setup, run: RunState, state: Values) -> Values:
    """Adds the latest verdict's score, unless it has none or the work has changed since."""
    for step in reversed(run.steps):
        kind = setup.machine.nodes[step["node"]]["kind"]
        changed = step["text"] != state["text"] or (kind == "llm" and step.get("wrote"))
        if not changed and step.get("score") is not None:
            return state | {SCORE: step["score"]}
        if changed or (kind == "judge" and step["node"] not in setup.rule_judges):
            return {name: value for name, value in state.items() if name != SCORE}
    return state
