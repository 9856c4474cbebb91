"""Who stands with whom. In a crowd, people gather with those who share a social mask."""

from collections.abc import Sequence

from worldsim import chance
from worldsim.state.person import Person
from worldsim.state.world import World


def circles(world: World, crowd: Sequence[Person]) -> list[Sequence[Person]]:
    """A crowd as conversations. They re-form every so often."""
    tuning = world.almanac.tuning.gossip
    count = -(-len(crowd) // tuning.circle)
    if count == 1:
        return [crowd]
    spell = (world.seed, world.now.day, world.now.step // tuning.circle_steps)

    def place_in_line(person: Person) -> tuple[float, float]:
        roll, factions = chance.draw(*spell, person.id, "circle"), _factions(world, person)
        faction = chance.pick(factions, roll) if factions else person.id
        return chance.draw(*spell, faction, "faction"), roll

    line = sorted(crowd, key=place_in_line)
    return [line[n * len(line) // count : (n + 1) * len(line) // count] for n in range(count)]


def _factions(world: World, person: Person) -> list[tuple[str, float]]:
    masks = world.almanac.masks
    return [
        (link.mask, link.influence) for link in person.links if masks[link.mask].layer == "social"
    ]
