"""Sets life changes in motion, and brings each to pass at its hour, as an ordinary act."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from tavern.conversation.moves import Move
from tavern.game.lives import newcomers
from tavern.game.lives.register import PendingChange
from tavern.game.results import Result, Utterance
from tavern.game.state import GameState
from tavern.packs.content.life_changes import Lasting, LifeChange
from worldsim.acting.unplanned_events import occur
from worldsim.conditions.expressions import all_hold
from worldsim.conditions.vocabulary import Binding
from worldsim.content.fields import minutes_of
from worldsim.day import live_day
from worldsim.perception.appraisal import remember, tone_of
from worldsim.perception.learning import absorb
from worldsim.society.residence import feel_for_good, move_away
from worldsim.state.clock import STEPS_PER_DAY, step_at
from worldsim.state.events import Event
from worldsim.state.founding import instruct
from worldsim.state.intents import Act
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Experience, Person
from worldsim.state.world import World


def set_in_motion(
    state: GameState,
    lasting: Iterable[Lasting],
    cast: Mapping[str, str],
    causes: Iterable[str] = (),
    because: Iterable[int] = (),
) -> None:
    """Have changes come to pass in the coming day, or in their `in_days`, if they still can.

    `causes` are the ids of the events behind them, and `because` the barkeep's turns.
    """
    behind = tuple(sorted(set(causes))), tuple(sorted(set(because)))
    for entry in lasting:
        day = state.world.now.day + entry.in_days
        state.lives.expect(PendingChange(entry.change, day, *_parties(entry, cast), *behind))


def possible(state: GameState, entry: Lasting, cast: Mapping[str, str]) -> bool:
    """Whether a change could come to pass as things stand."""
    return _possible(state, state.content.life_change[entry.change], *_parties(entry, cast))


def come_to_pass(state: GameState) -> Result:
    """Live the day as far as its last life change. Word of each reaches the tavern by dusk.

    No two share a step, and one for which there is no time left waits for tomorrow.
    """
    world, changes, told = state.world, state.content.life_change, Result([], [])
    overnight = world.now.step == STEPS_PER_DAY
    today, free = (world.now.day + 1, 0) if overnight else (world.now.day, world.now.step + 1)
    for due in sorted(state.lives.due(today), key=lambda each: changes[each.change].at):
        change = changes[due.change]
        step = max(free, step_at(minutes_of(change.at)))
        if step >= STEPS_PER_DAY:
            continue
        told.events.extend(live_day(world, until=step))
        state.lives.strike_off(due)
        if _possible(state, change, due.who, due.whom):
            told.said.append(_bring_about(state, due))
            told.events.extend(world.take_log())
        free = step + 1
    return told


def _parties(entry: Lasting, cast: Mapping[str, str]) -> tuple[str, str]:
    return cast[entry.who] if entry.who else "", cast[entry.whom] if entry.whom else ""


def _possible(state: GameState, change: LifeChange, who: str, whom: str) -> bool:
    world, almanac = state.world, state.world.almanac
    if change.does not in almanac.actions:
        return False
    if change.arrives:
        return bool(newcomers.waiting(state))
    if not all(name in almanac.residents for name in filter(None, (who, whom))):
        return False
    if change.calling:
        calling = state.content.calling[change.calling]
        elsewhere = not set(calling.routine.values()) <= almanac.places.keys()
        if elsewhere or calling.trade == almanac.trades[who]:
            return False
    return all_hold(almanac.actions[change.does].requires, world, Binding(who, whom))


def _bring_about(state: GameState, due: PendingChange) -> Utterance:
    world, change = state.world, state.content.life_change[due.change]
    who = newcomers.bring_in(state, due.successor_to) if change.arrives else due.who
    event = _enact(world, change, replace(due, who=who))
    deed = event.deed
    feel_for_good(world, change.for_good, deed.binding)
    if change.moves_in:
        world.alter(replace(world.circumstances_of(due.whom), home=world.almanac.homes[who]))
    if change.calling:
        world.alter(replace(world.circumstances_of(who), calling=change.calling))
        knows = state.content.calling[change.calling].knows
        instruct(world.people[who].mind, world.almanac, knows, who)
    if change.leaves:
        move_away(world, world.people[who])
    if change.then:
        day, causes = world.now.day + change.then.in_days, (deed.id,)
        sequel = PendingChange(change.then.change, day, causes=causes, because=due.because)
        state.lives.expect(replace(sequel, successor_to=who))
    state.lives.enter(deed)
    absorb(state.mind, world.almanac, Claim(deed, deed.when, Source("heard", event=deed.id)))
    about = (("about", world.almanac.people[who].about),)
    move = Move("life_changed", facts=(deed,), manner=due.change, person=who, other=due.whom)
    return Utterance("", move._replace(text=about))


def _enact(world: World, change: LifeChange, due: PendingChange) -> Event:
    almanac, actor = world.almanac, world.people[due.who]
    place = change.place if change.place in almanac.places else None
    act = Act(change.does, due.whom, place=place or almanac.homes[due.who])
    present = _gathering(world, change, act.place, [*filter(None, (due.who, due.whom))])
    for person in present:
        person.move_to(act.place)
        person.occupy(world.now.after(1), on_the_road=False)
    event = occur(world, due.who, act, present, due.because, causes=due.causes)
    joy = almanac.actions[change.does].outcome[event.deed.outcome].joy
    tone = tone_of(actor, event.deed, joy, event.changes)
    remember(world, actor, Experience(event.deed, joy, tone))
    return event


def _gathering(world: World, change: LifeChange, place: str, parties: list[str]) -> list[Person]:
    """The parties, whoever is on the spot, and those who care enough to walk there."""

    def comes(person: Person) -> bool:
        fondest = max(world.value("friendship", person.id, party) for party in parties)
        drawn = change.draws is not None and fondest >= change.draws
        near = world.almanac.within_a_walk(person.place, place)
        free = not person.on_the_road and (person.place == place or (drawn and near))
        return person.id in parties or free

    return list(filter(comes, world.residents()))
