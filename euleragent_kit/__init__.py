"""Validate, compile, run and test judge graphs.

To follow a graph from YAML to LangGraph, read `spec/`, `checks/`, `compiler/ir.py`, `machine.py`, then `runtime/`.
"""

import sys
from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported at its first use, so that validating a file never waits for LangGraph.
_HOMES = {
    "KitError": "diagnostics",
    "GraphError": "diagnostics",
    "Report": "diagnostics",
    "Graph": "spec.graph",
    "validate": "checks",
    "load": "checks",
    "lint_langgraph": "checks.lint",
    "compile": "compiler.ir",
    "export": "compiler.export",
    "run": "runtime",
    "to_langgraph": "runtime",
    "RunStopped": "runtime",
    "RouteTable": "runtime.route_table",
    "paths": "analysis",
    "diff": "analysis",
    "run_tests": "analysis",
    "show": "render",
    "side_by_side": "render.columns",
    "example": "course.material",
    "progress": "course.progress",
    "workbench": "notebook",
    "stepper": "notebook",
    "route_tester": "notebook",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    import_module(f"{__name__}.notebook.magics").register()
