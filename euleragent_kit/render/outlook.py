"""A forecast: how runs end, what they cost, and where the traffic goes."""

from collections.abc import Iterator

from euleragent_kit.analysis.forecast import Forecast
from euleragent_kit.analysis.labelled import BAD, GOOD
from euleragent_kit.base.text import listed, printable


def text(forecast: Forecast) -> str:
    lines = [f"{name + ':':<19}{percent(chance):>6}" for name, _, chance in _outcomes(forecast)]
    return "\n".join(map(printable, [*lines, *_facts(forecast), _assumptions(forecast)]))


def html(forecast: Forecast) -> str:
    from euleragent_kit.render.diagram import draw_traffic
    from euleragent_kit.render.page import fill

    return fill(
        "outlook.html",
        outcomes=[(name, tone, percent(chance), f"{chance:.1%}") for name, tone, chance in _outcomes(forecast)],
        facts=list(_facts(forecast)),
        assumptions=_assumptions(forecast),
        picture=draw_traffic(forecast.graph, forecast.traffic).img(),
    )


def percent(chance: float) -> str:
    """A small risk must not read as none."""
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _outcomes(forecast: Forecast) -> list[tuple[str, str, float]]:
    return [
        ("Good draft sent", "good", forecast.sent_good),
        ("Bad draft sent", "bad", forecast.sent_bad),
        ("Nothing sent", "quiet", forecast.not_sent),
    ]


def _facts(forecast: Forecast) -> Iterator[str]:
    def each(chances: dict[str, float]) -> str:
        return listed([f"{name} {percent(chance)}" for name, chance in chances.items()])

    if forecast.why_not_sent:
        yield f"Why nothing is sent: {each(forecast.why_not_sent)}."
    yield f"Model calls in a run, on average: {forecast.model_calls:.2f}."
    yield f"Runs that reach each node: {each(forecast.reach)}."


def _assumptions(forecast: Forecast) -> str:
    chances = listed([f"{node} {chance * 100:g}%" for node, chance in forecast.good.items()])
    parts = [
        f"each draft is fresh, and good by chance ({chances})",
        f"it is judged like one of the trial's {forecast.drafts[GOOD]:,} good or {forecast.drafts[BAD]:,} bad drafts",
    ]
    accounted = {*forecast.good, *forecast.hand_offs}
    if idle := [node.id for node in forecast.graph.nodes if node.kind == "llm" and node.id not in accounted]:
        parts.append(f"it is left as it is by {listed(idle)}")
    if forecast.hand_offs:
        parts.append(f"none is sent by way of {listed(forecast.hand_offs)}")
    return f"Assumes: {'; '.join(parts)}; only judges fail; any approval is given."
