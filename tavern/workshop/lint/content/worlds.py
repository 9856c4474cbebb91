"""Words that some world, or somebody in it, would turn out not to have."""

from collections.abc import Iterator

from tavern.packs.content.models import BARKEEP, Content
from tavern.packs.errors import Problem
from tavern.packs.grammar.keys import KeyCondition
from tavern.packs.grammar.merging import merge
from tavern.packs.grammar.reader import WORLD
from tavern.packs.grammar.rule_syntax import tags_in
from tavern.packs.grammar.rulebook import RuleBook
from tavern.packs.grammar.voices import unworded_pronouns
from tavern.workshop.lint.fix_hints import ContentFinding, at_key, nearest_or_all
from tavern.workshop.project import Project
from tavern.workshop.signatures import signatures


def world_faults(project: Project, content: Content) -> Iterator[Problem]:
    own = project.layers[-1]
    for file in own:
        for world, offset in file.worlds.items():
            if world not in content.world:
                message = f'there is no world "{world}"; {nearest_or_all(world, content.world)}'
                yield file.at(offset, "unknown-id", message, WORLD)
    found: dict[str, Problem] = {}
    for world in sorted({story.world for story in content.story.values()}):
        lacking = project.book.keys() - merge(project.layers, world).keys()
        for symbol, problem in (
            *_called_but_lacking(project, content, world, lacking),
            *_moves_lacking(project, world, lacking),
        ):
            found.setdefault(symbol, problem)
    yield from found.values()


def _moves_lacking(
    project: Project, world: str, lacking: set[str]
) -> Iterator[tuple[str, Problem]]:
    """The game itself calls for a move, in whatever world."""
    for symbol in sorted(lacking & signatures().keys()):
        if not signatures()[symbol].optional:
            message = f'the move {symbol} has no words in {world}; add some outside any "{WORLD}"'
            for problem in at_key(project, next(iter(project.book[symbol])), "no-words", message):
                yield symbol, problem


def _called_but_lacking(
    project: Project, content: Content, world: str, lacking: set[str]
) -> Iterator[tuple[str, Problem]]:
    for file in (file for file in project.layers[-1] if file.counts_in(world)):
        for rule in (rule for rules in file.rules.values() for rule in rules):
            for symbol in sorted(lacking.intersection(tag.symbol for tag in tags_in(rule.parts))):
                if _could_hold(rule.key.conditions, content, world):
                    message = (
                        f"{symbol} is defined only for other worlds, and this file counts in "
                        f'{world}; give this file a "{WORLD}" too, or define {symbol} for all'
                    )
                    yield symbol, file.at(rule.offset, "undefined", message, str(rule.key))


def pronoun_faults(content: Content, book: RuleBook) -> Iterator[ContentFinding]:
    for name, message in unworded_pronouns(book, content):
        yield ContentFinding(("person", name, "pronouns"), "bad-field", message, "error")


def _could_hold(conditions: tuple[KeyCondition, ...], content: Content, world: str) -> bool:
    """Whether a key could hold in a world, going by the speakers, stories and worlds it names."""
    there = {
        "world": {world},
        "story": {name for name, story in content.story.items() if story.world == world},
        "speaker": {*content.people_of(world), *content.voice, BARKEEP},
    }
    named = (each for each in conditions if each.name in there)
    return all(any(c.holds({c.name: value}) for value in there[c.name]) for c in named)
