"""A hand-written StateGraph as boxes and arrows."""

from euleragent_kit.diagnostics import Report
from euleragent_kit.lint.wiring import END, START, Wiring
from euleragent_kit.render.diagram import SIGNS, fault_marks, signed, spaced
from euleragent_kit.render.picture import Arrow, Box, Diagram


def draw_wiring(wiring: Wiring, report: Report | None = None) -> Diagram:
    marks = fault_marks(report)
    boxes = {START: Box("start", "start")}
    for name, notes in wiring.nodes.items():
        mark = marks.get(("nodes", name), "")
        boxes[name] = Box(signed(name, mark), "judge" if "router" in notes else "llm", notes, mark)
    ends = []
    for index, link in enumerate(wiring.links):
        target = link.target if link.target is not None else f"|{index}"  # no node's name has a bar
        for name in (link.source, target):
            if name == END:
                boxes.setdefault(name, Box("END", "end"))
            elif name == link.target or name == link.source:
                boxes.setdefault(name, Box(name, "nowhere", ("no such node",)))
            else:
                boxes[name] = Box("nowhere", "nowhere") if ("edges", index) in marks else Box("?", "unknown")
        ends.append((link.source, target))
    number = {name: index for index, name in enumerate(boxes)}
    arrows = []
    for index, (link, (source, target)) in enumerate(zip(wiring.links, ends, strict=True)):
        mark = marks.get(("edges", index), "")
        label = spaced(SIGNS.get(mark), link.label)
        arrows.append(Arrow(number[source], number[target], label, mark, dotted=link.target is None))
    return Diagram(tuple(boxes.values()), tuple(arrows))
