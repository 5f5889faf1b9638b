"""The pattern engine: a plain loop."""

from typing import Any

from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState
from euleragent_kit.runtime.step import settle, visit


def advance(setup: Setup, progress: RunState, answer: Any) -> RunState:
    """Run until the end or the next pause. `answer` is for a run that is waiting."""
    if progress.waiting:
        settle(setup, progress, answer)
    while not progress.outcome and not progress.waiting:
        visit(setup, progress)
    return progress
