"""A routing table's corrections, in a SQLite file that several processes can share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from euleragent_kit.base.errors import KitError

APPLICATION_ID = 0x45414B46  # tells this file from another program's database
FORMAT_VERSION = 1
PROMOTED_AFTER = 3
KEPT_SECONDS = 30 * 24 * 60 * 60
WAIT_SECONDS = 30  # for another process to finish writing
SCHEMA = """CREATE TABLE corrections (
    text TEXT PRIMARY KEY, domain TEXT NOT NULL, times INTEGER NOT NULL, used REAL NOT NULL
) WITHOUT ROWID"""


class Correction(NamedTuple):
    text: str
    domain: str
    times: int


class Unwritable(KitError):
    """The feedback file, or its folder, is read-only."""


@dataclass(frozen=True)
class Corrections:
    """Every call opens the file and closes it: it sees what others recorded, and Windows can delete the folder."""

    path: Path

    def about(self, text: str, now: float) -> list[Correction]:
        """This text's own correction, and promoted ones inside it; longest first."""
        inside = "AND (text = :text OR times >= :promoted AND instr(:text, text)) ORDER BY length(text) DESC, text"
        return self._alive(now, inside, text=text, promoted=PROMOTED_AFTER)

    def all(self, now: float) -> list[Correction]:
        """The one that was last made or used comes first."""
        return self._alive(now, "ORDER BY used DESC, text")

    def _alive(self, now: float, clauses: str, **values: str | int) -> list[Correction]:
        if not self.path.exists():
            return []
        with self._transaction("DEFERRED") as db:
            if not self._has_schema(db):
                return []
            query = f"SELECT text, domain, times FROM corrections WHERE used > :oldest {clauses}"
            return [Correction(*row) for row in db.execute(query, {"oldest": now - KEPT_SECONDS, **values})]

    def remove(self, text: str) -> bool:
        """Says whether there was one."""
        if not self.path.exists():
            return False
        with self._transaction("IMMEDIATE") as db:
            return self._has_schema(db) and db.execute("DELETE FROM corrections WHERE text = ?", [text]).rowcount > 0

    def record(self, text: str, domain: str, now: float) -> None:
        """A correction that contradicts an earlier one replaces it, and counts from one."""
        with self._transaction("IMMEDIATE") as db:
            if not self._has_schema(db):
                db.execute(SCHEMA)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            db.execute("DELETE FROM corrections WHERE used <= ?", [now - KEPT_SECONDS])
            db.execute(
                "INSERT INTO corrections VALUES (:text, :domain, 1, :now) ON CONFLICT (text) DO UPDATE"
                " SET times = CASE domain WHEN :domain THEN times + 1 ELSE 1 END, domain = :domain, used = :now",
                {"text": text, "domain": domain, "now": now},
            )

    def mark_used(self, text: str, now: float) -> None:
        """At most one write a minute for a text. A table in a read-only folder still routes."""
        with suppress(Unwritable), self._transaction("IMMEDIATE") as db:
            db.execute("UPDATE corrections SET used = ? WHERE text = ? AND used < ?", [now, text, now - 60])

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        if self.path.is_file() and self.path.stat().st_size == 1:  # SQLite would take it for empty, and write over it
            raise self._unusable("it is damaged (one byte long)")
        try:
            with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)) as db:
                db.execute(f"BEGIN {kind}")
                yield db
                if db.total_changes and db.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                    raise self._unusable("it is damaged")
                db.execute("COMMIT")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
                raise Unwritable(f"Cannot open {self.path.name}: check the permissions of it and its folder.") from None
            if name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")):
                raise KitError(f"Cannot use {self.path.name} just now: {error}.") from None
            raise self._unusable(f"it is damaged ({error})") from None

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        """False of a file that its first writer has only just made."""
        [(tables,)] = db.execute("SELECT count(*) FROM sqlite_master")
        [(application,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        if not (tables or application or version):
            return False
        if application != APPLICATION_ID:
            raise self._unusable("it is another program's database")
        if version != FORMAT_VERSION:
            raise self._unusable(f"it has format {version}, and this version of the kit reads {FORMAT_VERSION}")
        return True

    def _unusable(self, reason: str) -> KitError:
        return KitError(
            f"Cannot use {self.path.name}: {reason}. It is left as it is. Move it away to start with no corrections."
        )
