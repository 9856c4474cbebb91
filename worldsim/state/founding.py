"""The world on the eve of its first day."""

from worldsim import chance
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.models import Character, Knowledge
from worldsim.definitions.vocabulary import Binding, Term
from worldsim.state.clock import BEGINNING
from worldsim.state.facts import Fact, Find, Method, Reading
from worldsim.state.mind import Claim, Mind, Source
from worldsim.state.person import Person
from worldsim.state.world import World

# How many of those who share a mask a person starts out knowing.
_FELLOWS = 3


def found(almanac: Almanac, seed: int) -> World:
    """Build a world with everyone at home, as content describes them."""
    people = {name: Person(name, character.home) for name, character in almanac.people.items()}
    world = World(almanac, seed, BEGINNING, people, {place: {} for place in almanac.places})
    strangers = almanac.definitions.person.keys() - people.keys()
    for name, character in almanac.people.items():
        _shape(world, people[name], character)
        for quantity, values in character.starting_values().items():
            about_people = almanac.quantities[quantity].sorts[1] == "person"
            for key in (key for key in values if not about_people or key not in strangers):
                world.set(Term(quantity, name, key), values[key])
        if character.dating in people:
            world.set(Term("dating", name, character.dating), 1)
    for name, person in people.items():
        _know(person.mind, _about_acquaintances(world, name))
        instruct(person.mind, almanac, almanac.people[name].knows)
    return world


def instruct(mind: Mind, almanac: Almanac, knowledge: Knowledge) -> None:
    """Give a mind what content says that it starts with."""
    facts: list[Fact] = [Method(action) for action in knowledge.how if action in almanac.actions]
    for action, sites in almanac.sites.items():
        for place, site in sites.items():
            facts += [Find(item, place, action) for item in site.yields if item in knowledge.where]
    for belief in knowledge.that:
        term, value = belief.ground(lambda _: 0, Binding())
        sorts = almanac.quantities[term.name].sorts
        named = [arg for arg, sort in zip(term[1:], sorts, strict=False) if sort == "person"]
        if all(person in almanac.people for person in named):
            facts += Reading(term, almanac.quantities[term.name].clamp(value)).sides()
    _know(mind, facts)


def _shape(world: World, person: Person, character: Character) -> None:
    """Give someone their masks and traits, each off by as much as they vary, and their fellows."""
    almanac = world.almanac

    def varied(value: float, *what: str) -> float:
        off = character.varies * (2 * chance.draw(world.seed, person.id, *what) - 1)
        return round(min(1.0, max(0.0, value + off)), 3)

    links = almanac.links(character.links)
    person.links = tuple(
        each._replace(influence=varied(each.influence, each.mask)) for each in links
    )
    for name, trait in sorted(almanac.definitions.trait.items()):
        if (value := varied(character.traits.get(name, trait.usual), name)) != trait.usual:
            person.traits[name] = value
    for link in (link for link in links if almanac.masks[link.mask].fellowship):
        wearers = (
            k for k, v in almanac.people.items() if any(w.mask == link.mask for w in v.links)
        )
        # The same roll from both sides, so that fellows mostly pick each other.
        rolls = {k: chance.draw(world.seed, link.mask, *sorted((k, person.id))) for k in wearers}
        rolls.pop(person.id)
        for fellow in sorted(rolls, key=rolls.__getitem__)[-_FELLOWS:]:
            fellowship = almanac.masks[link.mask].fellowship * (0.5 + rolls[fellow] / 2)
            world.set(Term("friendship", person.id, fellow), fellowship)


def _about_acquaintances(world: World, person: str) -> list[Fact]:
    """People know how their friends and enemies regard them, and who those are seeing."""
    facts: list[Fact] = []
    for other in world.row("friendship", person):
        regard = Term("friendship", other, person)
        facts.append(Reading(regard, world.read(regard)))
        for partner in world.row("dating", other):
            facts += Reading(Term("dating", other, partner), 1.0).sides()
    return facts


def _know(mind: Mind, facts: list[Fact]) -> None:
    for fact in facts:
        mind.learn(Claim(fact, BEGINNING, Source("known")))
