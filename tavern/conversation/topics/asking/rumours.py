"""What they have heard, and from whom."""

from collections.abc import Iterator

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import exchange, resting_on
from tavern.conversation.initiatives import Rank, initiative
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.replies.attribution import parties_to
from tavern.conversation.replies.newsworthy import is_news
from tavern.packs.content.models import BARKEEP
from worldsim.society.gossip_choice import stories
from worldsim.society.trust import trust_for
from worldsim.state.facts import Deed, Fact, Provenance, Reading

_SOURCES = submenu(ASK, "source")


@exchange("ask_news", under=ASK)
def tell_rumour(patron: Patron, prompt: Move) -> Move:
    """The greatest piece of hearsay that they have not brought here yet, and who it came from."""
    if not patron.trusts(patron.tuning.helps):
        return Move("wont_help")
    return _said_of_you(patron) or _rumour(patron) or _doubted(patron) or Move("heard_nothing")


@initiative(Rank.NEWS)
def volunteer_rumour(patron: Patron) -> Move | None:
    if not patron.is_forthcoming("gossips", patron.talk.gossiping):
        return None
    if warning := _said_of_you(patron):
        return warning
    rumour = _doubted(patron) or _rumour(patron)
    return rumour and rumour._replace(preface=Move("have_you_heard"))


def _doubted(patron: Patron) -> Move | None:
    """A story that they were lately told and would not have, and their grounds."""
    for each in reversed(patron.person.suspicions):
        fresh = not (patron.last_said(each.grounds) or patron.person.mind.knows(each.story))
        fit = is_news(patron, each.story) and not _of_the_barkeep(each.story)
        if fresh and fit and each.teller != BARKEEP and isinstance(each.story, Deed):
            grounds, teller = (each.grounds,), each.teller
            return Move(
                "tell_doubt", facts=grounds, manner=each.reason, person=teller, mentions=each.story
            )
    return None


def _said_of_you(patron: Patron) -> Move | None:
    """Ill that is spoken of the barkeep is no titbit. It is put to their face, and only once."""
    for deed, claim in sorted(patron.person.mind.stories(BARKEEP), key=lambda each: each[0].id):
        heard = claim.source.how == "heard" and claim.source.teller != BARKEEP
        if heard and is_news(patron, deed) and trust_for(patron.almanac, patron.id, deed) < 0:
            return Move("said_of_you", facts=(deed,), basis=claim)
    return None


def _of_the_barkeep(fact: Fact) -> bool:
    return isinstance(fact, Deed) and fact.actor == BARKEEP


def _rumour(patron: Patron) -> Move | None:
    for _, claim in stories(patron.view):
        fact, teller = claim.fact, claim.source.teller
        if claim.source.how == "heard" and is_news(patron, fact) and not _of_the_barkeep(fact):
            facts = (fact, Provenance(patron.id, fact.topic, teller))
            manner = "party" if teller in parties_to(fact) else ""
            return Move("tell_rumour", facts=facts, manner=manner, person=teller, basis=claim)
    return None


@resting_on(Deed, Reading)
def _their_stories(barkeep: Barkeep) -> Iterator[Move]:
    """What this patron has said about other people."""
    patron = barkeep.patron
    theirs = {claim.fact.topic for claim in barkeep.mind if claim.source.teller == patron}
    readings = (fact for fact in barkeep.believed(Reading) if fact.term.name != "dating")
    heard: list[Deed | Reading] = [*barkeep.recent_deeds(), *readings]
    for fact in heard:
        if fact.topic in theirs and patron not in parties_to(fact):
            yield Move("ask_source", (fact.topic,), mentions=fact, under=_SOURCES)


@exchange("ask_source", _their_stories)
def tell_source(patron: Patron, prompt: Move) -> Move:
    assert prompt.mentions
    claim = patron.person.mind.on(prompt.mentions)
    if claim is None:
        return Move("forget_source")
    whence = Provenance(patron.id, claim.fact.topic, claim.source.teller)
    return Move("tell_source" if whence.teller else "saw_it_myself", facts=(whence,))
