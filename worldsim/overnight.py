"""What a night's sleep does: people go home, feelings settle, and small things are forgotten."""

from worldsim.definitions.vocabulary import FEELINGS, Term
from worldsim.state.facts import Deed, Reading
from worldsim.state.mind import Claim
from worldsim.state.person import Person
from worldsim.state.world import World


def pass_night(world: World) -> None:
    for name, gauge in world.almanac.definitions.gauge.items():
        for owner in world.people if gauge.of == "person" else world.places:
            term = Term(name, owner)
            world.set(term, world.read(term) + gauge.overnight)
    for person in world.people.values():
        person.place, person.on_the_road = world.almanac.people[person.id].home, False
        person.times_today = {}
        _settle(world, person)
        _forget(world, person)


def _settle(world: World, person: Person) -> None:
    """Spirits sink back to calm, and feelings drift toward what they were at the start."""
    tuning, spirits = world.almanac.tuning.feeling, Term("spirits", person.id)
    world.set(spirits, world.read(spirits) * tuning.spirits_kept)
    by_nature = world.almanac.people[person.id].starting_values()
    for name in FEELINGS:
        for other, value in list(world.row(name, person.id).items()):
            drift = tuning.fade * (by_nature[name].get(other, 0) - value)
            world.set(Term(name, person.id, other), value + drift)


def _forget(world: World, person: Person) -> None:
    memory, today = world.almanac.tuning.memory, world.now.day

    def faded(deed: Deed) -> bool:
        notable = deed.interest(world.almanac) >= memory.notable
        return today - deed.when.day >= (memory.notable_days if notable else memory.minor_days)

    def stale(claim: Claim) -> bool:
        fact = claim.fact
        if isinstance(fact, Reading):
            old = today - claim.about.day >= memory.minor_days
            return fact.term.name == "at" or (fact.term.name == "has" and old)
        return isinstance(fact, Deed) and faded(fact)

    person.mind.forget(stale)
    person.diary = [experience for experience in person.diary if not faded(experience.deed)]
    recent = {
        key: tuple(cause for cause in causes if today - cause.day < memory.notable_days)
        for key, causes in person.causes.items()
    }
    person.causes = {key: causes for key, causes in recent.items() if causes}
