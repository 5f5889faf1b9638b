"""The mixin that lets a result show itself: the one place that imports against the layer order."""

from importlib import import_module
from typing import Any, ClassVar


class Shown:
    """`view` names a module in `render/` that has `text(result)` and `html(result)`."""

    view: ClassVar[str]

    def render(self, form: str) -> str:
        return str(getattr(import_module(f"euleragent_kit.render.{self.view}"), form)(self))

    def __str__(self) -> str:
        return self.render("text")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": self.render("text"), "text/html": self.render("html")}
