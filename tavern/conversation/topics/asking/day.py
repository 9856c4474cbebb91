"""Questions about the day: what they did, saw and felt, and why."""

from collections.abc import Iterator

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import exchange
from tavern.conversation.initiatives import Rank, initiative
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.replies.attribution import motive
from tavern.conversation.replies.newsworthy import at_the_bar, is_fresh_payoff, is_news
from tavern.conversation.replies.recounting import recount, untold
from tavern.conversation.topics.telling.news import denial
from tavern.packs.content.models import BARKEEP
from worldsim.perception.appraisal import mood_of
from worldsim.perception.hearing import denies
from worldsim.state.facts import Deed, Temper
from worldsim.state.intents import Aim
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Experience

_DAY = submenu(ASK, "day")
_WHY = submenu(ASK, "why")


@exchange("ask_day")
def tell_day(patron: Patron, prompt: Move) -> Move:
    today = _today(patron)
    if fresh := recount(patron, "tell_day", untold(patron, today), patron.talk.highlights):
        return fresh
    if today and patron.acquaintance.asked.get(prompt.id, (0, ""))[0] == patron.today:
        return Move("told_all")
    # It has all come out already, but the first time of asking deserves an answer.
    gist = recount(patron, "tell_day", today, 1)
    return gist._replace(preface=Move("told_already")) if gist else Move("quiet_day")


@exchange("ask_mood", under=_DAY)
def tell_mood(patron: Patron, prompt: Move) -> Move:
    mood, cause = mood_of(patron.view)
    if cause is None:
        return Move("tell_mood", facts=(Temper(patron.id, mood),))
    return Move("explain_mood", facts=(cause.deed, Temper(patron.id, mood)))


@initiative(Rank.FEELING)
def vent(patron: Patron) -> Move | None:
    """A strong mood does not wait to be asked about."""
    mood, cause = mood_of(patron.view)
    if cause is None or cause.deed.actor == BARKEEP or not is_news(patron, cause.deed):
        return None
    if not is_fresh_payoff(patron, cause.deed):
        return None
    if not patron.is_forthcoming("vents", patron.talk.venting):
        return None
    return Move("vent", facts=(cause.deed, Temper(patron.id, mood)))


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
        Experience(deed, 0, "calm")
        for deed, claim in patron.person.mind.believed(Deed)
        if claim.source.how == "seen" and patron.id not in (deed.actor, deed.target)
        if deed.actor != BARKEEP and not at_the_bar(patron, deed)
    ]
    sights = recount(patron, "tell_seen", untold(patron, seen), patron.talk.sights)
    return sights or Move("saw_nothing")


@exchange("ask_held_back", under=_DAY)
def tell_held_back(patron: Patron, prompt: Move) -> Move:
    """Something that they had a mind to do today, and the mask that stopped them."""
    if not patron.person.held_back:
        return Move("nothing_held_back")
    if not patron.opens_up():
        return Move("dodge")
    act, _, obstacle = patron.person.held_back[-1]
    return Move("tell_held_back", act=act, obstacle=obstacle)


def _their_deeds(barkeep: Barkeep) -> Iterator[Move]:
    for deed in barkeep.distinct_deeds:
        if deed.actor == barkeep.patron:
            yield Move("ask_why_did", (deed.id,), mentions=deed, under=_WHY)


@exchange("ask_why_did", _their_deeds)
def tell_why_did(patron: Patron, prompt: Move) -> Move:
    done = next((each for each in patron.person.diary if each.deed.id == prompt.args[0]), None)
    if prompt.mentions and denies(
        patron.view, Claim(prompt.mentions, patron.world.now, Source("told"))
    ):
        return denial(prompt.mentions)
    if not patron.trusts(patron.tuning.helps):
        return Move("dodge")
    # What they did on the barkeep's advice outlasts the diary.
    advised = (m.act for m in patron.acquaintance.memories if m.act and m.fact == prompt.mentions)
    reason = done.reason if done else tuple(Aim("advice", *act) for act in advised)[:1]
    if not reason:
        return Move("forget_why")
    return Move("tell_why_did", facts=(motive(patron, prompt.args[0], reason),))


def strongest(patron: Patron, sign: int) -> Experience | None:
    """Today's most exciting experience, or with a negative sign the most disappointing."""
    least = patron.almanac.tuning.feeling.stirring
    stirring = [each for each in _today(patron) if each.feeling * sign >= least]
    return max(
        stirring, key=lambda e: (not patron.last_said(e.deed), e.feeling * sign), default=None
    )


def _today(patron: Patron) -> list[Experience]:
    """Their day, which ended when they came in."""
    diary = (each for each in patron.person.diary if not at_the_bar(patron, each.deed))
    today = (each for each in diary if each.deed.when.day == patron.today)
    return [each for each in today if each.deed.actor != BARKEEP]
