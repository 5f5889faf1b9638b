"""The graph as a node of another graph, which owns the thread and may have fields of the same names."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.state import Values, copied
from euleragent_kit.runtime.updates import Schema, adds

MOVED_ON = (
    "The thread has moved on from that checkpoint, so its question is closed. Resume the thread without "
    "a checkpoint_id. To be asked again on a new branch, invoke that checkpoint with None first."
)


async def check_parent(app: Any, configurable: Values, is_async: bool) -> None:
    """An answer that is given to the parent must be for a question that this run has asked, and that is still open."""
    saver, parents = configurable.get(CONFIG_KEY_CHECKPOINTER), configurable.get("checkpoint_map", {})
    if not saver or "" not in parents or isinstance(app.checkpointer, bool):
        return

    async def latest(namespace: str) -> Any:
        config = {"configurable": {"thread_id": str(configurable["thread_id"]), "checkpoint_ns": namespace}}
        return await saver.aget_tuple(config) if is_async else saver.get_tuple(config)

    if await latest(configurable["checkpoint_ns"]):
        if (root := await latest("")) and root.checkpoint["id"] > parents[""]:  # the ids rise with time
            raise KitError(MOVED_ON)
    elif parent_channels(app, configurable):
        # A new run, as after the parent's update_state. Use up an answer that would approve an unseen draft.
        with suppress(GraphInterrupt):
            interrupt(None)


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
    """Of a field that both graphs add to, only the part that is new: the parent would count the rest twice."""
    for name, inherited in given.items():
        if adds(schema, name) and name in channels:
            whole, trial = state[name], channels[name].from_checkpoint(copied(inherited))
            trial.update([copied(whole)])
            if trial.get() != whole:
                state[name] = whole - inherited if isinstance(whole, int) else whole[len(inherited) :]
    return state
