"""The pattern engine: a plain loop."""

from typing import Any

from euleragent_kit.runtime.nodes import settle, visit
from euleragent_kit.runtime.progress import Progress
from euleragent_kit.runtime.setup import Setup


def advance(setup: Setup, progress: Progress, answer: Any) -> Progress:
    """Run until the end or the next pause. `answer` is for a run that is waiting."""
    if progress.waiting:
        settle(setup, progress, answer)
    while not progress.outcome and not progress.waiting:
        visit(setup, progress)
    return progress
