"""The player's settings, each changed by taking its line."""

from textual.app import ComposeResult
from textual.containers import Vertical

from tavern.ui.house_app import HouseApp
from tavern.ui.screens.choosing import ChoosingScreen
from tavern.ui.widgets.menu_entry import Entry


class SettingsScreen(ChoosingScreen):
    def __init__(self, house: HouseApp) -> None:
        super().__init__()
        self._house = house

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Settings"
            box.border_subtitle = "Enter changes one"
            yield self.menu

    def on_mount(self) -> None:
        self.watch(self.app, "theme", self._offer)

    def take(self, entry: Entry) -> None:
        if entry.kind == "exit":
            self.app.pop_screen()
            return
        now = self._house.settings
        self._house.change_settings(now._replace(**{entry.id: not getattr(now, entry.id)}))
        self._offer()
        self.menu.point_at(entry.id)

    def _offer(self) -> None:
        now = self._house.settings
        theme = Entry("dark", f"Theme: {'dark' if now.dark else 'light'}", hint="or Ctrl-T")
        animation = Entry("animation", f"Animation: {'on' if now.animation else 'off'}")
        self.menu.offer([theme, animation, Entry("back", "Back", kind="exit")])
