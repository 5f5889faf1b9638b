"""The files of a download, which is a folder or a zip. Nothing is unpacked, and each file is read when it is needed."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from euleragent_kit.base.errors import KitError

MOST_BYTES = 30_000_000
MOST_NOTEBOOKS = 100  # in a student's own zip
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
NOTEBOOK = re.compile(r"(?i)\.ipynb(?:[ -]?\(?\d+\)?)?(?:\.txt|\.json|\.ipynb)?$")  # with what browsers add
CANVAS_DOWNLOAD = "submissions.zip"
UTF8_NAMES = 0x800
ZIP_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError


class File(NamedTuple):
    parts: tuple[str, ...]
    saved: tuple[float, ...]  # greater is newer
    open: Callable[[], IO[bytes]]
    may_be_garbled: bool = False  # its zip does not say how the name is encoded

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return bool(NOTEBOOK.search(self.parts[-1]))

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    @property
    def may_hold_answers(self) -> bool:
        return self.is_notebook or self.is_zip

    @property
    def escapes(self) -> bool:
        return bool(PureWindowsPath(self.name).anchor) or ".." in self.parts

    def has_answer_cells(self) -> bool:
        with suppress(KitError):
            return self.is_zip or b"%%exercise" in self.read()
        return False

    def read(self) -> bytes:
        """Raises KitError with the end of a sentence that starts with the file's name."""
        try:
            with self.open() as stream:
                data = stream.read(MOST_BYTES + 1)
        except ZIP_FAULTS as error:
            raise KitError(getattr(error, "strerror", None) or "it is damaged or encrypted") from None
        if len(data) > MOST_BYTES:
            raise KitError(f"it is larger than {MOST_BYTES // 10**6} MB")
        return data


def open_download(
    download: Path, skip: Callable[[Path], bool], zip_encoding: str | None, stack: ExitStack
) -> tuple[list[File], list[str]]:
    """The files, which can be read until the stack closes, and what the teacher should know about them."""
    if not download.exists():
        raise KitError(f"Cannot read {download}: there is no such folder or file.")
    place = download.resolve()
    try:
        if place.is_dir():
            files = list(files_in_folder(place, skip))
        elif place.suffix.lower() == ".ipynb":
            files = list(files_in_folder(place.parent, lambda path: path != place))
        else:
            files = list(files_in_zip(stack.enter_context(open_zip(place)), zip_encoding))
    except (KitError, OSError) as error:
        raise KitError(f"Cannot read {download}: {getattr(error, 'strerror', error)}.") from None
    if place.is_dir() and [file.name for file in files if file.may_hold_answers] == [CANVAS_DOWNLOAD]:
        return open_download(download / CANVAS_DOWNLOAD, skip, zip_encoding, stack)
    notes = [f"{file.name} points outside the zip, and was not read." for file in files if file.escapes]
    files = [file for file in files if not file.escapes]
    if not files:
        raise KitError(" ".join([f"{download} holds no submissions.", *notes]))
    if garbled := [file.name for file in files if file.may_be_garbled]:
        notes.append(
            f"The zip does not say how its names are encoded, so they may be garbled, as in {garbled[0]}. If so, give "
            "the encoding of the Windows that made it: --zip-encoding cp949 for Korean, cp932 for Japanese, gbk for "
            "Chinese, cp850 for Western Europe."
        )
    return files, notes


def files_in_folder(folder: Path, skip: Callable[[Path], bool]) -> Iterator[File]:
    """Links are not followed: one could lead to another student's work."""
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name) or skip(path):
            continue
        name, found = _tidy(path.name), path.lstat()
        if not stat.S_ISDIR(found.st_mode):
            opener = partial(_open, path) if stat.S_ISREG(found.st_mode) else _refuse("it is a link or a device")
            yield File((name,), (found.st_mtime,), opener)
        elif not os.access(path, os.R_OK | os.X_OK):
            yield File((name, "*.ipynb"), (0,), _refuse("you may not read that folder"))
        else:
            yield from (file._replace(parts=(name, *file.parts)) for file in files_in_folder(path, skip))


def open_zip(source: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except ZIP_FAULTS:
        raise KitError("it is cut off, or is not a zip") from None


def files_in_zip(archive: zipfile.ZipFile, encoding: str | None = None) -> Iterator[File]:
    for entry in archive.infolist():
        name = _name_of(entry, encoding)
        parts = tuple(part for part in _tidy(name or entry.filename).replace("\\", "/").split("/") if part != ".")
        if parts and parts[-1] and not any(map(_is_clutter, parts)):
            # Python unpacks the other methods with no limit on memory.
            usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            opener = partial(archive.open, entry) if usual else _refuse("its compression is not the usual one")
            yield File(parts, entry.date_time, opener, may_be_garbled=name is None)


def _name_of(entry: zipfile.ZipInfo, encoding: str | None) -> str | None:
    """None if it is not in that encoding. The default is UTF-8, which macOS, for one, writes without saying so."""
    if entry.flag_bits & UTF8_NAMES or entry.filename != entry.orig_filename.replace(os.sep, "/"):
        return entry.filename  # the zip gives it in Unicode
    try:
        return entry.filename.encode("cp437").decode(encoding or "utf-8")
    except UnicodeError:
        return None
    except LookupError:
        raise KitError(f"`{encoding}` is not the name of an encoding") from None


def unpacked(file: File) -> list[File]:
    """The notebooks in a zip that a student handed in."""
    inner = [each for each in files_in_zip(open_zip(io.BytesIO(file.read()))) if each.is_notebook]
    if len(inner) > MOST_NOTEBOOKS:
        raise KitError(f"it holds {len(inner)} notebooks, and may hold {MOST_NOTEBOOKS}")
    return [File((*file.parts, *each.parts), (*file.saved, *each.saved), each.open) for each in inner]


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or (name.startswith((".", "~$")) and name != "..")


def _tidy(name: str) -> str:
    """macOS takes Korean letters apart, and Linux allows names that are not text."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _refuse(reason: str) -> Callable[[], IO[bytes]]:
    def refuse() -> IO[bytes]:
        raise KitError(reason)

    return refuse


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
