"""Noticing a question that has been asked before."""

from dataclasses import replace
from hashlib import blake2b

from tavern.conversation.moves import Move
from tavern.conversation.parties import Patron
from worldsim.state.facts import Fact, Reading, Supposition

# After this many nights, nobody minds being asked again.
_REMEMBERED_FOR = 5


def noticing(patron: Patron, question: Move, answer: Move) -> Move:
    """The answer, prefaced with a word about the last time if the question is not new."""
    asked, gist = patron.acquaintance.asked, _gist(patron, answer)
    day, earlier = asked.get(question.id, (0, ""))
    for stale in [key for key, (on, _) in asked.items() if patron.today - on > _REMEMBERED_FOR]:
        del asked[stale]
    asked[question.id] = patron.today, gist
    if day == patron.today and gist == earlier:
        return replace(answer, preface=Move("asked_again"))
    if day == patron.today and answer.facts:
        return replace(answer, preface=Move("asked_for_more"))
    if day and patron.today - day <= _REMEMBERED_FOR and gist == earlier and answer.facts:
        return replace(answer, preface=Move("asked_before", night=day))
    return answer


def _gist(patron: Patron, answer: Move) -> str:
    """The same for two answers that a listener could not tell apart."""
    parts = (answer.name, *sorted(_sense(patron, fact) for fact in answer.facts))
    return blake2b(" ".join(parts).encode(), digest_size=4).hexdigest()


def _sense(patron: Patron, fact: Fact) -> str:
    reading = fact.reading if isinstance(fact, Supposition) else fact
    if isinstance(reading, Reading):
        return f"{fact.topic}={patron.almanac.tuning.levels.of(reading.term.name, reading.value)}"
    return repr(fact)
