"""Questions about the day: what they did, saw and felt, and why."""

from collections.abc import Iterable, Iterator

from tavern.conversation.exchange import exchange
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.parties import Barkeep, Patron
from tavern.conversation.reasons import motive
from tavern.conversation.topics.tellings import denial
from tavern.packs.content import BARKEEP
from worldsim.agency.appraisal import mood_of
from worldsim.agency.hearing import denies
from worldsim.state.facts import Deed, Temper
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Experience

_DAY = submenu(ASK, "day")
_WHY = submenu(ASK, "why")

_HIGHLIGHTS = 3
_SIGHTS = 2


@exchange("ask_day")
def tell_day(patron: Patron, prompt: Move) -> Move:
    today = _today(patron)
    moving = sorted(today, key=lambda each: -abs(each.feeling) - patron.weight(each.deed))
    deeds = _worth_telling(patron, (each.deed for each in moving), _HIGHLIGHTS)
    if not deeds:
        told = any(patron.last_said(each.deed) for each in today)
        return Move("told_all" if told else "quiet_day")
    return Move("tell_day", facts=deeds)


@exchange("ask_mood", under=_DAY)
def tell_mood(patron: Patron, prompt: Move) -> Move:
    mood, cause = mood_of(patron.outlook)
    if cause is None:
        return Move("tell_mood", facts=(Temper(patron.id, mood),))
    return Move("explain_mood", facts=(cause.deed, Temper(patron.id, mood)))


@exchange("ask_excited", under=_DAY)
def tell_excited(patron: Patron, prompt: Move) -> Move:
    best = strongest(patron, 1)
    return Move("tell_excited", facts=(best.deed,)) if best else Move("nothing_exciting")


@exchange("ask_disappointed", under=_DAY)
def tell_disappointed(patron: Patron, prompt: Move) -> Move:
    worst = strongest(patron, -1)
    return (
        Move("tell_disappointed", facts=(worst.deed,)) if worst else Move("nothing_disappointing")
    )


@exchange("ask_seen", under=_DAY)
def tell_seen(patron: Patron, prompt: Move) -> Move:
    seen = [
        deed
        for deed, claim in patron.person.mind.believed(Deed)
        if claim.source.how == "seen" and patron.id not in (deed.actor, deed.target)
        if deed.actor != BARKEEP
    ]
    # Something that happened days ago must be that much more remarkable.
    seen.sort(key=lambda deed: -patron.weight(deed) / (1 + patron.today - deed.when.day))
    deeds = _worth_telling(patron, seen, _SIGHTS)
    return Move("tell_seen", facts=deeds) if deeds else Move("saw_nothing")


@exchange("ask_held_back", under=_DAY)
def tell_held_back(patron: Patron, prompt: Move) -> Move:
    """Something that they had a mind to do today, and the mask that stopped them."""
    if not patron.person.held_back:
        return Move("nothing_held_back")
    act, _, obstacle = patron.person.held_back[-1]
    return Move("tell_held_back", act=act, obstacle=obstacle)


def _their_deeds(barkeep: Barkeep) -> Iterator[Move]:
    for deed in barkeep.recent_deeds():
        if deed.actor == barkeep.patron:
            yield Move("ask_why_did", (deed.id,), mentions=deed, under=_WHY)


@exchange("ask_why_did", _their_deeds)
def tell_why_did(patron: Patron, prompt: Move) -> Move:
    done = next((each for each in patron.person.diary if each.deed.id == prompt.args[0]), None)
    if prompt.mentions and denies(
        patron.outlook, Claim(prompt.mentions, patron.world.now, Source("told"))
    ):
        return denial(prompt.mentions)
    if done is None or not done.reason:
        return Move("forget_why")
    return Move("tell_why_did", facts=(motive(patron.id, done.deed.id, done.reason),))


def strongest(patron: Patron, sign: int) -> Experience | None:
    """Today's most exciting experience, or with a negative sign the most disappointing."""
    least = patron.almanac.tuning.feeling.stirring
    stirring = [each for each in _today(patron) if each.feeling * sign >= least]
    return max(
        stirring, key=lambda e: (not patron.last_said(e.deed), e.feeling * sign), default=None
    )


def _today(patron: Patron) -> list[Experience]:
    """Their day, which ended when they came in."""
    diary = (each for each in patron.person.diary if each.deed.actor != BARKEEP)
    return [each for each in diary if each.deed.when.day == patron.today]


def _worth_telling(patron: Patron, ranked: Iterable[Deed], most: int) -> tuple[Deed, ...]:
    """The first few that are news, in the order they happened, with no action told twice over."""
    chosen: list[Deed] = []
    deeds = list(ranked)
    covered = {_gist(deed) for deed in deeds if patron.last_said(deed)}
    for deed in deeds:
        # Trifles are told only when there is nothing else.
        trifle = bool(chosen) and patron.weight(deed) < 1
        echo = any(deed.action == earlier.action for earlier in chosen)
        if len(chosen) < most and _gist(deed) not in covered and not (trifle or echo):
            chosen.append(deed)
    return tuple(sorted(chosen, key=lambda deed: deed.when))


def _gist(deed: Deed) -> tuple[int, str, frozenset[str]]:
    return deed.when.day, deed.action, frozenset((deed.actor, deed.target))
