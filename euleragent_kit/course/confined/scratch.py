"""Measures and empties the folder in which an answer may write. The answer may have made both as hard as it could."""

import os
import stat
import uuid
from pathlib import Path

MOST_BYTES = 64 * 2**20
MOST_ENTRIES = 1000


def is_overfull(folder: Path) -> bool:
    """A folder that cannot be measured counts as overfull."""
    size, entries, unseen = 0, 0, [folder]
    while unseen:
        try:
            for path in unseen.pop().iterdir():
                status = path.lstat()
                size, entries = size + status.st_size, entries + 1
                if size > MOST_BYTES or entries > MOST_ENTRIES:
                    return True
                if stat.S_ISDIR(status.st_mode):
                    unseen.append(path)
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return False


def empty(folder: Path) -> None:
    """`shutil.rmtree` gives up on a very deep tree, so this moves each inner folder up before it empties that."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            path = Path(entry)
            if not entry.is_dir(follow_symlinks=False):
                path.unlink()
                continue
            path.chmod(0o700)
            for inner in list(path.iterdir()):
                if stat.S_ISDIR(inner.lstat().st_mode):
                    inner.chmod(0o700)
                inner.rename(folder / uuid.uuid4().hex)
            path.rmdir()
