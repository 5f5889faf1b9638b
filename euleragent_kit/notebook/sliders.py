"""Sliders over real judges' scores: the forecast of a two-route loop moves as the learner drags."""

from functools import cache, cached_property
from typing import Any

from markupsafe import Markup

from euleragent_kit.analysis.forecast import Forecast, forecast
from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import load
from euleragent_kit.course import scores
from euleragent_kit.notebook.widget import part
from euleragent_kit.spec.graph import Graph

LIMITS = range(1, 11)
LOOP = """\
nodes:
  - {id: draft, kind: llm, runner: {max_loops: LIMIT}}
  - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise]}}
edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: draft, when: judge.route == revise}
"""


def forecast_sliders(judge: str = "gpt4", *, limit: int = 3, threshold: int = 8, good: float = 0.5) -> "Sliders":
    """Choose a real judge, its threshold, the limit on drafts and the share of good drafts, and see what gets sent."""
    return Sliders(judge, limit, threshold, good)


class Sliders:
    def __init__(self, judge: str, limit: int, threshold: int, good: float) -> None:
        if type(limit) is not int or limit not in LIMITS:
            raise KitError(f"The slider for the limit goes from {LIMITS[0]} to {LIMITS[-1]}, not to {limit!r}.")
        self.judge, self.limit, self.threshold, self.good = judge, limit, threshold, good
        self.forecast()  # refuses any other bad setting

    def forecast(self) -> Forecast:
        """For the settings as they are now."""
        rows = scores.rows(self.judge, self.threshold)
        return forecast(_loop(self.limit), rows, good={"draft": self.good})

    @cached_property
    def widget(self) -> Any:
        """The ipywidgets object, to put in a layout of your own."""
        import ipywidgets

        def look(words: str) -> dict[str, Any]:
            return {"description": words, "style": {"description_width": "110px"}, "layout": {"width": "360px"}}

        controls = {
            "judge": ipywidgets.Dropdown(value=self.judge, options=list(scores.JUDGES), **look("Judge")),
            "threshold": ipywidgets.IntSlider(self.threshold, 0, scores.SCORES[-1], **look("Threshold")),
            "limit": ipywidgets.IntSlider(self.limit, LIMITS[0], LIMITS[-1], **look("Limit")),
            "good": ipywidgets.FloatSlider(
                self.good, min=0, max=1, step=0.01, readout_format=".0%", **look("Good drafts")
            ),
        }
        result = ipywidgets.HTML(self._html(live=True))

        def update(_change: Any) -> None:
            for name, control in controls.items():
                setattr(self, name, control.value)
            result.value = self._html(live=True)

        for control in controls.values():
            control.observe(update, "value")
        panel = ipywidgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", "max_width": "760px"})
        return ipywidgets.VBox([panel, result]).add_class("ek-sliders")

    def _html(self, live: bool) -> str:
        return part("sliders", live=live, forecast=Markup(self.forecast().as_html()), credit=scores.CREDIT)

    def _ipython_display_(self) -> None:
        """A still picture and then the widget, as `Interactive` shows them."""
        from IPython import display

        words = "Run this cell to change the judge, its threshold, the limit and the share of good drafts."
        still = part("still", title="Sliders", words=words, listing=None, picture=Markup(self._html(live=False)))
        for output in (
            {"text/html": still, "text/plain": repr(self)},
            self.widget._repr_mimebundle_() | {"text/plain": ""},
        ):
            display.publish_display_data(output)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return f"<Sliders {self.judge} passing at {self.threshold}, limit {self.limit}, {self.good:.0%} good drafts>"


@cache
def _loop(limit: int) -> Graph:
    return load(text=LOOP.replace("LIMIT", str(limit)))
