"""Content that is sound but can never come into play."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import networkx as nx

from tavern.packs.content import Content
from worldsim.definitions.checks import Path
from worldsim.definitions.expressions import Effect


class Remark(NamedTuple):
    path: Path
    code: str
    message: str


def town_faults(contents: Mapping[str, Content]) -> Iterator[Remark]:
    """What is out of reach in every story, since each may lay changes of its own over the rest."""
    content, everywhere = contents[""], {id(each): each for each in contents.values()}.values()
    reached = {place for each in everywhere for place in _connected(each)}
    for name in (name for name in content.place if name not in reached):
        message = "no path leads here from the rest of its world; add one, as paths = { PLACE = 1 }"
        yield Remark(("place", name), "unreachable", message)
    supplied = {item for each in everywhere for item in _supplied(each)}
    for name in (name for name in content.item if name not in supplied):
        message = "nothing yields this; add it to a feature's yields, or give it a recipe"
        yield Remark(("item", name), "unobtainable", message)


def _connected(content: Content) -> set[str]:
    """The largest stretch of each world's map, and wherever an action or errand takes someone."""
    graph: nx.Graph[str] = nx.Graph(
        {name: list(place.paths) for name, place in content.place.items()}
    )
    largest: dict[str, set[str]] = {}
    for places in sorted(nx.connected_components(graph), key=len, reverse=True):
        largest.setdefault(content.place[min(places)].world, places)
    arrivals = {each.subject.args[1] for each in _effects(content) if each.subject.name == "at"}
    arrivals |= {errand.place for errand in content.errand.values()}
    return arrivals.union(*largest.values())


def _supplied(content: Content) -> Iterator[str]:
    for place in content.place.values():
        for feature in place.features:
            yield from content.feature[feature].yields
    for person in content.person.values():
        yield from (item for item, count in person.has.items() if count)
    for story in content.story.values():
        yield from story.menu
    for household in content.household.values():
        yield from (*household.has, *household.till)
    for scene in content.scene.values():
        yield from filter(None, [scene.item])
        yield from (item for option in scene.option.values() for item in option.items)
    yield from (action.makes for action in content.action.values() if action.makes)
    for effect in _effects(content):
        if effect.subject.name == "has" and effect.may_move(1):
            yield effect.subject.args[1]


def _effects(content: Content) -> Iterator[Effect]:
    for action in content.action.values():
        yield from action.effects
        for outcome in action.outcome.values():
            yield from (*outcome.effects, *outcome.onlookers)
