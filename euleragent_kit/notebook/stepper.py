"""The stepper: a real run, one node at a time, with the learner as judge and approver."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from euleragent_kit.checks import GraphLike, load
from euleragent_kit.notebook.widget import Interactive, View, part, picture
from euleragent_kit.render import run as wording
from euleragent_kit.render.diagram import draw
from euleragent_kit.runtime import Run
from euleragent_kit.runtime.arguments import begin, prepare
from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.pauses import read_answer
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState
from euleragent_kit.runtime.step import settle, visit
from euleragent_kit.runtime.tools import use_tool
from euleragent_kit.spec.conditions import ERROR, NEXT, REJECTED

MOST_LIMITS = 4
APPROVE, REJECT = ":approve", ":reject"  # beside a judge's routes, NEXT (do the node's work) and ERROR


def stepper(
    graph: GraphLike,
    input: str | list[str] = "",
    *,
    state: Mapping[str, Any] | None = None,
    nodes: Mapping[str, Callable[..., Any]] | None = None,
    tools: Mapping[str, Callable[..., Any]] | None = None,
    outputs: Mapping[str, list[str]] | None = None,
) -> "Stepper":
    """A run, one node at a time, with you as the judge and the approver. The arguments are those of `run`."""
    return Stepper(graph, input, state=state, nodes=nodes, tools=tools, outputs=outputs)


class Turn(NamedTuple):
    """What the learner is asked, and the label of each answer."""

    question: str
    answers: dict[str, str]


class Stepper(Interactive):
    script = "panel.js"

    def __init__(self, graph: GraphLike, input: Any, *, state: Any, nodes: Any, tools: Any, outputs: Any) -> None:
        self.graph = load(graph)
        self._setup = prepare(self.graph, nodes, tools, None, (), outputs)
        self._machine = self._setup.machine
        self._answers: tuple[str, ...] = ()
        # Every moment is kept under the answers that led to it, so going back and forth runs nothing twice.
        start = begin(self._setup, input, state)
        self._moments: dict[tuple[str, ...], RunState] = {(): start}
        self._tool_results: dict[tuple[str, str, int], str] = {}

    @property
    def path(self) -> list[str]:
        """The nodes that have run so far."""
        return self._now.path

    @property
    def outcome(self) -> str | None:
        """None until the run is over."""
        return self._now.outcome

    @property
    def _now(self) -> RunState:
        return self._moments[self._answers]

    def answer(self, question: dict[str, Any]) -> View:
        if "back" in question:
            self._answers = self._answers[:-1] if question["back"] == "one" else ()
        # The second half of a double click must not answer the next question.
        elif question["turn"] == len(self._answers) and (answer := question["answer"]) in self._turn().answers:
            answers = (*self._answers, answer)
            if answers not in self._moments:
                self._moments[answers] = self._after(answer)
            self._answers = answers
        return self.view()

    def _turn(self) -> Turn:
        now, name = self._now, self._now.position.node
        if now.outcome:
            return Turn(wording.headline(self._run()), {})
        if now.waiting:
            onward = self._machine.exits[name].get(REJECTED)
            reject = f"Reject, and go to {onward}" if onward else "Reject"
            return Turn(f"You are the approver at {name}.", {APPROVE: "Approve", REJECT: reject})
        node = self._machine.nodes[name]
        if self._machine.spent(now.position):
            return Turn(f"{name} has used up its limit, so it will not run.", {NEXT: "Go on"})
        if self._machine.blows_fuse(now.model_calls + self._machine.calls(name)):
            return Turn(f"The model calls are used up, so {name} will not run.", {NEXT: "Go on"})
        failing = {ERROR: "Make it fail"} if ERROR in self._machine.exits[name] else {}
        if "schema" in node.get("judge", ()):
            routes = {route: route for route in node["judge"]["route_values"]}
            own = {NEXT: "Let its function decide"} if name in self._setup.functions else {}
            return Turn(f"You are the judge at {name}. Which route?", routes | own | failing)
        return Turn(f"The run has reached {name}.", {NEXT: f"Run {name}"} | failing)

    def _after(self, answer: str) -> RunState:
        progress, setup, name = self._now.copy(), self._with_remembered_tools(), self._now.position.node
        if progress.waiting:
            run_now(settle(setup, progress, read_answer(setup, progress, answer == APPROVE)))
        elif answer in (NEXT, ERROR):
            run_now(visit(replace(setup, errors={name} if answer == ERROR else ()), progress))
        else:
            run_now(visit(replace(setup, functions={}), progress))  # with nobody else to ask, it waits for a person
            run_now(settle(setup, progress, read_answer(setup, progress, answer)))
        return progress

    def _with_remembered_tools(self) -> Setup:
        """A call that was made before the learner went back is not made again, by whatever way they return to it."""
        if self._setup.tools is None:
            return self._setup
        made = Counter((call.tool, repr(call.input)) for call in self._run().tool_calls)

        def call(name: str, given: Any, /) -> str:
            asked = name, repr(given)
            made[asked] += 1
            if (key := (*asked, made[asked])) not in self._tool_results:
                self._tool_results[key] = run_now(use_tool(self._setup, name, given))
            return self._tool_results[key]

        return replace(self._setup, tools={name: partial(call, name) for name in self._setup.tools})

    def _run(self) -> Run:
        return Run(self.graph, "pattern", self._setup, self._now, None)

    def view(self) -> View:
        now, run, number = self._now, self._run(), len(self._answers)
        here = None if now.outcome else now.position.node
        last = here or run.steps[-1].node
        before = self._moments[self._answers[:-1]].state
        state = [
            (key, value if key == "text" else _literal(value), key not in before or repr(value) != repr(before[key]))
            for key, value in now.state.items()
            if key != "error" or value
        ]
        rubric = here and self._machine.nodes[here].get("prompt")
        tone = wording.TONES[run.outcome]
        regions = {
            "back": part("back", number=number),
            "turn": part("turn", turn=self._turn(), number=number, tone=tone, rubric=rubric, waiting=run.waiting),
            "state": part("state", state=state, limits=self._limits()),
            "trail": part("trail", rows=wording.table(run), tools_ran=len(self._tool_results) > len(run.tool_calls)),
        }
        return {
            "kind": "stepper",
            "layout": part("stepper", name=self.graph.id),
            "regions": regions,
            "diagram": picture(draw(self.graph, moves=run.moves, current=here or (last if _cut_short(run) else None))),
            "current": f"n{self.graph.index[last]}",
        }

    def _limits(self) -> list[tuple[str, int, int]]:
        """Name, what is left and the limit. Of many, those that the run met last."""
        now, limits = self._now, self._machine.limits
        names = list(limits)
        if len(names) > MOST_LIMITS:
            met = dict.fromkeys([now.position.node, *reversed(now.path)])
            names = [name for name in met if name in limits][:MOST_LIMITS]
        runs = Counter(now.path)
        left = [(name, limits[name] - runs[name], limits[name]) for name in names]
        fuse = self._machine.fuse
        return left + ([("model calls", fuse - now.model_calls, fuse)] if fuse is not None else [])

    def still(self) -> str:
        words = "Run this cell to step through this graph, as its judge and its approver."
        return part("still", title="Stepper", words=words, listing=None, picture=draw(self.graph).img())

    def __repr__(self) -> str:
        return f"<Stepper{' ' + self.graph.id if self.graph.id else ''}>"


def _cut_short(run: Run) -> bool:
    """Whether it ended inside a node: rejected, or by the fuse."""
    return run.steps[-1].choice is None


def _literal(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
