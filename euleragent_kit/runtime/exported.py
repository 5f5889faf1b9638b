"""What only an exported file needs: it reads the graph back from the wiring above, so the wiring is yours to edit."""

import operator
from collections.abc import Mapping
from typing import Annotated, Any, get_origin, get_type_hints

from langgraph.channels import DeltaChannel
from langgraph.graph import END, START

from euleragent_kit.compiler.ir import recursion_limit
from euleragent_kit.compiler.machine import Machine
from euleragent_kit.runtime.calling import checked_functions
from euleragent_kit.runtime.graph_app import App, compile_app
from euleragent_kit.runtime.graph_nodes import Node
from euleragent_kit.runtime.graph_state import SNAPSHOT_STEPS, with_trace
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RESERVED, SUGGESTIONS, Values
from euleragent_kit.runtime.updates import ADDING, TYPES, Schema
from euleragent_kit.spec.conditions import FINALIZE, NEXT
from euleragent_kit.spec.fields import SCORE


def with_bookkeeping(state: Any) -> Any:
    """The state, with the nodes that have run, what the judges have suggested, and the counts and trace."""

    def extend(path: list[str], changes: Any) -> list[str]:
        """A node writes its own name. A list is the whole path."""
        for change in changes:
            path = [*path, change] if isinstance(change, str) else change
        return path

    path = Annotated[list, DeltaChannel(extend, snapshot_frequency=SNAPSHOT_STEPS)]
    return with_trace(state, {PATH: path, SUGGESTIONS: list, SCORE: Any})


def compile_export(
    builder: Any,
    nodes: Mapping[str, Any],
    checkpointer: Any,
    tools: Any = None,
    propose_calls: Any = None,
    call_tools: Any = None,
    **defaults: Any,
) -> App:
    for name in checked_functions("nodes", nodes):
        if name not in builder.nodes:
            raise ValueError(f"There is no node {name!r}.")
    added = {name: spec.runnable for name, spec in builder.nodes.items() if isinstance(spec.runnable, Node)}
    ours = {name: node for name, node in added.items() if not node.is_approval}
    approvals = {name: node.name for name, node in added.items() if node.is_approval}
    ir = {
        "nodes": [_node_in_ir(node) for node in ours.values()],
        "limits": {name: node.settings["limit"] for name, node in ours.items() if "limit" in node.settings},
        "defaults": defaults,
        "langgraph_builder": _wiring(builder, approvals),
    }
    setup = Setup(
        Machine(ir),
        defaults,
        _schema(builder.state_schema),
        functions={name: node.function for name, node in ours.items() if node.function is not None},
        tools=checked_functions("tools", tools),
        rule_judges={name: node.settings["rules"] for name, node in ours.items() if "rules" in node.settings},
        confirming=set(approvals.values()),
        propose_calls=propose_calls,
        call_tools=call_tools,
    )
    return compile_app(builder, setup, checkpointer, recursion_limit(ir))


def _node_in_ir(node: Node) -> Values:
    if "routes" not in node.settings:
        return {"id": node.name, "kind": "llm", "runner": {"mode": "execute"}} | node.settings
    judge = {"route_values": node.settings["routes"]}
    if "rules" not in node.settings:
        judge["schema"] = "evaluator_v1"
    return {"id": node.name, "kind": "judge", "judge": judge} | node.settings


def _wiring(builder: Any, approvals: Mapping[str, str]) -> Values:
    """An approval counts as part of the node before it. A node with no known edges may lead anywhere."""
    names = [name for name in builder.nodes if name not in approvals]
    anywhere = {name: name for name in names}
    found = [(source, {NEXT: target}) for source, target in builder.edges if target not in approvals]
    found += [(source, router.ends) for source, routers in builder.branches.items() for router in routers.values()]
    exits = {}
    for source, ends in found:
        if (name := approvals.get(source, source)) in exits:
            raise ValueError(f"{name} fans out, but a run follows one path. Do parallel work inside one function.")
        exits[name] = {label: FINALIZE if target == END else target for label, target in (ends or anywhere).items()}
    return {
        "set_entry_point": exits.get(START, {}).get(NEXT, names[0]),
        "add_node": names,
        "add_edge": [],
        "add_conditional_edges": [{"source": name, "path_map": exits.get(name, anywhere)} for name in names],
    }


def _schema(state: Any) -> Schema:
    """A field of the type Any is one that only rules read. One with a reducer of your own is left to LangGraph."""
    schema, types = {}, {kind: name for name, kind in TYPES.items()}
    for name, hint in get_type_hints(state, include_extras=True).items():
        kind, merge = (hint.__origin__, hint.__metadata__[-1]) if get_origin(hint) is Annotated else (hint, None)
        kind = types.get(get_origin(kind) or kind, "other")
        if merge is operator.add and kind in ADDING:
            merge = ADDING[kind]
        if name not in RESERVED and hint is not Any and not callable(merge):
            schema[name] = {"type": kind, "merge": merge or "last_write"}
    return schema
