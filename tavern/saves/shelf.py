"""The folder where games are kept when the player names no file."""

import os
import secrets
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from tavern.saves import archive
from tavern.saves.errors import SaveError
from tavern.saves.store import Store

_SUFFIX = ".tavern"


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A file on the shelf. One that cannot be opened has a `fault`, and no header."""

    path: Path
    played: datetime
    header: archive.Header | None = None
    day: int = 0
    fault: str = ""


def home() -> Path:
    """The user's data folder, unless TAVERN_HOME names another."""
    named = os.environ.get("TAVERN_HOME")
    if named:
        # Unlike Path's, this leaves ~nobody alone where there is no such user.
        return Path(os.path.expanduser(named))  # noqa: PTH111
    return user_data_path("hearsay", appauthor=False)


def fresh_seed() -> int:
    """A seed for a player who gave none, short enough to pass on to a friend."""
    return secrets.randbelow(1_000_000)


def new_path(story: str) -> Path:
    paths = (home() / "saves" / f"{story}-{number}{_SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def saved_games() -> list[SavedGame]:
    """The most recently played first."""
    paths = (path for path in (home() / "saves").glob(f"*{_SUFFIX}") if path.is_file())
    return sorted(map(_describe, paths), key=lambda game: game.played, reverse=True)


def _describe(path: Path) -> SavedGame:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with closing(Store(path)) as store, store.reading():
            return SavedGame(path, played, archive.header(store), int(store.last_dusk()[0]))
    except SaveError as error:
        return SavedGame(path, played, fault=str(error))
