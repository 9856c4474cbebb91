"""The register of exchanges: each thing that the barkeep can say, paired with how it is answered.

To add one, decorate a patron's reply with `@exchange` in a module of `topics`, and give both
moves words in a grammar file.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.forms import Form
from tavern.conversation.moves import Move
from tavern.conversation.patron import Patron
from worldsim.state.facts import Fact

Phase = Literal["room", "order", "talk", "errand"]
Offers = Callable[[Barkeep], Iterable[Move | Form]]
Reply = Callable[[Patron, Move], Move]


@dataclass(frozen=True, slots=True)
class Exchange:
    """A kind of thing that the barkeep can say, and how it is answered.

    `offers` lists the barkeep's moves, and `reply` answers any of them. An `urgent` move answers
    something that the patron is waiting on, and has the menu to itself.
    """

    name: str
    phases: tuple[Phase, ...]
    urgent: bool
    offers: Offers
    reply: Reply


EXCHANGES: dict[str, Exchange] = {}

# Offers that depend only on who is across the bar are built once, and kept for this many patrons.
FACES_REMEMBERED = 32


def exchange(
    name: str,
    offers: Offers | None = None,
    *,
    under: tuple[Move, ...] = (),
    phases: tuple[Phase, ...] = ("talk",),
    urgent: bool = False,
) -> Callable[[Reply], Reply]:
    """Register a reply. Without `offers`, the move takes no arguments and is always on offer."""
    always = [Move(name, under=under)]

    def register(reply: Reply) -> Reply:
        EXCHANGES[name] = Exchange(name, phases, urgent, offers or (lambda _: always), reply)
        return reply

    return register


def about_others(name: str, under: tuple[Move, ...]) -> Offers:
    """One move for each person in town but the patron."""

    @lru_cache(maxsize=FACES_REMEMBERED)
    def moves(others: tuple[str, ...]) -> list[Move]:
        return [Move(name, (person,), person=person, under=under) for person in others]

    return lambda barkeep: moves(barkeep.others_known)


def resting_on(*kinds: type[Fact]) -> Callable[[Offers], Offers]:
    """Keep offers that grow with the notebook, until the beliefs of some kinds have changed.

    They may also go by the patron, the day, the town, and the barkeep's lies and confidences.
    """

    def keeping(offers: Offers) -> Offers:
        def kept(barkeep: Barkeep) -> list[Move | Form]:
            mind, moment = barkeep.mind, (barkeep.patron, barkeep.now.day, barkeep.almanac)
            revisions = [*map(mind.revision_of, kinds)], moment, barkeep.lies, barkeep.confidences
            return mind.cache.get(offers, revisions, lambda: list(offers(barkeep)))

        return kept

    return keeping
