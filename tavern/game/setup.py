"""What a game is made from: a story, a seed, a name and the packs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tavern.packs.content.models import Content
from tavern.packs.content.reader import load_content
from tavern.packs.content.stories import Story
from tavern.packs.files.sources import Pack, SourceFile, built_in
from tavern.packs.grammar.merging import load_grammars
from tavern.packs.grammar.reader import read_grammar
from tavern.packs.grammar.rulebook import RuleBook
from tavern.packs.grammar.voices import Speaker, cast_of, with_borrowed_voices
from worldsim.content.checks import did_you_mean

DEFAULT_STORY = "sandbox"
DEFAULT_NAME = "Barkeep"
LONGEST_NAME = 40

_Layers = tuple[tuple[SourceFile, ...], ...]


class SetupError(Exception):
    """A game cannot start as asked. The message names the cause and the cure."""


@dataclass(frozen=True)
class Setup:
    """What a game is made from.

    `packs` are those that the game began with, the built-in one first. With no `background`, the
    barkeep has the first that the story's world offers.
    """

    story_id: str
    seed: int
    name: str
    packs: tuple[Pack, ...]
    background: str = ""

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.story_id not in self.content.story:
            cure = did_you_mean(self.story_id, self.content.story)
            raise SetupError(f"There is no story {self.story_id!r}. {cure}")
        offered = backgrounds_in(self.content, self.story)
        if self.background and self.background not in offered:
            cure = did_you_mean(self.background, offered) if offered else "It has none to choose."
            raise SetupError(f"This story has no background {self.background!r}. {cure}")

    @cached_property
    def content(self) -> Content:
        return content_of(self.packs, self.story_id)

    @property
    def story(self) -> Story:
        return self.content.story[self.story_id]

    def rulebooks(self, extra: Sequence[Pack]) -> list[RuleBook]:
        """Today's wording with `extra` over it and the game's own beneath, then today's alone."""
        today, own = (built_in().grammars,), tuple(pack.grammars for pack in self.packs)
        layers = today + self._own_worlds(extra) + tuple(pack.grammars for pack in extra)
        world, cast = self.story.world, cast_of(self.content)
        if own[:1] == today and not any((*layers[1:], *own[1:])):
            return [_rulebook(today, (), world, cast)]
        return [_rulebook(layers, own, world, cast), _rulebook(today, (), world, cast)]

    def _own_worlds(self, extra: Sequence[Pack]) -> _Layers:
        """A world's words stay on top when its game is resumed, unless its pack is given again."""
        given = {_folder_of(source) for pack in extra for source in pack.grammars}
        layers = (
            tuple(
                source
                for source in pack.grammars
                if _folder_of(source) not in given and read_grammar(source, layer).worlds
            )
            for layer, pack in enumerate(self.packs[1:], 1)
        )
        return tuple(filter(None, layers))


def _folder_of(source: SourceFile) -> str:
    return source.name.partition("/")[0]


def content_of(packs: Sequence[Pack], story: str = "") -> Content:
    return load_content(tuple(source for pack in packs for source in pack.content), story)


def backgrounds_in(content: Content, story: Story) -> tuple[str, ...]:
    household = content.household.get(story.world)
    return household.backgrounds if household else ()


def check_name(name: str) -> None:
    if not name.strip():
        raise SetupError("The barkeep's name cannot be empty. Type a name.")
    if len(name) > LONGEST_NAME:
        raise SetupError(f"That name is too long. Use at most {LONGEST_NAME} characters.")
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", name):
        raise SetupError("A name cannot hold control characters or invalid text. Retype it.")


@lru_cache(maxsize=8)
def _rulebook(layers: _Layers, saved: _Layers, world: str, cast: tuple[Speaker, ...]) -> RuleBook:
    return with_borrowed_voices(load_grammars(layers, saved, world), cast)
