"""The pattern engine: a plain loop."""

from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values
from euleragent_kit.runtime.step import settle, visit


def advance(setup: Setup, progress: RunState, answer: Values | None) -> None:
    """Run until the end or the next pause. `answer` is for a run that is waiting."""
    if answer:
        run_now(settle(setup, progress, answer))
    while not progress.outcome and not progress.waiting:
        run_now(visit(setup, progress))
