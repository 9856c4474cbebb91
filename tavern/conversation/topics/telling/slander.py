"""Any false tale about the barkeep: tracing it, denying it, and facing its author."""

from collections.abc import Iterator
from dataclasses import replace

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import Offers, exchange
from tavern.conversation.moves import Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.testimony.exhibits import is_proven
from tavern.packs.content.models import BARKEEP
from worldsim.acting.unplanned_events import occur
from worldsim.conditions.vocabulary import Term
from worldsim.perception.appraisal import remember
from worldsim.society.lie_exposure import give_up, settle_doubts
from worldsim.state.facts import Debunked, Deed, Fact, Provenance, debunking
from worldsim.state.intents import Act
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Experience, Person

_SLANDER = submenu((), "slander")


def _slanders(barkeep: Barkeep) -> list[Deed]:
    denied = (verdict.of for verdict in barkeep.believed(Debunked) if not verdict.origin)
    tales = (claim.fact for claim in map(barkeep.mind.on_topic, denied) if claim)
    return [tale for tale in tales if isinstance(tale, Deed) and tale.actor == BARKEEP]


def _questions(barkeep: Barkeep) -> Iterator[Move]:
    for deed in _slanders(barkeep):
        if not barkeep.mind.knows(Provenance(barkeep.patron, deed.topic, "")):
            yield Move("ask_rumour", (deed.id,), mentions=deed, under=_SLANDER)


@exchange("ask_rumour", _questions)
def name_the_teller(patron: Patron, prompt: Move) -> Move:
    """Its author lies: in a case by naming a teller, and otherwise by claiming to have seen it."""
    assert prompt.mentions
    if not patron.trusts(patron.tuning.helps):
        return Move("wont_help")
    whence = _provenance(patron, prompt.mentions)
    if whence is None:
        return Move("rumour_unheard", mentions=prompt.mentions)
    name = "rumour_from" if whence.teller else "rumour_seen"
    return Move(name, facts=(whence,), person=whence.teller, mentions=prompt.mentions)


def _denials(barkeep: Barkeep) -> Iterator[Move]:
    """A confession made before the room can be cited. One made in private cannot."""
    aloud = barkeep.tuning.deeds.get("charge")
    for deed in _slanders(barkeep):
        verdicts = barkeep.mind.rivals(debunking(deed, ""))
        if all(claim.source.teller != barkeep.patron for claim in verdicts):
            confession = next((d for d in barkeep.believed(Deed) if d.action == aloud), None)
            manner, confessor = ("confessed", confession.actor) if confession else ("", "")
            if confession and confession.topic in barkeep.acquaintance.heard:
                manner = "heard_it"
            yield Move(
                "deny_rumour", (deed.id,), (), manner, confessor, mentions=deed, under=_SLANDER
            )


@exchange("deny_rumour", _denials)
def weigh_denial(patron: Patron, prompt: Move) -> Move:
    """With a confession they need only listen. Without, it is one word against another."""
    assert prompt.mentions
    cleared, claim = (debunking(prompt.mentions, ""),), patron.person.mind.on(prompt.mentions)
    if claim is None:
        aloud, mind = patron.tuning.deeds.get("charge"), patron.person.mind
        if any(d.action == aloud and c.source.how == "seen" for d, c in mind.believed(Deed)):
            return Move("heard_the_confession", facts=cleared, person=prompt.person)
        return Move("dont_believe_it", facts=cleared)
    whence = _provenance(patron, prompt.mentions)
    teller = whence.teller if whence else ""
    manner = "confessed" if prompt.person else ""
    if hear_denial(patron, prompt.mentions, confessed=bool(prompt.person)):
        return Move("take_your_word", facts=cleared, manner=manner, person=teller)
    return Move("trust_the_teller", manner=manner, person=teller) if teller else Move("stand_by_it")


def hear_denial(patron: Patron, tale: Fact, *, confessed: bool = False, proof: int = 0) -> bool:
    """Whether they give a tale up, which they do if they trust the barkeep well above its teller.

    Any `proof` that they are shown counts as so much trust. An author who has named a teller makes
    the same show as anyone, or it would give them away.
    """
    claim, whence = patron.person.mind.on(tale), _provenance(patron, tale)
    if not (claim and whence and whence.teller):
        return False
    needed = patron.view.read(Term("trust", patron.id, whence.teller)) + patron.talk.clears_name
    if not patron.trusts(patron.tuning.helps if confessed else int(needed) - proof):
        return False
    if claim.source.origin == patron.id:
        patron.person.mind.learn(Claim(debunking(tale, ""), patron.world.now, Source("known")))
    else:
        give_up(patron.world, patron.person, claim, (patron.turn,))
    return True


