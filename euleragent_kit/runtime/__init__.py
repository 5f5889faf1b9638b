"""IR -> a run. Read `state` (what a run remembers), then `step`, then the two engines.

A step is an llm node's `writing` or a judge's `judging`. `proposals`, `approvals` and `tools` come into it only where
a graph has tool calls or approvals. The `graph_` files put the same step into LangGraph, for `to_langgraph` and
the export.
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
