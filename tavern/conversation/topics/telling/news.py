"""Passing things on, and how they are taken."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import exchange, resting_on
from tavern.conversation.moves import TELL, Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.replies.lookups import question_answered
from tavern.conversation.replies.newsworthy import at_the_bar
from tavern.packs.content.models import BARKEEP
from worldsim.conditions.vocabulary import FEELINGS
from worldsim.perception.appraisal import hearten
from worldsim.perception.hearing import hear
from worldsim.society.credence import suspicion
from worldsim.society.hearts import rival_of
from worldsim.state.facts import (
    Deed,
    Fact,
    Find,
    Method,
    Reading,
    Secret,
    Stuck,
    Wearing,
    debunking,
)
from worldsim.state.mind import Claim, Source

_EVENTS = submenu(TELL, "event")
_FEELINGS = submenu(TELL, "feeling")
_TASTES = submenu(TELL, "preference")
_PLACES = submenu(TELL, "where")
_METHODS = submenu(TELL, "how")

_UNMOVED = {"known": "knew_that", "doubted": "doubt_that", "disbelieved": "disbelieve"}


def telling(
    barkeep: Barkeep, name: str, args: tuple[str, ...], claim: Claim, under: tuple[Move, ...]
) -> Move:
    """A lie of the barkeep's own that has come back to the bar is still a lie."""
    fact = claim.fact
    lie = barkeep.invented(fact)
    confided = bool(barkeep.confidences) and not lie and barkeep.in_confidence(fact)
    return Move(name, args, (fact,), lie=lie, basis=claim, under=under, confided=confided)


def way_to_tell(fact: Deed | Reading) -> tuple[str, tuple[str, ...]]:
    """The name and the arguments of the move that passes on a deed, a taste or a feeling."""
    if isinstance(fact, Deed):
        return "tell_event", (fact.id,)
    name, holder, subject = fact.term
    if name == "taste":
        return "tell_preference", (holder, subject)
    return "tell_feeling", (holder, subject, name)


@cache
def _feelings_of(holder: str) -> tuple[Move, ...]:
    return submenu(_FEELINGS, holder, "tell_feeling_of", person=holder)


@cache
def _tastes_of(holder: str) -> tuple[Move, ...]:
    return submenu(_TASTES, holder, "tell_preference_of", person=holder)


@resting_on(Deed)
def _events(barkeep: Barkeep) -> Iterator[Move]:
    for deed in barkeep.distinct_deeds:
        if deed.actor not in (barkeep.patron, BARKEEP) and (claim := barkeep.mind.on(deed)):
            yield telling(barkeep, *way_to_tell(deed), claim, _EVENTS)


@resting_on(Reading)
def _feelings(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Reading):
        name, holder, subject = fact.term
        # Each couple is one piece of news, and no news to either half of it.
        couple = name == "dating" and holder < subject and subject != barkeep.patron
        if holder != barkeep.patron and subject != BARKEEP and (name in FEELINGS or couple):
            yield telling(barkeep, *way_to_tell(fact), claim, _feelings_of(holder))


@resting_on(Reading)
def _tastes(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Reading):
        name, holder, _ = fact.term
        if name == "taste" and holder != barkeep.patron:
            yield telling(barkeep, *way_to_tell(fact), claim, _tastes_of(holder))


def _finds(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Find):
        yield telling(barkeep, "tell_where", (fact.item, fact.place, fact.action), claim, _PLACES)


def _methods(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Method):
        if not barkeep.almanac.actions[fact.action].makes:
            yield telling(barkeep, "tell_how", (fact.action,), claim, _METHODS)


def _recipes(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Method):
        if dish := barkeep.almanac.actions[fact.action].makes:
            usual = barkeep.almanac.recipes[dish] == fact.action
            args = (dish,) if usual else (dish, fact.action)
            yield telling(barkeep, "tell_recipe", args, claim, _METHODS)


def _masks(barkeep: Barkeep) -> Iterator[Move]:
    for fact, claim in barkeep.claims(Wearing):
        # Who joins or leaves anything openly is told as a deed.
        if fact.person != barkeep.patron and barkeep.almanac.masks[fact.mask].hidden:
            yield telling(barkeep, "tell_mask", (fact.person, fact.mask), claim, _EVENTS)


