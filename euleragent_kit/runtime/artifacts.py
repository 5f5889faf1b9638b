"""Writes a run's files into the folder that its caller named: never outside it, and never over another file."""

import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import read_bytes, write_bytes
from euleragent_kit.runtime.state import STAND_IN, Step
from euleragent_kit.spec.conditions import NEXT


def final_name(ir: Mapping[str, Any]) -> str:
    return str(ir["finalize"]["artifact"] or "output.md")


def node_names(ir: Mapping[str, Any]) -> dict[str, str]:
    """A draft never gets the final artifact's name: it would be taken for work that the judges passed."""
    names = {node["id"]: node["artifacts"]["primary"] for node in ir["nodes"] if "artifacts" in node}
    return {node: name for node, name in names.items() if PureWindowsPath(name) != PureWindowsPath(final_name(ir))}


def checked_folder(out: Any, ir: Mapping[str, Any]) -> Path:
    """Called before the run, so that a bad folder wastes no work."""
    if not isinstance(out, str | os.PathLike) or not os.fspath(out):
        raise KitError(f"The output folder must be a path, not {out!r}.")
    folder = Path(out).expanduser().absolute()
    for name in (final_name(ir), *node_names(ir).values()):
        _inside(folder, name)
    return folder


def write_artifacts(folder: Path, ir: Mapping[str, Any], steps: Iterable[Step], final: str | None) -> list[Path]:
    names = node_names(ir)
    done = [step for step in steps if step.node in names and step.choice == NEXT and step.by != STAND_IN]
    texts = {names[step.node]: step.text for step in done} | ({} if final is None else {final_name(ir): final})
    return [_write(_inside(folder, name), text.encode(errors="backslashreplace")) for name, text in texts.items()]


def _inside(folder: Path, name: str) -> Path:
    path = folder.joinpath(*PureWindowsPath(name).parts)
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise KitError(f"Cannot write {name}: a link leads it out of {folder}.")
    there = next(parent for parent in path.parents if os.path.lexists(parent))
    if not there.is_dir() or not os.access(there, os.W_OK):
        raise KitError(f"Cannot write {name}: {there} is not a folder that can be written to.")
    return path


def _write(wanted: Path, data: bytes) -> Path:
    """If reply.md holds something else, this writes reply-2.md."""
    path, numbers = wanted, count(2)
    while os.path.lexists(path):
        if path.is_file() and read_bytes(path, len(data) + 1) == data:
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    write_bytes(path, data)
    return path
