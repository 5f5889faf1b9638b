"""The pattern engine: a plain loop."""

from euleragent_kit.runtime.calling import run_now
from euleragent_kit.runtime.pauses import go_on
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values


def advance(setup: Setup, run: RunState, answer: Values | None) -> None:
    """Run until the end or the next pause. `answer` is for a run that is waiting."""
    run_now(go_on(setup, run, answer))
    while not run.outcome and not run.waiting:
        run_now(go_on(setup, run, None))
