"""The `forecast` check: with judges that err as recorded, does a design keep within a brief's figures?"""

from collections.abc import Iterator

from euleragent_kit.analysis.forecast import Forecast, forecast
from euleragent_kit.analysis.labelled import read_rows
from euleragent_kit.analysis.measure import measure
from euleragent_kit.analysis.passing import routes_of
from euleragent_kit.analysis.search import TooManyStates
from euleragent_kit.analysis.trial import Trial
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted, listed
from euleragent_kit.compiler.program import program_of
from euleragent_kit.course.exercise import ForecastBrief
from euleragent_kit.course.result import Mistake
from euleragent_kit.spec.conditions import FINALIZE, NEXT
from euleragent_kit.spec.fields import Node
from euleragent_kit.spec.graph import Graph

SLACK = 1e-9  # so that a figure which is exactly on its bound is not refused for a rounding error


def misses(graph: Graph, brief: ForecastBrief) -> Iterator[Mistake]:
    strangers = [mistake for node in graph.nodes for mistake in _not_as_recorded(graph, node, brief)]
    if strangers:
        yield from strangers
    elif not brief.good.keys() & {node.id for node in graph.nodes if node.kind == "llm"}:
        yield Mistake("missing", f"No node writes a draft. The task's writers are {_names(list(brief.good))}.")
    else:
        try:
            yield from _out_of_bounds(_forecast(graph, brief), brief)
        except TooManyStates:
            raise
        except KitError as error:
            yield Mistake("missing", f"Your graph cannot be forecast. {error}")


def _not_as_recorded(graph: Graph, node: Node, brief: ForecastBrief) -> Iterator[Mistake]:
    """The figures go by a node's name, so the node must be the one that they were recorded for."""
    name, judges = node.id, brief.judges
    kinds = dict.fromkeys([*brief.good, *brief.hand_offs], "llm") | dict.fromkeys(judges, "judge")
    if name not in kinds:
        if node.kind != "until":
            yield Mistake("missing", f"The task has no figures for `{name}`. Its nodes are {_names(list(kinds))}.")
        return
    cost = brief.costs.get(name, 1)
    if node.kind != kinds[name]:
        yield Mistake("wrong_node", f"`{name}` must have `kind: {kinds[name]}`.")
    elif node.judge and not node.judge.by_model:
        yield Mistake("wrong_node", f"The verdicts of `{name}` were given by a model, so it can have no rules.")
    elif node.judge and set(node.judge.route_values) != set(judges[name]):
        yield Mistake("wrong_routes", f"`{name}` must have the routes that were recorded: {_names(judges[name])}.")
    elif name in brief.hand_offs and graph.exits[name] != {NEXT: FINALIZE}:
        yield Mistake("wrong_next", f"`{name}` gives up on the draft, so its only edge must lead to `finalize`.")
    elif program_of(graph).machine.calls(name) < cost:
        yield Mistake("too_costly", f"`{name}` makes {counted(cost, 'model call')}. Give it `model_calls: {cost}`.")


def _forecast(graph: Graph, brief: ForecastBrief) -> Forecast:
    rows = list(brief.verdicts)
    if judges := routes_of(graph):
        trial = measure(graph, rows, passes=dict.fromkeys(judges, ()))  # here only the edges say what a route does
    else:
        trial = Trial(read_rows(rows, {}), {}, {})
    good = {name: chance for name, chance in brief.good.items() if name in graph.index}
    return forecast(graph, trial, good=good, hand_offs=[name for name in brief.hand_offs if name in graph.index])


def _out_of_bounds(found: Forecast, brief: ForecastBrief) -> Iterator[Mistake]:
    missed = []
    if found.sent_bad > brief.most_sent_bad + SLACK:
        missed.append(f"Too many bad drafts go out: the task allows {brief.most_sent_bad * 100:g}%.")
    if found.sent_good < brief.least_sent_good - SLACK:
        missed.append(f"Too few good drafts go out: the task wants {brief.least_sent_good * 100:g}%.")
    if brief.most_model_calls is not None and found.model_calls > brief.most_model_calls + SLACK:
        missed.append(f"It costs too much: the task allows {brief.most_model_calls:g} on average.")
    if missed:
        figures = (
            f"Your design sends a good draft in {found.sent_good:.2%} of runs and a bad one in {found.sent_bad:.2%}, "
            f"and makes {found.model_calls:.2f} model calls on average."
        )
        yield Mistake("forecast", " ".join([figures, *missed]))


def _names(names: list[str]) -> str:
    return listed([f"`{name}`" for name in names])
