"""Boxes and arrows -> DOT -> SVG or PNG, with the Graphviz that pygraphviz carries."""

import os
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import printable
from euleragent_kit.render.page import fill

if TYPE_CHECKING:
    from markupsafe import Markup

MOST_PARTS = 3000  # boxes and arrows
MOST_TANGLE = 1500  # a few seconds of layout
LONGEST_LABEL = 40
# Lines and their labels sit on the page itself, so their colours are legible on both white and black.
GREY, RED, BLUE, AMBER, INK = "#767c85", "#dc3d35", "#2f7ad9", "#b26b00", "#1c2128"
SHAPES = {
    "llm": {"shape": "box", "style": "rounded,filled", "fillcolor": "#e3edfb"},
    "plan": {"shape": "box", "style": "filled", "fillcolor": "#ece4fa", "peripheries": "2"},
    "judge": {"shape": "hexagon", "style": "filled", "fillcolor": "#fdf0cc", "margin": "0.02,0"},
    "until": {"shape": "ellipse", "style": "filled", "fillcolor": "#e9ebee", "margin": "0.04,0.02"},
    "start": {"shape": "point", "width": "0.11", "color": GREY},
    "end": {"shape": "ellipse", "style": "filled", "fillcolor": "#dcf3e1", "peripheries": "2", "margin": "0.06,0.02"},
    "stop": {"shape": "octagon", "style": "filled", "fillcolor": "#fde3e0", "margin": "0.06,0.02"},
    "nowhere": {"shape": "box", "style": "dashed", "color": RED, "fontcolor": RED},
    "unknown": {"shape": "plaintext", "fontcolor": GREY, "width": "0.3"},
}
BOX_MARKS = {
    "fault": {"color": RED, "penwidth": "2"},
    "warning": {"color": AMBER, "penwidth": "2"},
    "taken": {"color": BLUE, "penwidth": "2"},
    "current": {"color": BLUE, "penwidth": "3.5"},
    "faded": {"fillcolor": "transparent", "fontcolor": GREY},
    "unused": {"color": AMBER, "fillcolor": "transparent", "fontcolor": AMBER},
}
ARROW_MARKS = {
    "fault": {"color": RED, "fontcolor": RED, "style": "dashed", "penwidth": "1.8"},
    "warning": {"color": AMBER, "fontcolor": AMBER, "style": "dashed", "penwidth": "1.8"},
    "taken": {"color": BLUE, "fontcolor": BLUE, "penwidth": "2.4"},
    "faded": {},  # thin and grey beside what was taken; any fainter, it is lost on a projector
    "unused": {"color": AMBER, "fontcolor": AMBER, "style": "dashed", "arrowhead": "empty"},
}
# Graphviz sets a label in one font. In SVG, the name can stand out from the notes under it.
SVG_STYLE = "<style>.node text{font-weight:600}.node text~text{font-weight:400}</style>"
_graphviz = threading.Lock()  # it keeps global state


@dataclass(frozen=True)
class Box:
    name: str
    shape: str  # a key of SHAPES
    notes: tuple[str, ...] = ()
    mark: str = ""  # a key of BOX_MARKS
    tag: str = ""  # its class in the SVG
    frames: tuple[str, ...] = ()  # the titles of the frames round it, outermost first


@dataclass(frozen=True)
class Arrow:
    source: int  # boxes by number: a user's names never become DOT ids
    target: int
    label: str = ""
    mark: str = ""  # a key of ARROW_MARKS
    dotted: bool = False
    tag: str = ""
    width: float | None = None  # in points, in place of the usual one


