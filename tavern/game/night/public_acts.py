"""What is done in the tavern with everyone looking, such as a payment or a confession."""

from tavern.game.state import GameState
from worldsim.acting.unplanned_events import occur
from worldsim.perception.learning import absorb
from worldsim.state.facts import Deed
from worldsim.state.intents import Act
from worldsim.state.mind import Claim, Source


def before_the_guests(
    state: GameState,
    actor: str,
    action: str,
    target: str = "",
    causes: tuple[str, ...] = (),
    because: tuple[int, ...] = (),
    tag: str = "",
) -> Deed:
    """Have an act happen before tonight's guests and the barkeep. A `tag` tells repeats apart."""
    world, act = state.world, Act(action, target, place=state.story.place or "")
    room = [world.people[name] for name in state.present()]
    deed = occur(world, actor, act, room, because, tag=tag, causes=causes).deed
    absorb(state.mind, world.almanac, Claim(deed, deed.when, Source("seen", event=deed.id)))
    return deed
