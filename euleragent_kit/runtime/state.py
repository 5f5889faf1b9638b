"""What a run remembers. All of it is plain data, so that any LangGraph checkpointer can save it."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.compiler.machine import Position
from euleragent_kit.routing.rules import RuleFailure

State = dict[str, Any]
RUN_KEY = ":run"  # where a LangGraph state keeps the rest of the RunState
SUGGESTIONS = "judge.suggestions"
RESERVED = ("text", "route", "error", RUN_KEY, SUGGESTIONS, "__interrupt__")
STAND_IN = "stand-in"


class NodeFailure(Exception):
    """One attempt at a node's work went wrong. The message is the whole story."""

    def __init__(self, message: str, *, retry: bool = True, wait: float = 0) -> None:
        super().__init__(message)
        self.retry = retry  # False if another attempt would fail the same way
        self.wait = wait  # the seconds to let pass before another attempt


def message_of(error: Exception) -> str:
    if isinstance(error, NodeFailure | RuleFailure | KitError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


class ToolCall(NamedTuple):
    tool: str
    input: str
    status: str = "proposed"  # then: made, stand-in, failed or skipped
    result: str = ""  # what the tool returned, or why it returned nothing


class Step(NamedTuple):
    """One arrival at a node. It has not `ran` if a limit or the fuse turned it away."""

    node: str
    ran: bool = True
    by: str = ""  # function, script, model, rules, person or stand-in
    choice: str | None = None  # a route, or machine.py's NEXT, EXHAUSTED or ERROR; None if the run went no further
    target: str | None = None  # where the edge led, if there was one
    why: str = ""
    text: str = ""  # the run's text afterwards
    score: float | None = None
    suggestions: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()  # one message for each attempt that failed
    tool_calls: tuple[ToolCall, ...] = ()
    approved: bool | None = None  # None unless a person was asked to approve it

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Step":
        return cls(**_frozen(saved))

    def __repr__(self) -> str:
        return f"<Step {self.node}{' -> ' + self.target if self.target else ''}: {self.why}>"


class Waiting(NamedTuple):
    """What a paused run asks of a person."""

    kind: str  # approval or verdict
    node: str
    question: str
    text: str
    routes: tuple[str, ...] = ()  # the answers, for a verdict
    tool_calls: tuple[ToolCall, ...] = ()  # what approval would run

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Waiting":
        return cls(**_frozen(saved))

    def __repr__(self) -> str:
        return f"<Waiting for {self.kind} at {self.node}: {self.question}>"


def calls_of(saved: dict[str, Any]) -> tuple[ToolCall, ...]:
    return tuple([ToolCall(**call) for call in saved.get("tool_calls", ())])


def _frozen(saved: dict[str, Any]) -> dict[str, Any]:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in saved.items()}
    return fields | {"tool_calls": calls_of(saved)}


@dataclass
class RunState:
    """A run so far. Nodes change it in place; whoever keeps an earlier moment takes a `copy`."""

    state: State  # text, route, error and the caller's fields
    input: str
    position: Position
    outcome: str | None = None
    waiting: dict[str, Any] | None = None  # the fields of a Waiting
    steps: list[dict[str, Any]] = field(default_factory=list)  # the fields of each Step
    suggestions: list[str] = field(default_factory=list)  # for the next llm node
    trouble: str | None = None  # a failure that no llm node has been told of yet
    model_calls: int = 0
    verdicts_used: int = 0
    outputs_used: dict[str, int] = field(default_factory=dict)
    tools_used: dict[str, int] = field(default_factory=dict)  # by the budgets' names in tools.py

    @classmethod
    def begin(cls, text: str, fields: State, start: Position) -> "RunState":
        return cls({"text": text, "route": None, "error": None, **fields}, text, start)

    @classmethod
    def from_state(cls, state: State) -> "RunState":
        """A copy. Only the latest step can still change, so the earlier ones are shared."""
        fields = dict(state)
        fields.pop("__interrupt__", None)  # LangGraph can save its report of a pause along with a plain dict
        progress = cls(fields, **fields.pop(RUN_KEY))
        progress.position = Position(progress.position[0], tuple(progress.position[1]))
        progress.steps = progress.steps[:]
        progress.outputs_used, progress.tools_used = dict(progress.outputs_used), dict(progress.tools_used)
        if progress.waiting:
            progress.steps[-1] = dict(progress.steps[-1])
        return progress

    def to_state(self) -> State:
        saved = vars(self) | {"position": [self.position.node, list(self.position.counts)]}
        del saved["state"]
        return {**self.state, RUN_KEY: saved}

    @property
    def path(self) -> list[str]:
        return [step["node"] for step in self.steps if step.get("ran", True)]

    def copy(self) -> "RunState":
        return RunState.from_state(self.to_state())

    def for_function(self) -> State:
        """What a node's function sees. It is a copy, so changing it changes nothing."""
        state = {key: deepcopy(value) if isinstance(value, list | dict) else value for key, value in self.state.items()}
        state[SUGGESTIONS] = list(self.suggestions)
        return state

    def pause(self, kind: str, question: str, **details: Any) -> None:
        self.waiting = {"kind": kind, "node": self.position.node, "question": question, "text": self.state["text"]}
        self.waiting |= details


class RunStopped(KitError):
    """A compiled graph did not reach `finalize`. It is raised, so that its text cannot be taken for approved work."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self.outcome: str = state[RUN_KEY]["outcome"]
        self.path = RunState.from_state(state).path

    def __str__(self) -> str:
        last = self.state[RUN_KEY]["steps"][-1]
        return f"The run ended {self.outcome} at {last['node']}: {last['why']}"
