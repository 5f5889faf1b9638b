"""Several things in a row, to compare them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.render.ir import WIDTH, compact
from euleragent_kit.render.page import fill


@dataclass(frozen=True, repr=False)
class Columns(Shown):
    view = "render.columns"

    things: Mapping[str, Any]

    def __repr__(self) -> str:
        return f"<Columns {', '.join(map(str, self.things))}>"


def side_by_side(things: Mapping[str, Any]) -> Columns:
    """Show results, texts or JSON values next to each other, each under its title."""
    if not isinstance(things, Mapping) or not things:
        raise KitError('side_by_side takes a dict of titles and things, such as {"before": a, "after": b}.')
    return Columns(things)


def text(columns: Columns) -> str:
    return "\n\n".join(f"{title}\n{_plain(thing, WIDTH)}" for title, thing in columns.things.items())


def html(columns: Columns) -> str:
    count = len(columns.things)
    width = WIDTH // count
    cells = [
        (title, Markup(thing.as_html()), "") if isinstance(thing, Shown) else (title, "", _plain(thing, width))
        for title, thing in columns.things.items()
    ]
    return fill("columns.html", cells=cells, width=f"{100 // count - 4}%")


def _plain(thing: Any, width: int) -> str:
    return compact(thing, width) if type(thing) in (dict, list) else str(thing)
