"""Which masks a person is under, here and now, and what those make of them."""

from collections.abc import Iterable, Sequence

from worldsim.definitions.almanac import Almanac
from worldsim.definitions.masks import Link, Overlay


def active_links(
    almanac: Almanac, persistent: Iterable[Link], place: str, company: Iterable[str]
) -> list[Link]:
    """Persistent links, and the temporary ones of a place and of people's presence.

    The role entity of a link that comes with a presence is the person present.
    """
    links = [*persistent, *almanac.spheres.get(place, ())]
    for other in company:
        links += almanac.presences.get(other, ())
    return links


def overlaid(value: float, overlay: Overlay, influence: float) -> float:
    """An absolute or relative overlay, weighted by the level of influence (Osborne, section 3)."""
    wanted = value + overlay.by if overlay.to is None else overlay.to
    return value + influence * (wanted - value)


def masked_trait(almanac: Almanac, trait: str, base: float, links: Sequence[Link]) -> float:
    for link in links:
        for overlay in almanac.masks[link.mask].overlays:
            if overlay.trait == trait and (not overlay.roles or link.role in overlay.roles):
                base = overlaid(base, overlay, link.influence)
    return min(1.0, max(0.0, base))
