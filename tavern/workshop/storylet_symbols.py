"""The symbols that a storylet asks the grammar for, and what it brings to each."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from tavern.conversation.moves import Move
from tavern.game.scenes.beats import scene_move
from tavern.game.scenes.stage import BEAT, Casting
from tavern.language.scopes.move_scopes import Viewpoint
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import KNOWN, Beat, BeliefPattern, Storylet
from tavern.workshop.specimens import Specimens
from worldsim.conditions.vocabulary import Term
from worldsim.state.clock import BEGINNING
from worldsim.state.facts import Deed, Fact, Reading, Secret
from worldsim.state.mind import Claim, Source


class SpokenPart(NamedTuple):
    """A beat or an option, as the grammar sees it. `path` is where it is written.

    It is chiefly `about` one of its `patterns`. With no `beat`, the barkeep says it.
    """

    name: str
    storylet: Storylet
    path: tuple[str, ...]
    says: str
    patterns: Mapping[str, BeliefPattern]
    about: str | None
    beat: Beat | None = None

    @property
    def symbol(self) -> str:
        return f"{self.name}_{self.says}"

    @property
    def values(self) -> dict[str, set[str]]:
        """The conditions whose values the storylet narrows."""
        storylet, options = self.storylet, self.storylet.option
        done = {pick for beat in storylet.beats + storylet.then for pick in beat.picks}
        values = {
            "option": {"", *options},
            "did": {"", *done, *(o.does or "" for o in options.values())},
        }
        if self.beat is None or not self.beat.who:
            values["speaker"] = {"" if self.beat else BARKEEP}
        return values

    def specimens(self, made_up: Specimens) -> Iterator[Move]:
        """Enough moves to show each kind of fact that its patterns could match."""
        cast = tuple(zip(self.storylet.cast, cycle(made_up.people), strict=False))
        kinds = {name: _facts_for(each, made_up) for name, each in self.patterns.items()}
        return self._moves(cast, kinds, made_up.fields["item"][0])

    def view(self, made_up: Specimens) -> Viewpoint:
        """Who says it to whom, in the cast that `understudied` has."""
        cast, beat = self._understudies(made_up), self.beat
        if beat is None:
            speaker, listener = BARKEEP, self.storylet.option[self.path[-1]].to or ""
        else:
            speaker, listener = (beat.who, beat.to or "") if beat.who else ("", BARKEEP)
        speaker, listener = (cast.get(role, role) for role in (speaker, listener))
        return replace(made_up.view, speaker=speaker, listener=listener)

    def understudied(self, made_up: Specimens) -> Iterator[Move]:
        """Moves that could really be made: each fact fits its pattern, and is about the cast."""
        cast = self._understudies(made_up)
        kinds = {name: _fitting(each, cast, made_up) for name, each in self.patterns.items()}
        return self._moves(tuple(cast.items()), kinds, made_up.fields["item"][-1])

    def _moves(
        self, cast: tuple[tuple[str, str], ...], kinds: Mapping[str, list[Fact]], gift: str
    ) -> Iterator[Move]:
        for n in range(max(map(len, kinds.values()), default=1)):
            facts = ((name, told[n % len(told)]) for name, told in kinds.items())
            about = tuple((name, Claim(fact, BEGINNING, Source("seen"))) for name, fact in facts)
            move = scene_move(BEAT, Casting(self.name, cast, about), self.says, self.about)
            yield move._replace(item=gift) if self.beat and self.beat.picks else move

    def _understudies(self, made_up: Specimens) -> dict[str, str]:
        """The specimens' own patron speaks, or else takes the first role."""
        speaker = self.beat.who if self.beat else None
        roles = sorted(self.storylet.cast, key=lambda role: role != speaker)
        first, *others = made_up.people
        people = (made_up.view.speaker, first, *reversed(others))
        return dict(zip(roles, cycle(people), strict=False))


def parts_by_symbol(storylets: Mapping[str, Storylet]) -> dict[str, SpokenPart]:
    return {part.symbol: part for each in storylets.items() for part in spoken_parts(*each)}


def spoken_parts(name: str, storylet: Storylet) -> Iterator[SpokenPart]:
    for field, beats in (("beats", storylet.beats), ("then", storylet.then)):
        for n, beat in enumerate(beats):
            path, about = ("storylet", name, field, str(n)), beat.tells or beat.about
            yield SpokenPart(name, storylet, path, beat.says, storylet.about, about, beat)
    for key, option in storylet.option.items():
        known = {KNOWN: option.knows} if option.knows else {}
        path, about = ("storylet", name, "option", key), KNOWN if known else option.tells
        yield SpokenPart(name, storylet, path, f"option_{key}", {**storylet.about, **known}, about)


def _facts_for(pattern: BeliefPattern, made_up: Specimens) -> list[Fact]:
    if pattern.quantity is None:
        return made_up.facts["secret" if pattern.secret else "event"]
    one, other = made_up.people[0], made_up.people[-1]
    return made_up.facts.get(pattern.quantity) or [Reading(Term("spirits", one, other), 1)]


def _fitting(pattern: BeliefPattern, cast: Mapping[str, str], made_up: Specimens) -> list[Fact]:
    """If nothing could match, which lint reports, anything of its kind will do."""
    spare = [name for name in made_up.people if name not in cast.values()] or made_up.people
    actor = cast.get(pattern.actor, pattern.actor) if pattern.actor else spare[0]
    target = cast.get(pattern.target, pattern.target) if pattern.target else spare[-1]
    almanac, kind = made_up.view.almanac, _facts_for(pattern, made_up)
    low = -math.inf if pattern.at_least is None else pattern.at_least
    high = math.inf if pattern.at_most is None else pattern.at_most
    found: list[Fact] = []
    for fact in kind:
        match fact:
            case Deed() if pattern.fits(fact.action, fact.outcome, fact.categories(almanac)):
                found.append(replace(fact, actor=actor, target=fact.target and target))
            case Reading(Term(name, _, second), value):
                term = Term(name, actor, second if second in almanac.items else target)
                found.append(Reading(term, min(max(value, low), high)))
            case Secret(_, secret):
                found.append(Secret(actor, secret))
    return list(dict.fromkeys(found)) or kind[:1]
