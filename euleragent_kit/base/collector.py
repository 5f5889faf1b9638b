"""For work that makes many small objects and no garbage, where Python's cycle collector only costs time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """As a `with` block or a decorator. The collector is left as it was found."""
    was_on = gc.isenabled()
    if was_on:  # or, if another thread has paused it, this could undo that thread's `enable`
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
