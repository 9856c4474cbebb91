"""Rent: taken before a day's endings are judged, and paid or missed in front of the room."""

from tavern.conversation.moves import Move
from tavern.conversation.replies.lookups import seen_mood
from tavern.game.night.public_acts import before_the_guests
from tavern.game.results import Utterance
from tavern.game.state import GameState
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.money import RENTS_MISSED, RENTS_PAID
from worldsim.conditions.vocabulary import Term


def collect(state: GameState) -> int | None:
    """If rent is due, take it or all that there is. Returns how far short the purse fell."""
    rent, world, last_night = state.story.rent, state.world, state.world.now.day - 1
    if rent is None or not last_night or rent.next_due(last_night) != last_night:
        return None
    purse = Term("has", BARKEEP, state.household_view().household.money)
    amount = rent.amount_for(last_night)
    short = max(0, amount - int(world.read(purse)))
    count = Term(RENTS_MISSED if short else RENTS_PAID, BARKEEP)
    world.set(purse, world.read(purse) - amount)
    world.set(count, world.read(count) + 1)
    return short


def announce(state: GameState, short: int | None) -> list[Utterance]:
    """The landlord's agent calls as the doors open, and the barkeep's best friend there speaks."""
    rent, world = state.story.rent, state.world
    if rent is None or short is None:
        return []
    deed = before_the_guests(state, BARKEEP, rent.missed if short else rent.paid)
    manner = "paid" if not short else "lenient" if rent.lenient else "warning"
    amount = rent.amount_for(world.now.day - 1)
    figures = ("rent", str(amount)), ("short", str(short)), ("nights", str(rent.every))
    said = [Utterance("", Move("rent_called", facts=(deed,), manner=manner, text=figures))]
    if guests := state.present():
        friend = max(guests, key=lambda name: world.value("trust", name, BARKEEP))
        fond = state.patron(friend).trusts(state.content.tuning.evening.helps)
        manner = "paid" if not short else "sorry" if fond else "unmoved"
        said.append(
            Utterance(friend, Move("rent_remarked", manner=manner), seen_mood(state.mind, friend))
        )
    if rent.rises:
        raised = (("rent", str(rent.amount_for(world.now.day))),)
        said.insert(1, Utterance("", Move("rent_raised", text=raised)))
    return said
