"""`run` and `to_langgraph`, and the Run that comes back."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.compiler.program import program_of
from euleragent_kit.runtime import pattern_engine
from euleragent_kit.runtime.arguments import begin, prepare
from euleragent_kit.runtime.artifacts import checked_folder, write_artifacts
from euleragent_kit.runtime.pauses import read_answer
from euleragent_kit.runtime.providers import chat_model
from euleragent_kit.runtime.setup import Functions, Setup
from euleragent_kit.runtime.state import STAND_IN, RunState, Step, ToolCall, Values, Waiting, copied
from euleragent_kit.runtime.tools import calls_made
from euleragent_kit.spec.graph import Graph

ENGINES = ("graph", "pattern")


@dataclass(frozen=True, eq=False, repr=False)
class Run(Shown):
    """A run that has ended or is paused. It never changes: `resume` gives a new one."""

    view = "render.run"

    graph: Graph
    engine: str
    _setup: Setup
    _run_state: RunState
    _out: Path | None
    files: list[Path] = field(default_factory=list)  # what was written into `out`
    _resumed: list[tuple[Any, "Run | None"]] = field(default_factory=list)  # each answer given, and what came of it

    @property
    def outcome(self) -> str:
        return self._run_state.outcome or "paused"

    @property
    def input(self) -> str:
        return self._run_state.input

    @property
    def text(self) -> str:
        """The latest text, approved or not."""
        return str(self._run_state.state["text"])

    @property
    def state(self) -> Values:
        state: Values = copied(self._run_state.state)
        return state

    @cached_property
    def steps(self) -> list[Step]:
        return [Step.of(step) for step in self._run_state.steps]

    @property
    def path(self) -> list[str]:
        return self._run_state.path

    @property
    def moves(self) -> list[tuple[str, str]]:
        return [(step.node, step.choice) for step in self.steps if step.choice]

    @property
    def tool_calls(self) -> list[ToolCall]:
        """The calls that were made, also those that failed or met a stand-in."""
        return [call for _, call in calls_made(self._run_state)]

    @property
    def model_calls(self) -> int:
        """As the fuse counts them."""
        return self._run_state.model_calls

    @property
    def unused_verdicts(self) -> list[Any]:
        return list(self._setup.verdicts[self._run_state.verdicts_used :])

    @property
    def waiting(self) -> Waiting | None:
        return Waiting.of(self._run_state.waiting) if self._run_state.waiting else None

    @property
    def stand_ins(self) -> list[str]:
        """The nodes and tools that had nothing to do their work."""
        nodes = [step.node for step in self.steps if step.by == STAND_IN]
        return list(dict.fromkeys(nodes + [call.tool for call in self.tool_calls if call.status == STAND_IN]))

    @property
    def artifact(self) -> str | None:
        """The text, if it is finished work: finalized, and with no stand-in on the way."""
        return self.text if self.outcome == "finalized" and not self.stand_ins else None

    def resume(
        self,
        answer: Any = None,
        /,
        *,
        approve: bool | None = None,
        verdict: Any = None,
        text: str | None = None,
        tool_calls: Sequence[Any] | None = None,
        reason: str | None = None,
    ) -> "Run":
        """Answer what a paused run asks. The same answer again gives the same Run, and repeats nothing.

        An approval may edit the `text` or the `tool_calls`, and a refusal may give its `reason`.
        """
        if not self._run_state.waiting:
            raise KitError(f"Only a paused run can be resumed, and this one has ended {self.outcome}.")
        given = [each for each in (answer, approve, verdict) if each is not None]
        if len(given) != 1 or not isinstance(approve, bool | None) or isinstance(verdict, bool):
            raise KitError('Give one answer: resume(approve=True), resume(approve=False) or resume(verdict="route").')
        answer = given[0]
        details = {"text": text, "tool_calls": tool_calls, "reason": reason}
        if details := {name: value for name, value in details.items() if value is not None}:
            if not isinstance(answer, bool):
                raise KitError("text= and tool_calls= go with approve=True, and reason= with approve=False.")
            answer = {"approve": answer, **details}
        answer = read_answer(self._setup, self._run_state, answer)
        for earlier, after in self._resumed:
            if after and earlier == answer:
                return after
        if self._setup.tools and self._may_have_called_a_tool():
            raise KitError("This run was resumed before, and tools may have run since. Start a new run instead.")
        self._resumed.append((answer, None))  # stays so if the run is interrupted
        after = _advance(self.graph, self.engine, self._setup, self._run_state.copy(), self._out, answer)
        self._resumed[-1] = answer, after
        return after

    def _may_have_called_a_tool(self) -> bool:
        """In any run that was resumed from this one."""
        made, later = len(self.tool_calls), [after for _, after in self._resumed]
        while later:
            after = later.pop()
            if after is None or len(after.tool_calls) > made:
                return True
            later += [further for _, further in after._resumed]
        return False

    def to_json(self) -> dict[str, Any]:
        def plain(record: Step | Waiting) -> dict[str, Any]:
            fields = record._asdict() | {"tool_calls": [_jsonable(call._asdict()) for call in record.tool_calls]}
            return fields | {key: _jsonable(fields[key]) for key in ("wrote", "fields") if key in fields}

        return {
            "outcome": self.outcome,
            "path": self.path,
            "text": self.text,
            "steps": [plain(step) for step in self.steps],
            "waiting": self.waiting and plain(self.waiting),
            "stand_ins": self.stand_ins,
            "unused_verdicts": self.unused_verdicts,
            "files": [str(file) for file in self.files],
        }

    def __repr__(self) -> str:
        path = self.path
        return f"<Run {self.outcome}: {' -> '.join(path if len(path) <= 12 else [*path[:6], '...', *path[-3:]])}>"


def _jsonable(value: Any) -> Any:
    """An object that JSON has no form for, such as a message, is given as its repr."""
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    return value if isinstance(value, str | int | float | None) else repr(value)


def run(
    graph: GraphLike,
    input: str | Sequence[str] = "",
    *,
    verdicts: Iterable[Any] = (),
    state: Mapping[str, Any] | None = None,
    nodes: Functions | None = None,
    tools: Functions | None = None,
    model: Any = None,
    engine: str = "graph",
    outputs: Mapping[str, Any] | None = None,
    errors: Iterable[str] = (),
    approve: bool | None = None,
    out: str | os.PathLike[str] | None = None,
    config: Mapping[str, Any] | None = None,
) -> Run:
    """Run a graph until it ends or pauses.

    `nodes` and `tools` are functions by name, and `model` is a chat model or its "provider:name". `verdicts`,
    `outputs`, `errors` and `approve` script the judges, the llm nodes, failures and approvals. Files go into `out`.
    A function that takes `(state, config)` gets `config`.
    """
    graph = load(graph)
    if engine not in ENGINES:
        raise KitError(f"The engine is 'graph' or 'pattern', not {engine!r}.")
    setup = prepare(graph, nodes, tools, chat_model(model), verdicts, outputs, errors, approve, config)
    folder = None if out is None else checked_folder(out, program_of(graph).ir)
    return _advance(graph, engine, setup, begin(setup, input, state), folder)


def to_langgraph(
    graph: GraphLike,
    *,
    nodes: Functions | None = None,
    tools: Functions | None = None,
    model: Any = None,
    checkpointer: Any = None,
    verdicts: Iterable[Any] = (),
    outputs: Mapping[str, Any] | None = None,
) -> Any:
    """A compiled StateGraph. Invoke it with {"text": ...}; a run that does not finalize or pause raises RunStopped."""
    from euleragent_kit.runtime.graph_engine import app_of

    graph = load(graph)
    if tools is None and (nodes or model is not None):
        tools = {}  # there is no Run to say that stand-ins played, so beside real work a missing tool is a failure
    return app_of(program_of(graph), prepare(graph, nodes, tools, chat_model(model), verdicts, outputs), checkpointer)


def _advance(graph: Graph, engine: str, setup: Setup, run_state: RunState, out: Path | None, answer: Any = None) -> Run:
    with _untraced() if engine == "graph" or setup.ask_model else nullcontext():
        if engine == "pattern":
            pattern_engine.advance(setup, run_state, answer)
        else:
            from euleragent_kit.runtime import graph_engine

            graph_engine.advance(program_of(graph), setup, run_state, answer)
    result = Run(graph, engine, setup, run_state, out)
    if out and not result.waiting:
        try:
            result.files.extend(write_artifacts(out, program_of(graph).ir, result.steps, result.artifact))
        except KitError as error:  # a full disk must not lose the work
            raise KitError(f"{error}\n\n{result}") from None
    return result


def _untraced() -> AbstractContextManager[None]:
    """A LANGSMITH_TRACING left over from another project must not send this run's text away."""
    from langsmith import tracing_context

    return tracing_context(enabled=False)
