"""How often a graph can call a tool that its nodes are made to propose, given its budgets."""

from euleragent_kit.analysis.search import shortest_run
from euleragent_kit.spec.conditions import NEXT
from euleragent_kit.spec.fields import WEB_SEARCH, Node
from euleragent_kit.spec.graph import Graph


def forced_tools(graph: Graph) -> dict[str, str]:
    """By node."""
    runners = {node.id: node.runner for node in graph.nodes if node.kind == "llm" and node.runner}
    return {name: runner.force_tool for name, runner in runners.items() if runner.force_tool}


def budget_of(graph: Graph, node: Node) -> float:
    """How many calls of its forced tool this node may make, if no other node makes any."""
    assert node.runner and node.runner.force_tool
    tool = node.runner.force_tool
    if tool in node.runner.exclude_tools:
        return 0
    own = node.guardrails.tool_call_budget.get(tool) if node.guardrails else None
    return min(_shared_budget(graph, tool), float("inf") if own is None else own)


def most_calls(graph: Graph, tool: str, retried: bool = False) -> int:
    """In any one run, if each node proposes no more calls than it must. If `retried`, it spends its retries on them."""
    callers = [name for name, forced in forced_tools(graph).items() if forced == tool]
    nodes = [graph.nodes[graph.index[name]] for name in callers]
    totals = {0}

    def remember(calls: tuple[int, ...], node: str, choice: str) -> tuple[int, ...]:
        if node not in callers or choice != NEXT:
            return calls
        at = callers.index(node)
        runner = nodes[at].runner
        proposed = max(runner.min_proposals if runner else 0, 1) + (nodes[at].retries if retried else 0)
        made = int(min(proposed, budget_of(graph, nodes[at]) - calls[at], _shared_budget(graph, tool) - sum(calls)))
        totals.add(sum(calls) + made)
        return *calls[:at], calls[at] + made, *calls[at + 1 :]

    shortest_run(graph, lambda *_: False, remember, (0,) * len(callers))  # it has no goal, so it tries every run
    return max(totals)


def _shared_budget(graph: Graph, tool: str) -> float:
    budgets = [graph.defaults.max_total_tool_calls, graph.defaults.max_web_search_calls if tool == WEB_SEARCH else None]
    return min((most for most in budgets if most is not None), default=float("inf"))
