"""A game that saves each move as it is made. Every front end drives one of these."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from types import TracebackType

from tavern import __version__
from tavern.game.frames import Choice, Frame, Line, Notebook
from tavern.game.play import Play, Turn
from tavern.game.records import Records, encode, restore
from tavern.game.setup import Setup
from tavern.language.deck import Deck
from tavern.packs.content import BARKEEP
from tavern.packs.sources import Pack
from tavern.saves import archive, changes
from tavern.saves.errors import SaveError
from tavern.saves.store import Dusk, Store, TurnRow

_DECK = "deck"


class Session:
    """`frame` is always the latest one. Close a session, or use it in a `with`, when done."""

    def __init__(self, setup: Setup, store: Store, play: Play, lines: tuple[Line, ...]) -> None:
        self.setup = setup
        self.path = store.path
        self.frame = play.frame(lines)
        self._store = store
        self._play = play
        self._saved = _records(play)
        self._failure: SaveError | None = None

    @classmethod
    def start(cls, path: Path, setup: Setup) -> "Session":
        """Begin a new game in a new file. Raises `SaveError` or `PackError`."""
        play, opening = Play.begin(setup)
        began = archive.Header(
            story=setup.story_id,
            title=setup.story.name,
            seed=setup.seed,
            name=setup.name,
            version=__version__,
        )
        row, dusk = _rows(play, opening, {}, _records(play))
        assert dusk
        packs = [asdict(pack) for pack in setup.packs]
        store = Store.create(path, began.model_dump(), packs, row, dusk)
        return cls(setup, store, play, opening.lines)

    @classmethod
    def resume(cls, path: Path, wording: Sequence[Pack] = ()) -> "Session":
        """Load the last dusk and apply the changes since. Raises `SaveError` or `PackError`.

        The game keeps its own content. Only the grammars of `wording` are used.
        """
        store = Store(path)
        try:
            setup = archive.setup_of(store)
            with store.reading():
                day, turn = store.last_dusk()
                records = store.snapshot(day)
                for row in store.turns(since=turn + 1):
                    changes.apply(records, row.changes)
                    turn = row.turn
                state = restore(setup.content, setup.story_id, setup.seed, turn, records)
                return cls(setup, store, Play(setup, wording, state, Deck(records[_DECK])), ())
        except BaseException:
            store.close()
            raise

    def choose(self, choice: str) -> Frame:
        """Take a choice by id, and return once it is safely on disk.

        Raises `IllegalChoiceError`, which changes nothing, or `SaveError`, after which the game
        can only be closed and resumed from its last saved move.
        """
        if self._failure:
            raise self._failure
        turn = self._play.choose(choice)
        if turn is not None:
            records = _records(self._play)
            try:
                self._store.append(*_rows(self._play, turn, self._saved, records))
            except SaveError as error:
                self._failure = error
                raise
            self._saved = records
        self.frame = self._play.frame(turn.lines if turn else ())
        return self.frame

    def search(self, typed: str) -> list[Choice]:
        """Everything that could be said now and matches what was typed."""
        return self._play.search(typed)

    def legal(self) -> dict[str, list[str]]:
        """What can be said now, by kind of move: its id, or the submenu in which it is built."""
        return self._play.legal()

    def notebook(self) -> Notebook:
        return self._play.notebook()

    def tonight(self) -> list[Line]:
        """All that has been said since the doors opened, for showing on resuming."""
        with self._store.reading():
            _, opened = self._store.last_dusk()
        first, *later = archive.turns(self._store, since=opened)
        opening = [line for line in first.lines if line.speaker != BARKEEP]
        return opening + [line for turn in later for line in turn.lines]

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> "Session":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


def _records(play: Play) -> Records:
    return play.ledger.records | {_DECK: play.wording.deck.dump()}


def _rows(play: Play, turn: Turn, before: Records, after: Records) -> tuple[TurnRow, Dusk | None]:
    """A turn on which a day went by needs no changes, since it has a snapshot."""
    events = [encode(event) for event in turn.events]
    state, lines = play.state, [asdict(line) for line in turn.lines]
    row = TurnRow(state.turn, state.world.now.day, turn.chose, lines, play.ledger.digest, [])
    if turn.new_day:
        return row, Dusk(events, after)
    return row._replace(changes=changes.difference(before, after), events=events), None
