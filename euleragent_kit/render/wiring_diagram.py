"""A hand-written StateGraph as boxes and arrows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from euleragent_kit.diagnostics import Place, Report
from euleragent_kit.lint.targets import END, START
from euleragent_kit.lint.wiring import Link, Wiring
from euleragent_kit.render.diagram import MARKS, SIGNS, signed, spaced
from euleragent_kit.render.picture import Arrow, Box, Diagram


def draw_wiring(wiring: Wiring, report: Report | None = None, subgraphs: bool = False) -> Diagram:
    """`report` marks faults. `subgraphs` opens each subgraph, in a frame of its own."""
    marks: dict[Place, str] = {}
    for found in reversed(report.diagnostics if report is not None else ()):  # the worst comes last
        if found.severity in MARKS:  # a fault in a subgraph marks each node that holds it too
            marks |= {found.place[:end]: MARKS[found.severity] for end in range(2, len(found.place) + 1, 2)}
    drawing = Drawing(marks, subgraphs)
    drawing.add(wiring, wiring.links, drawing.box(Box("start", "start")))
    return Diagram(tuple(drawing.boxes), tuple(drawing.arrows))


def draw_traced(wiring: Wiring, visited: Collection[str], taken: list[Link], untaken: Collection[Link]) -> Diagram:
    """Some runs, and what none of them used. They may have taken routes that could not be read."""
    marks: dict[Place, str] = {("nodes", name): "taken" if name in visited else "unused" for name in wiring.nodes}
    links = list(dict.fromkeys([*wiring.links, *taken]))
    marks |= {link.place: "unused" if link in untaken else "faded" for link in links}
    marks |= {link.place: "taken" if wiring.has(link.target) else "fault" for link in taken}
    drawing = Drawing(marks)
    drawing.add(wiring, links, drawing.box(Box("start", "start")))
    return Diagram(tuple(drawing.boxes), tuple(drawing.arrows))


@dataclass
class Drawing:
    marks: dict[Place, str]
    opens_subgraphs: bool = False
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)

    def box(self, box: Box) -> int:
        self.boxes.append(box)
        return len(self.boxes) - 1

    def add(
        self, wiring: Wiring, links: list[Link], start: int, end: int | None = None, frames: tuple[str, ...] = ()
    ) -> None:
        """Draw one graph, inside the frames of the nodes that hold it."""
        place = tuple(part for name in frames for part in ("nodes", name))
        entries, exits = {START: start}, {}
        if end is not None:
            entries[END] = end
        for name in wiring.nodes:
            entries[name], exits[name] = self._node(wiring, name, self.marks.get((*place, "nodes", name), ""), frames)

        def entry(name: str) -> int:
            if name not in entries:
                nowhere = Box(name, "nowhere", ("no such node",), frames=frames)
                entries[name] = self.box(Box("END", "end", frames=frames) if name == END else nowhere)
            return entries[name]

        for link in links:
            self._arrow(link, self.marks.get((*place, *link.place), ""), exits, entry, frames)

    def _arrow(
        self, link: Link, mark: str, exits: dict[str, int], entry: Callable[[str], int], frames: tuple[str, ...]
    ) -> None:
        source = exits[link.source] if link.source in exits else entry(link.source)
        if link.target is not None:
            target = entry(link.target)
        elif link.sort == "hidden":
            target = self.box(Box("?", "unknown", frames=frames))
        else:
            target = self.box(Box("nowhere", "nowhere", frames=frames))
        label = spaced(SIGNS.get(mark), link.label, "(not taken)" if mark == "unused" else None)
        self.arrows.append(Arrow(source, target, label, mark, dotted=link.target is None))

    def _node(self, wiring: Wiring, name: str, mark: str, frames: tuple[str, ...]) -> tuple[int, int]:
        """The box that arrows come in to, and the one that they leave from."""
        node, notes = wiring.nodes[name], _notes(wiring, name)
        shape = "judge" if "router" in notes or "Command" in notes else "llm"
        inside = wiring.inside.get(name, []) if self.opens_subgraphs else []
        inner_frames = (*frames, name)
        if inside and node.subgraph:
            first = self.box(Box(signed(name, mark), "llm", notes, mark, frames=inner_frames))
            last = self.box(Box(f"end of {name}", "until", frames=inner_frames))
            self.add(inside[0], inside[0].links, first, last, inner_frames)
            return first, last
        number = self.box(Box(signed(name, mark), shape, notes, mark, frames=frames))
        for inner in inside:
            start = self.box(Box(f"start of {name}'s subgraph", "start", frames=inner_frames))
            self.arrows.append(Arrow(number, start, "calls", dotted=True))
            self.add(inner, inner.links, start, frames=inner_frames)
        return number, number


def _notes(wiring: Wiring, name: str) -> tuple[str, ...]:
    node = wiring.nodes[name]
    notes = {
        "subgraph": node.subgraph is not None,
        "calls a subgraph": node.subgraph is None and name in wiring.inside,
        "router": name in wiring.routers_of,
        "Command": bool(node.jumps.each or node.declared or node.parent_jumps.each),
        "pauses before": name in wiring.pauses("before"),
        "may pause": "langgraph.types.interrupt" in node.reading.calls,
        "pauses after": name in wiring.pauses("after"),
    }
    return tuple(note for note, holds in notes.items() if holds)
