"""A game as a player meets it: it offers choices, takes one, and returns lines."""

from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from tavern.conversation.engines.legal_moves import LegalMoves, Path
from tavern.conversation.moves import Move
from tavern.conversation.replies.lookups import seen_mood
from tavern.conversation.understanding.vocabulary import Vocabulary
from tavern.game import rules
from tavern.game.day_progress import DayProgress
from tavern.game.edits import Edit, digest_after, edits_of
from tavern.game.epilogue.chapters import epilogue
from tavern.game.epilogue.turning_points import Trial
from tavern.game.errands.household import holdings
from tavern.game.frames import (
    Choice,
    Epilogue,
    Frame,
    Guest,
    Line,
    Match,
    Notebook,
    Progress,
    SceneInfo,
)
from tavern.game.mystery import accusing, hearing
from tavern.game.night import menus, talking
from tavern.game.night.typed_speech import TypedSpeech, puzzlement, vocabulary_of
from tavern.game.notebook.book import Guard, LazyNotebook
from tavern.game.notebook.context import NotebookContext
from tavern.game.records import DECK, Records, digest_of, records_of
from tavern.game.results import Result
from tavern.game.scene_lines import scenes_of
from tavern.game.setup import Setup
from tavern.game.state import GameState
from tavern.game.story import story_progress
from tavern.game.troubles import trouble_progress
from tavern.game.wording import Offer, Unworded, Wording
from tavern.language.expansion.deck import Deck
from tavern.packs.files.sources import Pack
from worldsim.state.cache import Cache
from worldsim.state.clock import time_of_day
from worldsim.state.events import Event

# How far back "he" and "she" can reach.
_LINES_IN_MIND = 8
_WORDED_AT_A_TIME = 8


class IllegalChoiceError(Exception):
    """An id that names nothing that can be chosen now. Nothing has changed."""


class Turn(NamedTuple):
    """A move and what came of it. With `new_day`, `events` are those of a whole day."""

    chose: str | None
    lines: tuple[Line, ...]
    events: list[Event]
    new_day: bool
    edits: Sequence[Edit] = ()


@dataclass
class _BetweenMoves:
    """What holds from one move to the next: what may be said, in what words, and the aims."""

    legal: LegalMoves
    progress: tuple[Progress, ...]
    offers: dict[str, Offer] = field(default_factory=dict)


