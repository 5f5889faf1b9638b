"""`ek.measure`: each judge of a graph reads labelled drafts."""

import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from threading import Event
from typing import Any, NamedTuple

from euleragent_kit import runtime
from euleragent_kit.analysis.labelled import FAILED, PENDING, LabelledDraft, read_rows
from euleragent_kit.analysis.passing import names_from, passes_of, routes_of
from euleragent_kit.analysis.trial import Trial, scorecard
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted, listed
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.runtime.providers import chat_model
from euleragent_kit.spec.conditions import FINALIZE, condition_of
from euleragent_kit.spec.fields import Edge
from euleragent_kit.spec.graph import Graph

MOST_REPEATS = MOST_AT_ONCE = 100


class PendingVerdict(NamedTuple):
    row: int
    judge: str
    repeat: int


def measure(
    graph: GraphLike,
    drafts: Any,
    *,
    nodes: Mapping[str, Callable[..., Any]] | None = None,
    model: Any = None,
    repeats: int = 1,
    passes: Mapping[str, Any] | None = None,
    at_once: int = 4,
) -> Trial:
    """Compare each judge's verdicts with the labels of `drafts`: a CSV file, a list of dicts, or an earlier trial.

    A judge with a column has its recorded verdicts taken. Any other reads each `text`, `repeats` times, by its
    function in `nodes`, its rules, or `model`. After Ctrl-C, the trial so far is returned.
    """
    graph = load(graph)
    _check_number("at_once", at_once, MOST_AT_ONCE)
    trial = unread_trial(graph, drafts, repeats, passes)
    if not isinstance(nodes, Mapping | None):
        raise KitError(f"nodes= takes a dict, not {type(nodes).__name__}.")
    names_from("nodes", nodes or {}, graph.index, "the graph's nodes")
    if not trial.pending:
        return trial
    step_of = _read(graph, trial.rows, nodes or {}, chat_model(model), at_once)
    rows = [row._replace(verdicts=dict(row.verdicts)) for row in trial.rows]
    errors: dict[str, str] = {}
    for (number, judge, repeat), step in sorted(step_of.items()):
        verdicts = list(rows[number].verdicts[judge])
        verdicts[repeat] = FAILED if step.failures else str(step.choice)
        rows[number].verdicts[judge] = tuple(verdicts)
        if step.failures:
            errors.setdefault(judge, step.failures[0])
    return _trial(graph, rows, {judge: card.passes for judge, card in trial.judges.items()}, errors)


def unread_trial(graph: Graph, drafts: Any, repeats: int, passes: Any) -> Trial:
    """The trial before any judge has read anything: whatever is not recorded is pending."""
    _check_number("repeats", repeats, MOST_REPEATS)
    if not (routes := routes_of(graph)):
        raise KitError("This graph has no judge to measure.")
    if isinstance(drafts, Trial):
        passes = passes or {judge: card.passes for judge, card in drafts.judges.items() if judge in routes}
        drafts = [row.cells() for row in drafts.rows]
    unread = dict.fromkeys(routes, (PENDING,) * repeats)
    rows = [row._replace(verdicts=unread | row.verdicts) for row in read_rows(drafts, routes)]
    return _trial(graph, rows, passes_of(graph, passes), {})


def _trial(
    graph: Graph, rows: list[LabelledDraft], passes: Mapping[str, tuple[str, ...]], errors: dict[str, str]
) -> Trial:
    cards = {judge: scorecard(rows, judge, routes, passes[judge]) for judge, routes in routes_of(graph).items()}
    return Trial(rows, cards, errors)


def _check_number(option: str, given: Any, most: int) -> None:
    if type(given) is not int or not 1 <= given <= most:
        raise KitError(f"{option} is a whole number from 1 to {most}, not {given!r}.")


