"""The player's preferences. They are a nicety, so trouble with their file never stops a game."""

from contextlib import suppress

from pydantic import BaseModel

from tavern.saves import shelf

_FILE = "settings.json"


class Settings(BaseModel):
    dark: bool = True

    @classmethod
    def load(cls) -> "Settings":
        try:
            return cls.model_validate_json((shelf.home() / _FILE).read_bytes())
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):
            shelf.home().mkdir(parents=True, exist_ok=True)
            (shelf.home() / _FILE).write_text(self.model_dump_json(), encoding="utf-8")
