"""A file's text, and how to write it back the way it was saved."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

import yaml

from euleragent_kit.diagnostics import Fault, KitError
from euleragent_kit.shown import Shown

MOST_BYTES = 5_000_000
UNNAMED = "<text>"
BOM = "\ufeff"


@dataclass(frozen=True, repr=False)
class Source(Shown):
    view = "source"

    text: str  # with plain line ends and no byte-order mark
    name: str = UNNAMED
    folder: Path | None = None  # where the files that it names are; with None, it can read none from disk
    attached: Mapping[str, str] = field(default_factory=dict)  # files that it may name, by name
    encoding: str = "utf-8"
    bom: str = ""
    newline: str = "\n"
    fault: Fault | None = None  # why there is no text

    @classmethod
    def of_text(
        cls,
        text: str,
        name: str = UNNAMED,
        folder: Path | None = None,
        attached: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
    ) -> "Source":
        plain = text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")
        bom, newline = BOM * text.startswith(BOM), "\r\n" if "\r\n" in text else "\n"
        return cls(plain, name, folder, attached or {}, encoding, bom, newline)

    @classmethod
    def of_file(cls, path: str | os.PathLike[str]) -> "Source":
        name, folder = os.fspath(path), Path(path).absolute().parent
        data = read_bytes(path, MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            return cls("", name, folder, fault=Fault("LIMIT_EXCEEDED/size", ()))
        try:
            reader = yaml.reader.Reader(data)  # UTF-8, or UTF-16 with its byte-order mark
        except yaml.reader.ReaderError as error:
            if error.encoding != "unicode" or b"\0" in data:
                return cls("", name, folder, fault=Fault("YAML_SYNTAX_ERROR/encoding", ()))
            return cls.of_text(data.decode(errors="replace"), name, folder)  # `parse` points at the character
        return cls.of_text(reader.buffer[:-1], name, folder, encoding=str(reader.encoding))

    def beside(self, name: str) -> "Source":
        """A file that this one names. It must be in or below this one's folder, links followed."""
        if name in self.attached:
            return Source.of_text(self.attached[name], name)
        if self.folder is None:
            raise KitError(f"Cannot read {name}: no file may be read from here.")
        path = self.folder / name.replace("\\", "/")
        if leaves_folder(name) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.folder)):
            raise KitError(f"Cannot read {name}: it is outside the folder of the file that names it.")
        if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
            raise KitError(f"Cannot read {name}: there is no such file beside {Path(self.name).name}.")
        return Source.of_file(path)

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    def to_bytes(self) -> bytes:
        return (self.bom + self.text.replace("\n", self.newline)).encode(self.encoding)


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
        raise KitError(f"Cannot read {name}: there is no such file.") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder, not a file" if os.path.isdir(name) else getattr(error, "strerror", error)  # noqa: PTH112
        raise KitError(f"Cannot read {name}: {reason}.") from None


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
