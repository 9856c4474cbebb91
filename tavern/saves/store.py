"""The save file: one SQLite database a game. docs/saves.md describes the format."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tavern.saves import blobs, database, formats
from tavern.saves.blobs import Allowance
from tavern.saves.errors import OverLimitError, SaveError
from tavern.saves.fingerprint import fingerprint
from tavern.saves.lock import Lock
from tavern.saves.printable import printable

_MOST_TURNS = 100_000
_LONGEST_WORD = 1000  # Characters in an id or a digest.
_RULES_AT = "SELECT fingerprint FROM rules WHERE turn <= ? ORDER BY turn DESC LIMIT 1"


class Dusk(NamedTuple):
    """A day's events, and the whole state at its end."""

    events: Any
    snapshot: Any


class TurnRow(NamedTuple):
    """A turn that ends at a `dusk` needs no changes or events of its own."""

    turn: int
    day: int
    chose: str | None
    lines: Any
    digest: str
    changes: Any = ()
    events: Any = ()
    dusk: Dusk | None = None


class Heading(NamedTuple):
    """What a turn was, without what it holds. `dusk` says whether a night began with it."""

    turn: int
    day: int
    chose: str | None
    digest: str
    dusk: bool


class Store:
    """Takes and gives plain JSON values. Every write is one transaction.

    Each read is a query of its own, so a slow reader never holds up a game in progress. A file of
    an older format is read through a migrated copy, and is itself migrated by its first write.
    """

    def __init__(self, path: Path, *, to_write: bool = False) -> None:
        """Open an existing save. Only one store at a time may have it open `to_write`."""
        self.path = path
        self._lock: Lock | None = None
        self._db = database.open_save(path)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            if to_write:
                with database.writing(path):
                    self._lock = Lock(path)
            with self.reading():
                self._on_a_copy = formats.version_of(self._db) < formats.FORMAT
                if self._on_a_copy:
                    self._db = _migrated_copy(self._db)
            self._db.execute("PRAGMA query_only = ON")
            on_failure.pop_all()

    @staticmethod
    def create(path: Path, header: Any, packs: Any, first: TurnRow, cover: Any) -> None:
        with _new_file(path) as db:
            game = blobs.written(header).decode(), blobs.pack(packs)
            db.execute("INSERT INTO game VALUES (?, ?)", game)
            _insert(db, first)
            _put_cover(db, cover)

    def copy_to(self, path: Path, through: int, cover: Any) -> None:
        """Make a new save that holds this one's history up to and including a turn."""
        with _new_file(path) as db:
            db.execute("INSERT INTO game VALUES (?, ?)", self._row("SELECT * FROM game"))
            for turn in range(through + 1):
                for table in ("turns", "days", "rules"):
                    if row := self._row(f"SELECT * FROM {table} WHERE turn = ?", turn):
                        db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
            _put_cover(db, cover)

    def close(self) -> None:
        self._db.close()
        lock, self._lock = self._lock, None
        if lock:
            lock.release()

    def reading(self) -> AbstractContextManager[None]:
        """Every read, and all that makes sense of it, belongs within this."""
        return database.reading(self.path)

    def append(self, row: TurnRow, cover: Any) -> None:
        with self._transaction() as db:
            _insert(db, row)
            _put_cover(db, cover)

    def put_cover(self, cover: Any) -> None:
        with self._transaction() as db:
            _put_cover(db, cover)

    def header(self) -> Any:
        return blobs.unpack(self._row("SELECT header FROM game")[0])

    def cover(self) -> Any:
        return blobs.unpack(self._row("SELECT cover FROM cover")[0])

    def packs(self) -> Any:
        """As they were written, line breaks and all."""
        return json.loads(blobs.inflate(self._row("SELECT packs FROM game")[0], Allowance()))

    def last_turn(self) -> int:
        return _within_limit(int(self._row("SELECT max(turn) FROM turns")[0]))

    def last_dusk(self, by: int) -> int:
        """The turn with which the latest night began, as of a turn."""
        return int(self._row("SELECT max(turn) FROM days WHERE turn <= ?", by)[0])

    def heading(self, turn: int) -> Heading:
        query = "SELECT day, chose, digest, turn IN (SELECT turn FROM days) FROM turns"
        day, chose, digest, dusk = self._row(f"{query} WHERE turn = ?", turn)
        return Heading(turn, int(day), chose and _word(chose), _word(digest), bool(dusk))

    def rules_at(self, turn: int) -> str:
        """The fingerprint of the rules under which a turn was played."""
        return _word(self._row(_RULES_AT, turn)[0])

    def lines(self, turn: int, allowance: Allowance | None = None) -> Any:
        return blobs.unpack(self._row("SELECT lines FROM turns WHERE turn = ?", turn)[0], allowance)

    def changes(self, turn: int, allowance: Allowance) -> Any:
        blob = self._row("SELECT changes FROM turns WHERE turn = ?", turn)[0]
        return blobs.unpack(blob, allowance)

    def snapshot(self, turn: int, allowance: Allowance) -> Any:
        blob = self._row("SELECT snapshot FROM days WHERE turn = ?", turn)[0]
        return blobs.unpack(blob, allowance)

    def events(self, turn: int, allowance: Allowance | None = None) -> Any:
        """All that happened during a turn, whether at the bar or in the course of a day."""
        row = self._row("SELECT events FROM days WHERE turn = ?", turn)
        row = row or self._row("SELECT events FROM turns WHERE turn = ?", turn)
        with self.reading():
            return blobs.unpack(row[0], allowance)

    def _row(self, query: str, *values: int) -> Any:
        """The first row, or None. Closing the cursor lets go of the file."""
        with self.reading(), closing(self._db.execute(query, values)) as cursor:
            return cursor.fetchone()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        assert self._lock, "the store was opened only to be read"
        with database.writing(self.path):
            if self._on_a_copy:
                original = database.open_save(self.path)
                self._db.close()
                self._db, self._on_a_copy = original, False
            self._db.execute("PRAGMA query_only = OFF")
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                formats.migrate(db)
                yield db


