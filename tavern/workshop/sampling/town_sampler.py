"""Samples of the game's lines, as someone would say them after a real day in the town."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count, repeat
from random import Random

from tavern.game.setup import Setup
from tavern.game.wording import names_in
from tavern.language.expansion.deck import Deck, pick
from tavern.language.expansion.trace import tracing
from tavern.language.scopes.move_scopes import Scope
from tavern.language.verbalizer import Verbalizer, Voice
from tavern.packs.content.models import BARKEEP
from tavern.packs.files.sources import Pack
from tavern.packs.grammar.keys import Key
from tavern.packs.grammar.rulebook import RuleBook
from tavern.packs.grammar.voices import cast_of, with_borrowed_voices
from tavern.workshop.game_shapes import shapes_for
from tavern.workshop.lint.reachability import Reachability
from tavern.workshop.sampling.sampler import Sample, Sampler, SampleRequest, satisfying
from tavern.workshop.sampling.subjects import SampleDay, SampleSubject
from tavern.workshop.shapes import Shapes
from tavern.workshop.signatures import meanings
from tavern.workshop.specimens import referents_of

_USUAL = {"mood": "calm", "position": "first"}
_OF_THE_WHOLE_LINE = ("story", "night", "nature", "stance", "heart", "trust")
_ELSEWHERE = "This is not said in this story's world. Choose another story with --story."
_INVENTED = "made up, since nothing of the kind happened today"
# A move may be declared with more kinds of fact than the game gives it, so a rule that fails in
# one subject is tried in others before it is called faulty.
_TRIES = 12


class TownSampler(Sampler):
    """A source of samples of the game's lines, about a simulated day in the town."""

    def __init__(self, book: RuleBook, setup: Setup) -> None:
        super().__init__(with_borrowed_voices(book, cast_of(setup.content)))
        self.setup = setup
        content = setup.content
        people = content.people_of(setup.story.world)
        self.speakers = tuple(sorted(people, key=lambda name: not content.person[name].regular))
        self.conditions = meanings().keys()

    def samples(self, request: SampleRequest, seed: int, traced: bool = True) -> Iterator[Sample]:
        """Any subject that suits the request will do, and a real one is preferred."""
        keys = self.book.get(request.symbol, {})
        if not keys or (request.key and request.key not in keys):
            yield from repeat(Sample("", fault=_ELSEWHERE))
        book, symbol = self.narrowed(request)
        verbalizer = Verbalizer([book], names_in(self.setup), self.setup.name)
        slots = {name: text for name, text in request.given.items() if name not in meanings()}
        deck, rng, suited = Deck(), Random(str(seed)), dict[Hashable, list[list[SampleSubject]]]()
        setting = {"story": self.setup.story_id} | {
            name: value for name, value in request.given.items() if name in _OF_THE_WHOLE_LINE
        }
        for number in count():
            wanted = _USUAL | dict(request.given) | satisfying(request.key, rng)
            if (asked := tuple(wanted.items())) not in suited:
                suited[asked] = self._suited(request.symbol, wanted)
            for _ in range(_TRIES):
                subject = pick(pick(suited[asked], rng), rng)
                voice = Voice(
                    subject.view,
                    request.hand_from(deck),
                    f"{seed}/{number}",
                    wanted["mood"],
                    setting=setting,
                )
                scope = _staged(subject, voice, wanted, [*book.get(symbol, ())], rng)
                with tracing() as steps:
                    text = verbalizer.word(
                        [(symbol, replace(scope, text=scope.text | slots))], voice
                    )
                if steps:
                    break
            deck.keep(voice.hand)
            if steps:
                yield Sample(text, steps[-1], remark="" if subject.real else _INVENTED)
            else:
                yield Sample("", fault=verbalizer.faults[-1])
            verbalizer.faults.clear()

    def story_with(self, person: str) -> str | None:
        content = self.setup.content
        stories = content.story.items()
        return next((name for name, s in stories if person in content.people_of(s.world)), None)

    @cached_property
    def _reach(self) -> Reachability:
        return Reachability(self.book, self._shapes)

    @cached_property
    def _shapes(self) -> Shapes:
        return shapes_for(self.setup.content.all_storylets)

    def _suited(self, symbol: str, wanted: Mapping[str, str]) -> list[list[SampleSubject]]:
        """The subjects that have most of what is wanted, real if any are, by their kind of fact."""
        packs = tuple(Pack(pack.content, ()) for pack in self.setup.packs)
        named = (wanted.get(role) for role in ("speaker", "listener"))
        patron = next((name for name in named if name in self.speakers), self.speakers[0])
        subjects = _day_of(replace(self.setup, packs=packs)).subjects(
            patron, self._family_of(symbol)
        )
        mood = wanted.get("temper", wanted["mood"])
        subjects = [
            each for each in subjects if each.scope.context.get("temper", mood) == mood
        ] or subjects
        merits = [
            (
                sum(_value_in(subject.scope, name) == value for name, value in wanted.items()),
                subject.real,
            )
            for subject in subjects
        ]
        best, kinds = max(merits), dict[str | None, list[SampleSubject]]()
        for subject, merit in zip(subjects, merits, strict=True):
            if merit == best:
                kinds.setdefault(subject.scope.context.get("kind"), []).append(subject)
        return list(kinds.values())

    def _family_of(self, symbol: str) -> str:
        """A symbol's own family if it has one, and otherwise that of something that calls it."""
        shapes = self._shapes
        if symbol in shapes.entries:
            return min(shapes.entries[symbol]).family
        things = shapes.things()
        if (own := symbol.partition("_")[0]) in things:
            return own
        callers = sorted(shape.id.family for shape in self._reach.shapes_of[symbol])
        return min(callers, key=lambda family: family not in things, default="")


@lru_cache(maxsize=1)
def _day_of(setup: Setup) -> SampleDay:
    """Grammars change no event, so one day serves until the content changes."""
    return SampleDay(setup)


def _staged(
    subject: SampleSubject,
    voice: Voice,
    wanted: Mapping[str, str],
    keys: Sequence[Key],
    rng: Random,
) -> Scope:
    """A subject's scope with what is wanted, and if no key would hold, with what one key asks."""
    context = subject.scope.context | dict(wanted)
    if subject.view.speaker in ("", BARKEEP):
        context |= {"speaker": subject.view.speaker, "mood": ""}
    if keys and not any(key.holds(voice.context | context) for key in keys):
        context = context | satisfying(pick(keys, rng), rng) | {"speaker": subject.view.speaker}
    return replace(subject.scope, context=context)


def _value_in(scope: Scope, name: str) -> str | None:
    """A move has no condition `item`, but a writer who sets one means the item that it is about."""
    if name in scope.context or name not in scope.referents:
        return scope.context.get(name)
    return referents_of(scope).get(name, scope).context.get(name)
