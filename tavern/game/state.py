"""Everything about a game in progress that is not wording."""

from dataclasses import dataclass, field

from tavern.conversation.parties import Acquaintance, Barkeep, Patron, Seat
from tavern.packs.content import Content, Story
from worldsim.state.facts import Fact
from worldsim.state.mind import Mind
from worldsim.state.world import World


@dataclass(slots=True)
class Evening:
    """`patron` is whoever has the barkeep's ear, and `just_said` the facts of their last words."""

    minute: int = 0
    dishes: tuple[str, ...] = ()
    seats: dict[str, Seat] = field(default_factory=dict)
    patron: str = ""
    just_said: tuple[Fact, ...] = ()


@dataclass
class GameState:
    content: Content
    story: Story
    world: World
    mind: Mind
    acquaintances: dict[str, Acquaintance]
    evening: Evening
    turn: int = 0

    def patron(self, name: str) -> Patron:
        seat, dishes = self.evening.seats.get(name) or Seat(), self.evening.dishes
        tuning = self.content.tuning.evening
        return Patron(self.world, name, seat, self.acquaintances[name], tuning, dishes, self.turn)

    def barkeep(self, facing: str) -> Barkeep:
        almanac, now, seat = self.world.almanac, self.world.now, self.evening.seats[facing]
        acquaintance = self.acquaintances[facing]
        return Barkeep(almanac, self.mind, now, facing, seat, acquaintance, self.evening.dishes)


def callers(content: Content, story: Story) -> list[str]:
    """Everyone who could ever come to the bar in a story."""
    return sorted(
        name
        for name, person in content.person.items()
        if content.place[person.home].world == story.world
        if person.regular or name in story.first_night
    )
