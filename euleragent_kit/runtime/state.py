"""What a run remembers. It is plain data around the user's own values, so a LangGraph checkpointer can save it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.compiler.machine import Position
from euleragent_kit.routing.rules import RuleFailure

Values = dict[str, Any]
RUN_KEY = ":run"  # where a LangGraph state keeps the rest of the RunState
SUGGESTIONS = "judge.suggestions"
REJECTED_TEXT = "run.rejected_text"
PATH = "run.path"  # in an export's state
RESERVED = ("text", "route", "error", RUN_KEY, SUGGESTIONS, REJECTED_TEXT, PATH, "__interrupt__")
STAND_IN = "stand-in"


class NodeFailure(KitError):
    """One attempt at a node's work went wrong. The message is the whole story."""

    def __init__(self, message: str, *, retry: bool = True, wait: float = 0) -> None:
        super().__init__(message)
        self.retry = retry  # False if another attempt would fail the same way
        self.wait = wait  # the seconds to let pass before another attempt


def message_of(error: Exception) -> str:
    if isinstance(error, RuleFailure | KitError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def brief(value: Any) -> str:
    shown = repr(value)
    return shown if len(shown) <= 100 else shown[:97] + "..."


def copied(value: Any) -> Any:
    """Lists and dicts are copied at every depth. Other objects, such as messages, are shared: not all can be copied."""
    if type(value) is list:
        return [copied(item) for item in value]
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    return value


class ToolCall(NamedTuple):
    tool: str
    input: Any  # a text, or a dict of arguments
    status: str = "proposed"  # then: made, stand-in, failed or skipped
    result: str = ""  # what the tool returned, or why it returned nothing


class Step(NamedTuple):
    """One arrival at a node. It has not `ran` if a limit or the fuse turned it away."""

    node: str
    ran: bool = True
    by: str = ""  # function, script, model, rules, person or stand-in
    choice: str | None = None  # a route, NEXT, EXHAUSTED, ERROR or REJECTED; None if the run went no further
    target: str | None = None  # where the edge led, if there was one
    why: str = ""
    text: str = ""  # the run's text afterwards
    score: float | None = None
    suggestions: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()  # one message for each attempt that failed
    tool_calls: tuple[ToolCall, ...] = ()
    approved: bool | None = None  # None unless a person was asked to approve it
    wrote: Values = {}  # the fields that it returned, before their merge

    @classmethod
    def of(cls, saved: Values) -> "Step":
        return cls(**_frozen(saved) | {"wrote": copied(saved.get("wrote", {}))})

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
    route: str | None = None  # the route that approval would take
    fields: Values = {}  # what approval would write

    @classmethod
    def of(cls, saved: Values) -> "Waiting":
        return cls(**_frozen(saved) | {"fields": copied(saved.get("fields", {}))})

    def __repr__(self) -> str:
        return f"<Waiting for {self.kind} at {self.node}: {self.question}>"


def calls_of(saved: Values) -> tuple[ToolCall, ...]:
    return tuple([ToolCall(**copied(call)) for call in saved.get("tool_calls", ())])


def _frozen(saved: Values) -> Values:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in saved.items()}
    return fields | {"tool_calls": calls_of(saved)}


def path_of(steps: list[Values]) -> list[str]:
    return [step["node"] for step in steps if step.get("ran", True)]


@dataclass
class RunState:
    """A run so far. Nodes change it in place; whoever keeps an earlier moment takes a `copy`."""

    state: Values  # text, route, error and the fields
    input: str
    position: Position
    outcome: str | None = None
    waiting: Values | None = None  # the fields of a Waiting
    steps: list[Values] = field(default_factory=list)  # the fields of each Step
    suggestions: list[str] = field(default_factory=list)  # for the next llm node
    new_error: str | None = None  # a failure that no llm node has been told of yet
    rejected_text: str | None = None  # a refused draft that no llm node has been told of yet
    model_calls: int = 0
    verdicts_used: int = 0
    outputs_used: dict[str, int] = field(default_factory=dict)

    @property
    def path(self) -> list[str]:
        return path_of(self.steps)

    def copy(self) -> "RunState":
        """Only a step that is waiting can still change, so the others are shared."""
        steps = list(self.steps)
        if self.waiting:
            steps[-1] = dict(steps[-1])
        changing: Values = {"state": dict(self.state), "steps": steps, "outputs_used": dict(self.outputs_used)}
        return RunState(**vars(self) | changing)

    def for_function(self) -> Values:
        """What a node's function sees. It is a copy, so changing it changes nothing."""
        state: Values = copied(self.state)
        state[SUGGESTIONS] = list(self.suggestions)
        if self.rejected_text is not None:
            state[REJECTED_TEXT] = self.rejected_text
        return state

    def suggest(self, *suggestions: str) -> None:
        """They wait for the next llm node, through any other judges."""
        self.suggestions = list(dict.fromkeys([*self.suggestions, *suggestions]))

    def pause(self, kind: str, question: str, **details: Any) -> None:
        step = self.steps[-1]
        self.waiting = {"kind": kind, "node": step["node"], "question": question, "text": step["text"], **details}
        if step.get("wrote"):
            self.waiting["fields"] = step["wrote"]


class RunStopped(KitError):
    """A compiled graph did not reach `finalize`. It is raised, so that its text cannot be taken for approved work."""

    def __init__(self, state: Values) -> None:
        super().__init__(state)
        self.state = state
        self.outcome: str = state[RUN_KEY]["outcome"]
        self.path = path_of(state[RUN_KEY]["steps"])

    def __str__(self) -> str:
        last = self.state[RUN_KEY]["steps"][-1]
        return f"The run ended {self.outcome} at {last['node']}: {last['why']}"
