"""Passing on what someone is after, and what the listener means to do about it."""

from collections.abc import Iterator
from functools import lru_cache

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import exchange, resting_on
from tavern.conversation.moves import TELL, Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.topics.telling.news import take_news
from worldsim.conditions.vocabulary import Term
from worldsim.content.almanac import Almanac
from worldsim.state.facts import Deed, Fact, Stuck, Wish, want_of
from worldsim.state.intents import Aim

_WANTS = submenu(TELL, "want")


def want_shown(almanac: Almanac, fact: Fact) -> Wish | None:
    """What someone is after, if they have said so, asked where to get it, or tried in vain."""
    match fact:
        case Wish(person, aim, held=True) if aim.item and not aim.target:
            if aim.kind == "goal" or fact == want_of(person, aim.item):
                return want_of(person, aim.item)
        case Stuck(person, lack, still=True) if lack.kind in ("where", "recipe"):
            return want_of(person, lack.about)
        case Deed(actor=actor, item=item, count=0) if item and fact.target:
            if fact.action in _ways_to_have(almanac, actor, item, actor):
                return want_of(actor, item)
    return None


@resting_on(Wish, Stuck, Deed)
def _wants(barkeep: Barkeep) -> Iterator[Move]:
    """Those heard of lately, but for any that the barkeep has since seen or heard were met."""
    almanac = barkeep.almanac
    since = barkeep.now.day - almanac.tuning.memory.notable_days
    claims = [claim for kind in (Wish, Stuck) for _, claim in barkeep.claims(kind)]
    shown = [(claim.about.day, claim.fact) for claim in claims if claim.about.day > since]
    deeds = barkeep.recent_deeds()
    latest: dict[Wish, int] = {}
    for day, fact in (*shown, *((deed.when.day, deed) for deed in deeds)):
        if want := want_shown(almanac, fact):
            latest[want] = max(day, latest.get(want, 0))
    # Or two people would each be sent for the thing on the other's account, and pass it to and fro.
    for wish in barkeep.believed(Wish):
        if _for_another(almanac, wish.aim):
            latest.pop(want_of(wish.person, wish.aim.item), None)
    for want, day in latest.items():
        person, item = want.person, want.aim.item
        met = any(_got(almanac, deed, person, item) for deed in deeds if deed.when.day > day)
        if person in barkeep.others and almanac.prices[item] and not met:
            yield Move("tell_want", (person, item), (want,), under=_WANTS)


def _for_another(almanac: Almanac, aim: Aim) -> bool:
    return aim.kind == "goal" and almanac.goals[aim.name].heeds_wants


def _got(almanac: Almanac, deed: Deed, person: str, item: str) -> bool:
    if deed.item != item or person not in (deed.actor, deed.target):
        return False
    if deed.actor == person:
        return deed.count > 0
    return deed.action in _ways_to_have(almanac, person, item, deed.actor)


@lru_cache(maxsize=1024)
def _ways_to_have(almanac: Almanac, person: str, item: str, actor: str) -> frozenset[str]:
    """The actions by which `actor` could get an item for `person`."""
    return frozenset(each.action for each in almanac.levers(Term("has", person, item), 1, actor))


@exchange("tell_want", _wants)
def heed_want(patron: Patron, prompt: Move) -> Move:
    """Content's goal modules say who will do what about it."""
    (want,) = prompt.facts
    assert isinstance(want, Wish)
    taken = take_news(patron, prompt)
    if taken.name != "hear_news":
        return taken
    about = want.person, want.aim.item
    for aim in (goal.aim for goal in patron.think().goals):
        if (aim.target, aim.item) == about and _for_another(patron.almanac, aim):
            return Move("take_up_want", facts=(Wish(patron.id, aim),))
    has_one = patron.view.read(Term("has", *about)) >= 1
    return Move("leave_want", manner="has_one" if has_one else "", mentions=want)
