"""The world on the eve of its first day."""

from worldsim.definitions.almanac import Almanac
from worldsim.definitions.models import Knowledge
from worldsim.definitions.vocabulary import Binding, Term
from worldsim.state.clock import BEGINNING
from worldsim.state.facts import Fact, Find, Method, Reading
from worldsim.state.mind import Claim, Mind, Source
from worldsim.state.person import Person
from worldsim.state.world import World


def found(almanac: Almanac, seed: int) -> World:
    """Build a world with everyone at home, as content describes them."""
    people = {name: Person(name, character.home) for name, character in almanac.people.items()}
    world = World(almanac, seed, BEGINNING, people, {place: {} for place in almanac.places})
    for name, character in almanac.people.items():
        for quantity, values in character.starting_values().items():
            about_people = almanac.quantities[quantity].sorts[1] == "person"
            for key in (key for key in values if key in people or not about_people):
                world.set(Term(quantity, name, key), values[key])
        if character.dating in people:
            world.set(Term("dating", name, character.dating), 1)
    for name, person in people.items():
        _know(person.mind, _about_acquaintances(world, name))
        instruct(person.mind, almanac, almanac.people[name].knows)
    return world


def instruct(mind: Mind, almanac: Almanac, knowledge: Knowledge) -> None:
    """Give a mind what content says that it starts with."""
    facts: list[Fact] = [Method(action) for action in knowledge.how]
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
