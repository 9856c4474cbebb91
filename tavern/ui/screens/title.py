"""The title screen."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Footer, Static

from tavern.saves import shelf
from tavern.ui.screens import title_art
from tavern.ui.screens.choosing import ChoosingScreen
from tavern.ui.screens.help import HelpScreen
from tavern.ui.screens.new_game import NewGameScreen
from tavern.ui.screens.opening import open_game
from tavern.ui.screens.saved_game import RESUMING
from tavern.ui.screens.saved_games import SavedGamesScreen, games_in_reach
from tavern.ui.sitting import Sitting
from tavern.ui.widgets.menu_entry import Entry


class TitleScreen(ChoosingScreen):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._games: list[shelf.SavedGame] = []

    def compose(self) -> ComposeResult:
        yield Center(Static(title_art.inn()), id="inn")
        yield Center(Static(title_art.name()))
        yield Center(Static("What you say tonight, the town does tomorrow.", id="motto"))
        yield Center(self.menu)
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self._games = games_in_reach(self._sitting)
        entries = [Entry("new", "New game")]
        if latest := self._latest():
            entries.insert(0, Entry("continue", "Continue", hint=latest))
        if self._games:
            entries.append(Entry("saved", "Saved games", hint="replay, what if", kind="submenu"))
        self.menu.offer([*entries, Entry("help", "How to play"), Entry("quit", "Quit")])

    def take(self, entry: Entry) -> None:
        match entry.id:
            case "continue":
                self._continue()
            case "new":
                self.app.push_screen(NewGameScreen(self._sitting))
            case "saved":
                self.app.push_screen(SavedGamesScreen(self._sitting))
            case "help":
                self.app.push_screen(HelpScreen())
            case "quit":
                self.app.exit()

    def _latest(self) -> str | None:
        """The open game comes first, since it may be kept somewhere other than the shelf."""
        if session := self._sitting.session:
            return f"{session.setup.name}, night {session.frame.day}"
        return next((f"{g.header.name}, night {g.day}" for g in self._games if g.header), None)

    def _continue(self) -> None:
        sitting = self._sitting
        game = sitting.session or next(game for game in self._games if game.header)
        open_game(self.app, sitting, RESUMING, partial(sitting.resume, game.path))
