"""How `ek.run` goes on from a pause, which waits for a person's verdict or approval."""

from typing import Any

from euleragent_kit.runtime.approvals import read_approval, settle_approval
from euleragent_kit.runtime.judging import read_persons_verdict, record
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RunState, Values
from euleragent_kit.runtime.step import finish, visit


def read_answer(setup: Setup, run: RunState, answer: Any) -> Values:
    """The answer as a dict, for `settle`. Raises KitError unless it answers what is asked."""
    if run.waiting and run.waiting["kind"] == "approval":
        return read_approval(setup, run, answer, {})
    return read_persons_verdict(setup, run, answer)


async def settle(setup: Setup, run: RunState, answer: Values) -> None:
    """Take a person's answer, and finish the node that waited for it."""
    if "verdict" in answer:
        record(run, **answer)
        await finish(setup, run)
    else:
        await settle_approval(setup, run, answer)


async def go_on(setup: Setup, run: RunState, answer: Values | None) -> None:
    """What an engine does at each node. `answer` is for a run that is waiting there."""
    await (settle(setup, run, answer) if answer and run.waiting else visit(setup, run))
    if run.waiting and run.waiting["kind"] == "approval" and setup.approve is not None:
        await settle(setup, run, read_answer(setup, run, setup.approve))