@exchange("tell_mask", _masks)
@exchange("tell_recipe", _recipes)
@exchange("tell_how", _methods)
@exchange("tell_where", _finds)
@exchange("tell_preference", _tastes)
@exchange("tell_feeling", _feelings)
@exchange("tell_event", _events)
def take_news(patron: Patron, prompt: Move) -> Move:
    """Learn what is told, and say whether it was news."""
    (fact,) = prompt.facts
    almanac, source = patron.almanac, Source("told", BARKEEP, turns=(patron.turn,))
    notable = isinstance(fact, Deed) and fact.notable(almanac)
    news = notable or (isinstance(fact, Reading) and fact.term.name != "dating")
    news = news or prompt.confided or isinstance(fact, Secret)
    claim = replace(prompt.claim(fact, source, patron.world.now), known_to=(patron.id,) * news)
    lack = question_answered(almanac, fact)
    asked = next((i for i in patron.think().impasses() if i.lack == lack), None) if lack else None
    fancied, telling_enough = _fancied(patron), _worth_hearing(patron, fact)
    why_not = suspicion(patron.view, fact, BARKEEP)
    reception = hear(patron.world, patron.person, claim)
    if reception == "denied":
        return denial(fact)
    if why_not and reception != "known" and patron.trusts(almanac.tuning.trust.believes):
        explained = patron.last_said(why_not.grounds)
        if explained and patron.today - explained <= patron.talk.repeat_nights:
            return Move("doubt_that" if why_not.reason == "brazen" else "disbelieve", mentions=fact)
        # Those grounds are another's feeling, which cannot be told as one tells one's own.
        cited = why_not.grounds if why_not.reason == "brazen" else fact
        return Move("suspect_you", facts=(why_not.grounds,), manner=why_not.reason, mentions=cited)
    if reception == "known" and at_the_bar(patron, fact) and (held := patron.person.mind.on(fact)):
        return Move("was_there" if held.source.how == "seen" else "knew_that", mentions=fact)
    if reception != "new":
        return Move(_UNMOVED[reception], mentions=fact)
    if asked and all(impasse.lack != lack for impasse in patron.think().impasses()):
        patron.thank()
        patron.remember("helped", fact=fact)
        freed = Stuck(patron.id, asked.lack, asked.goal.aim, still=False)
        return Move("hear_answer", facts=(freed,), mentions=fact, lack=asked.lack)
    plain = "hear_news" if telling_enough else "hear_nothing_much"
    reaction = _reaction(patron, fact, fancied) or plain
    taken = reaction == "hear_admired" and _spoken_for(patron, fact)
    return Move(reaction, mentions=fact, coda=Move("heart_elsewhere") if taken else None)


def denial(fact: Fact) -> Move:
    return Move("deny", facts=(debunking(fact, ""),), mentions=fact)


def _worth_hearing(patron: Patron, fact: Fact) -> bool:
    """That someone feels nothing much is worth hearing only if one had thought otherwise.

    It is also good to know of a rival.
    """
    if not isinstance(fact, Reading):
        return True
    if fact.term.name == "romance" and _fancied(patron) & {fact.term.first, fact.term.second}:
        return True
    supposed = Reading(fact.term, patron.person.mind.value(fact.term) or 0)
    return any(each.says_something(patron.almanac) for each in (fact, supposed))


def _fancied(patron: Patron) -> set[str]:
    marked, row = patron.almanac.tuning.levels.marked, patron.view.row("romance", patron.id)
    return {person for person, value in row.items() if marked("romance", value)}


def _reaction(patron: Patron, fact: Fact, fancied: set[str]) -> str | None:
    """News of someone's heart can touch the listener's own. They `fancied` some before it."""
    if not isinstance(fact, Reading) or fact.term.name not in (*FEELINGS, "dating"):
        return None
    name, holder, subject = fact.term
    warmth = fact.value if fact.says_something(patron.almanac) else 0
    if subject != patron.id:
        rival = name != "friendship" and warmth > 0 and fancied & {holder, subject}
        return _moved(patron, "hear_jealous", -1) if rival else None
    if name == "romance" and holder in fancied:
        return _moved(patron, "hear_blush", 1) if warmth else _moved(patron, "hear_crushed", -1)
    if name == "romance" and warmth:
        return _moved(patron, "hear_stirred", 1) if holder in _fancied(patron) else "hear_admired"
    if warmth:
        return "hear_liked" if warmth > 0 else _moved(patron, "hear_stung", -1)
    return None


def _spoken_for(patron: Patron, admiration: Fact) -> bool:
    assert isinstance(admiration, Reading)
    return rival_of(patron.view, admiration.term.first) is not None


def _moved(patron: Patron, move: str, sign: int) -> str:
    hearten(patron.world, patron.person, sign * patron.tuning.comfort)
    return move
