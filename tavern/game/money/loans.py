"""Loans that have fallen due: repaid, put off or never to be seen again, by who borrowed."""

from tavern.conversation.moves import Move
from tavern.conversation.replies.lookups import seen_mood
from tavern.conversation.state.household import Loan
from tavern.game.night.public_acts import before_the_guests
from tavern.game.results import Utterance
from tavern.game.state import GameState
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.money import Lending
from worldsim import chance
from worldsim.conditions.expressions import all_hold
from worldsim.conditions.vocabulary import Binding


def bringing_money(state: GameState) -> set[str]:
    """Those who have it, and mean to pay it back. The others are in no hurry to come in."""
    rules = _rules(state)
    return {name for name, loan in _due(state) if rules and _pays(state, rules, name, loan)}


def settle(state: GameState) -> list[Utterance]:
    """What each of tonight's guests has to say about a loan that is due."""
    rules, said = _rules(state), []
    for name, loan in _due(state):
        if rules and name in state.evening.seats and (move := _answer(state, rules, name, loan)):
            said.append(Utterance(name, move, seen_mood(state.mind, name)))
    return said


def _answer(state: GameState, rules: Lending, name: str, loan: Loan) -> Move | None:
    """An excuse is made once. The honest and the shifty make it alike."""
    affairs, today = state.affairs, state.world.now.day
    pays = _pays(state, rules, name, loan)
    overdue = loan.excused and today >= loan.day + rules.days + rules.grace
    if pays or (overdue and not _means_to(state, rules, name, loan)):
        action = rules.repays if pays else rules.defaults
        deed = before_the_guests(state, name, action, BARKEEP, (loan.event,), (loan.turn,))
        state.acquaintances[name].note_said([deed.topic], today)
        affairs.close_loan(name)
        return Move("repay_loan" if pays else "default_on_loan", facts=(deed,))
    if loan.excused:
        return None
    affairs.note_loan(name, loan._replace(excused=True))
    return Move("excuse_loan")


def _rules(state: GameState) -> Lending | None:
    return state.agenda.household.loan if state.agenda.household else None


def _due(state: GameState) -> list[tuple[str, Loan]]:
    rules, today = _rules(state), state.world.now.day
    loans = state.household_view().loans()
    return [(name, loan) for name, loan in loans if rules and today >= loan.day + rules.days]


def _pays(state: GameState, rules: Lending, name: str, loan: Loan) -> bool:
    needs = state.world.almanac.actions[rules.repays].requires
    able = all_hold(needs, state.world, Binding(name, BARKEEP))
    return able and _means_to(state, rules, name, loan)


def _means_to(state: GameState, rules: Lending, name: str, loan: Loan) -> bool:
    """The roll is the loan's own, so only a change in how they stand can change the answer."""
    odds = rules.keeps_word.evaluate(state.world, Binding(name))
    return chance.draw(state.world.seed, loan.day, name, "keeps word") < odds
