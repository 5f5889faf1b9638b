"""Three walks over a directed graph. None recurses, so 10,000 nodes in a row are fine."""

from collections.abc import Iterable, Mapping

Arrows = Mapping[str, Iterable[str]]  # node -> the nodes that it points to; a node that is no key points nowhere


def reachable(arrows: Arrows, *starts: str) -> dict[str, str | None]:
    """Each node that the starts lead to, nearest first, with the node that it was first reached from."""
    came_from: dict[str, str | None] = dict.fromkeys(starts)
    queue = list(starts)
    for node in queue:
        for target in arrows.get(node, ()):
            if target not in came_from:
                came_from[target] = node
                queue.append(target)
    return came_from


def reverse(arrows: Arrows) -> dict[str, list[str]]:
    backwards: dict[str, list[str]] = {}
    for node, targets in arrows.items():
        for target in targets:
            backwards.setdefault(target, []).append(node)
    return backwards


def loops(arrows: Arrows) -> list[list[str]]:
    """The groups of nodes that can all reach one another by a cycle, later groups first (Tarjan's algorithm)."""
    found = []
    low: dict[str, int] = {}  # the lowest place on `stack` that a node leads back to
    stack: list[str] = []
    finished = len(arrows)
    for root in arrows:
        if root in low:
            continue
        low[root] = 0
        stack.append(root)
        trail = [(root, 0, iter(arrows[root]))]
        while trail:
            node, place, targets = trail[-1]
            for target in targets:
                if target in arrows and target not in low:
                    low[target] = len(stack)
                    trail.append((target, len(stack), iter(arrows[target])))
                    stack.append(target)
                    break
            else:
                trail.pop()
                lowest = min([low.get(target, finished) for target in arrows[node]], default=finished)
                if lowest < place:
                    low[node] = lowest
                    continue
                group = stack[place:]
                del stack[place:]
                for member in group:
                    low[member] = finished
                if lowest == place:
                    found.append(group)
    return found
