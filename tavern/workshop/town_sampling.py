"""Samples of the game's lines, as someone would say them after a real day in the town."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from tavern.game.setup import Setup
from tavern.game.wording import names_in
from tavern.language.deck import Deck, pick
from tavern.language.fact_scopes import fact_scope
from tavern.language.scopes import Scope, Viewpoint
from tavern.language.trace import tracing
from tavern.language.verbalizer import Verbalizer, Voice, move_scope
from tavern.packs.content import BARKEEP
from tavern.packs.rulebook import RuleBook
from tavern.packs.sources import Pack
from tavern.workshop.lint.reach import Reach
from tavern.workshop.sampling import Request, Sample, Sampler, satisfying
from tavern.workshop.shapes import game_shapes
from tavern.workshop.signatures import signatures
from tavern.workshop.specimens import Specimens, by_family, outline_of, referents_of
from worldsim import Almanac, found, live_day
from worldsim.state.facts import Deed, Fact
from worldsim.state.world import World

_USUAL = {"position": "first"}
_INVENTED = "made up, since nothing of the kind happened today"


class _Scene(NamedTuple):
    """Something to speak of. It is `real` unless it rests on a fact that was made up."""

    scope: Scope
    view: Viewpoint
    real: bool


class _Day:
    """One simulated day, and the scenes that each person has from it."""

    def __init__(self, setup: Setup) -> None:
        self.world: World = found(Almanac(setup.content, setup.story.world), setup.seed)
        self._deeds = [event.deed for event in live_day(self.world)]
        self._menu = setup.story.menu
        self._stock: dict[str, tuple[Specimens, dict[str, list[Fact]]]] = {}
        self._scenes: dict[tuple[str, str], list[_Scene]] = {}

    def scenes(self, patron: str, family: str) -> list[_Scene]:
        if (patron, family) not in self._scenes:
            find = self._moves if family in signatures() else self._things
            self._scenes[patron, family] = list(find(patron, family))
        return self._scenes[patron, family]

    def _stock_of(self, patron: str) -> tuple[Specimens, dict[str, list[Fact]]]:
        if patron not in self._stock:
            world = self.world
            known = [claim.fact for claim in world.people[patron].mind.claims().values()]
            known += (deed for deed in self._deeds if patron in (deed.actor, deed.target))
            told = (f for f in known if not isinstance(f, Deed) or f.weight(world.almanac))
            specimens = Specimens(world.almanac, world.now, patron)
            real = by_family(specimens.view, dict.fromkeys(told))
            real["mood"] = specimens.facts["mood"]  # The mood is for the writer to choose.
            self._stock[patron] = specimens, real
        return self._stock[patron]

    def _moves(self, patron: str, symbol: str) -> Iterator[_Scene]:
        (specimens, real), signature = self._stock_of(patron), signatures()[symbol]
        sides = {"patron": (patron, BARKEEP), "barkeep": (BARKEEP, patron)}
        speaker, listener = sides.get(signature.side, ("", BARKEEP))
        view = replace(specimens.view, speaker=speaker, listener=listener)
        for told in (real, specimens.facts):
            for move in specimens.moves(symbol, signature, told):
                likely = (told is real or not move.facts) and move.item in ("", *self._menu)
                yield _Scene(move_scope(move, view), view, likely)

    def _things(self, patron: str, family: str) -> Iterator[_Scene]:
        specimens, real = self._stock_of(patron)
        view = specimens.view
        if family in specimens.facts:
            for told in (real, specimens.facts):
                for fact in told.get(family, ()):
                    yield _Scene(fact_scope(view, fact), view, told is real)
        elif things := specimens.things(family):
            yield from (_Scene(scope, view, True) for scope in things)
        else:
            yield from (_Scene(scope, view, False) for scope in self._within_moves(patron, family))

    def _within_moves(self, patron: str, family: str) -> Iterator[Scope]:
        """Lists, times and the like are met only as parts of something else."""
        few, seen = Specimens(self.world.almanac, self.world.now, patron), set[Hashable]()
        few.thin_out()
        rows = {row.has: row for row in signatures().values() if row.side == "patron"}.values()
        moves = (move for row in rows for move in few.moves(row.symbols[0], row))
        waiting = [move_scope(move, self._stock_of(patron)[0].view) for move in moves]
        for scope in waiting:
            referents = referents_of(scope).values()
            if (mark := (outline_of(scope), *map(outline_of, referents))) not in seen:
                seen.add(mark)
                waiting += referents
                yield from (each for each in referents if each.family == family)


class TownSampler(Sampler):
    def __init__(self, book: RuleBook, setup: Setup) -> None:
        super().__init__(book)
        self._setup = setup
        content = setup.content
        people = content.people_of(setup.story.world)
        self.speakers = tuple(sorted(people, key=lambda name: not content.person[name].regular))

    def samples(self, request: Request, seed: int, traced: bool = True) -> Iterator[Sample]:
        """Any scene that suits the request will do, and a real one is preferred."""
        book, symbol = self.narrowed(request)
        deck, rng = Deck(), Random(str(seed))
        given = {"mood": "calm", **request.given}
        verbalizer = Verbalizer([book], names_in(self._setup), self._setup.name)
        suited: dict[Hashable, list[_Scene]] = {}
        for number in count():
            wanted = given | satisfying(request.key, rng)
            wanted.setdefault("temper", wanted["mood"])
            if (asked := tuple(wanted.items())) not in suited:
                suited[asked] = self._suited(request.symbol, wanted)
            scope, view, real = pick(suited[asked], rng)
            slots = {k: v for k, v in request.given.items() if k not in _conditions()}
            scope = replace(scope, context=_USUAL | scope.context | wanted, text=scope.text | slots)
            if view.speaker in ("", BARKEEP):
                scope.context |= {"speaker": view.speaker, "mood": ""}
            voice = Voice(view, deck.hand(), f"{seed}/{number}", wanted["mood"])
            with tracing() as steps:
                text = verbalizer.word([(symbol, scope)], voice)
            deck.keep(voice.hand)
            if steps:
                yield Sample(text, steps[-1], remark="" if real else _INVENTED)
            else:
                yield Sample("", fault=verbalizer.faults.pop())

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self.book, game_shapes())

    def _suited(self, symbol: str, wanted: Mapping[str, str]) -> list[_Scene]:
        """The scenes that have most of what is wanted, and of those the real ones if any."""
        packs = tuple(Pack(pack.content, ()) for pack in self._setup.packs)
        day = _day_of(replace(self._setup, packs=packs))
        named = (wanted.get(role) for role in ("speaker", "listener"))
        patron = next((name for name in named if name in self.speakers), self.speakers[0])
        scenes = day.scenes(patron, self._family_of(symbol))
        scenes = scenes or [
            _Scene(
                Scope(symbol), Viewpoint(day.world.almanac, day.world.now, patron, BARKEEP), True
            )
        ]

        def merit(scene: _Scene) -> tuple[int, bool]:
            return sum(_value_in(scene.scope, k) == v for k, v in wanted.items()), scene.real

        best = max(map(merit, scenes))
        return [scene for scene in scenes if merit(scene) == best]

    def _family_of(self, symbol: str) -> str:
        """A symbol's own family if it has one, and otherwise that of something that calls it."""
        shapes = game_shapes()
        if symbol in shapes.entries:
            return min(shapes.entries[symbol]).family
        if (own := symbol.partition("_")[0]) in shapes.things():
            return own
        return min((shape.id.family for shape in self._reach.shapes_of[symbol]), default="")


@lru_cache(maxsize=1)
def _day_of(setup: Setup) -> _Day:
    """Grammars change no event, so one day serves until the content changes."""
    return _Day(setup)


def _conditions() -> set[str]:
    return {name for shape in game_shapes().by_id.values() for name in shape.conditions or ()}


def _value_in(scope: Scope, name: str) -> str | None:
    """A move has no condition `item`, but a writer who sets one means the item that it is about."""
    if name in scope.context or name not in scope.referents:
        return scope.context.get(name)
    return referents_of(scope).get(name, scope).context.get(name)
