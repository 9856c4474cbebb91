"""A bar is no place for a private word."""

from collections.abc import Sequence
from dataclasses import replace

from tavern.conversation.moves import Move
from tavern.game.state import GameState
from tavern.packs.content import BARKEEP
from worldsim import chance
from worldsim.agency.hearing import hear
from worldsim.definitions.vocabulary import FEELINGS
from worldsim.state.facts import Deed, Fact, Reading, debunking
from worldsim.state.mind import Source


def eavesdropper(state: GameState, prompt: Move, replies: Sequence[Move]) -> str | None:
    """Let one other guest catch the news in an exchange, now and then. Returns who did."""
    evening, world = state.evening, state.world
    said = [(BARKEEP, prompt), *((evening.patron, reply) for reply in replies)]
    news = [(who, move, fact) for who, move in said for fact in move.facts if _juicy(state, fact)]
    news = [each for each in news if not any(debunking(each[2], "") in r.facts for r in replies)]
    others = [name for name in state.present() if name != evening.patron]
    roll = chance.draw(world.seed, world.now.day, evening.minute, "overheard")
    odds = state.content.tuning.evening.overhearing
    if not (news and others and roll < odds and world.almanac.tuning.systems.gossip):
        return None
    person = world.people[others[int(roll / odds * len(others))]]
    for who, move, fact in news:
        source = Source("heard", who, turns=(state.turn,) if who == BARKEEP else ())
        known_to = tuple(sorted((person.id, evening.patron)))
        claim = replace(move.claim(fact, source, world.now), known_to=known_to)
        if hear(world, person, claim) == "denied" and move.lie:
            person.doubts.append(claim)
    return person.id


def _juicy(state: GameState, fact: Fact) -> bool:
    almanac = state.world.almanac
    if isinstance(fact, Deed):
        return fact.weight(almanac) > almanac.tuning.memory.notable
    if not isinstance(fact, Reading) or fact.term.name not in FEELINGS:
        return False
    return almanac.tuning.levels.marked(fact.term.name, fact.value)
