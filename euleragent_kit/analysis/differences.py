"""The shortest run on which two graphs behave differently: both machines make the same choices, side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any

from euleragent_kit.analysis.inputs import FAILS, Inputs, in_words
from euleragent_kit.analysis.lockstep import Lockstep, Pair, both_runs
from euleragent_kit.analysis.search import PossibleRun
from euleragent_kit.base.shown import Shown
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.compiler.machine import Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.routing.rules import RuleJudge
from euleragent_kit.spec.graph import Graph

COMPARED = "node names and kinds, routes, edges, limits, retries, approvals, forced tools, rules and the fuse"


@dataclass(frozen=True, repr=False)
class Diff(Shown):
    """True if a difference was found. Then `a` and `b` are that run in each graph, as far as the difference."""

    view = "render.diff"

    a: PossibleRun | None = None
    b: PossibleRun | None = None
    reason: str = ""
    unsettled: tuple[str, ...] = ()  # what is written differently, with an effect that the search cannot know

    def __bool__(self) -> bool:
        return self.a is not None

    @property
    def same(self) -> bool:
        """No difference was found, and nothing is unsettled."""
        return not self and not self.unsettled

    def __repr__(self) -> str:
        if self.unsettled and not self.reason:
            return f"<Diff none found, {len(self.unsettled)} unsettled>"
        return f"<Diff {self.reason or 'none found'}>"


def diff(a: GraphLike, b: GraphLike) -> Diff:
    """The run on which two graphs part soonest, if there is one."""
    return compare(load(a), load(b))


def compare(a: Graph, b: Graph, rules: bool = True) -> Diff:
    """For graphs that are known to be valid. Without `rules`, it does not ask how a rule judge picks its route."""
    irs = program_of(a).ir, program_of(b).ir
    first, second = program_of(a).machine, program_of(b).machine
    both = Lockstep(first, second)
    counting = first.fuse != second.fuse  # a fuse that both have stops both alike
    stricter = min(first, second, key=lambda machine: inf if machine.fuse is None else machine.fuse)
    unsettled = [f"{name} differs" for name in _changed(*map(_settings, irs))]

    @cache
    def unlike(node: str) -> str:
        one, other = first.nodes[node], second.nodes[node]
        unsettled.extend(f"{name} of {node} differs" for name in _changed(_work(one), _work(other)))
        for said, also in zip(_traits(one), _traits(other), strict=False):
            if said != also:
                return f"In the first graph, {node} {said}. In the second, it {also}."
        if rules and _rules(one) != _rules(other):
            reason, sure = _decide_differently(node, program_of(a).rule_judges[node], program_of(b).rule_judges[node])
            unsettled.extend([] if sure else [f"the rules of {node} differ, but agree on every input that was tried"])
            return reason
        return ""

    def parted(here: Position, there: Position, calls: int) -> str:
        if here.node != there.node:
            return f"The first graph {_does(here)}. The second {_does(there)}."
        if here.outcome:
            return ""
        if reason := unlike(here.node):
            return reason
        if counting and stricter.blows_fuse(calls + stricter.most_calls(here.node)):
            which, past = "first" if stricter is first else "second", (stricter.fuse or 0) + 1
            return f"{here.node} can make model call {past} here, and only the {which} graph's fuse stops it."
        return ""

    def ways(at: Pair, calls: int) -> Iterator[tuple[Pair, int]]:
        calls = calls + first.most_calls(at.here.node) if counting else 0
        for choice in dict.fromkeys(first.choices(at.here) + second.choices(at.there)):  # one may lack a side exit
            yield both.step(at, choice), calls

    # Graphs that are written alike need no search, however many states they have. `repr`, as `True == 1`.
    if counting or len({repr((each.nodes, each.exits, each.limits)) for each in (first, second)}) > 1:
        for at, calls, trail in both.walk(both.start, 0, ways):
            if reason := parted(at.here, at.there, calls):
                ours, theirs = both_runs(both.start, trail)
                return Diff(PossibleRun(a, ours, at.here.node), PossibleRun(b, theirs, at.there.node), reason)
    return Diff(unsettled=tuple(unsettled))


def _does(position: Position) -> str:
    return f"ends {position.outcome}" if position.outcome else f"runs {position.node}"


def _traits(node: Mapping[str, Any]) -> Iterator[str]:
    """What a node is, in words that are equal only if the facts are."""
    judge, runner = node.get("judge"), node.get("runner")
    yield f"is a {'rule' if 'rules' in judge else 'model'} judge" if judge else f"is an {node['kind']} node"
    if judge:
        yield f"has the routes {sorted(judge['route_values'])}"
    if runner:
        yield "waits for approval" if runner["mode"] == "plan" else "needs no approval"
        yield f"forces the tool {runner['force_tool']}" if "force_tool" in runner else "forces no tool"
    if runner or (judge and "schema" in judge):  # rules give the same answer however often they are tried
        yield f"has retries: {node.get('retries', 0)}"
    yield f"has model_calls: {node.get('model_calls', 'as usual')}"


def _rules(node: Mapping[str, Any]) -> str:
    """As text, because in Python `True == 1`."""
    return repr([node.get("judge", {}).get(key) for key in ("rules", "otherwise", "park")])


def _decide_differently(node: str, one: RuleJudge, other: RuleJudge) -> tuple[str, bool]:
    """An input that tells two rule judges apart, in words, and whether the answer is sure."""
    inputs = Inputs([one, other])
    found = list(inputs.disagreements(one, other))
    if not found:
        return "", inputs.complete
    ours, theirs, possible = min(found, key=lambda case: FAILS in case[:2])
    given = inputs.worded(possible)
    return f"Given {given}, {node} {in_words(ours)} in the first graph. In the second, it {in_words(theirs)}.", True


def _settings(ir: Mapping[str, Any]) -> dict[str, Any]:
    searched = "max_iterations", "max_model_calls"
    defaults = {f"defaults.{key}": value for key, value in ir["defaults"].items() if key not in searched}
    return defaults | {"finalize.artifact": ir["finalize"]["artifact"], "state_schema": ir.get("state_schema")}


def _work(node: Mapping[str, Any]) -> dict[str, Any]:
    """What only a real model or tool would show."""
    fields = {**node, **node.get("runner", {})}
    return {key: fields.get(key) for key in ("prompt", "artifacts", "guardrails", "min_proposals", "exclude_tools")}


def _changed(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    return [key for key in {**one, **other} if one.get(key) != other.get(key)]
