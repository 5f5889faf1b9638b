"""The mixin that lets a result show itself, in a terminal and in a notebook."""

from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar

from euleragent_kit.base.text import printable_lines


class Shown:
    """`view` names a module that has `text(result)` and `html(result)`. It is imported only when someone looks.

    A class that is its own view overrides `as_text` and `as_html` instead.
    """

    view: ClassVar[str]

    def as_text(self) -> str:
        return str(self._view().text(self))

    def as_html(self) -> str:
        return str(self._view().html(self))

    def _view(self) -> ModuleType:
        return import_module(f"euleragent_kit.{self.view}")

    def __str__(self) -> str:
        return printable_lines(self.as_text())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": self.as_html()}
