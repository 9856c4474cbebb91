"""What people take from what they see and are told, and how it moves them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from worldsim import chance
from worldsim.agency.appraisal import undergo
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.checks import ANY
from worldsim.definitions.expressions import Call, Change
from worldsim.definitions.vocabulary import FEELINGS, Binding, Term
from worldsim.state.events import Event
from worldsim.state.facts import Deed, Fact, Find, Method, Prospect, Reading
from worldsim.state.mind import Claim, Mind, Source
from worldsim.state.outlook import Outlook
from worldsim.state.person import Person
from worldsim.state.world import World

Reception = Literal["new", "known", "doubted"]


def look_around(world: World, person: Person, crowd: Sequence[Person]) -> set[str]:
    """Take in the place and the company. Returns those who were not there a moment ago."""
    before, person.company = person.company, tuple(o.id for o in crowd if o is not person)
    for name, gauge in world.almanac.definitions.gauge.items():
        if gauge.of == "place":
            term = Term(name, person.place)
            if world.read(term) != Outlook(world.almanac, person, world.now).read(term):
                notice(world, person, term)
    sought = person.intention.seeking if person.intention else ""
    if sought and sought not in person.company:
        notice(world, person, Term("at", sought, person.place))
    return set(person.company).difference(before)


def notice(world: World, person: Person, term: Term) -> None:
    person.mind.learn(Claim(Reading(term, world.read(term)), world.now, Source("seen")))


def witness(world: World, event: Event, present: Sequence[Person]) -> None:
    """Everyone present learns what was done and what it showed, and some take it to heart."""
    deed, action = event.deed, world.almanac.actions[event.deed.action]
    outcome = action.outcome[deed.outcome]
    goods = [t for t, _ in event.changes if t.name == "has" and world.almanac.items[t.second].price]
    public = _readings(world, [*goods, *_shown(world, deed, outcome.reveals)])
    private = _readings(world, _shown(world, deed, outcome.confides))
    for person in present:
        party = person.id in (deed.actor, deed.target)
        if deed.interest(world.almanac) > 0:
            seen = Source("seen", event=deed.id, turns=event.because)
            absorb(person.mind, world.almanac, Claim(deed, deed.when, seen))
        for reading in public + private if party else public:
            if reading.term.first != person.id:
                person.mind.learn(Claim(reading, deed.when, Source("seen", event=deed.id)))
        if person.id == deed.target:
            undergo(world, person, deed, event.changes)
        elif not party:
            _look_on(world, person, deed, event.because)


def hear(world: World, person: Person, claim: Claim) -> Reception:
    """Tell someone a thing. What they already knew leaves them exactly as they were."""
    fact, outlook = claim.fact, Outlook(world.almanac, person, world.now)
    if already_knows(outlook, fact):
        return "known"
    before = outlook.read(fact.term) if isinstance(fact, Reading) else 0
    absorb(person.mind, world.almanac, claim)
    if person.mind.on(fact) != claim:
        return "doubted"
    if isinstance(fact, Deed):
        _look_on(world, person, fact, claim.source.turns)
    elif isinstance(fact, Reading) and fact.term.name in FEELINGS:
        for change in _sympathies(outlook, fact.term, fact.value - before):
            world.apply(change, "", claim.source.turns)
    return "new"


def already_knows(outlook: Outlook, fact: Fact) -> bool:
    match fact:
        case Reading(term, value):
            level, held = outlook.almanac.tuning.levels.of, outlook.mind.value(term)
            own = term.first == outlook.me or (term.name == "dating" and term.second == outlook.me)
            return own or (held is not None and level(term.name, held) == level(term.name, value))
        case Deed() if outlook.me in (fact.actor, fact.target):
            return True
        case Find(item, place, action):
            return item in outlook.yields(action, place)
        case Method(action):
            return outlook.knows_how(action)
    return outlook.mind.knows(fact)


def absorb(mind: Mind, almanac: Almanac, claim: Claim) -> None:
    """Learn a claim, and whatever plainly follows from it."""
    mind.learn(claim)
    for fact in _implied(almanac, claim.fact):
        # Knowledge of how the world works keeps its first source, which is the one that mattered.
        if isinstance(fact, Reading) or not mind.knows(fact):
            mind.learn(Claim(fact, claim.about, claim.source))


def _implied(almanac: Almanac, fact: Fact) -> Iterator[Fact]:
    if isinstance(fact, Reading):
        yield from fact.sides()[1:]
    if not isinstance(fact, Deed):
        return
    action = almanac.actions[fact.action]
    outcome = action.outcome[fact.outcome]
    if fact.item and action.binds.item in ("ware", "yield"):
        yield Find(fact.item, fact.place, fact.action)
    if outcome.hidden:
        yield Prospect(fact.action, fact.outcome)
    for effect in (*action.effects, *outcome.effects):
        if effect.subject.name == "dating":
            term, by = effect.ground(lambda _: 0, _roles(fact))
            yield from Reading(term, float(by > 0)).sides()


def _roles(deed: Deed) -> Binding:
    return Binding(deed.actor, deed.target, deed.item, deed.place)


def _shown(world: World, deed: Deed, shown: Iterable[Call]) -> Iterator[Term]:
    for call in shown:
        term = call.ground(_roles(deed))
        if term.second != ANY:
            yield term
        elif held := sorted(world.row(term.name, term.first)):
            roll = chance.draw(world.seed, deed.id, "shown", *term)
            yield term._replace(second=held[int(roll * len(held))])


def _readings(world: World, terms: Iterable[Term]) -> list[Reading]:
    return [side for term in terms for side in Reading(term, world.read(term)).sides()]


def _look_on(world: World, person: Person, deed: Deed, turns: tuple[int, ...]) -> None:
    """React to a deed between others, whether seen or heard of."""
    effects = world.almanac.actions[deed.action].outcome[deed.outcome].onlookers
    if effects:
        read = Outlook(world.almanac, person, world.now).read
        binding = _roles(deed)._replace(onlooker=person.id)
        changes = [effect.ground(read, binding) for effect in effects]
        undergo(world, person, deed, [world.apply(change, deed.id, turns) for change in changes])


def _sympathies(outlook: Outlook, feeling: Term, news: float) -> list[Change]:
    """How a listener's own feelings shift on hearing that someone else's differ by `news`.

    People warm to those who like them and side with their friends, and they resent their rivals.
    """
    tuning, me, (axis, holder, subject) = outlook.almanac.tuning.feeling, outlook.me, feeling
    if subject == me:
        return [Change(Term(axis, me, holder), tuning.reciprocity * news)]
    sway = tuning.sway * (news if axis == "friendship" else -news)
    most = outlook.almanac.quantities[axis].high
    return [
        Change(Term("friendship", me, one), sway * outlook.read(Term(axis, me, other)) / most)
        for one, other in ((holder, subject), (subject, holder))
    ]
