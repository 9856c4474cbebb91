"""Turns into rows, and when to write the whole state down with one."""

from tavern.game.frames import Line
from tavern.game.play import Play, Turn
from tavern.game.records import encode
from tavern.saves.storage import blobs
from tavern.saves.storage.blobs import Allowance
from tavern.saves.storage.formats import fingerprint
from tavern.saves.storage.rows import TurnRow
from tavern.saves.storage.store import Store

# Fewer make a save larger, and more make it slower to open.
DAYS_A_KEYFRAME = 15


class RowMaker:
    """The maker of one game's rows. It adds a keyframe every few days, or sooner if need be.

    `allowance` is what a reader would have left, after the last keyframe and the edits since.
    """

    def __init__(self, play: Play, due_on: int = 0, allowance: Allowance | None = None) -> None:
        self._play = play
        self._due_on = due_on
        self._allowance = allowance or Allowance()

    @classmethod
    def carrying_on(cls, play: Play, store: Store, allowance: Allowance) -> "RowMaker":
        """Edits fit only records of their own shape, so other code's keyframe is not built on."""
        turn = play.state.turn
        if not store.journalled(turn) or store.rules_at(turn) != fingerprint():
            return cls(play)
        return cls(play, store.heading(store.last_keyframe(turn)).day + DAYS_A_KEYFRAME, allowance)

    def row_of(self, turn: Turn) -> TurnRow:
        """For the turn just made. Raises `OverLimitError` if it could not be read back."""
        state, day = self._play.state, self._play.state.world.now.day
        lines = [{name: getattr(line, name) for name in Line.__slots__} for line in turn.lines]
        texts = blobs.written(lines), blobs.written(turn.edits), blobs.written(encode(turn.events))
        row = TurnRow(state.turn, day, turn.chose, self._play.digest, turn.new_day, *texts)
        due = not self._due_on or (turn.new_day and day >= self._due_on)
        if not due and self._allowance.covers(row.edits):
            return row
        keyframe = blobs.written(self._play.records())
        self._due_on, self._allowance = day + DAYS_A_KEYFRAME, Allowance()
        self._allowance.spend(keyframe)
        return row._replace(keyframe=keyframe)
