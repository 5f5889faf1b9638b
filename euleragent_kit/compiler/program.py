"""The IR, made ready to run or to search."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from euleragent_kit.compiler.ir import build_ir, recursion_limit
from euleragent_kit.compiler.machine import Machine
from euleragent_kit.routing.rules import RuleJudge
from euleragent_kit.spec.graph import Graph


class Program:
    """It holds no Graph, so that it is dropped when its Graph is."""

    def __init__(self, ir: Mapping[str, Any]) -> None:
        self.ir = ir
        self.defaults: dict[str, Any] = ir["defaults"]
        self.machine = Machine(ir)
        self.recursion_limit = recursion_limit(ir)
        self.rule_judges = {
            name: RuleJudge.from_ir(node["judge"])
            for name, node in self.machine.nodes.items()
            if "rules" in node.get("judge", ())
        }
        self.app: Any = None  # the graph engine's, compiled at its first run


_programs: WeakKeyDictionary[Graph, Program] = WeakKeyDictionary()


def program_of(graph: Graph) -> Program:
    if graph not in _programs:
        _programs[graph] = Program(build_ir(graph))
    return _programs[graph]