def _read(
    graph: Graph, rows: list[LabelledDraft], nodes: Mapping[str, Any], model: Any, at_once: int
) -> dict[PendingVerdict, runtime.Step]:
    """Do the pending readings, or as many as come before Ctrl-C."""
    readings = [
        PendingVerdict(number, judge, repeat)
        for number, row in enumerate(rows)
        for judge, verdicts in row.verdicts.items()
        for repeat, verdict in enumerate(verdicts)
        if verdict == PENDING
    ]
    alone = {judge: _alone(graph, judge) for judge in dict.fromkeys(reading.judge for reading in readings)}
    by_model = [
        node.id for node in graph.nodes if node.id in alone.keys() - nodes and node.judge and node.judge.by_model
    ]
    if rows[0].text is None:
        raise KitError(f"The drafts have no `text` column, and no column of verdicts for {listed(list(alone))}.")
    if by_model and model is None:
        raise KitError(
            f"The drafts lack verdicts of {listed(by_model)}. Add a column of that name, "
            "or give a model (model=, --model) or a function (nodes=) to read them."
        )
    for judge in alone:
        if judge not in nodes and (field := _field_read_by(graph, judge)):
            raise KitError(
                f"{judge} reads the field {field}, and a draft has only a text. Add a column of its verdicts."
            )
    done = {}

    def read(reading: PendingVerdict) -> None:
        judge, text = reading.judge, rows[reading.row].text or ""
        worker = {"model": model} if judge in by_model else {"nodes": {judge: nodes[judge]} if judge in nodes else {}}
        done[reading] = runtime.run(alone[judge], text, engine="pattern", approve=True, **worker).steps[0]

    # Functions and scripts may count on the order of their calls. They go first, so a mistake there costs nothing.
    paid = [] if getattr(model, "scripted", False) else by_model
    try:
        for reading in readings:
            if reading.judge not in paid:
                read(reading)
        if paid:
            _several_at_once(read, [reading for reading in readings if reading.judge in paid], at_once)
    except KeyboardInterrupt:
        _say(f"Stopped after {len(done):,} of {counted(len(readings), 'reading')}, which the trial keeps.\n")
    return done.copy()


def _field_read_by(graph: Graph, judge: str) -> str | None:
    spec = graph.nodes[graph.index[judge]].judge
    fields = [rule.field for rule in spec.rules or ()] if spec else []
    return next((field for field in fields if field not in (None, "text")), None)


def _alone(graph: Graph, judge: str) -> Graph:
    """A graph of this judge and nothing else. It has no retries, so that every failure is seen."""
    node = graph.nodes[graph.index[judge]].model_copy(update={"retries": 0})
    edges = [{"from": judge, "to": FINALIZE, "when": condition_of(route)} for route in routes_of(graph)[judge]]
    defaults = graph.defaults.model_copy(update={"max_model_calls": None})
    return load(replace(graph, nodes=(node,), edges=tuple(map(Edge.model_validate, edges)), defaults=defaults))


def _several_at_once(read: Callable[[PendingVerdict], None], readings: list[PendingVerdict], at_once: int) -> None:
    _say(f"Making {counted(len(readings), 'model call')}, {at_once} at a time. If you interrupt, verdicts are kept.\n")
    begin = Event()  # no call starts while the pool is growing: an interrupt then makes it lose track of a thread
    pool = ThreadPoolExecutor(at_once, initializer=begin.wait)
    try:
        calls = [pool.submit(read, reading) for reading in readings]
        begin.set()
        for number, call in enumerate(as_completed(calls), 1):
            call.result()
            _say(f"\r{number:,} of {len(readings):,} done")
    except KeyboardInterrupt:
        pool.shutdown(wait=False, cancel_futures=True)
        begin.set()
        _say("\nWaiting for the calls under way, which are paid for. Interrupt again to give them up.")
        with suppress(KeyboardInterrupt):
            pool.shutdown()
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        begin.set()
        _say("\n")


def _say(words: str) -> None:
    """A notebook shows the error stream in red, and a terminal's output may be JSON."""
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    print(words, end="", flush=True, file=sys.stdout if in_notebook else sys.stderr)
