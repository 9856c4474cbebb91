"""The list of saved games."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Footer

from tavern.saves.shelf import SavedGame
from tavern.ui.screens.choosing import ChoosingScreen
from tavern.ui.screens.opening import open_game
from tavern.ui.sitting import Sitting
from tavern.ui.widgets.menu_entry import Entry

RESUMING = "Lighting the lamps…"


class SavedGamesScreen(ChoosingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "back", id="back")]

    def __init__(self, sitting: Sitting, games: Sequence[SavedGame]) -> None:
        super().__init__()
        self._sitting = sitting
        self._games = games

    def compose(self) -> ComposeResult:
        yield self.menu
        yield Footer(compact=True)

    def on_mount(self) -> None:
        entries = [*map(_entry, self._games), Entry("back", "Back", kind="exit")]
        self.menu.offer(entries, [Content.styled("Saved games, the latest first", "bold")])

    def take(self, entry: Entry) -> None:
        if entry.kind == "exit":
            self.app.pop_screen()
        else:
            resume = partial(self._sitting.resume, Path(entry.id))
            open_game(self.app, self._sitting, RESUMING, resume)


def _entry(game: SavedGame) -> Entry:
    if game.header is None:
        fault = game.fault.replace(str(game.path), game.path.name)
        return Entry(str(game.path), f"✗ {fault}", kind="fault")
    text = f"{game.header.name} · {game.header.title}, night {game.day}"
    return Entry(str(game.path), text, hint=f"seed {game.header.seed}, {game.played:%d %b %H:%M}")
