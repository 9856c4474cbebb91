"""Two patrons talking to each other. It is the town's gossip, indoors and within earshot."""

from typing import NamedTuple

from tavern.conversation.hearsay import parties_to
from tavern.conversation.moves import Move
from tavern.conversation.patron import Patron
from worldsim.definitions.vocabulary import Term
from worldsim.society.gossip import Conversation
from worldsim.society.secrets import betrays
from worldsim.society.telling import best_story, strongest_opinion
from worldsim.state.facts import Reading, debunking
from worldsim.state.mind import Claim


class Aside(NamedTuple):
    remark: Move
    reply: Move


def aside(speaker: Patron, listener: Patron) -> Aside | None:
    """One passes on their best story, or failing that an opinion, and the other takes it in."""
    talk = Conversation(speaker.world, speaker.person, [listener.person], speaker.room.place)
    if story := best_story(speaker.outlook, [listener.id]):
        return _news(talk, story, listener)
    if subject := strongest_opinion(speaker.outlook, [listener.id], speaker.luck("subject")):
        return _opinion(talk, subject, speaker, listener)
    return None


def _news(talk: Conversation, story: Claim, listener: Patron) -> Aside:
    fact, source = story.fact, story.source
    manner = "party" if source.teller and source.teller in parties_to(fact) else source.how
    remark = Move("aside_news", facts=(fact,), manner=manner, person=source.teller, basis=story)
    (reception,) = talk.tell(story, [listener.person])
    if any(betrays(listener.person, doubt) for doubt in listener.person.doubts):
        return Aside(remark, Move("aside_exposed"))
    if reception == "denied":
        return Aside(remark, Move("aside_denial", facts=(debunking(fact, ""),), mentions=fact))
    return Aside(remark, Move("aside_reply", manner=reception, mentions=fact))


def _opinion(talk: Conversation, subject: str, speaker: Patron, listener: Patron) -> Aside:
    own, theirs = Term("trust", speaker.id, subject), Term("trust", listener.id, subject)
    opinion, before = speaker.outlook.read(own), listener.outlook.read(theirs)
    talk.opine(subject, [listener.person])
    swayed = (listener.outlook.read(theirs) - before) * opinion > 0
    return Aside(
        Move("aside_opinion", facts=(Reading(own, opinion),), person=subject),
        Move("aside_verdict", manner="swayed" if swayed else "unswayed", person=subject),
    )
