"""How troubles come into the room: their people speak as the night opens, and the narrator."""

from collections.abc import Iterator, Sequence
from string import Template

from tavern.conversation.moves import Move
from tavern.game.results import Utterance
from tavern.game.scenes.beats import Performance
from tavern.game.scenes.stage import Showing
from tavern.game.state import GameState
from tavern.game.troubles.docket import Affliction
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import Beat
from tavern.packs.content.troubles import LAPSED, MET, MISSED
from worldsim.perception.learning import absorb
from worldsim.state.facts import Fact
from worldsim.state.mind import Claim


class _AcrossTheBar(Performance):
    """A trouble's beats. What is told to the barkeep is not told to the room."""

    def _tell(self, claim: Claim, who: str, to: str) -> Fact:
        if to != BARKEEP:
            return super()._tell(claim, who, to)
        source = claim.source._replace(how="heard", teller=who, origin=claim.source.origin or who)
        absorb(self.state.mind, self.world.almanac, Claim(claim.fact, claim.about, source))
        self.state.patron(who).note_said([claim.fact])
        return claim.fact


def speakers(state: GameState) -> set[str]:
    """Those who have a trouble to bring tonight, or the end of one."""
    return {
        affliction.cast[role]
        for affliction, marks, beats in _parts(state)
        for beat in beats
        if not beat.after or not set(marks).isdisjoint(beat.after)
        for role in (beat.who, beat.to)
        if role in affliction.cast
    }


def tonight(state: GameState) -> list[Utterance]:
    """Those that have ended, any that begins, and a reminder of those with one night left."""
    said = []
    for affliction, marks, beats in _parts(state):
        performance = _AcrossTheBar(state, Showing(affliction.casting, state.turn, marks))
        performance.play(beats)
        said += [*performance.said, Utterance("", _news_of(state, affliction))]
    for affliction in (each for each in state.troubles.open if each.due == state.world.now.day + 1):
        said.append(Utterance("", _news_of(state, affliction)._replace(name="trouble_presses")))
    return said


def with_names(state: GameState, affliction: Affliction, text: str) -> str:
    """Some of a trouble's own text, with its people for its roles."""
    people = state.content.person
    return Template(text).substitute(
        {role: people[who].name for role, who in affliction.casting.cast}
    )


def how_it_ended(state: GameState, affliction: Affliction) -> Move:
    trouble = state.content.trouble[affliction.kind]
    ending = trouble.ending.get(affliction.ending)
    manner = (MET if ending.met else MISSED) if ending else LAPSED
    slots = {"aim": trouble.aim, "outcome": ending.text if ending else ""}
    text = tuple((slot, with_names(state, affliction, each)) for slot, each in slots.items())
    return Move("trouble_ends", manner=manner, text=text)


def _news_of(state: GameState, affliction: Affliction) -> Move:
    if affliction.ending:
        return how_it_ended(state, affliction)
    trouble = state.content.trouble[affliction.kind]
    slots = {"aim": trouble.aim, "stake": trouble.stake, "nights": str(trouble.nights)}
    text = tuple((slot, with_names(state, affliction, each)) for slot, each in slots.items())
    return Move("trouble_begins", text=text)


def _parts(state: GameState) -> Iterator[tuple[Affliction, tuple[str, ...], Sequence[Beat]]]:
    troubles, today = state.content.trouble, state.world.now.day
    for affliction in state.troubles.ended_on(today):
        yield (
            affliction,
            tuple(troubles[affliction.kind].marks_of(affliction.ending)),
            troubles[affliction.kind].then,
        )
    for affliction in state.troubles.begun_on(today):
        yield affliction, (), troubles[affliction.kind].beats
