"""Several things in a row, to compare them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from markupsafe import Markup

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import json_text
from euleragent_kit.diagnostics import Place
from euleragent_kit.render.colours import Span
from euleragent_kit.render.ir import WIDTH, compact, json_spans
from euleragent_kit.render.page import fill


@dataclass(frozen=True, repr=False)
class Columns(Shown):
    view = "render.columns"

    things: Mapping[str, Any]
    mark: bool = True

    def __repr__(self) -> str:
        return f"<Columns {', '.join(map(str, self.things))}>"


def side_by_side(things: Mapping[str, Any], *, mark: bool = True) -> Columns:
    """Show results, texts or JSON values next to each other, each under its title.

    Of two JSON values, what one has and the other lacks is marked, unless `mark` is False.
    """
    if not isinstance(things, Mapping) or not things:
        raise KitError('side_by_side takes a dict of titles and things, such as {"before": a, "after": b}.')
    return Columns(things, mark)


def text(columns: Columns) -> str:
    return "\n\n".join(f"{title}\n{_plain(thing, WIDTH)}" for title, thing in columns.things.items())


class ShownColumn(NamedTuple):
    title: str
    html: Markup | None = None
    code: str = ""
    language: str | None = None
    marks: tuple[Span, ...] = ()


def html(columns: Columns) -> str:
    things = list(columns.things.values())
    compared = columns.mark and len(things) == 2 and all(type(thing) in (dict, list) for thing in things)
    cells = []
    for (title, thing), other in zip(columns.things.items(), reversed(things), strict=True):
        if isinstance(thing, Shown):
            cells.append(ShownColumn(title, html=Markup(thing.as_html())))
            continue
        code = _plain(thing, WIDTH // len(things))
        marks = _marks(code, thing, other) if compared else ()
        cells.append(
            ShownColumn(title, code=code, language="json" if type(thing) in (dict, list) else None, marks=marks)
        )
    return fill("columns.html", cells=cells, width=f"{100 // len(things) - 4}%")


def _marks(code: str, value: Any, other: Any) -> tuple[Span, ...]:
    spans = json_spans(value, code)
    return tuple(spans[place] for place in _differences(value, other, ()))


def _differences(value: Any, other: Any, place: Place) -> Iterator[Place]:
    """The smallest parts of `value` that `other` does not have."""
    if isinstance(value, dict) and isinstance(other, dict):
        for key, item in value.items():
            yield from _differences(item, other[key], (*place, key)) if key in other else [(*place, key)]
    elif isinstance(value, list) and isinstance(other, list):
        ours, theirs = ([json_text(item) for item in items] for items in (value, other))
        for _, start, end, other_start, other_end in SequenceMatcher(None, ours, theirs).get_opcodes():
            for index in range(start, end):
                if end - start == other_end - other_start:  # each item has a counterpart
                    yield from _differences(value[index], other[other_start + index - start], (*place, index))
                else:
                    yield *place, index
    elif json_text(value) != json_text(other):  # in Python, 1 == True
        yield place


def _plain(thing: Any, width: int) -> str:
    return compact(thing, width) if type(thing) in (dict, list) else str(thing)
