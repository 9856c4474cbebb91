"""The Textual front end: the app, and how it starts and ends."""

import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from tavern.saves.printable import printable
from tavern.saves.session import Session
from tavern.ui import themes
from tavern.ui.screens.game import GameScreen
from tavern.ui.screens.help import HelpScreen
from tavern.ui.screens.replay import ReplayScreen
from tavern.ui.screens.title import TitleScreen
from tavern.ui.settings import Settings
from tavern.ui.sitting import Sitting


class HearsayApp(App[None], inherit_bindings=False):
    TITLE = "Hearsay"
    CSS_PATH: ClassVar = sorted((Path(__file__).parent / "styles").glob("*.tcss"))
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    # Letters are for searching, so no command may take one.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help", id="help"),
        Binding("ctrl+t", "swap_theme", "theme", id="theme", priority=True),
        Binding("ctrl+q", "quit", "quit", id="quit", priority=True),
        Binding("ctrl+c", "quit", show=False, id="interrupt", priority=True),
    ]

    def __init__(self, sitting: Sitting, replay: Path | None = None) -> None:
        super().__init__()
        self.sitting = sitting
        self._replay = replay
        # One of each pair is set as a class on every screen, for the stylesheets.
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-medium"), (132, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-snug"), (28, "-airy"), (38, "-tall")]
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        self._wear(Settings.load())

    def get_default_screen(self) -> TitleScreen:
        return TitleScreen(self.sitting)

    def on_mount(self) -> None:
        if self.sitting.session:
            self.push_screen(GameScreen(self.sitting))
        elif self._replay:
            self.push_screen(ReplayScreen(self.sitting, self._replay, alone=True))

    def action_help(self) -> None:
        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
        else:
            self.push_screen(HelpScreen())

    def action_swap_theme(self) -> None:
        settings = Settings(dark=not self.current_theme.dark)
        settings.save()
        self._wear(settings)

    def _wear(self, settings: Settings) -> None:
        self.theme = (themes.DARK if settings.dark else themes.LIGHT).name

    def _handle_exception(self, error: Exception) -> None:
        """Drop Textual's crash report, whose local variables would give away the town's secrets."""
        self.sitting.failure = self.sitting.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()


@contextmanager
def open_app(session: Session | None, replay: Path | None = None) -> Iterator[HearsayApp]:
    """An app ready to run. Whatever cut it short is raised afterwards, with the terminal back."""
    with closing(Sitting(session)) as sitting:
        yield HearsayApp(sitting, replay)
    if sitting.failure:
        raise sitting.failure


def run_app(session: Session | None, replay: Path | None = None) -> None:
    """Play `session`, which stays the caller's to close, or else start at `replay` or the title."""
    with open_app(session, replay) as app:
        app.run()
    if played := app.sitting.session:
        file = shlex.quote(printable(str(played.path)))
        print(f"Your game is saved. To resume: tavern play --save {file}")