class Play:
    """A game being played, with no file. `digest` stands for its state, and the way to it.

    A `bare` game is the same game, quicker, with no words, edits or digest.
    """

    def __init__(
        self, setup: Setup, extra: Sequence[Pack], state: GameState, deck: Deck, bare: bool = False
    ) -> None:
        self.state = state
        self.digest = ""
        self.wording = (Unworded if bare else Wording)(setup, extra, state.world, deck)
        self._vocabulary = partial(vocabulary_of, setup.story_id, setup.packs, tuple(extra))
        self._bare = bare
        self._path: Path = ()
        self._puzzlements = Deck()
        self._heard: deque[str] = deque(maxlen=_LINES_IN_MIND)
        self._cache = Cache()
        if not bare:
            deck.join(state.journal, DECK)
            state.journal.open()

    @classmethod
    def begin(
        cls, setup: Setup, bare: bool = False, day_progress: DayProgress | None = None
    ) -> tuple["Play", Turn]:
        """A new game, and the turn that opens it."""
        state, result = rules.new_game(
            setup.content, setup.story_id, setup.seed, setup.background, day_progress
        )
        play = cls(setup, setup.packs[1:], state, Deck(), bare)
        play.digest = "" if bare else digest_of(records_of(state))
        lines = play._replies(result)
        return play, Turn(None, lines, result.events, result.new_day, play._take_edits())

    def choose(self, choice: str) -> Turn | None:
        """Make any legal move by its id. Opening or leaving a submenu takes no turn."""
        move = self._between.legal.move(choice)
        if move is None:
            self._navigate(choice)
            return None
        line = self.wording.say(move, self._listener(move), self._between.offers.get(choice))
        self._heard.append(line.text)
        result = rules.play(self.state, move)
        self._path = ()
        line = replace(line, scene=scenes_of(self.state, [move])[0])
        lines = (line, *self._replies(result))
        return Turn(choice, lines, result.events, result.new_day, self._take_edits())

    def vocabulary(self) -> Vocabulary:
        """How things can be said, of the town as it now is."""
        return self._vocabulary(self.state.world.circumstances)

    def records(self) -> Records:
        """All that a game can be taken up from."""
        return records_of(self.state) | {DECK: self.wording.deck.dump()}

    def frame(self, lines: tuple[Line, ...] = ()) -> Frame:
        state = self.state
        choices = [
            self._choice(*entry) for entry in menus.entries(state, self._between.legal, self._path)
        ]
        return Frame(
            turn=state.turn,
            day=state.world.now.day,
            clock=time_of_day(state.evening.minute),
            phase=talking.phase(state),
            patron=state.evening.patron or None,
            digest=self.digest,
            lines=lines,
            choices=tuple(choices),
            menu=tuple(map(self._text, self._path)),
            guests=tuple(map(self._guest, sorted(state.evening.seats))),
            moves_left=talking.moves_left(state),
            notices=self.wording.new_faults(),
            progress=self._between.progress,
            ending=story_progress.conclusion(state),
            holdings=holdings(state),
            scene=hearing.scene_info(state) or self._scene(with_lines=bool(lines)),
        )

    def legal(self) -> dict[str, list[str]]:
        """What can be said now, by kind of move: its id, or the submenu in which it is built."""
        return self._between.legal.kinds()

    def search(self, typed: str, most: int | None = None) -> list[Match]:
        """What a sentence or some keywords may mean, the best first."""
        moves, sure = self._typed_speech().find(typed, self._path, most)
        return [self._match(move, sure and not n) for n, move in enumerate(moves[:most])]

    def word_ahead(self) -> bool:
        """Word a few of the moves that a search will have to read. True while some are left."""
        moves, offers = self._between.legal.moves, self._between.offers
        unworded = [move for name, move in moves.items() if name not in offers]
        for move in unworded[:_WORDED_AT_A_TIME]:
            self._text(move)
        return len(unworded) > _WORDED_AT_A_TIME

    def puzzled_by(self, typed: str) -> Line:
        """What the narrator makes of words that fit no move. It takes no turn, and is not saved."""
        move = puzzlement(self.state, typed)
        return Line(None, move.name, self.wording.write(move, self._puzzlements))

    def notebook(self) -> Notebook:
        return self.book().whole()

    def book(self, guard: Guard = nullcontext) -> LazyNotebook:
        """The notebook, to be read a page at a time."""
        return LazyNotebook(
            NotebookContext.of(self.state, self._between.legal, self.wording), guard
        )

    def epilogue(self, trial: Trial | None = None) -> Epilogue | None:
        return epilogue(self.state, self.wording, trial)

    @property
    def _between(self) -> _BetweenMoves:
        return self._cache.get("between moves", self.state.turn, self._look_ahead)

    def _look_ahead(self) -> _BetweenMoves:
        state = self.state
        aims = (
            *story_progress.progress(state),
            *trouble_progress.progress(state, self.wording.write),
        )
        return _BetweenMoves(rules.legal_moves(state), aims)

    def _typed_speech(self) -> TypedSpeech:
        state, legal = self.state, self._between.legal
        return self._cache.get(
            "typed speech",
            state.turn,
            lambda: TypedSpeech(state, legal, self.vocabulary(), self._text, self._heard),
        )

    def _take_edits(self) -> list[Edit]:
        if self._bare:
            return []
        edits = edits_of(self.state.journal.take())
        self.digest = digest_after(self.digest, edits)
        return edits

    def _navigate(self, choice: str) -> None:
        if choice == menus.BACK.id and self._path:
            self._path = self._path[:-1]
        elif path := self._between.legal.submenu(choice):
            self._path = path
        else:
            raise IllegalChoiceError(f"{choice[:80]!r} is not something that can be chosen now.")

    def _replies(self, result: Result) -> tuple[Line, ...]:
        said = enumerate(result.said)
        lines = [self.wording.reply(each, f"{self.state.turn}/{n}") for n, each in said]
        self._heard.extend(line.text for line in lines)
        scenes = scenes_of(self.state, [each.move for each in result.said])
        return tuple(replace(line, scene=name) for line, name in zip(lines, scenes, strict=True))

    def _text(self, move: Move) -> str:
        if move.id not in self._between.offers:
            self._between.offers[move.id] = self.wording.offer(move, self._listener(move))
        return self._between.offers[move.id].text

    def _choice(self, move: Move, apt: bool = False) -> Choice:
        name = None if move.name == menus.BACK.name else move.name
        return Choice(move.id, name, self._text(move), menus.hint(self.state, move), apt)

    def _match(self, move: Move, sure: bool) -> Match:
        choice = self._choice(move)
        grave = move.lie or move.confided or move.name == accusing.ACCUSE
        return Match(choice.id, choice.move, choice.text, choice.hint, sure=sure, confirm=grave)

    def _listener(self, move: Move) -> str:
        return self.state.evening.patron if move.listener is None else move.listener

    def _scene(self, *, with_lines: bool) -> SceneInfo | None:
        state, showing = self.state, self.state.stage.showing
        if showing is None or (showing.over and not (with_lines and showing.turn == state.turn)):
            return None
        name, cast = showing.casting.storylet, dict(showing.casting.cast)
        return SceneInfo(name, cast, showing.told, state.content.storylet[name].name)

    def _guest(self, name: str) -> Guest:
        state, seat = self.state, self.state.evening.seats[name]
        return Guest(
            id=name,
            name=state.content.person[name].name,
            mood=seen_mood(state.mind, name),
            status="gone" if seat.gone else "served" if seat.dish else "waiting",
            patience=max(seat.patience, 0) if seat.dish and not seat.gone else None,
            dish=seat.dish or None,
            table=seat.table,
            just_in=seat.arrived == state.evening.minute,
            brewing=state.stage.brewing is not None and state.stage.holds(name),
        )
