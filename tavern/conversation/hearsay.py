"""People say where they had a thing from, when it is not their own knowledge."""

from tavern.conversation.patron import Patron
from worldsim.state.facts import Deed, Fact, Provenance, Reading, Supposition


def attribution(patron: Patron, fact: Fact) -> list[Provenance]:
    """Who told them a fact, or nothing if they know it for themselves."""
    held = fact.reading if isinstance(fact, Supposition) else fact
    claim = patron.person.mind.on(held)
    if claim is None or not claim.source.teller:
        return []
    return [Provenance(patron.id, held.topic, claim.source.teller)]


def parties_to(fact: Fact) -> tuple[str, ...]:
    """Those who know a thing at first hand, because it is about them."""
    if isinstance(fact, Deed):
        return fact.actor, fact.target
    return (fact.term.first,) if isinstance(fact, Reading) else ()
