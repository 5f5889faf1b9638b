"""The file behind a workbench. It is written only over a text that the editor has seen."""

import os
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_bytes
from euleragent_kit.diagnostics import GraphError
from euleragent_kit.spec.graph import read_graph
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.source import MOST_BYTES, Source


class Conflict(Exception):
    """Both the editor and the file have changed."""


class Gone(Exception):
    """The file was renamed, moved or deleted."""


@dataclass(frozen=True)
class WorkFile:
    path: Path  # absolute, as a later cell may change the working folder
    name: str

    def create(self, start: Source) -> None:
        """Also copies the tables that the graph names, where they are missing."""
        graph, _ = read_graph(_readable(start))
        for table in graph.tables if graph else ():
            if not os.path.lexists(target := self.path.parent / table.replace("\\", "/")):
                write_bytes(target, start.beside(table).to_bytes())
        write_bytes(self.path, replace(start, text=start.text.lstrip("\n")).to_bytes())  # a cell's text starts blank

    def read(self) -> Source:
        return _readable(replace(Source.of_file(self.path), name=self.name))

    def stamp(self) -> str | None:
        """Changes when the file does. None if it is not there."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"

    def sync(self, text: str, known: list[str], keep: str | None = None) -> tuple[str, Path | None]:
        """Bring the editor and the file together. Returns their text, and the copy made of a version that lost.

        `known` is what the editor last saw in the file, then each text that it has sent since.
        `keep` settles a conflict: "mine" or "file". Only "mine" brings back a file that is gone.
        """
        if self.stamp() is None:
            if keep != "mine":
                raise Gone
            _write(self.path, Source(text))
            return text, None
        disk = self.read()
        mine, copy = replace(disk, text=text), None
        if disk.text == text or (disk.text not in known and text == known[0]):
            return disk.text, None
        if disk.text not in known:
            if keep is None:
                raise Conflict
            copy = self._free_name()
            _write(copy, disk if keep == "mine" else mine)
        if keep != "file" or copy is None:
            _write(self.path, mine)
        return self.read().text, copy

    def _free_name(self) -> Path:
        names = (self.path.with_stem(f"{self.path.stem}.copy{number}") for number in count(1))
        return next(name for name in names if not os.path.lexists(name))


def _readable(source: Source) -> Source:
    if source.fault:
        raise GraphError(report_of(source, [source.fault]))
    return source


def _write(path: Path, source: Source) -> None:
    """Refuses what could not be read back."""
    data = source.to_bytes()
    if "\0" in source.text or len(data) > MOST_BYTES:
        raise KitError("A graph file cannot hold a NUL character, or more than 5 MB.")
    write_bytes(path, data)
