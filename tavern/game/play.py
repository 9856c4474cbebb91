"""A game as a player meets it: it offers choices, takes one, and returns lines."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from tavern.conversation.knowledge import seen_mood
from tavern.conversation.moves import Move
from tavern.conversation.repertoire import Path
from tavern.game import menus, rules, talking
from tavern.game.epilogue.writing import epilogue
from tavern.game.errands.household import holdings
from tavern.game.frames import Choice, Epilogue, Frame, Guest, Line, Notebook
from tavern.game.notebook.book import Book, Guard
from tavern.game.notebook.desk import Desk
from tavern.game.records import Ledger, encode, records_of
from tavern.game.results import Result
from tavern.game.search import search
from tavern.game.setup import Setup
from tavern.game.state import GameState
from tavern.game.story import course
from tavern.game.sundial import Sundial
from tavern.game.transcribing import Scribe
from tavern.game.wording import Unworded, Wording
from tavern.language.deck import Deck
from tavern.packs.sources import Pack
from worldsim.state.clock import time_of_day
from worldsim.state.events import Event


class IllegalChoiceError(Exception):
    """An id that names nothing that can be chosen now. Nothing has changed."""


class Turn(NamedTuple):
    """A move and what came of it. With `new_day`, `events` are those of a whole day."""

    chose: str | None
    lines: tuple[Line, ...]
    events: list[Event]
    new_day: bool


class Play:
    """A `bare` game is the same game, quicker, with no words and no digest in its frames."""

    def __init__(
        self, setup: Setup, extra: Sequence[Pack], state: GameState, deck: Deck, bare: bool = False
    ) -> None:
        self.state = state
        self._bare = bare
        self._scribe = Scribe(encode)
        self.ledger = Ledger({} if bare else records_of(state))
        self.wording = (Unworded if bare else Wording)(setup, extra, state.world, deck)
        self._reset_menus()

    @classmethod
    def begin(
        cls, setup: Setup, bare: bool = False, sundial: Sundial | None = None
    ) -> tuple["Play", Turn]:
        """A new game, and the turn that opens it."""
        state, result = rules.new_game(
            setup.content, setup.story_id, setup.seed, setup.background, sundial
        )
        play = cls(setup, setup.packs[1:], state, Deck(), bare)
        return play, Turn(None, play._replies(result), result.events, new_day=True)

    def choose(self, choice: str) -> Turn | None:
        """Make any legal move by its id. Opening or leaving a submenu takes no turn."""
        move = self._legal.move(choice)
        if move is None:
            self._navigate(choice)
            return None
        line = self.wording.say(move, self.state.evening.patron)
        began = self.state.world.now
        result = rules.play(self.state, move)
        if not self._bare:
            # The hours of a day change too much of every mind for the scribe to save any time.
            scribe = self._scribe if self.state.world.now == began else None
            self.ledger.update(records_of(self.state, result.touched, scribe))
        self._reset_menus()
        return Turn(choice, (line, *self._replies(result)), result.events, result.touched is None)

    def frame(self, lines: tuple[Line, ...] = ()) -> Frame:
        state = self.state
        choices = [self._choice(*entry) for entry in menus.entries(state, self._legal, self._path)]
        return Frame(
            turn=state.turn,
            day=state.world.now.day,
            clock=time_of_day(state.evening.minute),
            phase=talking.phase(state),
            patron=state.evening.patron or None,
            digest="" if self._bare else self.ledger.digest,
            lines=lines,
            choices=tuple(choices),
            menu=tuple(map(self._text, self._path)),
            guests=tuple(map(self._guest, sorted(state.evening.seats))),
            moves_left=talking.moves_left(state),
            notices=self.wording.new_faults(),
            progress=self._progress,
            ending=course.conclusion(state),
            holdings=holdings(state),
        )

    def legal(self) -> dict[str, list[str]]:
        """What can be said now, by kind of move: its id, or the submenu in which it is built."""
        return self._legal.kinds()

    def search(self, typed: str) -> list[Choice]:
        found = search(self._legal, typed, self.state.evening.patron, self._text)
        return [self._choice(move) for move in found]

    def notebook(self) -> Notebook:
        return self.book().whole()

    def book(self, guard: Guard = nullcontext) -> Book:
        """The notebook, to be read a page at a time."""
        return Book(Desk.of(self.state, self._legal, self.wording), guard)

    def epilogue(self) -> Epilogue | None:
        return epilogue(self.state, self.wording)

    def _reset_menus(self) -> None:
        self._legal = rules.legal_moves(self.state)
        self._progress = course.progress(self.state)
        self._path: Path = ()
        self._texts: dict[str, str] = {}

    def _navigate(self, choice: str) -> None:
        if choice == menus.BACK.id and self._path:
            self._path = self._path[:-1]
        elif path := self._legal.submenu(choice):
            self._path = path
        else:
            raise IllegalChoiceError(f"{choice[:80]!r} is not something that can be chosen now.")

    def _replies(self, result: Result) -> tuple[Line, ...]:
        said = enumerate(result.said)
        return tuple(self.wording.reply(each, f"{self.state.turn}/{n}") for n, each in said)

    def _text(self, move: Move) -> str:
        if move.id not in self._texts:
            self._texts[move.id] = self.wording.offer(move, self.state.evening.patron)
        return self._texts[move.id]

    def _choice(self, move: Move, apt: bool = False) -> Choice:
        name = None if move.name == menus.BACK.name else move.name
        return Choice(move.id, name, self._text(move), menus.hint(self.state, move), apt)

    def _guest(self, name: str) -> Guest:
        state, seat = self.state, self.state.evening.seats[name]
        return Guest(
            id=name,
            name=state.content.person[name].name,
            mood=seen_mood(state.mind, name),
            status="gone" if seat.gone else "served" if seat.dish else "waiting",
            patience=max(seat.patience, 0) if seat.dish and not seat.gone else None,
            dish=seat.dish or None,
        )