@dataclass(frozen=True, repr=False)
class Diagram(Shown):
    view = "render.picture"

    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    sideways: bool = False  # from left to right, where height is scarce

    def lines(self) -> list[str]:
        """The diagram in words, a line for each box."""
        ways: list[list[str]] = [[] for _ in self.boxes]
        for arrow in self.arrows:
            label = f"{arrow.label} " if arrow.label else ""
            ways[arrow.source].append(f"{label}→ {self.boxes[arrow.target].name}")
        lines = []
        for box, onward in zip(self.boxes, ways, strict=True):
            name = f"{box.name} ({', '.join(box.notes)})" if box.notes else box.name
            if onward:
                lines.append(f"{name}: {'; '.join(onward)}")
            elif box.notes:
                lines.append(name)
        return lines

    @property
    def alt(self) -> str:
        if self.too_large:
            return f"This graph is too large or tangled to draw: {len(self.boxes)} boxes, {len(self.arrows)} arrows."
        lines = self.lines()
        if len(lines) > 40:
            lines = [*lines[:40], "And more"]
        return f"Diagram. {'. '.join(lines)}."

    @cached_property
    def too_large(self) -> bool:
        """Graphviz cannot be interrupted. Its time grows with the rows that arrows cross, so we count those first."""
        if len(self.boxes) + len(self.arrows) > MOST_PARTS:
            return True
        row = _rows(self)
        crossed = sum(max(abs(row[arrow.source] - row[arrow.target]) - 1, 0) for arrow in self.arrows)
        return crossed + max(len(self.arrows) - len(self.boxes), 0) > MOST_TANGLE

    def dot(self) -> str:
        import graphviz

        font = {"fontname": "Helvetica", "color": GREY}
        dot = graphviz.Digraph(
            graph_attr={"bgcolor": "transparent", "ranksep": "0.22", "nodesep": "0.25", "pad": "0.1", "nslimit": "4"},
            node_attr=font | {"fontsize": "11", "fontcolor": INK, "height": "0.36", "margin": "0.16,0.06"},
            edge_attr=font | {"fontsize": "11", "fontcolor": GREY, "arrowsize": "0.7"},
        )
        if self.sideways:
            dot.graph_attr["rankdir"] = "LR"
        for number, box in enumerate(self.boxes):
            style = SHAPES[box.shape] | BOX_MARKS.get(box.mark, {}) | {"class": box.tag}
            dot.node(f"b{number}", graphviz.nohtml(_label(box.name, *box.notes)), **style)
        _add_frames(dot, dict(enumerate(box.frames for box in self.boxes)))
        pairs = {(arrow.source, arrow.target) for arrow in self.arrows}
        for arrow in self.arrows:
            style = {"style": "dotted", "penwidth": "1.8"} if arrow.dotted else {}
            style |= ARROW_MARKS.get(arrow.mark, {}) | {"class": arrow.tag}
            # A blank label makes room between an arrow and one that comes straight back.
            blank = "   " if (arrow.target, arrow.source) in pairs else None
            label = f" {_label(arrow.label)} " if arrow.label else blank
            if arrow.width is not None:  # a thick arrow needs more room, or it covers its label
                style |= {"penwidth": f"{arrow.width:.1f}", "arrowsize": "0.5", "minlen": "2", "style": "solid"}
                label = f"  {label or ''}"
            dot.edge(f"b{arrow.source}", f"b{arrow.target}", label, **style)
        return str(dot.source)

    def svg(self) -> str:
        """Raises KitError if the graph is too large."""
        svg = self._drawn("svg").decode()
        head, _, body = svg[svg.index("<svg") :].partition(">")
        lines = [line for line in body.splitlines() if not line.startswith(("<!--", "<title>"))]
        return f"{head}>{SVG_STYLE}{''.join(lines)}"

    def img(self) -> "Markup":
        """An image, not inline SVG: that is what JupyterLab shows in a notebook that it does not yet trust."""
        svg = None if self.too_large else b64encode(self.svg().encode()).decode()
        return fill("picture.html", svg=svg, alt=self.alt)

    def to_bytes(self, form: str) -> bytes:
        if form not in ("svg", "png", "dot"):
            raise KitError(f"A diagram can be saved as svg, png or dot, not as {form!r}.")
        return self._drawn(form) if form == "png" else (self.svg() if form == "svg" else self.dot()).encode()

    def _drawn(self, form: str) -> bytes:
        if self.too_large:
            raise KitError(f"{self.alt} It can still be saved as a .dot file.")
        return _lay_out(self.dot(), form)

    def __repr__(self) -> str:
        return f"<Diagram {len(self.boxes)} boxes, {len(self.arrows)} arrows>"


def text(diagram: Diagram) -> str:
    return "\n".join(map(printable, diagram.lines()))


def html(diagram: Diagram) -> str:
    return diagram.img()


def _add_frames(dot: Any, frames: dict[int, tuple[str, ...]]) -> None:
    """`frames` has, for each box's number, the titles of the frames that are still to be drawn round it."""
    for title in dict.fromkeys(titles[0] for titles in frames.values() if titles):
        inside = {number: titles[1:] for number, titles in frames.items() if titles[:1] == (title,)}
        with dot.subgraph(name=f"cluster_{min(inside)}_{len(frames)}") as frame:
            frame.attr(label=f" {_label(title)} ", labeljust="l", style="rounded,dashed", color=GREY)
            frame.attr(fontname="Helvetica", fontsize="10", fontcolor=GREY)
            for number in inside:
                frame.node(f"b{number}")
            _add_frames(frame, inside)


def _label(*lines: str) -> str:
    """Graphviz would read a backslash as an escape, and `&lt;` as an entity."""
    cut = [line if len(line) <= LONGEST_LABEL else line[: LONGEST_LABEL - 3] + "..." for line in lines]
    plain = ["".join(letter if letter.isprintable() else " " for letter in line) for line in cut]
    return "\\n".join(line.replace("\\", "\\\\").replace("&", "&amp;") for line in plain)


def _rows(diagram: Diagram) -> list[int]:
    """Roughly the row that Graphviz gives each box: the longest way down to it, leaving out arrows that loop back."""
    targets: list[list[int]] = [[] for _ in diagram.boxes]
    for arrow in diagram.arrows:
        targets[arrow.source].append(arrow.target)
    seen = set()
    finished: dict[int, int] = {}
    trail = [(-1, iter(range(len(targets))))]
    while trail:
        box = next((target for target in trail[-1][1] if target not in seen), None)
        if box is None:
            finished[trail.pop()[0]] = len(finished)
        else:
            seen.add(box)
            trail.append((box, iter(targets[box])))
    row = [0] * len(targets)
    for box in list(reversed(finished))[1:]:
        for target in targets[box]:
            if finished[target] < finished[box]:
                row[target] = max(row[target], row[box] + 1)
    return row


@lru_cache(maxsize=32)
def _lay_out(dot: str, form: str) -> bytes:
    import pygraphviz

    with _graphviz, _no_font_warnings():
        graph = pygraphviz.AGraph(string=dot)
        if form == "png":
            graph.graph_attr.update(bgcolor="white", dpi="144", size="100,200")
        return bytes(graph.draw(format=form, prog="dot"))


@contextmanager
def _no_font_warnings() -> Iterator[None]:
    """Fontconfig writes a harmless warning straight to the error stream, which JupyterLab would show in red."""
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
