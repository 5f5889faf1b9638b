"""The compiled graph. It is LangGraph's own, with a check on what goes in."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from langchain_core.runnables.config import ensure_config, merge_configs
from langgraph.channels import LastValue
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.graph import END, START
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Overwrite, StateUpdate

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.graph_nodes import Node
from euleragent_kit.runtime.graph_state import UNSET, Field, saved_form, with_edits_noted
from euleragent_kit.runtime.old_threads import ROOT, migrate
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RESERVED, RUN_KEY, SUGGESTIONS, RunState, RunStopped, Values
from euleragent_kit.runtime.subgraph import MOVED_ON, check_parent, for_parent, parent_channels
from euleragent_kit.runtime.updates import TYPES, adds, first_state, misfit


class App(CompiledStateGraph[Any, Any, Any, Any]):
    """`invoke` and `batch` call `stream`, and `update_state` calls `bulk_update_state`. Each has an async twin."""

    def stream(self, input: Any, config: Any = None, **options: Any) -> Iterator[Any]:
        checked = run_now(self._checked(input, config, is_async=False))
        try:
            yield from super().stream(checked, config, **options)
        except RunStopped as stop:
            if (thread := self._thread(config)) and (closing := _closing(stop)):
                super().bulk_update_state(thread, closing)
            raise

    async def astream(self, input: Any, config: Any = None, **options: Any) -> AsyncIterator[Any]:
        checked = await self._checked(input, config, is_async=True)
        try:
            async with aclosing(super().astream(checked, config, **options)) as chunks:  # type: ignore[type-var]
                async for chunk in chunks:
                    yield chunk
        except RunStopped as stop:
            if (thread := self._thread(config)) and (closing := _closing(stop)):
                await super().abulk_update_state(thread, closing)
            raise

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(super().invoke(input, config, **options), input, config)

    async def ainvoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(await super().ainvoke(input, config, **options), input, config)

    def bulk_update_state(self, config: Any, supersteps: Any) -> Any:
        return super().bulk_update_state(config, self._checked_updates(supersteps, self.get_state(config)))

    async def abulk_update_state(self, config: Any, supersteps: Any) -> Any:
        saved = await self.aget_state(config)
        return await super().abulk_update_state(config, self._checked_updates(supersteps, saved))

    def _migrate_checkpoint(self, checkpoint: Any) -> None:
        """LangGraph's hook for each checkpoint that it loads."""
        super()._migrate_checkpoint(checkpoint)
        migrate(checkpoint, self._setup, self.builder)

    @property
    def _setup(self) -> Setup:
        return next(spec.runnable.setup for spec in self.builder.nodes.values() if isinstance(spec.runnable, Node))

    def _configurable(self, config: Any) -> Values:
        return merge_configs(self.config, ensure_config(config)).get("configurable", {})

    def _thread(self, config: Any) -> Any:
        """The config of the thread's latest checkpoint. None with no checkpointer, or in a subgraph."""
        given = self._configurable(config)
        saver = given.get(CONFIG_KEY_CHECKPOINTER, self.checkpointer)
        if isinstance(saver, bool | None) or "thread_id" not in given or given.get("checkpoint_ns"):
            return None
        return {"configurable": given | {"checkpoint_id": None}}

    async def _state(self, config: Any, is_async: bool) -> Any:
        return await self.aget_state(config) if is_async else self.get_state(config)

    async def _checked(self, input: Any, config: Any, is_async: bool) -> Any:
        given = self._configurable(config)
        if not isinstance(input, Command | None):
            await check_parent(self, given, is_async)
            return self._new_run(input, given)
        if not (thread := self._thread(config)):
            return input
        saved = await self._state(thread, is_async)
        if given.get("checkpoint_id") in (None, saved.config["configurable"].get("checkpoint_id")):
            if saved.values.get(RUN_KEY, {}).get("outcome") not in (None, "finalized"):
                raise RunStopped(saved.values)
        elif input and input.resume is not None:  # LangGraph would replay the first answer, not this one
            raise KitError(MOVED_ON)
        else:
            saved = await self._state({"configurable": given}, is_async)
        return input and replace(input, update=self._checked_update(input.update, saved.values))

    def _new_run(self, given: Any, configurable: Values) -> Values:
        """Nothing carries over from the thread's earlier run, even if the input is that run's result."""
        if not isinstance(given, Mapping):
            raise KitError('Invoke the graph with a dict, such as {"text": "..."}.')
        setup, keys = self._setup, self.builder.channels
        fields = {name: value for name, value in given.items() if name in keys and name not in RESERVED}
        if "input" in given and "text" not in given and not fields:
            raise KitError('A run starts from "text", not "input". Invoke the graph with {"text": "..."}.')
        undeclared = {name: value for name, value in given.items() if name not in keys and name not in RESERVED}
        is_export = PATH in keys
        if parent_channels(self, configurable) is not None:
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

    def _checked_updates(self, supersteps: Any, saved: Any) -> list[list[StateUpdate]]:
        def checked(values: Any, as_node: Any, task_id: Any = None) -> StateUpdate:
            if as_node in self.builder.nodes and getattr(self.builder.nodes[as_node].runnable, "is_approval", False):
                raise KitError(f"An update as {as_node} would skip the approval. Leave as_node out, and then resume.")
            return StateUpdate(self._checked_update(values, saved.values), as_node, task_id)

        return [[checked(*update) for update in updates] for updates in supersteps]

    def _checked_update(self, update: Any, state: Values) -> Any:
        if update is None:
            return None
        if not isinstance(update, Mapping):
            raise KitError('An update is a dict, such as {"text": "..."}.')
        if "tool_calls" in update:
            raise KitError('Give the calls with the answer: Command(resume={"approve": True, "tool_calls": [...]}).')
        self._check_names(update)
        if not isinstance(update.get("text", ""), str):
            raise KitError(f"The text is a string, not {type(update['text']).__name__}.")
        for name, value in update.items():
            if problem := misfit(self._setup.schema, name, value.value if isinstance(value, Overwrite) else value):
                raise KitError(problem)
        return with_edits_noted(update, state, self._setup.schema)

    def _check_names(self, given: Mapping[str, Any]) -> None:
        """LangGraph would drop an unknown key in silence."""
        for name, value in given.items():
            if name not in self.builder.channels and name not in RESERVED:
                hint = did_you_mean(str(name), list(self.builder.channels))
                kind = next((kind for kind in TYPES if isinstance(value, TYPES[kind])), "dict")
                example = f"{name}: {{type: {kind}}}"
                raise KitError(f"The state has no field {name!r}.{hint} Declare it in state_schema, like `{example}`.")


def _closing(stop: RunStopped) -> list[list[StateUpdate]] | None:
    """If a run stopped at an approval that was answered: the updates that record its end, and leave nothing to do."""
    if "approved" not in stop.state[RUN_KEY]["steps"][-1]:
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
