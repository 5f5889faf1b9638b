"""What each router of a hand-written graph may return: a key of its path map, a node's name or a `Send`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from euleragent_kit.lint.nodes import WiredNode, is_library, reading_of
from euleragent_kit.lint.reading.frame import Behaviour
from euleragent_kit.lint.reading.hints import Goto, choices, returned_choices
from euleragent_kit.lint.reading.objects import MISSING, Function, attribute, function_of
from euleragent_kit.lint.reading.source import NOWHERE
from euleragent_kit.lint.reading.statements import read
from euleragent_kit.lint.reading.values import (
    UNKNOWN,
    Constant,
    Entries,
    Jump,
    Value,
    Values,
    constants,
    either,
    unsure,
)
from euleragent_kit.lint.targets import END, Target, Targets, node_named

MOST_STATES = 64  # that a router is read with
MOST_STEPS_BACK = 20  # in search of the node that wrote a key


@dataclass
class Router:
    source: str
    branch: Any  # LangGraph's own record of it
    function: Function | None
    reading: Behaviour
    hint: list[Any] | None
    body: Targets  # what its body shows, whatever the state holds
    targets: Targets = field(default_factory=Targets)  # all that is known: from the body, the hint and the state

    @property
    def path_map(self) -> dict[Any, str]:
        return self.branch.ends or {}

    @property
    def is_library(self) -> bool:
        return is_library(self.function)

    def destination(self, target: Target) -> Any:
        """The name of the node that a choice leads to; None if the path map lacks it."""
        if target.sent or not self.path_map:
            return node_named(target.choice)
        return self.path_map.get(target.choice)


def targets_in(readings: Iterable[Behaviour]) -> Targets:
    targets = Targets()
    for reading in readings:
        targets.add(result.value for result in reading.results if not isinstance(result.value, Entries | Jump))
    return targets


class RouterReader:
    """A router that returns `state["route"]` returns what the node before it wrote, so it is read with that too."""

    def __init__(self, builder: Any, nodes: Mapping[str, WiredNode]) -> None:
        self.builder, self.nodes = builder, nodes
        decorators = attribute(builder.state_schema, "__pydantic_decorators__")  # which may change what a node wrote
        self.has_validators = decorators is not MISSING and (decorators.field_validators or decorators.model_validators)
        self.before: dict[str, list[str]] = {}
        self.mapped: dict[Any, set[Any]] = {}  # for each function, the keys of all of its path maps
        for source, target in sorted(builder.edges):
            self.before.setdefault(target, []).append(source)
        for source, branches in builder.branches.items():
            for branch in branches.values():
                for target in (branch.ends or {}).values():
                    self.before.setdefault(target, []).append(source)
                if function := function_of(branch.path):
                    self.mapped.setdefault(function.plain, set()).update(branch.ends or ())

    def read(self, source: str, branch: Any) -> Router:
        function = function_of(branch.path)
        reading = reading_of(branch.path)
        hint = function and returned_choices(function.plain)
        hint = None if any(isinstance(choice, Goto) for choice in hint or ()) else hint
        router = Router(source, branch, function, reading, hint, targets_in([reading]))
        if hint and router.body.complete and all(target.choice is None for target in router.body.each):
            router.body = Targets(complete=False)  # a body that is yet to be written
        router.targets = self._targets(router)
        return router

    def _targets(self, router: Router) -> Targets:
        body = router.body
        if router.is_library and router.path_map and not router.hint:
            return Targets([Target(choice, NOWHERE) for choice in router.path_map])
        found = body
        if not body.complete or not all(self._leads_somewhere(router, target) for target in body.each):
            found = self._with_state(router)
        each = found.each
        if router.hint and not body.complete:
            each = each + [Target(choice, router.reading.hint_at) for choice in router.hint]
        # One function may route for several nodes, and keep a choice for one of them.
        each = [target._replace(sure=False) if self._is_for_another(router, target) else target for target in each]
        return Targets(each, found.together, found.complete or bool(router.hint))

    def _with_state(self, router: Router) -> Targets:
        body, states = router.body, self._states(router)
        if router.function is None or not any(states):
            return body
        informed = targets_in(read(router.function, state) for state in states)
        possible = {target.choice for target in informed.each}
        each = []
        for target in body.each:
            if target.choice in possible or self._leads_somewhere(router, target):
                each.append(target)
            elif len(states) == 1 and not self._is_for_another(router, target):
                each.append(target)  # a node that always writes one value stands in for one that will write others
            elif target.choice is not None and not self._is_for_another(router, target):
                each.append(target._replace(sure=False))
        # A test of a key whose value is not known may be there to keep one of these choices from being returned.
        is_exact = all(len(state) == len(router.reading.reads) for state in states)
        each += [target._replace(sure=target.sure and is_exact) for target in informed.each]
        return Targets(each, body.together + informed.together, body.complete or informed.complete)

    def _leads_somewhere(self, router: Router, target: Target) -> bool:
        return router.destination(target) in self.nodes or router.destination(target) == END

    def _is_for_another(self, router: Router, target: Target) -> bool:
        if router.function is None or router.is_library or target.choice in router.path_map:
            return False
        return bool(router.path_map) and target.choice in self.mapped[router.function.plain]

    def _states(self, router: Router) -> list[dict[str, Value]]:
        """The values that the keys which it reads may have together. A key that may hold anything is left out."""
        node, keys = self.nodes.get(router.source), list(router.reading.reads)
        updates = [update.writes for update in node.updates] if node else [{}]  # START writes nothing known
        states: list[dict[str, Value]] = []
        for writes in updates:
            options = {}
            for key in keys:
                values = writes[key].values if key in writes else self._earlier(router.source, key)
                if values := self._known(key, values):
                    options[key] = values
            if prod(map(len, options.values())) + len(states) > MOST_STATES:
                return []
            mixes = [dict(zip(options, mix, strict=True)) for mix in product(*options.values())]
            states += [state for state in mixes if state not in states]
        return states

    def _known(self, key: str, values: Values) -> Values:
        """The values if all are known; or else those that the state's hint allows; or else none."""
        channel = self.builder.channels.get(key)
        if type(channel).__name__ == "BinaryOperatorAggregate":  # a reducer makes something else of what is written
            return ()
        known = tuple(value for value in values if isinstance(value, Constant))
        if len(known) == len(values) and not self.has_validators:
            return known
        allowed = choices(getattr(channel, "typ", None)) if channel is not None else None
        return either(known, unsure(constants(allowed, NOWHERE))) if allowed else ()

    def _earlier(self, source: str, key: str) -> Values:
        """What the nodes that lead to `source` may have left in a key."""
        found: Values = ()
        visited = [source]
        for name in visited:
            node = self.nodes.get(name)
            if node is None or len(visited) > MOST_STEPS_BACK:  # START: the input may hold anything
                return UNKNOWN
            if not node.is_read and not node.runs_tools:
                return UNKNOWN
            found = either(found, *(update.writes[key].values for update in node.updates if key in update.writes))
            if not node.always_writes(key):
                if name not in self.before:
                    return UNKNOWN
                visited += [each for each in dict.fromkeys(self.before[name]) if each not in visited]
        return unsure(found) or UNKNOWN
