"""IR -> a run. Read `state` (what a run remembers), then `step`, then the two engines.

The `graph_` files put the same step into LangGraph, for `to_langgraph` and for the export.
"""

from euleragent_kit.runtime.runs import Run, run, to_langgraph
from euleragent_kit.runtime.state import RunStopped, Step, ToolCall, Waiting
from euleragent_kit.runtime.verdicts import UnclearVerdict, Verdict, read_verdict

__all__ = [
    "Run",
    "RunStopped",
    "Step",
    "ToolCall",
    "UnclearVerdict",
    "Verdict",
    "Waiting",
    "read_verdict",
    "run",
    "to_langgraph",
]
