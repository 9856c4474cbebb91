"""Noticing a question that has been asked before, or a story that has been told."""

from hashlib import blake2b

from tavern.conversation.moves import Move
from tavern.conversation.patron import Patron
from tavern.conversation.replies.newsworthy import at_the_bar
from worldsim.state.facts import Deed, Fact, Reading, Supposition, Temper


def noticing(patron: Patron, question: Move, answer: Move) -> Move:
    """The answer, prefaced with a word about the last time if the question is not new."""
    met, gist = patron.acquaintance, _gist(patron, answer)
    day, earlier = met.asked.get(question.id, (0, ""))
    met.forget_questions(before=patron.today - patron.talk.repeat_nights)
    met.note_question(question.id, patron.today, gist)
    if day == patron.today and gist == earlier:
        return answer._replace(preface=Move("asked_again"))
    if day == patron.today and answer.facts:
        return answer._replace(preface=Move("asked_for_more"))
    lasting = answer.facts and not any(isinstance(fact, Temper | Deed) for fact in answer.facts)
    if day and patron.today - day <= patron.talk.repeat_nights and gist == earlier and lasting:
        return answer._replace(preface=Move("asked_before", night=day))
    return answer


def in_brief(patron: Patron, move: Move) -> Move:
    """An event that they have told already, or that the barkeep saw, is only touched on."""
    first = move.facts[0] if move.facts else None
    if not (isinstance(first, Deed) and (patron.last_said(first) or at_the_bar(patron, first))):
        return move
    return move._replace(ties=("again", *move.ties[1:]))


def still(patron: Patron, report: Move, advised: int) -> Move:
    """A snag that they have reported since the day they were `advised` needs only a reminder."""
    if report.name == "report_stuck" and patron.last_said(report.facts[0]) > advised:
        return report._replace(name="report_still_stuck")
    return report


def _gist(patron: Patron, answer: Move) -> str:
    """The same for two answers that a listener could not tell apart."""
    parts = (answer.name, *sorted(_sense(patron, fact) for fact in answer.facts))
    return blake2b(" ".join(parts).encode(), digest_size=4).hexdigest()


def _sense(patron: Patron, fact: Fact) -> str:
    reading = fact.reading if isinstance(fact, Supposition) else fact
    if isinstance(reading, Reading):
        return f"{fact.topic}={patron.almanac.tuning.levels.of(reading.term.name, reading.value)}"
    return repr(fact)
