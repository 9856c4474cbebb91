"""The title screen. It is drawn at once, and the game is loaded behind it."""

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Static

from tavern import folders
from tavern.ui.screens import title_art
from tavern.ui.screens.choosing import ChoosingScreen
from tavern.ui.sitting import Sitting
from tavern.ui.widgets.key_legend import KeyLegend
from tavern.ui.widgets.menu_entry import Entry

_ALWAYS = (Entry("help", "How to play"), Entry("settings", "Settings"), Entry("quit", "Quit"))


class TitleScreen(ChoosingScreen):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._latest: str | None = None

    def compose(self) -> ComposeResult:
        yield Center(Static(title_art.inn()), id="inn")
        yield Center(Static(title_art.name()))
        yield Center(Static("What you say tonight, the town does tomorrow.", id="motto"))
        yield Center(self.menu)
        yield KeyLegend((("↑↓", "move"), ("enter", "choose"), ("?", "help"), ("^q", "quit")))

    def on_screen_resume(self) -> None:
        # Until the saves have been read, any file is taken for a game, so that no line moves.
        self._latest = "" if self._any_games() else None
        self._offer()
        self.call_after_refresh(self.run_worker, self._take_stock)

    def take(self, entry: Entry) -> None:
        if entry in _ALWAYS:
            self.call_next(self.app.run_action, entry.id)
            return
        from tavern.ui.screens import doors

        doors.go_through(self.app, self._sitting, entry.id)

    async def _take_stock(self) -> None:
        await self._sitting.off_thread(self._load)
        pointed_at = self.menu.highlighted
        self._offer()
        self.menu.point_at(pointed_at.id if pointed_at else "")

    def _load(self) -> None:
        from tavern.ui.screens import doors

        self._latest = doors.latest(self._sitting)
        doors.read_content()

    def _any_games(self) -> bool:
        return bool(self._sitting.session or folders.save_files())

    def _offer(self) -> None:
        entries = [Entry("new", "New game")]
        if self._latest is not None:
            entries.insert(0, Entry("continue", "Continue", hint=self._latest))
        if self._any_games():
            entries.append(Entry("saved", "Saved games", hint="replay, what if", kind="submenu"))
        self.menu.offer([*entries, *_ALWAYS])
