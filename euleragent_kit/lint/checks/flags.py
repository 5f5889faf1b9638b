"""Loops that end with no count: a node sets a flag, such as `retried`, which keeps the run from coming back to it."""

from collections.abc import Collection, Mapping

from euleragent_kit.base.digraph import reverse
from euleragent_kit.lint.nodes import read_node, reading_of
from euleragent_kit.lint.reading.values import UNKNOWN, Items, Unknown, Value, either, only
from euleragent_kit.lint.routers import targets_in
from euleragent_kit.lint.targets import node_named
from euleragent_kit.lint.wiring import Wiring

NOT_EMPTY = Items((UNKNOWN,))


def able_to_repeat(wiring: Wiring, loop: Mapping[str, Collection[str]]) -> list[str]:
    """The nodes of a loop that no flag keeps from running twice."""
    before = reverse(loop)
    return [name for name in loop if not all(_is_shut_out(wiring, loop, source, name) for source in before[name])]


def _is_shut_out(wiring: Wiring, loop: Collection[str], source: str, name: str) -> bool:
    """Whether `source` avoids a node once that has written some key, whatever the loop writes there later."""
    if (source, name) in wiring.builder.edges:
        return False
    keys = [key for each in [wiring.nodes[source], *wiring.routers_of.get(source, ())] for key in each.reading.reads]
    for key in filter(wiring.nodes[name].always_writes, keys):
        if name != source and wiring.nodes[source].always_writes(key):  # a verdict, made afresh each time
            continue
        updates = [update for each in loop for update in wiring.nodes[each].updates]
        values = either(*(update.writes[key].values for update in updates if key in update.writes))
        if wiring.may_be_text(key) and name != source:  # `if not state.get("notes")`: a model's notes are not empty
            values = tuple(NOT_EMPTY if isinstance(each, Unknown) else each for each in values)
        is_known = wiring.keeps(key) and not any(update.open for update in updates)
        if is_known and not any(_may_follow(wiring, source, name, {key: value}) for value in values):
            return _may_follow(wiring, source, name, {})  # if not, the judge is a stand-in that has only one answer
    return False


def _may_follow(wiring: Wiring, source: str, name: str, state: dict[str, Value]) -> bool:
    node = read_node(source, wiring.nodes[source].spec, state)
    if not node.jumps.complete or name in [node_named(target.choice) for target in node.jumps.each]:
        return True
    after = [state | {key: only(entry.values) for key, entry in update.writes.items()} for update in node.updates]
    for router in wiring.routers_of.get(source, ()):
        targets = targets_in(reading_of(router.branch.path, each) for each in after)
        if not targets.complete or name in map(router.destination, targets.each):
            return True
    return False