def _of_a_suspect(name: str) -> Offers:
    """Someone who has been named as a teller, or who claims to have seen it."""

    def offers(barkeep: Barkeep) -> Iterator[Move]:
        for deed in _slanders(barkeep):
            links = (link for link in barkeep.believed(Provenance) if link.of == deed.topic)
            named = any((link.teller or link.person) == barkeep.patron for link in links)
            confessions = (barkeep.tuning.deeds.get("charge"), barkeep.tuning.deeds.get("plead"))
            settled = any(each.action in confessions for each in barkeep.believed(Deed))
            if named and not settled and barkeep.tuning.deeds.get(name) in barkeep.almanac.actions:
                book, mind = barkeep.casebook, barkeep.mind
                proof = "proven" if book.is_open and is_proven(book, mind, barkeep.patron) else ""
                yield Move(name, (deed.id,), manner=proof, mentions=deed, under=_SLANDER)

    return offers


@exchange("charge", _of_a_suspect("charge"))
def answer_charge(patron: Patron, prompt: Move) -> Move:
    """Only for a story's plain `rumour`. In a case, a charge opens a hearing instead."""
    if _guilty(patron, prompt):
        return _confess(patron, prompt, "confess_to_all", patron.room.present)
    patron.count_as("wronged")
    return _not_me(patron, prompt, "wronged")


@exchange("plead", _of_a_suspect("plead"))
def answer_plea(patron: Patron, prompt: Move) -> Move:
    """In a case, the guilty answer as the innocent do until there is no story left to tell."""
    witness = patron.room.witnesses.get(patron.id)
    cornered = witness is None or (prompt.manner == "proven" and not witness.is_hiding)
    if not (cornered and _guilty(patron, prompt)):
        return _not_me(patron, prompt, "only_passed_it_on")
    if not patron.trusts(patron.talk.clears_name):
        return Move("stand_by_it", manner="cornered" if witness else "")
    confession = _confess(patron, prompt, "confess_in_private", (patron.id,))
    motive = next((e for e in witness.slights if e.target == patron.id), None) if witness else None
    if motive is None:
        return confession
    return confession._replace(manner="cornered", coda=Move("give_reason", mentions=motive))


def _guilty(patron: Patron, prompt: Move) -> bool:
    claim = patron.person.mind.on(prompt.mentions) if prompt.mentions else None
    return claim is not None and claim.source.origin == patron.id


def _not_me(patron: Patron, prompt: Move, name: str) -> Move:
    assert prompt.mentions
    whence = _provenance(patron, prompt.mentions)
    if whence is None:
        return Move("rumour_unheard", mentions=prompt.mentions)
    return Move(name, facts=(whence,), person=whence.teller)


def _confess(patron: Patron, prompt: Move, name: str, hearers: tuple[str, ...]) -> Move:
    assert prompt.mentions
    world, room = patron.world, patron.room
    act = Act(patron.tuning.deeds[prompt.name], BARKEEP, place=room.place)
    present = [world.people[hearer] for hearer in hearers]
    event = occur(world, patron.id, act, present, (patron.turn,), tag=str(room.minute))
    patron.person.mind.drop(prompt.mentions.topic, patron.id)
    # Those who hear it give the story up there and then, and not in their own time.
    for hearer in (each for each in present if each is not patron.person):
        settle_doubts(world, hearer, room.place, str(room.minute))
        _know_that_all_heard(hearer, patron, hearers)
    _be_ashamed(patron, event.deed)
    verdict = debunking(prompt.mentions, patron.id)
    patron.person.mind.learn(Claim(verdict, world.now, Source("known")))
    return Move(name, facts=(event.deed, debunking(prompt.mentions, "")))


def _know_that_all_heard(hearer: Person, liar: Patron, hearers: tuple[str, ...]) -> None:
    """Each has found the liar out, but it is no news to tell the others."""
    for deed, claim in hearer.mind.stories(liar.id):
        if deed.when == liar.world.now:
            hearer.mind.learn(replace(claim, known_to=tuple(sorted({*claim.known_to, *hearers}))))


def _be_ashamed(patron: Patron, confession: Deed) -> None:
    """However good their day was, this is what they are left feeling."""
    lowest = patron.almanac.quantities["spirits"].low
    remember(patron.world, patron.person, Experience(confession, lowest, "sad"))
    spirits = Term("spirits", patron.id)
    patron.world.set(spirits, min(patron.view.read(spirits), -patron.almanac.tuning.feeling.moody))


def _provenance(patron: Patron, tale: Fact) -> Provenance | None:
    """Who told them, unless they lie about it. They remember even once they disbelieve it."""
    mind, topic = patron.person.mind, tale.topic
    if (witness := patron.room.witnesses.get(patron.id)) and witness.names:
        return Provenance(patron.id, topic, witness.names)
    if claim := mind.on(tale):
        return Provenance(patron.id, topic, claim.source.teller)
    remembered = mind.on(Provenance(patron.id, topic, ""))
    return remembered.fact if remembered and isinstance(remembered.fact, Provenance) else None
