"""The stepper: a real run, one node at a time, with the learner as judge and approver."""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.notebook.printed import NodeOutput
from euleragent_kit.notebook.widget import Interactive, View, part, picture
from euleragent_kit.render import run as wording
from euleragent_kit.render.diagram import draw
from euleragent_kit.runtime import Run
from euleragent_kit.runtime.arguments import begin, prepare
from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.pauses import read_answer, settle
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values, calls_of
from euleragent_kit.runtime.step import visit
from euleragent_kit.runtime.tools import budgets, calls_made, use_tool, would_skip
from euleragent_kit.spec.conditions import ERROR, NEXT, REJECTED

MOST_LIMITS = 4
SLOW = 0.15  # seconds; a quicker step is not shown as working, which would only flicker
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


class Answer(NamedTuple):
    choice: str
    typed: str | None = None  # the edited draft of an approval, or the reason for a refusal

    @property
    def approval(self) -> Values:
        """As `resume` takes it."""
        approve = self.choice == APPROVE
        if self.typed is None:
            return {"approve": approve}
        return {"approve": approve, "text" if approve else "reason": self.typed}


class RunningStep(NamedTuple):
    """A step that is being run."""

    node: str
    started: float
    printed: NodeOutput


class Stepper(Interactive):
    script = "panel.js"

    def __init__(self, graph: GraphLike, input: Any, *, state: Any, nodes: Any, tools: Any, outputs: Any) -> None:
        self.graph = load(graph)
        self._setup = prepare(self.graph, nodes, tools, None, (), outputs)
        self._machine = self._setup.machine
        self._picture = picture(draw(self.graph))
        self._answers: tuple[Answer, ...] = ()
        # Every moment is kept under the answers that led to it, so going back and forth runs nothing twice.
        start = begin(self._setup, input, state)
        self._moments: dict[tuple[Answer, ...], RunState] = {(): start}
        self._printed: dict[tuple[Answer, ...], str] = {}
        self._tool_results: dict[tuple[str, str, int], str] = {}
        self._work: RunningStep | None = None
        self._views = 0  # how many were sent, so that the front end can tell late news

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
            return self.view()
        draft = self._edited(question.get("draft"))
        if "answer" not in question:
            return self.view(draft)
        # A click that waited for a busy kernel must not answer a later question.
        if question["turn"] == len(self._answers) and (choice := question["answer"]) in self._turn().answers:
            typed = {APPROVE: draft, REJECT: question.get("reason", "").strip() or None}
            try:
                self._go(Answer(choice, typed.get(choice)))
            except KitError as error:
                return self.view(draft, notice=str(error))
            except (KeyboardInterrupt, SystemExit):
                return self.view(draft, notice="That step was interrupted, so the run has not moved.")
        return self.view()

    def news(self) -> View:
        after, work = self._views, self._work
        if work is None or (seconds := time.monotonic() - work.started) < SLOW:
            return {}
        working = part("working", node=work.node, seconds=int(seconds))
        return {"after": after, "regions": {"turn": working, "printed": part("printed", text=work.printed.text)}}

    def _edited(self, draft: str | None) -> str | None:
        """None if it is the draft that is waiting. A text box has changed that one's line ends."""
        waiting = self._now.waiting
        return draft if waiting and draft != re.sub("\r\n?", "\n", waiting["text"]) else None

    def _go(self, answer: Answer) -> None:
        answers = (*self._answers, answer)
        if answers not in self._moments:
            self._work = work = RunningStep(self._now.position.node, time.monotonic(), NodeOutput())
            try:
                with work.printed.catching():
                    self._moments[answers] = self._after(answer)
            finally:
                self._work = None
            self._printed[answers] = work.printed.text
        self._answers = answers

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

    def _after(self, answer: Answer) -> RunState:
        run, setup, name = self._now.copy(), self._with_remembered_tools(), self._now.position.node
        if run.waiting:
            run_now(settle(setup, run, read_answer(setup, run, answer.approval)))
        elif answer.choice in (NEXT, ERROR):
            run_now(visit(replace(setup, errors={name} if answer.choice == ERROR else ()), run))
        else:
            run_now(visit(replace(setup, functions={}), run))  # with nobody else to ask, it waits for a person
            run_now(settle(setup, run, read_answer(setup, run, answer.choice)))
        return run

    def _with_remembered_tools(self) -> Setup:
        """A call that was made before the learner went back is not made again, by whatever way they return to it."""
        if self._setup.tools is None:
            return self._setup
        made = Counter((call.tool, repr(call.input)) for call in self._run().tool_calls)

        def call(name: str, text: str | None = None, /, **arguments: Any) -> str:
            given = arguments if text is None else text
            asked = name, repr(given)
            made[asked] += 1
            if (key := (*asked, made[asked])) not in self._tool_results:
                self._tool_results[key] = run_now(use_tool(self._setup, name, given))
            return self._tool_results[key]

        return replace(self._setup, tools={name: partial(call, name) for name in self._setup.tools})

    def _run(self) -> Run:
        return Run(self.graph, "pattern", self._setup, self._now, None)

    def view(self, draft: str | None = None, notice: str = "") -> View:
        """`draft` is an edit that is not yet approved."""
        self._views += 1
        now, run, number = self._now, self._run(), len(self._answers)
        here = None if now.outcome else now.position.node
        before = self._moments[self._answers[:-1]].state
        state = [
            (key, value if key == "text" else _literal(value), key not in before or repr(value) != repr(before[key]))
            for key, value in now.state.items()
            if key != "error" or value
        ]
        rubric = here and self._machine.nodes[here].get("prompt")
        tone = wording.TONES[run.outcome]
        left = {"Limits": self._limits(), "Fuse": self._fuse(), "Budgets": self._budgets()}
        regions = {
            "back": part("back", number=number),
            "turn": part("turn", turn=self._turn(), number=number, tone=tone, rubric=rubric, waiting=run.waiting),
            "state": part("state", state=state, left=left),
            "printed": part("printed", text=self._printed.get(self._answers)),
            "trail": part("trail", rows=wording.table(run), tools_ran=len(self._tool_results) > len(run.tool_calls)),
        }
        if now.waiting:
            regions["proposal"] = self._proposal(draft)
        return {
            "kind": "stepper",
            "layout": part("stepper", name=self.graph.id),
            "regions": regions,
            "notice": notice,
            "number": self._views,
            **self._diagram(run, here),
        }

    def _proposal(self, draft: str | None) -> str:
        """What Approve would do."""
        run = self._now.copy()
        try:
            approval = read_answer(self._setup, run, Answer(APPROVE, draft).approval)
        except KitError:  # a click on Approve will say why
            approval = read_answer(self._setup, run, True)
        run.steps[-1]["tool_calls"] = approval["tool_calls"]
        calls = zip(calls_of(approval), would_skip(self._setup, run), strict=True)
        return part("proposal", waiting=self._run().waiting, text=approval["text"], calls=list(calls))

    def _diagram(self, run: Run, here: str | None) -> View:
        """It is laid out once, and the page colours it by the marks. So it keeps its size and shape all through."""
        if here is None and run.outcome != "finalized":
            here = run.steps[-1].node
        marked = draw(self.graph, moves=run.moves, current=here)
        marks = {box.tag: box.mark for box in marked.boxes} | {arrow.tag: arrow.mark for arrow in marked.arrows}
        current = "finalize" if here is None else f"n{self.graph.index[here]}"
        return {"diagram": self._picture, "marks": marks, "current": current}

    def _limits(self) -> list[tuple[str, int, int]]:
        """Name, what is left and the limit."""
        now, limits = self._now, self._machine.limits
        names = self._few(list(limits))
        runs = Counter(now.path)
        return [(name, limits[name] - runs[name], limits[name]) for name in names]

    def _fuse(self) -> list[tuple[str, int, int]]:
        fuse = self._machine.fuse
        return [] if fuse is None else [("model calls", fuse - self._now.model_calls, fuse)]

    def _budgets(self) -> list[tuple[str, int, int]]:
        """The same for tool calls."""
        guarded = [node.id for node in self.graph.nodes if node.guardrails]
        made, rows = calls_made(self._now), []
        for budget in budgets(self._setup, self._few(guarded)):
            name = f"{budget.tool or 'tool'} calls"
            rows.append((f"{name} by {budget.node}" if budget.node else name, budget.left(made), budget.most))
        return rows

    def _few(self, nodes: list[str]) -> list[str]:
        """Of many, those that the run met last."""
        if len(nodes) <= MOST_LIMITS:
            return nodes
        met, wanted = dict.fromkeys([self._now.position.node, *reversed(self._now.path)]), set(nodes)
        return [name for name in met if name in wanted][:MOST_LIMITS]

    def still(self) -> str:
        words = "Run this cell to step through this graph, as its judge and its approver."
        return part("still", title="Stepper", words=words, listing=None, picture=draw(self.graph).img())

    def __repr__(self) -> str:
        return f"<Stepper{' ' + self.graph.id if self.graph.id else ''}>"


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return wording.short(value, most=30)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
