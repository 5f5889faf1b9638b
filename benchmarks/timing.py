"""What every benchmark shares."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    goal: str = ""
    met: bool | None = None  # None for a figure that has no goal


def best(work: Callable[[], object], repeat: int = 7) -> float:
    """The fastest of several runs, in seconds: the one that the rest of the machine disturbed least."""
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)
