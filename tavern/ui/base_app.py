"""What the game and the studio share: settings, terminal manners, and discretion in a crash."""

import io
import os
import re
import sys
from contextlib import suppress
from typing import ClassVar

from rich.console import Console, RenderableType
from textual import constants, events
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Offset
from textual.worker import WorkerFailed

from tavern.saves.storage.printable import printable
from tavern.ui import themes
from tavern.ui.caret import caret_of
from tavern.ui.settings import Settings

if sys.platform != "win32":
    from tavern.ui.terminal_driver import TerminalDriver, stop_the_job

# While another thread works, the screen waits this long after each call to the system or to SQLite.
_SECONDS_A_THREAD = 0.0005


class BaseApp(App[None], inherit_bindings=False):
    """An app that follows the player's settings, and shows no secrets in a crash.

    `failure` is the error that ended the app, if one did. `check_ending` raises it.
    """

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", show=False, id="suspend", priority=True)
    ]

    def __init__(self) -> None:
        if os.environ.get("NO_COLOR") == "":  # Empty means unset, but not to Textual.
            del os.environ["NO_COLOR"]
        super().__init__()
        sys.setswitchinterval(_SECONDS_A_THREAD)
        self.failure: BaseException | None = None
        # Textual's crash report shows local variables, which would give away the town's secrets.
        self.error_console = Console(quiet=True)
        self._liveliest = self.animation_level  # TEXTUAL_ANIMATIONS may have lowered it.
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        self._wear(Settings.load())

    def check_ending(self) -> None:
        """Once it has run, raise the error that ended it, or exit as a signal asked."""
        if self.failure:
            raise self.failure
        if self.return_code:
            raise SystemExit(self.return_code)

    def change_settings(self, settings: Settings) -> None:
        settings.save()
        self._wear(settings)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and not constants.DRIVER:
            return TerminalDriver
        if "web_driver" in (constants.DRIVER or ""):
            from tavern.ui.browser.driver import BrowserDriver

            return BrowserDriver
        return super().get_driver_class()

    @property
    def cursor_position(self) -> Offset:
        """Worked out at each drawing, so that no resize or change of screen leaves it behind."""
        return caret_of(self.screen)

    @cursor_position.setter
    def cursor_position(self, _: Offset) -> None:
        pass

    async def on_event(self, event: events.Event) -> None:
        """A paste is one line wherever it lands, so that it can never say anything by itself."""
        if isinstance(event, events.Paste):
            event.text = printable(re.sub(r"\s+", " ", event.text.strip("\r\n")))
        await super().on_event(event)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if hasattr(event.widget, "cursor_blink"):
            event.widget.cursor_blink = self.animation_level != "none"

    def action_suspend_process(self) -> None:
        if sys.platform != "win32":
            with suppress(SuspendNotSupported), self.suspend():
                stop_the_job()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual ends this way if a thread of its own fails, and would call that a success."""
        Console(file=(account := io.StringIO())).print(*renderables)
        self.failure = self.failure or RuntimeError(account.getvalue())
        super().panic(*renderables)

    def _wear(self, settings: Settings) -> None:
        self.settings = settings
        self.theme = (themes.DARK if settings.dark else themes.LIGHT).name
        self.animation_level = self._liveliest if settings.animation else "none"

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public way to learn which error ended an app."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)
