"""People give the gist of a reason, not the whole chain."""

from worldsim.state.facts import Motive
from worldsim.state.intents import Reason

_LINKS = 2


def motive(person: str, of: str, reason: Reason) -> Motive:
    """The next couple of things to be done, and the goal at the top.

    Getting a thing goes without saying beside what it is for, and so does being liked beside
    the goal that it serves.
    """
    links = [aim for aim in reason if aim.kind == "do"]
    return Motive(person, of, (*links[:_LINKS], reason[-1]))
