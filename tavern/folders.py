"""Where the player's files are kept. The title screen asks, so nothing slow is imported here."""

import os
from pathlib import Path

from platformdirs import user_data_path

SAVE_SUFFIX = ".tavern"


def home() -> Path:
    """The user's data folder, unless TAVERN_HOME names another."""
    named = os.environ.get("TAVERN_HOME")
    if named:
        # Unlike Path's, this leaves ~nobody alone where there is no such user.
        return Path(os.path.expanduser(named))  # noqa: PTH111
    return user_data_path("hearsay", appauthor=False)


def saves() -> Path:
    return home() / "saves"


def save_files() -> list[Path]:
    return [path for path in sorted(saves().glob(f"*{SAVE_SUFFIX}")) if path.is_file()]
