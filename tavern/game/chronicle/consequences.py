"""The moments at which a chain grows: a patron looks back, or the barkeep sees the connection."""

from dataclasses import replace
from itertools import takewhile

from tavern.conversation.engines.barkeep_engine import BarkeepEngine
from tavern.conversation.moves import Move
from tavern.game.chronicle.annals import Annals, Happening, Remark
from tavern.game.chronicle.chains import learned
from tavern.game.chronicle.recorder import keep
from tavern.game.results import Result, Utterance
from tavern.game.scenes.stage import BEAT
from tavern.game.state import GameState
from tavern.packs.content.models import BARKEEP
from worldsim.conditions.vocabulary import FEELINGS
from worldsim.state.facts import Deed, Motive, Reading

_RECOLLECTED = 3


def follow(state: GameState, patron: str, move: Move | None, result: Result) -> Result:
    """Write a turn into the chronicle, and add to it whatever it brings to light."""
    keep(state, patron, move, result)
    facts = (fact for each in result.said for fact in each.move.facts)
    events = (f.id if isinstance(f, Deed) else f.of for f in facts if isinstance(f, Deed | Motive))
    if not any(map(state.chronicle.traces, events)):
        return result
    annals = state.chronicle.whole()
    said = [line for each in result.said for line in (each, *_recollection(state, annals, each))]
    news = [(n, found) for n, each in enumerate(said) for found in _told_of(annals, each.move)]
    news.sort(key=lambda each: -each[1].deed.weight(state.world.almanac))
    for place, happening in news:
        if realisation := _realisation(state, annals, happening):
            if len(said[place].move.facts) > 1:
                which = Move("singled_out", mentions=happening.deed)
                realisation = realisation._replace(preface=which)
            # It waits for a pause, and does not break into a scene.
            beats = takewhile(lambda each: each.move.name == BEAT, said[place + 1 :])
            said.insert(place + 1 + len(list(beats)), Utterance("", realisation))
            break
    return result._replace(said=said)


def recalling(name: str, remark: Remark, manner: str = "") -> Move:
    """A move whose symbol can say what a remark was, as `#you_said#`, and on which `#night#`."""
    fact, listener = remark.fact, remark.listener
    stepped_in = ("between" if remark.subject else "alone") if remark.in_scene else ""
    # A feeling about the listener is left without its subject, for the grammar to use a pronoun.
    if isinstance(fact, Reading) and fact.term.name in FEELINGS and fact.term.second == listener:
        fact = replace(fact, term=fact.term._replace(second=""))
    return Move(
        name,
        manner=manner,
        person=listener,
        other=remark.subject,
        mentions=fact,
        text=(("night", str(remark.day)),),
        conditions=(("stepped_in", stepped_in),),
    )


def _recollection(state: GameState, annals: Annals, said: Utterance) -> list[Utterance]:
    """Someone who says why they did a thing also says what led up to it, if they remember."""
    motive = next((fact for fact in said.move.facts if isinstance(fact, Motive)), None)
    happening = annals.happenings.get(motive.of) if motive and said.speaker else None
    if happening is None or not happening.because:
        return []
    almanac, line = state.world.almanac, annals.lineage(happening)
    remembered = {each.deed for each in state.world.people[said.speaker].diary}
    told = {each.gist for each in line if learned(almanac, state.mind, each)}
    untold = {h.gist: h.deed for h in line if h.deed in remembered and h.gist not in told}
    deeds = sorted(untold.values(), key=lambda deed: -deed.weight(almanac))[:_RECOLLECTED]
    if not deeds:
        return []
    move = Move("recollect", facts=tuple(sorted(deeds, key=lambda deed: deed.when)))
    BarkeepEngine(state.barkeep(said.speaker)).listen(move)
    state.patron(said.speaker).note_said(deeds)
    return [said._replace(move=move)]


def _told_of(annals: Annals, move: Move) -> list[Happening]:
    """Being taken to task for one's own deed needs no pointing out."""
    found = [annals.happenings.get(fact.id) for fact in move.facts if isinstance(fact, Deed)]
    return [each for each in found if each and each.because and each.deed.actor != BARKEEP]


def _realisation(state: GameState, annals: Annals, happening: Happening) -> Move | None:
    """A consequence is pointed out only if it is the greatest yet of some remark."""
    almanac, today = state.world.almanac, state.world.now.day
    weight, remarks = happening.deed.weight(almanac), annals.remarks_behind(happening)
    earlier = (each for each in remarks if each.turn < state.turn)
    outdone = [each for each in earlier if annals.reached.get(each.turn, 0) < weight]
    if not (outdone and learned(almanac, state.mind, happening)):
        return None
    for remark in outdone:
        state.chronicle.point_out(remark, weight)
    move = recalling("because_of_you", outdone[0])
    if weight >= state.content.tuning.chronicle.momentous and outdone[0].day < today - 1:
        return move._replace(manner="payoff")
    return move._replace(manner={0: "tonight", 1: "last_night"}.get(today - outdone[0].day, ""))
