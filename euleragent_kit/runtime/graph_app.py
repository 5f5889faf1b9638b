"""The compiled graph. It is LangGraph's own, with a check on what goes in."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing
from itertools import chain
from typing import Any

from langchain_core.runnables.config import ensure_config, merge_configs
from langgraph.graph import END, START
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Overwrite, StateUpdate

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.graph_nodes import Approval, Node
from euleragent_kit.runtime.graph_state import saved_form
from euleragent_kit.runtime.old_threads import migrate, open_old_threads
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RESERVED, RUN_KEY, SUGGESTIONS, RunState, RunStopped, Values
from euleragent_kit.runtime.updates import adds, first_state, misfit


class App(CompiledStateGraph[Any, Any, Any, Any]):
    """`invoke` and `batch` call `stream`, and `update_state` calls `bulk_update_state`. Each has an async twin."""

    def stream(self, input: Any, config: Any = None, **options: Any) -> Iterator[Any]:
        thread = self._own_thread(config)
        latest = self.get_state(thread) if thread else None
        try:
            yield from super().stream(self._checked(input, config, latest), config, **options)
        except RunStopped as stop:
            if thread and (closing := _closing(stop, latest)):
                super().bulk_update_state(thread, closing)
            raise

    async def astream(self, input: Any, config: Any = None, **options: Any) -> AsyncIterator[Any]:
        thread = self._own_thread(config)
        latest = await self.aget_state(thread) if thread else None
        try:
            async with aclosing(super().astream(self._checked(input, config, latest), config, **options)) as chunks:  # type: ignore[type-var]
                async for chunk in chunks:
                    yield chunk
        except RunStopped as stop:
            if thread and (closing := _closing(stop, latest)):
                await super().abulk_update_state(thread, closing)
            raise

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(super().invoke(input, config, **options), input, config)

    async def ainvoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(await super().ainvoke(input, config, **options), input, config)

    def bulk_update_state(self, config: Any, supersteps: Any) -> Any:
        self._check_updates(supersteps)
        return super().bulk_update_state(config, supersteps)

    async def abulk_update_state(self, config: Any, supersteps: Any) -> Any:
        self._check_updates(supersteps)
        return await super().abulk_update_state(config, supersteps)

    def _migrate_checkpoint(self, checkpoint: Any) -> None:
        """LangGraph's hook for each checkpoint that it loads."""
        super()._migrate_checkpoint(checkpoint)
        migrate(checkpoint, self._setup, self.builder)

    @property
    def _setup(self) -> Setup:
        return next(spec.runnable.setup for spec in self.builder.nodes.values() if isinstance(spec.runnable, Node))

    def _configurable(self, config: Any) -> Values:
        return merge_configs(self.config, ensure_config(config)).get("configurable", {})

    def _own_thread(self, config: Any) -> Any:
        """The config of the thread's latest checkpoint. None with no checkpointer, or inside another graph."""
        if isinstance(self.checkpointer, bool | None):
            return None
        given = self._configurable(config)
        if "thread_id" not in given or given.get("checkpoint_ns"):
            return None
        return {"configurable": given | {"checkpoint_id": None}}

    def _checked(self, input: Any, config: Any, latest: Any) -> Any:
        if input is not None and not isinstance(input, Command):
            return self._new_run(input, config, latest.values if latest else {})
        if isinstance(input, Command):
            self._check_update(input.update)
        if not latest:
            return input
        addressed = self._configurable(config).get("checkpoint_id")
        outdated = addressed and addressed != latest.config["configurable"].get("checkpoint_id")
        if outdated and input and input.resume is not None:  # LangGraph would replay the first answer, not this one
            raise KitError(
                "The thread has moved on from that checkpoint, so its question is closed. Resume the thread without "
                "a checkpoint_id. To be asked again on a new branch, invoke that checkpoint with None first."
            )
        if not outdated and latest.values.get(RUN_KEY, {}).get("outcome") not in (None, "finalized"):
            raise RunStopped(latest.values)
        return input

    def _new_run(self, given: Any, config: Any, earlier: Values) -> Values:
        """Nothing carries over from the thread's earlier run, even if the input is that run's result."""
        if not isinstance(given, Mapping):
            raise KitError('Invoke the graph with a dict, such as {"text": "..."}.')
        setup, keys = self._setup, self.builder.channels
        fields = {name: value for name, value in given.items() if name in keys and name not in RESERVED}
        if "input" in given and "text" not in given and not fields:
            raise KitError('A run starts from "text", not "input". Invoke the graph with {"text": "..."}.')
        undeclared = {name: value for name, value in given.items() if name not in keys and name not in RESERVED}
        if undeclared and self._configurable(config).get("checkpoint_ns"):
            undeclared = {}  # a subgraph is handed all its parent's keys
        elif PATH not in keys or "text" not in given:  # an export carries them, as `ek.run` does
            self._check_names(undeclared)
        state = first_state(given.get("text", ""), fields, setup.schema)
        ours = {*setup.schema, *(rule.field for judge in setup.rule_judges.values() for rule in judge.rules)}
        unset = [name for name in earlier if name in ours and name not in state and name not in RESERVED]
        run = saved_form(RunState(state, state["text"], setup.machine.start))
        run |= {"unset": unset, "undeclared": undeclared}
        update = {name: Overwrite(value) if adds(setup.schema, name) else value for name, value in state.items()}
        if PATH in keys:
            update |= {PATH: [], SUGGESTIONS: []}
        return update | dict.fromkeys(unset) | {RUN_KEY: run}

    def _result(self, state: Any, given: Any, config: Any) -> Any:
        if not isinstance(state, dict) or RUN_KEY not in state:
            return state
        lists = [name for name, field in self._setup.schema.items() if field["merge"] == "append_list"]
        if lists and isinstance(given, Mapping) and self._configurable(config).get("checkpoint_ns"):
            state |= {name: _Continued(state[name], given[name]) for name in lists if name in given and name in state}
        return state[RUN_KEY].get("undeclared", {}) | state

    def _check_updates(self, supersteps: Any) -> None:
        for values, as_node, *_ in chain.from_iterable(supersteps):
            if as_node in self.builder.nodes and isinstance(self.builder.nodes[as_node].runnable, Approval):
                raise KitError(f"An update as {as_node} would skip the approval. Leave as_node out, and then resume.")
            self._check_update(values)

    def _check_update(self, update: Any) -> None:
        if not isinstance(update, Mapping):
            return
        self._check_names(update)
        if not isinstance(update.get("text", ""), str):
            raise KitError(f"The text is a string, not {type(update['text']).__name__}.")
        for name, value in update.items():
            if problem := misfit(self._setup.schema, name, value.value if isinstance(value, Overwrite) else value):
                raise KitError(problem)

    def _check_names(self, given: Mapping[str, Any]) -> None:
        """LangGraph would drop an unknown key in silence."""
        for name in given:
            if name not in self.builder.channels and name not in RESERVED:
                hint = did_you_mean(str(name), list(self.builder.channels))
                example = f"{name}: {{type: string}}"
                raise KitError(f"The state has no field {name!r}.{hint} Declare it in state_schema, like `{example}`.")


