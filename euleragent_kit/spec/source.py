"""A file's text, and how to write it back the way it was saved."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import leaves_folder, read_bytes, with_line_ends
from euleragent_kit.base.shown import Shown
from euleragent_kit.diagnostics import Fault

MOST_BYTES = 5_000_000
UNNAMED = "<text>"
BOM = "\ufeff"


@dataclass(frozen=True, repr=False)
class Source(Shown):
    view = "render.source"

    text: str  # with plain line ends and no byte-order mark
    name: str = UNNAMED
    folder: Path | None = None  # where the files that it names are; with None, it can read none from disk
    attached: Mapping[str, str] = field(default_factory=dict)  # files that it may name, by name
    encoding: str = "utf-8"
    as_read: str = ""  # the text with its own line ends and byte-order mark, to save it the same way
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
        return cls(plain, name, folder, attached or {}, encoding, text)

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
        for known in (name, name.removeprefix("./")):
            if known in self.attached:
                return Source.of_text(self.attached[known], name)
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
        bom = BOM if self.as_read.startswith(BOM) else ""
        return (bom + with_line_ends(self.text, like=self.as_read.removeprefix(BOM))).encode(self.encoding)
