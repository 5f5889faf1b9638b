from typing import Literal, TypedDict

import pytest
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send

import euleragent_kit as ek


class State(TypedDict):
    text: str


def work(state):
    raise AssertionError("the lint must not run a node")


def typed(state) -> Literal["tools", "__end__"]:
    raise AssertionError("the lint must not run a router")


def untyped(state):
    return state["text"]


def built(nodes, *edges):
    """`nodes` are names, or (name, function). The first is the entry."""
    builder = StateGraph(State)
    for node in nodes:
        builder.add_node(*((node, work) if isinstance(node, str) else node))
    builder.add_edge(START, next(iter(builder.nodes)))
    for edge in edges:
        builder.add_conditional_edges(*edge) if callable(edge[1]) else builder.add_edge(*edge)
    return builder


def tool_loop(router=typed, path_map=("tools", END), *more):
    return built(["agent", "tools"], ("agent", router, path_map and list(path_map)), ("tools", "agent"), *more)


def findings(graph):
    return [(found.code, found.severity) for found in ek.lint_langgraph(graph).diagnostics]


def drawn(graph):
    diagram = ek.show(graph)
    assert diagram.svg().count('class="edge') == len(diagram.arrows)
    return {
        (diagram.boxes[arrow.source].name, arrow.label, diagram.boxes[arrow.target].name) for arrow in diagram.arrows
    }


def test_the_router_returns_end_and_the_map_omits_it():
    for graph in (tool_loop(typed, ["tools"]), tool_loop(typed, ["tools"]).compile()):
        [found] = ek.lint_langgraph(graph).diagnostics
        assert (found.code, found.severity) == ("JUDGE_ROUTE_COVERAGE_ERROR", "error") and "`END`" in found.message
        assert found.file.endswith("test_findings.py") and found.line == typed.__code__.co_firstlineno
        assert ("agent", "✗ END", "nowhere") in drawn(graph)


def test_a_misspelt_label():
    graph = built(["agent", "tools"], ("agent", typed, {"tool": "tools", END: END}), ("tools", "agent"))
    [found] = ek.lint_langgraph(graph).diagnostics
    assert found.message == 'The router `typed` may return `"tools"`, but its path map has only: `"tool", END`.'


def test_an_unknown_target():
    graph = built(["agent", "tools"], ("agent", typed, {"tools": "tolls", END: END}), ("tools", "agent"))
    [found] = ek.lint_langgraph(graph).diagnostics
    assert (found.code, found.severity) == ("UNKNOWN_NODE", "error") and '`"tools"`' in found.help


def test_an_unknown_name_gets_no_invented_neighbour():
    helps = [ek.lint_langgraph(built(["agent"], ("agent", name))).errors[0].help for name in ("tools", "END")]
    assert helps[0].endswith("there: agent.") and "without quotes" in helps[1]


def test_a_hint_with_several_commands_is_followed():
    def either(state) -> Command[Literal["b"]] | Command[Literal["c"]]: ...

    assert findings(built([("a", either), "b", "c"], ("b", END), ("c", END))) == []


def test_a_plain_edge_beside_a_router():
    assert findings(tool_loop(typed, ["tools", END], ("agent", "tools"))) == [("AMBIGUOUS_EDGE_CONDITION", "warning")]


def test_an_orphan():
    assert findings(built(["a", "orphan"], ("a", END), ("orphan", END))) == [("UNREACHABLE_NODE", "warning")]


@pytest.mark.parametrize("path_map", [None, ["tools", END]])
def test_a_tool_loop_is_ordinary(path_map):
    graph = tool_loop(typed, path_map).compile()
    assert findings(graph) == []
    assert drawn(graph) == {
        ("start", "", "agent"),
        ("agent", "tools", "tools"),
        ("agent", "END", "END"),
        ("tools", "", "agent"),
    }


def test_labels_that_share_a_target_and_boolean_labels_are_all_drawn():
    def yes_or_no(state) -> bool: ...

    graph = built(["a"], ("a", yes_or_no, {True: END, False: END}))
    assert findings(graph) == [] and {("a", "True", "END"), ("a", "False", "END")} <= drawn(graph)


def test_a_fan_out_with_a_join_is_ordinary():
    graph = built("abcd", ("a", "b"), ("a", "c"), (["b", "c"], "d"), ("d", END))
    assert findings(graph) == [] and len(drawn(graph)) == 6


def test_an_untyped_router_is_not_checked():
    for path_map in (None, ["tools", END]):
        [found] = ek.lint_langgraph(tool_loop(untyped, path_map)).diagnostics
        assert (found.code, found.severity) == ("NOT_CHECKED", "hint")
        assert found.message == "What the router `untyped` returns here is not checked: only a run can tell."
    assert ("agent", "not checked", "?") in drawn(tool_loop(untyped, None))


def test_send_is_followed():
    def spread(state):
        return [Send("worker", state), Send("other", state)]

    graph = built(["a", "worker", "other"], ("a", spread, ["worker"]), ("worker", END), ("other", END))
    assert findings(graph) == [] and ("a", "Send", "other") in drawn(graph)


def test_command_is_followed_with_or_without_a_hint():
    def hinted(state) -> Command[Literal["b"]]: ...

    def bare(state):
        return Command(goto="b")

    assert findings(built([("a", hinted), "b"], ("b", END))) == []
    assert ("a", "goto", "b") in drawn(built([("a", hinted), "b"], ("b", END)))
    assert findings(built([("a", bare), "b"], ("b", END))) == []
    assert findings(built([("a", bare), "b"], ("a", END), ("b", END))) == []


def test_a_subgraph_is_ordinary_and_is_linted_too():
    assert findings(built([("inner", tool_loop().compile())], ("inner", END))) == []
    faulty = tool_loop(typed, ["tools"]).compile()
    assert findings(built([("inner", faulty)], ("inner", END))) == [("JUDGE_ROUTE_COVERAGE_ERROR", "error")]


def test_a_chain_of_a_thousand_nodes():
    names = [f"n{number}" for number in range(1000)]
    graph = built(names, *zip(names, [*names[1:], END], strict=True))
    assert findings(graph) == [] and len(drawn(graph)) == 1001


def test_anything_else_is_a_wrong_call():
    with pytest.raises(ek.KitError, match="needs a StateGraph"):
        ek.lint_langgraph("graph.yaml")