class _Continued(list[Any]):
    """A subgraph hands its whole list back. A parent that adds it to its own must get only the new items."""

    def __init__(self, items: list[Any], inherited: list[Any]) -> None:
        super().__init__(items)
        self.inherited = inherited

    def __radd__(self, other: list[Any]) -> list[Any]:
        shared = len(self.inherited) if other[: len(self.inherited)] == self.inherited else 0
        return other + self[shared:]


def _closing(stop: RunStopped, latest: Any) -> list[list[StateUpdate]] | None:
    """If a run stopped at an approval that was answered: the updates that record its end, and leave nothing to do."""
    run = stop.state[RUN_KEY]
    if "approved" not in run["steps"][-1] or not latest.next:
        return None
    values = {key: stop.state[key] for key in ("text", "route", "error", RUN_KEY)}
    return [[StateUpdate(values, START)], [StateUpdate(None, END)]]


def compile_app(builder: Any, setup: Setup, checkpointer: Any, recursion_limit: int, kind: type[App] = App) -> App:
    """The graph's own limits end its runs, so `recursion_limit` is above the longest."""
    for spec in builder.nodes.values():
        if isinstance(spec.runnable, Node):
            spec.runnable.setup = setup
    app: App = builder.compile(checkpointer).with_config(recursion_limit=recursion_limit)
    app.__class__ = kind
    open_old_threads(app)
    return app