def _within_limit(turn: int) -> int:
    if turn > _MOST_TURNS:
        raise OverLimitError(f"{_MOST_TURNS:,} turns")
    return turn


def _word(stored: str) -> str:
    return printable(stored[:_LONGEST_WORD])


def _migrated_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    copy = database.connect("")  # SQLite keeps this on disk, and removes it when it is closed.
    with closing(original):
        original.backup(copy)
    formats.migrate(copy)
    return copy


@contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Write a save beside `path` and then name it, so that a half-made one is never seen."""
    with database.writing(path), ExitStack() as cleanup:
        _check_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        cleanup.callback(Lock(path).release)
        draft = path.with_name(f".{path.name}.new")
        draft.unlink(missing_ok=True)
        cleanup.callback(draft.unlink, missing_ok=True)
        with closing(database.connect(draft.absolute().as_uri())) as db, db:
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("BEGIN")
            formats.migrate(db)
            yield db
        _check_free(path)
        # SQLite would take the journal of a game that once had this name for the new one's.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        draft.rename(path)


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise SaveError(f"{path} already exists. Choose another name for the new game.")


def _insert(db: sqlite3.Connection, row: TurnRow) -> None:
    said = _within_limit(row.turn), row.day, row.chose, blobs.written(row.lines).decode()
    done = row.digest, blobs.pack(row.changes), blobs.pack(row.events)
    db.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", said + done)
    if row.dusk:
        day = blobs.pack(row.dusk.events), blobs.pack_tightly(row.dusk.snapshot)
        db.execute("INSERT INTO days VALUES (?, ?, ?, ?, ?)", (row.day, row.turn, row.digest, *day))
    if db.execute(_RULES_AT, (row.turn,)).fetchall() != [(fingerprint(),)]:
        db.execute("INSERT OR REPLACE INTO rules VALUES (?, ?)", (row.turn, fingerprint()))


def _put_cover(db: sqlite3.Connection, cover: Any) -> None:
    db.execute("UPDATE cover SET cover = ?", (blobs.written(cover).decode(),))
