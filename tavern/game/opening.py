"""Opening time: who comes in tonight, and what the kitchen has made."""

from tavern.conversation.parties import Seat
from tavern.conversation.patron_engine import PatronEngine
from tavern.game.state import Evening, GameState
from worldsim import chance
from worldsim.definitions.fields import minutes_of


def open_doors(state: GameState) -> Evening:
    tuning, seed, day = state.content.tuning.evening, state.world.seed, state.world.now.day
    menu = sorted(set(state.story.menu), key=lambda dish: chance.draw(seed, day, "dish", dish))
    return Evening(
        minute=minutes_of(tuning.opens),
        dishes=tuple(sorted(menu[: tuning.dishes])),
        seats={name: Seat() for name in sorted(_guests(state))},
    )


def _guests(state: GameState) -> list[str]:
    """Whoever has business with the barkeep, then others by luck and by how long it has been."""
    tuning, seed, day = state.content.tuning.evening, state.world.seed, state.world.now.day
    if day == 1 and state.story.first_night:
        return list(state.story.first_night)

    def keenness(name: str) -> float:
        last_talked = max(state.acquaintances[name].said.values(), default=0)
        return chance.draw(seed, day, name, "comes") * min(day - last_talked + 1, 4)

    regulars = [name for name in sorted(state.acquaintances) if state.content.person[name].regular]
    due = [n for n in sorted(state.acquaintances) if PatronEngine(state.patron(n)).has_business()]
    others = sorted((name for name in regulars if name not in due), key=keenness, reverse=True)
    spread = tuning.most_guests - tuning.fewest_guests + 1
    wanted = tuning.fewest_guests + int(chance.draw(seed, day, "guests") * spread)
    # There is always room for one more, so that a few busy patrons cannot shut the rest out.
    return due + others[: max(wanted - len(due), len(due) < tuning.most_guests)]
