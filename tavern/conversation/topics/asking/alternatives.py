"""Questions about what they did not do: Oliver and Mateas's rejected and invalid alternatives."""

from functools import lru_cache

from tavern.conversation.act_menus import ActMenu
from tavern.conversation.exchanges import FACES_REMEMBERED, exchange
from tavern.conversation.forms import Form
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.patron import Patron
from worldsim.content.almanac import Almanac
from worldsim.deciding.introspection import misgiving, way_to
from worldsim.state.events import Alternative
from worldsim.state.facts import Deed
from worldsim.state.intents import SCRUPLES, Act, Lack, Obstacle, joined

# "Why didn't you give Bo anything?" is a whole question.
_ACTS = ActMenu("ask_why_not", submenu(ASK, "why_not"), roles=1)


@exchange("ask_alternative", under=_ACTS.under)
def tell_alternative(patron: Patron, prompt: Move) -> Move:
    """The weightiest that they have not yet spoken of tonight."""
    if not patron.trusts(patron.tuning.helps):
        return Move("dodge")
    for each in _remembered(patron):
        told = patron.acquaintance.said.get(_topic(each)) == patron.today
        if not (told or _done(patron, each.act)) and (answer := _account(patron, each)):
            return answer if answer.name == "dodge" else answer._replace(manner="offered")
    return Move("no_alternative")


@lru_cache(maxsize=FACES_REMEMBERED)
def _questions(almanac: Almanac, others: tuple[str, ...]) -> list[Move | Form]:
    return _ACTS.offers(almanac, others, {})


@exchange("ask_why_not", lambda barkeep: _questions(barkeep.almanac, barkeep.others))
def tell_why_not(patron: Patron, prompt: Move) -> Move:
    """What they made of it at the time, or if it never came up, what would stop them."""
    assert prompt.act
    act = prompt.act
    if not patron.trusts(patron.tuning.helps):
        return Move("dodge")
    if deed := _done(patron, act):
        # What was done on the quiet is not owned up to for the asking.
        owned = deed.visibility(patron.almanac) == 1 or patron.opens_up()
        return Move("but_i_did", facts=(deed,)) if owned else Move("dodge")
    if act.habit in patron.person.times_today and not act.item:  # Too slight for the diary.
        return Move("did_in_passing", act=act)
    for each in _remembered(patron):
        if each.act.fulfils(act) and (answer := _account(patron, each)):
            return answer
    for scruple in patron.person.held_back:
        if scruple.act.fulfils(act) and (answer := _stopped(patron, act, None, scruple.obstacle)):
            return answer
    route = way_to(patron.tomorrow, act)
    lack = route.impasses[0].lack if route.impasses else None
    obstacle = misgiving(patron.view, act) or (None if route.in_prospect else route.obstacle)
    answer = _stopped(patron, act, lack, obstacle)
    if answer is None:
        return Move("never_thought", act=act)
    return answer if answer.name == "dodge" else answer._replace(manner="unconsidered")


def _remembered(patron: Patron) -> list[Alternative]:
    return sorted(patron.person.alternatives.values(), key=lambda each: (-each.weight, each.act))


def _account(patron: Patron, passed: Alternative) -> Move | None:
    """What ruled it out, or else what they did instead and what for."""
    patron.acquaintance.note_said([_topic(passed)], patron.today)
    if stopped := _stopped(patron, passed.act, passed.lack, passed.obstacle):
        return stopped
    chosen = next((each for each in patron.person.diary if each.deed.id == passed.instead), None)
    if chosen is None or not chosen.reason:
        return None
    return Move("chose_otherwise", facts=(chosen.deed,), act=passed.act, aim=chosen.reason[-1])


def _stopped(patron: Patron, act: Act, lack: Lack | None, obstacle: Obstacle | None) -> Move | None:
    if obstacle is None:
        return Move("didnt_know", act=act, lack=lack) if lack else None
    if obstacle.kind in SCRUPLES and obstacle.kind != "principle" and not patron.opens_up():
        return Move("dodge")
    return Move("was_prevented", act=act, obstacle=obstacle)


def _done(patron: Patron, act: Act) -> Deed | None:
    today = (each.deed for each in patron.person.diary if each.deed.when.day == patron.today)
    return next((d for d in today if d.actor == patron.id and d.act.fulfils(act)), None)


def _topic(passed: Alternative) -> str:
    return joined("alternative", passed.act.id)
