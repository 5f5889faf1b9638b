"""The compiled graph. It is LangGraph's own, with a check on what goes in."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing
from itertools import chain
from typing import Any

from langchain_core.runnables.config import ensure_config, merge_configs
from langgraph.channels import LastValue
from langgraph.graph import END, START
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Overwrite, StateUpdate

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.graph_nodes import Node
from euleragent_kit.runtime.graph_state import UNSET, Field, saved_form
from euleragent_kit.runtime.old_threads import ROOT, migrate
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RESERVED, RUN_KEY, SUGGESTIONS, RunState, RunStopped, Values
from euleragent_kit.runtime.subgraph import for_parent, parent_channels
from euleragent_kit.runtime.updates import TYPES, adds, first_state, misfit


class App(CompiledStateGraph[Any, Any, Any, Any]):
    """`invoke` and `batch` call `stream`, and `update_state` calls `bulk_update_state`. Each has an async twin."""

    def stream(self, input: Any, config: Any = None, **options: Any) -> Iterator[Any]:
        thread = self._resumed_thread(input, config)
        latest = self.get_state(thread) if thread else None
        try:
            yield from super().stream(self._checked(input, config, latest), config, **options)
        except RunStopped as stop:
            if thread and (closing := _closing(stop, latest)):
                super().bulk_update_state(thread, closing)
            raise

    async def astream(self, input: Any, config: Any = None, **options: Any) -> AsyncIterator[Any]:
        thread = self._resumed_thread(input, config)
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

    def _resumed_thread(self, input: Any, config: Any) -> Any:
        """The config of the thread's latest checkpoint. None for a new run, with no checkpointer, or in a subgraph."""
        if not isinstance(input, Command | None) or isinstance(self.checkpointer, bool | None):
            return None
        given = self._configurable(config)
        if "thread_id" not in given or given.get("checkpoint_ns"):
            return None
        return {"configurable": given | {"checkpoint_id": None}}

    def _checked(self, input: Any, config: Any, latest: Any) -> Any:
        if not isinstance(input, Command | None):
            return self._new_run(input, config)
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

    def _new_run(self, given: Any, config: Any) -> Values:
        """Nothing carries over from the thread's earlier run, even if the input is that run's result."""
        if not isinstance(given, Mapping):
            raise KitError('Invoke the graph with a dict, such as {"text": "..."}.')
        setup, keys = self._setup, self.builder.channels
        fields = {name: value for name, value in given.items() if name in keys and name not in RESERVED}
        if "input" in given and "text" not in given and not fields:
            raise KitError('A run starts from "text", not "input". Invoke the graph with {"text": "..."}.')
        undeclared = {name: value for name, value in given.items() if name not in keys and name not in RESERVED}
        is_export = PATH in keys
        if parent_channels(self, self._configurable(config)) is not None:
            undeclared = {}  # a subgraph is handed all its parent's keys
        elif not (is_export and "text" in given):  # an export carries them beside a text, as `ek.run` does
            self._check_names(undeclared)
        state = first_state(given.get("text", ""), fields, setup.schema)
        run = saved_form(RunState(state, state["text"], setup.machine.start)) | {"undeclared": undeclared}
        update: Values = {name: UNSET for name, channel in keys.items() if isinstance(channel, Field)}
        update |= {name: Overwrite(value) if adds(setup.schema, name) else value for name, value in state.items()}
        if is_export:
            update |= {PATH: [], SUGGESTIONS: []}
        return update | {RUN_KEY: run}

    def _result(self, state: Any, given: Any, config: Any) -> Any:
        if not isinstance(state, dict) or RUN_KEY not in state:
            return state
        if channels := parent_channels(self, self._configurable(config)):
            return for_parent(state, given, self._setup.schema, channels)
        return state[RUN_KEY]["undeclared"] | state

    def _check_updates(self, supersteps: Any) -> None:
        for values, as_node, *_ in chain.from_iterable(supersteps):
            if as_node in self.builder.nodes and getattr(self.builder.nodes[as_node].runnable, "is_approval", False):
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
        for name, value in given.items():
            if name not in self.builder.channels and name not in RESERVED:
                hint = did_you_mean(str(name), list(self.builder.channels))
                kind = next((kind for kind in TYPES if isinstance(value, TYPES[kind])), "dict")
                example = f"{name}: {{type: {kind}}}"
                raise KitError(f"The state has no field {name!r}.{hint} Declare it in state_schema, like `{example}`.")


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
    for name, channel in builder.channels.items():
        if type(channel) is LastValue and name not in RESERVED:
            builder.channels[name] = Field(channel.typ, name)
    app: App = builder.compile(checkpointer).with_config(recursion_limit=recursion_limit)
    app.__class__ = kind
    app.channels[ROOT] = LastValue(dict)  # so that later checkpoints of an old thread keep it
    return app
