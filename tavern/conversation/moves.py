"""Social moves: the turns of a conversation, as data."""

from dataclasses import dataclass

from worldsim.state.clock import Moment
from worldsim.state.facts import Fact
from worldsim.state.intents import Act, Aim, Lack, Obstacle, joined


@dataclass(frozen=True, slots=True)
class Move:
    """Something said. `name` is also its symbol in the grammar.

    The listener learns `facts`. The other fields are what the words refer to, and `manner` tells
    apart the ways in which one move can be meant. `as_of` is when the teller last knew the facts to
    hold. `under` holds the submenus, outermost first, in which a barkeep's move is found.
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
    as_of: Moment | None = None
    under: tuple["Move", ...] = ()

    @property
    def id(self) -> str:
        return joined(self.name, *self.args)


def submenu(
    under: tuple[Move, ...], key: str, manner: str = "", person: str = "", act: Act | None = None
) -> tuple[Move, ...]:
    """The path to a submenu within `under`. Its heading is worded like a move."""
    args = (*under[-1].args, key) if under else (key,)
    return (*under, Move("menu", args, manner=manner or "_".join(args), person=person, act=act))


ASK = submenu((), "ask")
TELL = submenu((), "tell")
SUGGEST = submenu((), "suggest")
CHAT = submenu((), "chat")
