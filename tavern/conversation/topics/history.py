"""What they know of somebody else."""

from tavern.conversation.exchange import about_others, exchange
from tavern.conversation.hearsay import attribution
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.patron import Patron
from worldsim.state.facts import Deed, Fact


@exchange("ask_history", about_others("ask_history", submenu(ASK, "history")))
def tell_history(patron: Patron, prompt: Move) -> Move:
    """The weightiest thing that they know someone to have done, and have not told here yet."""
    if not patron.trusts(patron.tuning.helps):
        return Move("wont_help")
    known = [
        (deed, claim)
        for deed, claim in patron.person.mind.believed(Deed)
        if deed.actor == prompt.person and deed.notable(patron.almanac)
        if not patron.last_said(deed) and deed.topic not in patron.acquaintance.heard
    ]
    if not known:
        return Move("know_nothing_of", person=prompt.person)
    deed, claim = max(known, key=lambda each: (patron.weight(each[0]), each[0].when))
    teller = claim.source.teller
    facts: tuple[Fact, ...] = (deed, *attribution(patron, deed))
    manner = "heard" if teller else "seen"
    return Move(
        "tell_history", facts=facts, manner=manner, person=prompt.person, other=teller, basis=claim
    )
