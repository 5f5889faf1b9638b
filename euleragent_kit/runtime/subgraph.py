"""As a node of another graph, it hands back whole fields. A parent that adds them to its own would count twice."""

from collections.abc import Mapping
from typing import Any

from euleragent_kit.runtime.state import Values, copied
from euleragent_kit.runtime.updates import Schema, adds


def parent_channels(app: Any, configurable: Values) -> Mapping[str, Any] | None:
    """None unless `app` is itself a node of a running graph. A function that invokes it gets the whole state."""
    if not configurable.get("checkpoint_ns"):
        return None
    try:  # LangGraph has no public way to tell a subgraph about its parent
        task = configurable["__pregel_call"].args[0]()
        node = task.proc.steps[-len(task.writers) - 1]
        return configurable["__pregel_read"].args[1] if getattr(node, "bound", node) is app else None
    except (AttributeError, LookupError, TypeError):
        return {}


def for_parent(state: Values, given: Values, schema: Schema, channels: Mapping[str, Any]) -> Values:
    """Of a field that both graphs add to, only the part that is new."""
    for name, inherited in given.items():
        if adds(schema, name) and name in channels:
            whole, trial = state[name], channels[name].from_checkpoint(copied(inherited))
            trial.update([copied(whole)])
            if trial.get() != whole:
                state[name] = whole - inherited if isinstance(whole, int) else whole[len(inherited) :]
    return state
