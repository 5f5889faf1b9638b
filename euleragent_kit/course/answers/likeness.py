"""Does a graph behave like a reference? Both make the same choices, side by side, on every possible run.

`analysis.diff` asks whether two graphs are the same. Here, whatever the exercise leaves free may differ.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from euleragent_kit.analysis.inputs import FAILS, Inputs, in_words
from euleragent_kit.analysis.lockstep import Lockstep, Pair, both_runs
from euleragent_kit.analysis.possible_runs import paths
from euleragent_kit.analysis.search import Moves, advance, joined, labels, search
from euleragent_kit.compiler.ir import build_ir
from euleragent_kit.compiler.machine import Machine, Move, Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.course.result import Mistake, drawn_run
from euleragent_kit.routing.rules import RuleJudge
from euleragent_kit.spec.conditions import EXHAUSTED, NEXT
from euleragent_kit.spec.graph import Graph

SETTINGS = "force_tool", "retries", "min_proposals", "exclude_tools", "guardrails", "model_calls"
BUDGETS = "max_total_tool_calls", "max_web_search_calls", "dedupe_web_search"
MOST_SKIPPED = 100  # with limits left out, `until` nodes can lead round in a circle


def unlike(wanted: Graph, actual: Graph, free: Collection[str], named: Collection[str]) -> Iterator[Mistake]:
    """The first mistake is on the shortest run that shows one."""
    unlimited: dict[str, Any] = {"limits": {}} if "limits" in free else {}
    model, answer = (Machine(build_ir(graph) | unlimited) for graph in (wanted, actual))
    both = Lockstep(model, answer)
    roles: dict[str, str] = {}  # which node of the reference each node of the answer stands for
    needed: set[Move] = set()

    def is_named(node: str) -> bool:
        return "names" not in free or node in named

    def only_counts(machine: Machine, node: str) -> bool:
        """An `until` node is one way to write a limit, so it need not have a twin."""
        way_out = bool(unlimited) and EXHAUSTED in machine.exits.get(node, ())
        return _is_until(machine, node) and (not way_out or (machine is answer and "exits" in free))

    def past_counters(at: Pair) -> Pair:
        here, there, ours, theirs, _ = at
        while only_counts(model, here.node) and not is_named(here.node) and len(ours) < MOST_SKIPPED:
            moves, here = advance(model, here, NEXT)
            ours += moves
        while only_counts(answer, there.node) and not _is_until(model, here.node) and len(theirs) < MOST_SKIPPED:
            moves, there = advance(answer, there, NEXT)
            theirs += moves
        return Pair(here, there, ours, theirs)

    def ways(at: Pair, _: None) -> Iterator[tuple[Pair, None]]:
        for choice in model.exits[at.here.node] | ({} if "exits" in free else answer.exits[at.there.node]):
            if choice != EXHAUSTED or unlimited:
                after = past_counters(both.step(at, choice))
                if not ("exits" in free and after.here.node == EXHAUSTED and _hits_a_limit(after.theirs)):
                    needed.update(after.theirs)
                    yield after, None

    def parted(here: Position, there: Position, limited: bool) -> Iterator[Mistake]:
        one, other = here.node, there.node
        if one != other and (here.outcome or there.outcome or is_named(one) or other in named):
            should, would = _do(here, is_named(one)), _do(there, True)
            message = f"After the steps shown, the run should {should}. Your graph would {would}."
            if other in named and not (here.outcome or is_named(one) or limited):
                message += f" `{other}` has another job, so this step needs a different node."
            if (here, there) == (model.start, answer.start) and not roles:
                message = f"A run should first {should}. Yours starts at `{other}`, the first node listed."
            yield Mistake("wrong_limit" if limited else "wrong_next", message)
        elif not here.outcome:
            yield from _other_node(model.nodes[one], answer.nodes[other], free)
            if roles.setdefault(other, one) != one:
                message = f"`{other}` already has another job in your graph. This step needs a different node."
                yield Mistake("shared_node", message)

    start = past_counters(both.start)
    for at, _, trail in both.walk(start, None, ways):
        here, there = at.here, at.there
        for mistake in parted(here, there, _hits_a_limit(at.ours + at.theirs)):
            ours, theirs = both_runs(start, trail)
            # With limits left out, the run to a stray exit might be one that cannot happen, so none is drawn.
            for (node, choice), (own, _) in zip(at.ours[:1], at.theirs[:1], strict=False):
                if unlimited and choice not in model.exits[node]:
                    edge = f"an `{choice.removeprefix(':')}` edge from `{own}`"
                    yield Mistake(mistake.key, f"Your graph has {edge}, and the task asks for none there. Take it out.")
                    return
            passed = [node for node, choice in at.theirs if choice == NEXT and _is_until(answer, node)]
            lacks_writer = _kind(model, here.node) == "llm" and _kind(answer, there.node) != "llm"
            if (here.node, NEXT) in at.theirs and _is_until(answer, here.node) and not _is_until(model, here.node):
                message = f"`{here.node}` has work to do, and an `until` node only counts. Change its `kind`."
                mistake = Mistake("wrong_node", message)
            elif passed and lacks_writer and not is_named(here.node):
                message = f"This step needs `kind: llm`. `{passed[-1]}` is an `until` node, which only counts."
                mistake = Mistake("wrong_node", message)
            if mistake.key == "wrong_limit" and not unlimited:
                mistake = replace(mistake, message=mistake.message + _other_limit(model, answer, at))
            if any(own != role for own, role in roles.items() if own in dict(theirs) and role in dict(ours)):
                mistake = replace(mistake, message=f"{mistake.message} Your own names for the nodes are fine.")
            yield replace(
                mistake, wanted=drawn_run(wanted, ours, here.node), actual=drawn_run(actual, theirs, there.node)
            )
            return
    if "settings" not in free:
        yield from _other_settings(wanted, actual)
    yield from _too_tight(actual, needed) if unlimited else _other_fuse(wanted, actual)


def _other_limit(model: Machine, answer: Machine, at: Pair) -> str:
    """A sentence on the limit that stopped one run and not the other."""
    for node, choice in at.ours + at.theirs:
        in_both = node in model.limits and node in answer.nodes
        if choice == EXHAUSTED and in_both and model.limits[node] != answer.limits.get(node):
            return f" The limit of `{node}` should be {model.limits[node]}."
    for node, choice in at.theirs:
        if choice == EXHAUSTED and node in answer.limits and node not in model.limits and not _hits_a_limit(at.ours):
            return f" The cause is your limit of {answer.limits[node]} on `{node}`."
    return ""


def _other_settings(wanted: Graph, actual: Graph) -> Iterator[Mistake]:
    for name in BUDGETS:
        value = getattr(wanted.defaults, name)
        if value is not None and value is not False and value != getattr(actual.defaults, name):
            yield Mistake("wrong_setting", f"`defaults.{name}` should be {str(value).lower()}.")
    for name, field in wanted.state_schema.items():
        if name not in actual.state_schema or actual.state_schema[name].type != field.type:
            yield Mistake("wrong_setting", f"`state_schema` should declare `{name}`, with the type {field.type}.")


def _kind(machine: Machine, node: str) -> str | None:
    return machine.nodes[node]["kind"] if node in machine.nodes else None


def _is_until(machine: Machine, node: str) -> bool:
    return _kind(machine, node) == "until"


def _hits_a_limit(moves: Moves) -> bool:
    return any(choice == EXHAUSTED for _, choice in moves)


def _do(position: Position, named: bool) -> str:
    ends = {"finalized": "finalize", "exhausted": "stop at a limit", "failed": "end as failed"}
    if position.outcome:
        return ends.get(position.outcome, f"end as {position.outcome}")
    return f"go to `{position.node}`" if named else f"go to a node such as `{position.node}`"


def _other_node(one: Mapping[str, Any], other: Mapping[str, Any], free: Collection[str]) -> Iterator[Mistake]:
    name, ours, theirs = other["id"], one | one.get("runner", {}), other | other.get("runner", {})
    sort, their_sort = (_sort(node, "approvals" not in free) for node in (one, other))
    if sort != their_sort:
        key = "wrong_node" if one["id"] == name else "wrong_next"
        if one["kind"] == other["kind"] == "llm" and theirs.get("mode") == "plan":
            sort += " that needs no approval"
        yield Mistake(
            key, f"After the steps shown, the run should come to {sort}. Yours comes to `{name}`, {their_sort}."
        )
    elif "judge" in one:
        routes, also = one["judge"]["route_values"], other["judge"]["route_values"]
        if set(routes) != set(also):
            message = f"The judge here should have the routes {quoted(routes)}. `{name}` has {quoted(also)}."
            yield Mistake("wrong_routes", message)
        elif "rules" in one["judge"] and "rules" not in free:
            yield from _other_rules(name, one["judge"], other["judge"])
    # What the reference leaves out, the task has not asked for.
    for key in () if "settings" in free else SETTINGS:
        if key in ours and ours[key] != theirs.get(key):
            yield Mistake("wrong_setting", f"`{key}` of `{name}` should be {ours[key]}.")


def _sort(node: Mapping[str, Any], approvals_matter: bool) -> str:
    if "judge" in node:
        return "a rule judge" if "rules" in node["judge"] else "a model judge"
    plans = approvals_matter and node.get("runner", {}).get("mode") == "plan"
    return "an llm node that waits for approval" if plans else f"an {node['kind']} node"


def _other_rules(name: str, one: Mapping[str, Any], other: Mapping[str, Any]) -> Iterator[Mistake]:
    wanted, actual = RuleJudge.from_ir(one), RuleJudge.from_ir(other)
    inputs = Inputs([wanted, actual])
    for ours, theirs, shared in inputs.disagreements(wanted, actual):
        if ours != FAILS:
            message = f"Given {inputs.worded(shared)}, `{name}` {in_words(theirs)}. The right judge {in_words(ours)}."
            yield Mistake("wrong_route", message)


def _other_fuse(wanted: Graph, actual: Graph) -> Iterator[Mistake]:
    stated, fuse = wanted.defaults.max_model_calls, actual.defaults.max_model_calls
    if stated is not None and fuse != stated:
        yield Mistake("wrong_limit", f"`defaults.max_model_calls` should be {stated}.")
    elif stated is None and fuse is not None and fuse < (most := paths(actual).max_model_calls):
        yield Mistake("wrong_limit", f"A run may need {most} model calls, but `max_model_calls` stops it at {fuse}.")


def _too_tight(graph: Graph, needed: set[Move]) -> Iterator[Mistake]:
    """Free limits may be any size that lets some run follow each edge, and run the node at its end."""
    machine, fuse = program_of(graph).machine, graph.defaults.max_model_calls
    unmet = {move for move in needed if move[1] != EXHAUSTED}
    stopped: dict[Move, Moves] = {}

    def cost(position: Position) -> int:
        return 0 if fuse is None else machine.calls(position.node)  # with no fuse, counting would only add states

    def steps(position: Position, calls: int) -> Iterator[tuple[Moves, Position, int]]:
        for choice in machine.choices(position):
            moves, after = advance(machine, position, choice)
            if not machine.blows_fuse(calls + cost(after)):
                if len(moves) == 1:
                    unmet.discard(moves[0])
                else:
                    stopped.setdefault(moves[0], (*joined(labels(trail)), *moves[:2]))
                yield moves, after, calls + cost(after)

    for _, _, trail in search(machine, cost(machine.start), steps):  # noqa: B007  (`steps` reads it)
        if not unmet:
            return
    for move, moves in stopped.items():
        if move in unmet:
            node = moves[-1][0]
            message = f"The limit of `{node}` is so low that it can never run after `{move[0]}`. Raise it."
            after = graph.exits[node].get(EXHAUSTED, EXHAUSTED)
            yield Mistake("wrong_limit", message, drawn_run(graph, moves[:-1], node), drawn_run(graph, moves, after))
    if unmet:
        yield Mistake("wrong_limit", f"With `max_model_calls: {fuse}`, no run can get past `{min(unmet)[0]}`.")


def quoted(names: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
