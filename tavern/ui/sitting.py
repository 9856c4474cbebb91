"""What lasts for one run of the app: the open game, and the thread that does its slow work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tavern.game.setup import Setup
from tavern.saves import shelf
from tavern.saves.session import Session


class Sitting:
    """`failure` is the error that ended the sitting, if one did."""

    def __init__(self, lent: Session | None) -> None:
        self.session = lent
        self.failure: Exception | None = None
        self._lent = lent
        # Textual's own thread workers cannot be waited for once the app has gone.
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def off_thread(self, work: Callable[[], object]) -> None:
        await asyncio.wrap_future(self._thread.submit(work))

    def start(self, setup: Setup) -> None:
        self._take_up(Session.start(shelf.new_path(setup.story_id), setup))

    def resume(self, path: Path) -> None:
        if not (self.session and self.session.path == path):
            self._take_up(Session.resume(path))

    def close(self) -> None:
        """A day that is still passing is let finish, so quitting in the middle loses nothing."""
        self._thread.shutdown()
        self._put_down()

    def _take_up(self, session: Session) -> None:
        self._put_down()
        self.session = session

    def _put_down(self) -> None:
        if self.session and self.session is not self._lent:
            self.session.close()
