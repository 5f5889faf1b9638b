"""Catches what a node prints. A widget's code runs outside any cell, so Jupyter would show it nowhere."""

import io
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

MOST_KEPT = 4000  # characters, from the end
TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|^[^\n]*\r(?=[^\n])", re.MULTILINE)  # colours; overwritten lines


class NodeOutput(io.TextIOBase):
    def __init__(self) -> None:
        self._tail = ""
        self._usual = sys.stdout
        self._catcher: threading.Thread | None = None

    @property
    def text(self) -> str:
        return TERMINAL_CODES.sub("", self._tail).rstrip().encode(errors="replace").decode()

    @contextmanager
    def catching(self) -> Iterator[None]:
        self._catcher = threading.current_thread()
        try:
            with redirect_stdout(self), redirect_stderr(self):
                yield
        finally:
            self._catcher = None

    def write(self, text: str) -> int:
        # A kernel may answer a widget on another thread while a cell runs, and that cell's output is its own.
        writer = threading.current_thread()
        if self._catcher is None or (writer is threading.main_thread() and writer is not self._catcher):
            return self._usual.write(text)
        self._tail = (self._tail + text)[-MOST_KEPT:]
        return len(text)
