"""Shown while slow work is done on another thread. Being modal, it keeps keys from the game."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tavern.packs.errors import PackError
from tavern.saves.errors import SaveError
from tavern.ui.sitting import Sitting

Trouble = SaveError | PackError

_SKY_WIDTH = 15
_SECONDS_A_STEP = 0.08


class Waiting(ModalScreen[None]):
    """Afterwards `then` is told what stopped the work, or None."""

    def __init__(
        self,
        sitting: Sitting,
        words: str,
        work: Callable[[], object],
        then: Callable[[Trouble | None], None],
    ) -> None:
        super().__init__()
        self._sitting, self._words, self._work, self._then = sitting, words, work, then
        self._sky = Static(classes="box")
        self._step = 0

    def compose(self) -> ComposeResult:
        yield self._sky

    def on_mount(self) -> None:
        self._move_sun()
        if self.app.animation_level != "none":
            self.set_interval(_SECONDS_A_STEP, self._move_sun)
        # The app owns the worker, which has to outlive this screen to call `then`.
        self.app.run_worker(self._wait())

    async def _wait(self) -> None:
        trouble = None
        try:
            await self._sitting.off_thread(self._work)
        except (SaveError, PackError) as error:
            trouble = error
        self.app.pop_screen()
        self._then(trouble)

    def _move_sun(self) -> None:
        behind, ahead = "· " * self._step, " ·" * (_SKY_WIDTH - 1 - self._step)
        sky = Content.assemble((behind, "$quiet"), ("☼", "bold $primary"), (ahead, "$faint"))
        self._sky.update(Content.assemble(sky, "\n", (self._words, "italic")))
        self._step = (self._step + 1) % _SKY_WIDTH
