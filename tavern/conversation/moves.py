"""Social moves: the turns of a conversation, as data."""

from functools import lru_cache
from typing import Literal, NamedTuple

from worldsim.state.clock import Moment
from worldsim.state.facts import Deed, Fact
from worldsim.state.intents import Act, Aim, Lack, Obstacle, joined
from worldsim.state.mind import Claim, Source

# How an event is joined to the one told before it. It is folded into the same telling, is what
# that one was for, comes back the other way between the same two people, or is a second try.
# The first of a move's events may instead be one that is being told again.
Tie = Literal["", "fold", "purpose", "answer", "retry", "again"]


class Move(NamedTuple):
    """Something said. `name` is also its symbol in the grammar.

    The listener learns `facts`. The other fields are what the words refer to, and `manner` tells
    apart the ways in which one move can be meant. `basis` is the speaker's own claim to the first
    fact, if they have it from elsewhere. `under` holds the submenus, outermost first, in which a
    barkeep's move is found.

    `ties` has one entry for each fact, or none. `night` is an earlier day that the words look back
    to. A `confided` move gives its facts in confidence, or passes on what was. A `preface` and a
    `coda` carry no facts, and are said in the same breath, before and after. `text` holds
    slots that are filled with plain words, by name.

    A move in a scene is worded by its own `symbol`, with slots for `roles` and `topics` and further
    `conditions`. The barkeep says it to its `listener`, or if that is empty to the whole room.
    """

    name: str
    args: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    manner: str = ""
    person: str = ""
    other: str = ""
    item: str = ""
    act: Act | None = None
    aim: Aim | None = None
    lack: Lack | None = None
    obstacle: Obstacle | None = None
    mentions: Fact | None = None
    lie: bool = False
    basis: Claim | None = None
    under: tuple["Move", ...] = ()
    ties: tuple[Tie, ...] = ()
    text: tuple[tuple[str, str], ...] = ()
    night: int = 0
    confided: bool = False
    preface: "Move | None" = None
    coda: "Move | None" = None
    symbol: str = ""
    listener: str | None = None
    roles: tuple[tuple[str, str], ...] = ()
    topics: tuple[tuple[str, Fact], ...] = ()
    conditions: tuple[tuple[str, str], ...] = ()

    @property
    def id(self) -> str:
        return _id_of(self.name, self.args)

    def claim(self, fact: Fact, source: Source, now: Moment) -> Claim:
        """One of its facts as a listener gets it. Hearsay keeps its age and its origin."""
        about, source = now, source._replace(origin=source.teller)
        if self.basis and self.basis.fact == fact and not self.lie:
            behind = self.basis.source
            turns = tuple(sorted({*behind.turns, *source.turns}))
            about = self.basis.about
            source = source._replace(origin=behind.origin or source.teller, turns=turns)
        return Claim(fact, fact.when if isinstance(fact, Deed) else about, source)


@lru_cache(maxsize=16384)
def _id_of(name: str, args: tuple[str, ...]) -> str:
    """Each turn, and each typed key, asks for the ids of much the same thousands of moves."""
    return joined(name, *args)


def submenu(
    under: tuple[Move, ...], key: str, manner: str = "", person: str = "", act: Act | None = None
) -> tuple[Move, ...]:
    """The path to a submenu within `under`. Its heading is worded like a move."""
    args = (*under[-1].args, key) if under else (key,)
    return (*under, Move("menu", args, manner=manner or "_".join(args), person=person, act=act))


ASK = submenu((), "ask")
ASK_SELF = submenu(ASK, "self")
TELL = submenu((), "tell")
SUGGEST = submenu((), "suggest")
CHAT = submenu((), "chat")
