"""The save file: one SQLite database a game. docs/saves.md describes the format."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tavern.saves.errors import SaveError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Hsay")
LARGEST_RECORD = 256 * 2**20

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (header TEXT NOT NULL, packs BLOB NOT NULL);
CREATE TABLE turns (
    turn INTEGER PRIMARY KEY, day INTEGER NOT NULL, chose TEXT, lines TEXT NOT NULL,
    digest TEXT NOT NULL, changes BLOB NOT NULL, events BLOB NOT NULL
);
CREATE TABLE days (
    day INTEGER PRIMARY KEY, turn INTEGER NOT NULL, digest TEXT NOT NULL,
    events BLOB NOT NULL, snapshot BLOB NOT NULL
);
"""


class TurnRow(NamedTuple):
    turn: int
    day: int
    chose: str | None
    lines: Any
    digest: str
    changes: Any
    events: Any = ()


class Dusk(NamedTuple):
    """A day's events, and the whole state at its end."""

    events: Any
    snapshot: Any


class Store:
    """Takes and gives plain JSON values. Every write is one transaction."""

    def __init__(self, path: Path) -> None:
        """Open an existing save."""
        self.path = path
        if not path.is_file():
            what = "is a folder, not a saved game" if path.is_dir() else "does not exist"
            raise SaveError(f"{path} {what}. `tavern saves` lists your games.")
        with self.reading():
            # The interface simulates the day on another thread, one call at a time.
            uri = f"{path.resolve().as_uri()}?mode=rw"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        try:
            with self.reading():
                self._check_format()
        except SaveError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, header: Any, packs: Any, first: TurnRow, dusk: Dusk) -> "Store":
        """Write a new save beside `path` and then name it, so a half-made one is never seen."""
        draft = path.with_name(f".{path.name}.new")
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            try:
                with closing(sqlite3.connect(draft)) as db, db:
                    db.executescript(_SCHEMA)
                    db.execute("INSERT INTO game VALUES (?, ?)", (json.dumps(header), _pack(packs)))
                    _insert(db, first, dusk)
                if path.exists():
                    raise SaveError(f"{path} already exists. Choose another name for the new game.")
                draft.rename(path)
            finally:
                draft.unlink(missing_ok=True)
        return cls(path)

    def close(self) -> None:
        self._db.close()

    def append(self, row: TurnRow, dusk: Dusk | None) -> None:
        with _writing(self.path), self._db:
            _insert(self._db, row, dusk)

    def header(self) -> Any:
        return json.loads(self._db.execute("SELECT header FROM game").fetchone()[0])

    def packs(self) -> Any:
        return _unpack(self._db.execute("SELECT packs FROM game").fetchone()[0])

    def last_dusk(self) -> tuple[int, int]:
        """The latest day, and the turn on which its night began."""
        day, turn = self._db.execute("SELECT day, turn FROM days ORDER BY day DESC").fetchone()
        return day, turn

    def snapshot(self, day: int) -> Any:
        query = "SELECT snapshot FROM days WHERE day = ?"
        return _unpack(self._db.execute(query, (day,)).fetchone()[0])

    def turns(self, since: int = 0) -> Iterator[TurnRow]:
        query = "SELECT turn, day, chose, lines, digest, changes FROM turns"
        query += " WHERE turn >= ? ORDER BY turn"
        for turn, day, chose, lines, digest, changes in self._db.execute(
            query, (since,)
        ).fetchall():
            yield TurnRow(turn, day, chose, json.loads(lines), digest, _unpack(changes))

    def events(self) -> Iterator[Any]:
        # Fetched whole, so that a slow reader holds no lock against a game in progress.
        query = (
            "SELECT turn, events FROM days UNION ALL SELECT turn, events FROM turns ORDER BY turn"
        )
        for _, events in self._db.execute(query).fetchall():
            yield from _unpack(events)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report whatever goes wrong while making sense of the file as a fault of the file."""
        try:
            yield
        except sqlite3.Error as error:
            raise SaveError(f"{self.path} {_unreadable(error)}") from error
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            RecursionError,
            zlib.error,
        ) as error:
            raise SaveError(f"{self.path} {_DAMAGED}") from error

    def _check_format(self) -> None:
        if self.path.stat().st_size == 0:
            raise SaveError(
                f"{self.path} is empty, not a saved game. Remove it, or use another name."
            )
        if self._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise SaveError(f"{self.path} {_FOREIGN}")
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise SaveError(
                f"{self.path} was saved by a newer Hearsay (format {version}; this one reads up to "
                f"{FORMAT}). Upgrade to open it."
            )


_FOREIGN = "is not a Hearsay save, and has been left alone. Use another file."
_DAMAGED = "is damaged or cut short, and has been left alone. Restore it from a copy."


def _unreadable(error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        return _FOREIGN
    if code.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_READONLY")):
        return (
            f"cannot be opened: {error}. Check its permissions, and that nothing else has it open."
        )
    return _DAMAGED


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise SaveError(
            f"Another copy of the game has moved on in {path}, so this move was not saved. "
            "Close one of them, and resume."
        ) from error
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveError(
            f"Cannot write to {path}: {cause}. Nothing already saved is lost. "
            "Check that the disk has room and that the folder is writable."
        ) from error


def _insert(db: sqlite3.Connection, row: TurnRow, dusk: Dusk | None) -> None:
    packed = row._replace(
        lines=json.dumps(row.lines), changes=_pack(row.changes), events=_pack(row.events)
    )
    db.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", packed)
    if dusk is not None:
        values = (row.day, row.turn, row.digest, _pack(dusk.events), _pack(dusk.snapshot))
        db.execute("INSERT INTO days VALUES (?, ?, ?, ?, ?)", values)


def _pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, sort_keys=True, separators=(",", ":")).encode())


def _unpack(blob: bytes) -> Any:
    # Anything larger is cut short, and so fails to parse.
    return json.loads(zlib.decompressobj().decompress(blob, LARGEST_RECORD))
