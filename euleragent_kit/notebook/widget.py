"""What the widgets share: questions and answers with the front end, and a picture that outlives the kernel."""

import threading
import time
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar

from euleragent_kit.render.page import fill
from euleragent_kit.render.picture import Diagram

STATIC = Path(__file__).parent / "static"  # built from frontend/
View = dict[str, Any]  # everything that a front end shows, as JSON
_one_at_a_time = threading.Lock()  # a kernel may answer each browser tab on a thread of its own
NEWS_SECONDS = 0.2
_watched: dict["Interactive", Any] = {}  # each with its widget, once a front end has spoken to it


class Interactive:
    script: ClassVar[str]

    def view(self) -> View:
        raise NotImplementedError

    def answer(self, question: dict[str, Any]) -> View:
        """Do what the learner asked for, and say what to show now."""
        raise NotImplementedError

    def news(self) -> View:
        """What may change with no question asked, or while one is being answered. Called often, on another thread."""
        return {}

    def still(self) -> str:
        """HTML to stand in for the widget until its cell is run."""
        raise NotImplementedError

    @cached_property
    def widget(self) -> Any:
        """The ipywidgets object, to put in a layout of your own."""
        import anywidget
        import traitlets

        class KitWidget(anywidget.AnyWidget):
            _esm = (STATIC / self.script).read_text(encoding="utf-8")
            _css = (STATIC / "widgets.css").read_text(encoding="utf-8")
            view: Any = traitlets.Dict().tag(sync=True)
            news: Any = traitlets.Dict().tag(sync=True)

        def on_question(widget: KitWidget, question: dict[str, Any], _buffers: Any) -> None:
            with _one_at_a_time:
                _watched[self] = widget
                _start_watching()
                widget.view = self.answer(question) | {"id": question["id"]}

        widget = KitWidget(view=self.view())
        widget.on_msg(on_question)
        return widget

    def _ipython_display_(self) -> None:
        """Two outputs, of which CSS shows one. A single output would reopen as "Error displaying widget"."""
        from IPython import display

        live, _ = self.widget._repr_mimebundle_()
        display.publish_display_data({"text/html": self.still(), "text/plain": repr(self)})  # type: ignore[no-untyped-call]
        display.publish_display_data(live | {"text/plain": ""})  # type: ignore[no-untyped-call]


@cache
def _start_watching() -> None:
    def watch() -> None:
        while True:
            time.sleep(NEWS_SECONDS)
            for interactive, widget in _watched.copy().items():
                widget.news = interactive.news()  # sent only if it has changed

    threading.Thread(target=watch, daemon=True).start()


def part(template: str, /, **values: Any) -> str:
    return str(fill(f"widgets/{template}.html", **values))


def picture(diagram: Diagram) -> View:
    return {"svg": "" if diagram.too_large else diagram.svg(), "alt": diagram.alt}
