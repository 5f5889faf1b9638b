"""Reading and writing files, with errors that name the cause."""

import os
import re
import shutil
from pathlib import Path, PureWindowsPath

from euleragent_kit.base.errors import KitError, Unreadable


def leaves_folder(name: str) -> bool:
    """By the rules of every system, as a graph file moves between them."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts or not path.parts or ":" in name or not name.isprintable()


def read_bytes(path: str | os.PathLike[str], most: int = -1) -> bytes:
    name = os.fspath(path)
    if "\n" in name:
        raise KitError("That is a text, not a file's name. Read YAML with ek.load(text=...).")
    try:
        with Path(path).open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise Unreadable(name, "there is no such file") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder, not a file" if os.path.isdir(name) else getattr(error, "strerror", error)  # noqa: PTH112
        raise Unreadable(name, str(reason)) from None


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Write all of the file or none of it, so that a full disk loses nothing."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise KitError(f"Cannot write {os.fspath(path)}: it is a folder, a device or a read-only file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise KitError(f"Cannot write {os.fspath(path)}: {error.strerror}.") from None


def write_generated(path: str | os.PathLike[str], data: bytes, *, force: bool = False) -> bool:
    """Write a file that the kit makes, unless that would lose someone's work. Says whether it was written.

    A hidden copy beside it records what was last written. Without `force`, only a file that matches it is replaced.
    """
    target = Path(path)
    as_written = target.parent / f".{target.name}.as_written"
    if target.is_file() and not force:
        there = read_bytes(target)
        if there not in (b"", data) and not (as_written.is_file() and read_bytes(as_written) == there):
            return False
    write_bytes(target, data)
    write_bytes(as_written, data)
    return True


def with_line_ends(text: str, like: str) -> str:
    """An edited text with the line ends of the one that it came from. A new line ends like its neighbour."""
    *pieces, last = re.split("(\r\n|\r|\n)", like)
    ends = pieces[1::2]
    if len(set(ends)) <= 1:
        return text.replace("\n", ends[0]) if ends else text
    from difflib import SequenceMatcher

    lines, new_ends = text.split("\n"), []
    for _, start, stop, first, after in SequenceMatcher(None, [*pieces[::2], last], lines).get_opcodes():
        for offset in range(after - first):
            old_line = max(min(start + offset, stop - 1, len(ends) - 1), 0)
            new_ends.append(ends[old_line])
    new_ends[-1] = ""
    return "".join(line + end for line, end in zip(lines, new_ends, strict=True))
