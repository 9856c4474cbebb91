"""Suggesting actions, taking them back, and hearing how they went."""

from collections.abc import Iterator
from functools import lru_cache

from tavern.conversation.act_menus import ActMenu
from tavern.conversation.barkeep import Barkeep
from tavern.conversation.exchanges import FACES_REMEMBERED, Offers, exchange
from tavern.conversation.forms import Form
from tavern.conversation.moves import ASK, SUGGEST, Move, submenu
from tavern.conversation.patron import Patron
from tavern.conversation.topics.asking.goals import stuck
from tavern.conversation.topics.chat.dilemmas import stop_holding_off
from tavern.conversation.topics.chat.memories import last_time
from tavern.conversation.topics.telling.news import take_news
from worldsim.content.almanac import Almanac
from worldsim.deciding.introspection import hindrance, misgiving, way_to
from worldsim.state.facts import Method, Wish
from worldsim.state.intents import Act, Aim
from worldsim.state.mind import Claim
from worldsim.state.person import Suggestion

_PROGRESS = submenu(ASK, "advice")
_WITHDRAW = submenu(SUGGEST, "withdraw")
_ACTS = ActMenu("suggest", SUGGEST)


@lru_cache(maxsize=FACES_REMEMBERED)
def _menu(
    almanac: Almanac, others: tuple[str, ...], methods: tuple[tuple[Method, Claim], ...]
) -> list[Move | Form]:
    return _ACTS.offers(almanac, others, {method.action: claim for method, claim in methods})


def _suggestions(barkeep: Barkeep) -> list[Move | Form]:
    """Advice to do what the barkeep knows how to do has that knowledge as its basis."""
    return _menu(barkeep.almanac, barkeep.others, tuple(barkeep.claims(Method)))


@exchange("suggest", _suggestions)
def weigh_suggestion(patron: Patron, prompt: Move) -> Move:
    """To suggest what they cannot do is to teach it, if the barkeep can (Oliver and Mateas)."""
    assert prompt.act
    act = prompt.act
    if obstacle := misgiving(patron.view, act):
        return Move("refuse", act=act, obstacle=obstacle)
    if not patron.trusts(patron.almanac.actions[act.action].trust_needed):
        return Move("wont_be_led", act=act)
    reply = _take_on(patron, act)
    if prompt.basis is None or patron.view.knows_how(act.action):
        return reply
    method = prompt.basis.fact
    taken = take_news(patron, Move("tell_how", facts=(method,), basis=prompt.basis))
    if not patron.view.knows_how(act.action):
        return reply
    patron.note_heard(method.topic)
    lesson = Move("learn_how", mentions=method)
    return reply._replace(facts=(*reply.facts, *taken.facts), preface=lesson)


def _take_on(patron: Patron, act: Act) -> Move:
    person, earlier = patron.person, _standing(patron, act)
    if earlier and earlier.result is None:
        return Move("already_agreed", act=act)
    person.drop_advice(act)
    stop_holding_off(patron, act)
    habits = [each for each in person.suggestions if not each.once]
    if len(habits) >= patron.almanac.tuning.advice.most_standing:
        patron.seat.weigh(act)
        return Move("too_many", act=act)
    person.take_advice(Suggestion(act, patron.turn, patron.today))
    return Move("accept", facts=(_advised(patron, act),), act=act, coda=last_time(patron, act))


def _each_standing(name: str, under: tuple[Move, ...] = ()) -> Offers:
    def offers(barkeep: Barkeep) -> Iterator[Move]:
        for act in barkeep.standing_advice():
            yield Move(name, (act.id,), act=act, under=under)

    return offers


@exchange("withdraw", _each_standing("withdraw", _WITHDRAW))
def drop_suggestion(patron: Patron, prompt: Move) -> Move:
    assert prompt.act
    patron.person.drop_advice(prompt.act)
    return Move("drop", facts=(_advised(patron, prompt.act, held=False),), act=prompt.act)


def _swaps(barkeep: Barkeep) -> Iterator[Move]:
    if barkeep.seat.weighing:
        new = Aim("advice", *barkeep.seat.weighing)
        for act in barkeep.standing_advice():
            yield Move("replace", (act.id,), act=act, aim=new)


@exchange("replace", _swaps, urgent=True)
def swap_suggestion(patron: Patron, prompt: Move) -> Move:
    assert prompt.aim
    dropped, act = drop_suggestion(patron, prompt), prompt.aim.act
    patron.person.take_advice(Suggestion(act, patron.turn, patron.today))
    return Move("accept", facts=(_advised(patron, act), *dropped.facts), manner="instead", act=act)


def _second_thoughts(barkeep: Barkeep) -> Iterator[Move]:
    if barkeep.seat.weighing:
        yield Move("never_mind", act=barkeep.seat.weighing)


@exchange("never_mind", _second_thoughts, urgent=True)
def keep_suggestions(patron: Patron, prompt: Move) -> Move:
    return Move("keep_plans")


@exchange("ask_suggestion", _each_standing("ask_suggestion", _PROGRESS))
def tell_progress(patron: Patron, prompt: Move) -> Move:
    assert prompt.act
    suggestion = _standing(patron, prompt.act)
    assert suggestion
    return report(patron, suggestion)


def report(patron: Patron, suggestion: Suggestion) -> Move:
    """How a suggestion went, or what has kept them from it."""
    act, deed = suggestion.act, suggestion.result
    if deed is not None:
        return Move("report_tried", facts=(deed,), manner=patron.how_it_went(deed), act=act)
    if impasses := way_to(patron.tomorrow, act).impasses:
        return Move("report_stuck", facts=(stuck(patron, impasses[0]),), act=act)
    if suggestion.day == patron.today:
        return Move("report_not_yet", act=act)
    return Move("report_stopped", act=act, obstacle=hindrance(patron.view, act))


def _standing(patron: Patron, act: Act) -> Suggestion | None:
    return next((each for each in patron.person.suggestions if each.act == act), None)


def _advised(patron: Patron, act: Act, held: bool = True) -> Wish:
    return Wish(patron.id, Aim("advice", *act), held)
