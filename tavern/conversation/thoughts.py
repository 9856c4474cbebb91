"""Planning is most of what a move costs, so a patron plans again only when they have changed."""

from worldsim.agency.introspection import Introspection
from worldsim.state.outlook import Outlook


class Thoughts:
    """Each patron's latest look at their own plans. It is never saved, and changes no result."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Introspection]] = {}

    def of(self, outlook: Outlook) -> Introspection:
        grounds, latest = _grounds(outlook), self._latest.get(outlook.me)
        if latest is None or latest[0] != grounds or latest[1].outlook.person is not outlook.person:
            latest = self._latest[outlook.me] = grounds, Introspection(outlook)
        return latest[1]


def _grounds(outlook: Outlook) -> object:
    """All that plans rest on and that can change during a night."""
    person = outlook.person
    return (
        outlook.now,
        person.mind.revision,
        {name: dict(row) for name, row in person.values.items()},
        [(each.act, each.turn, each.result) for each in person.suggestions],
        list(person.urges),
        person.links,
    )
