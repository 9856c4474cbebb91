"""Answering a dilemma with yes, no, wait or what you know, and the course that each sets."""

from collections.abc import Iterator
from dataclasses import replace

from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import Offers, exchange
from tavern.conversation.moves import CHAT, Move
from tavern.conversation.patron import Patron
from tavern.conversation.replies.attribution import parties_to
from tavern.conversation.state.patron_state import Quandary
from tavern.conversation.topics.telling.news import take_news, telling
from tavern.packs.content.dilemmas import Answer
from worldsim.conditions.expressions import all_hold
from worldsim.conditions.vocabulary import FEELINGS, Binding, Term
from worldsim.society.lie_exposure import give_up
from worldsim.state.facts import Debunked, Deed, Reading, Wish
from worldsim.state.intents import Act, Aim
from worldsim.state.mind import Claim
from worldsim.state.person import Suggestion

# The barkeep's move for each answer, and the patron's in reply.
ANSWERS: dict[str, Answer] = {"answer_yes": "yes", "answer_wait": "wait", "answer_no": "no"}
_TAKEN: dict[Answer, str] = {"yes": "take_yes", "wait": "take_wait", "no": "take_no"}
# What is known of a story settles what to do about it.
_VERDICTS: dict[str, Answer] = {"confirm": "yes", "refute": "no"}


def _answering(name: str) -> Offers:
    def offers(barkeep: Barkeep) -> Iterator[Move]:
        if torn := barkeep.seat.torn:
            yield Move(name, manner=torn.dilemma, person=torn.act.target, act=torn.act, under=CHAT)

    return offers


@exchange("answer_no", _answering("answer_no"))
@exchange("answer_wait", _answering("answer_wait"))
@exchange("answer_yes", _answering("answer_yes"))
def take_answer(patron: Patron, prompt: Move) -> Move:
    return _accept(patron, patron.acquaintance.quandaries[prompt.manner], ANSWERS[prompt.name])


def _accept(patron: Patron, quandary: Quandary, answer: Answer) -> Move:
    act, target = _resolve(patron, quandary, answer), quandary.act.target
    plans = (Wish(patron.id, Aim("do", *act)),) if act else ()
    return Move(_TAKEN[answer], facts=plans, manner=quandary.dilemma, person=target)


def what_is_known(barkeep: Barkeep, torn: Quandary) -> Move:
    """The barkeep's `answer`: the thing that bears most on it, or an honest "I don't know"."""
    unsure = Move("answer", manner="unsure", person=torn.act.target, under=CHAT)
    if torn.story:
        return unsure._replace(manner=_verdict(barkeep, torn.story) or unsure.manner)
    for claim in _clues(barkeep, torn):
        told = telling(barkeep, "answer", (), claim, CHAT)
        if not (told.lie or told.confided or claim.source.teller == barkeep.patron):
            return told._replace(manner="know", person=torn.act.target)
    return unsure


def _verdict(barkeep: Barkeep, story: Deed) -> str:
    """A story is confirmed by having seen it, or by having it from someone who was in it."""
    if any(verdict.of == story.topic for verdict in barkeep.believed(Debunked)):
        return "refute"
    sources = (claim.source for claim in barkeep.mind.rivals(story))
    sure = any(each.how == "seen" or each.teller in {*parties_to(story)} - {""} for each in sources)
    return "confirm" if sure and not barkeep.invented(story) else ""


def _clues(barkeep: Barkeep, torn: Quandary) -> Iterator[Claim]:
    """What they would most like to know, then a rival for it, then any other feeling for them."""
    terms = [Term(name, torn.act.target, barkeep.patron) for name in FEELINGS]
    if torn.clue and torn.clue.name in FEELINGS:
        row = barkeep.mind.row("romance", torn.clue.first) if torn.clue.name == "romance" else {}
        rivals = (torn.clue._replace(second=other) for other in sorted(row) if row[other])
        terms = [torn.clue, *rivals, *terms]
    for claim in filter(None, map(barkeep.mind.claim_on, terms)):
        fact = claim.fact
        assert isinstance(fact, Reading)
        if fact.term == torn.clue or fact.says_something(barkeep.almanac):
            yield claim


def make_up_own_mind(patron: Patron, prompt: Move) -> Move:
    """Told what the barkeep knows, they decide by it. Told nothing, they will ask again."""
    quandary = next(
        each
        for each in patron.acquaintance.quandaries.values()
        if each.day == patron.today and each.act.target == prompt.person
    )
    if prompt.manner in _VERDICTS:
        return _accept(patron, quandary, _VERDICTS[prompt.manner])
    if not prompt.facts:
        patron.warm_to_candour()
        return Move("sleep_on_it", person=prompt.person)
    taken, dilemma = take_news(patron, prompt), patron.room.dilemmas[quandary.dilemma]
    sure = all_hold(dilemma.hinges_on, patron.view, Binding(patron.id, prompt.person))
    answer: Answer = "yes" if sure and _known(patron, quandary.clue) else "wait"
    act = _resolve(patron, quandary, answer)
    return taken._replace(coda=Move("decide", manner=answer if act else "nothing", act=act))


def _known(patron: Patron, clue: Term | None) -> bool:
    """Nobody is decided by what they have merely assumed of another's feelings."""
    if clue is None or clue.first == patron.id or clue.name not in FEELINGS:
        return True
    return patron.person.mind.value(clue) is not None


def _resolve(patron: Patron, quandary: Quandary, answer: Answer) -> Act | None:
    """Take the course that an answer sets. Returns what they now mean to do, if anything."""
    course, person = patron.room.dilemmas[quandary.dilemma].course(answer), patron.person
    target, turns = quandary.act.target, (patron.turn,)
    patron.acquaintance.note_quandary(replace(quandary, answer=answer))
    for effect in course.effects:
        patron.world.apply(effect.ground(patron.view, Binding(patron.id, target)), "", turns)
    if course.disbelieves and quandary.story and (claim := person.mind.on(quandary.story)):
        give_up(patron.world, person, claim, turns)
    if answer != "yes":
        # They leave it alone for as long as they would if they had just tried it.
        person.start_cooldown(quandary.act, patron.world.now)
    person.think_afresh()
    if course.does is None or course.does not in patron.almanac.actions:
        patron.remember(f"told_{answer}", quandary.act)
        return None
    act = Act(course.does, target)
    standing = any(each.act == act and not each.once for each in person.suggestions)
    person.drop_advice(act)
    person.take_advice(Suggestion(act, patron.turn, patron.today, once=not standing))
    return act
