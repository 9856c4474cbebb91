"""Every check of content that has loaded, in each story's edition of it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tavern.packs.content.merging import once_for_each_archetype
from tavern.packs.content.models import Content
from tavern.packs.content.reader import merged
from tavern.packs.errors import Problem
from tavern.packs.grammar.rulebook import RuleBook
from tavern.workshop.lint.content.edition import Edition
from tavern.workshop.lint.content.loved_dishes import unobtainable_loves
from tavern.workshop.lint.content.missing_words import WordedContent, unworded_roles
from tavern.workshop.lint.content.misspelt_ids import CoinedIds, unknown_ids
from tavern.workshop.lint.content.outsiders import outsider_faults
from tavern.workshop.lint.content.ranges import range_faults
from tavern.workshop.lint.content.tally_patterns import pattern_faults
from tavern.workshop.lint.content.unreachable_content import ReachableContent
from tavern.workshop.lint.content.worlds import pronoun_faults, world_faults
from tavern.workshop.lint.fix_hints import ContentFinding
from tavern.workshop.lint.foreign_slots import slots_in_content
from tavern.workshop.project import Project


def content_faults(project: Project, contents: Mapping[str, Content]) -> Iterator[Problem]:
    """`contents` has the content by story, and under "" as it is before any."""
    found = [*content_findings(contents, project.book), *unworded_roles(contents[""], project.book)]
    found += pronoun_faults(contents[""], project.book)
    yield from world_faults(project, contents[""])
    if found:
        merger = merged([source for pack in project.packs for source in pack.content])
        yield from once_for_each_archetype(
            replace(merger.problem(path, message, code), severity=severity)
            for path, code, message, severity in found
        )


def content_findings(contents: Mapping[str, Content], book: RuleBook) -> Iterator[ContentFinding]:
    editions = [Edition(content, story) for story, content in contents.items()]
    reachable, worded = ReachableContent(contents.values()), WordedContent(book)
    coined = CoinedIds(editions, worded.secrets)
    common: set[ContentFinding] = set()
    for edition in editions:
        content, slips = edition.content, list(coined.slips(edition))
        misspelt = {each.path for each in slips}
        found = [
            *unknown_ids(edition),
            *slips,
            *pattern_faults(edition),
            *range_faults(edition),
            *outsider_faults(edition),
            *slots_in_content(edition),
            *reachable.unreached(content),
            *(each for each in worded.lacked(content) if each.path not in misspelt),
        ]
        lacking = {str(each.path[1]) for each in found if each.code == "unobtainable"}
        for world in [content.story[edition.story].world] if edition.story else content.world:
            found += unobtainable_loves(content, world, lacking)
        if not edition.story:
            common = set(found)
            yield from found
        else:
            own = (each for each in found if each not in common)
            yield from (each._replace(path=edition.as_written(each.path)) for each in own)
