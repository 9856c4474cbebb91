"""Questions about what they like, what they make of people, and what they know."""

from collections.abc import Iterator

from tavern.conversation.exchange import about_others, exchange
from tavern.conversation.knowledge import answers
from tavern.conversation.moves import ASK, Move, submenu
from tavern.conversation.parties import Barkeep, Patron
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.vocabulary import Term
from worldsim.state.facts import Fact, Reading, Supposition
from worldsim.state.intents import Lack

_FEELINGS = submenu(ASK, "feelings")
_KNOWLEDGE = {kind: submenu(ASK, kind) for kind in ("taste", "where", "recipe")}
_KNOWLEDGE["how"] = _KNOWLEDGE["recipe"]

_ANSWERS = 2


@exchange("ask_preferences")
def tell_preferences(patron: Patron, prompt: Move) -> Move:
    """Always the favourite, then a liking and a loathing that have not come up lately."""
    row = patron.outlook.row("taste", patron.id)
    tastes = [Reading(Term("taste", patron.id, item), row[item]) for item in sorted(row)]
    likes = sorted((taste for taste in tastes if taste.value > 0), key=lambda t: -t.value)
    dislikes = sorted((taste for taste in tastes if taste.value < 0), key=lambda t: t.value)
    told = likes[:1] + [min(rest, key=patron.last_said) for rest in (likes[1:], dislikes) if rest]
    return Move("tell_preferences", facts=tuple(told)) if told else Move("no_preferences")


@exchange("ask_feelings", about_others("ask_feelings", _FEELINGS))
def tell_feelings(patron: Patron, prompt: Move) -> Move:
    """How they feel, whether they are a couple, and what they suppose that the other feels."""
    outlook, me, other = patron.outlook, patron.id, prompt.person

    def own(name: str) -> Reading:
        return Reading(Term(name, me, other), outlook.read(Term(name, me, other)))

    stirred = patron.almanac.tuning.levels.marked("romance", own("romance").value)
    facts: list[Fact] = [own("friendship")]
    if own("dating").value:
        facts = [own("dating"), *facts, own("romance")]
    elif stirred or any(patron.last_said(own(name)) for name in ("romance", "dating")):
        facts += [own("romance"), *([own("dating")] if patron.last_said(own("dating")) else [])]
    returned = Term("romance" if stirred else "friendship", other, me)
    supposed = outlook.mind.value(returned)
    if supposed is not None:
        facts.append(Supposition(me, Reading(returned, supposed)))
    return Move("tell_feelings", facts=tuple(facts), person=other)


def _questions(almanac: Almanac, people: list[str]) -> Iterator[Lack]:
    yield from (Lack("taste", person) for person in people)
    sites = (site for sites in almanac.sites.values() for site in sites.values())
    yield from (Lack("where", item) for item in sorted({i for site in sites for i in site.yields}))
    yield from (Lack("recipe", item) for item in sorted(almanac.recipes))
    arts = (name for name, action in almanac.actions.items() if not (action.known or action.makes))
    yield from (Lack("how", name) for name in arts)


def _open_questions(barkeep: Barkeep) -> Iterator[Move]:
    """Whatever the barkeep cannot answer yet. There is always more to learn about a taste."""
    for lack in _questions(barkeep.almanac, barkeep.others):
        if lack not in barkeep.answerable:
            yield Move("ask_about", lack, lack=lack, under=_KNOWLEDGE[lack.kind])


@exchange("ask_about", _open_questions)
def share_knowledge(patron: Patron, prompt: Move) -> Move:
    assert prompt.lack
    if not patron.trusts(patron.tuning.helps):
        return Move("wont_help")
    facts = answers(patron.almanac, patron.person.mind, prompt.lack)
    if not facts and prompt.lack.kind == "where":
        facts += patron.outlook.sources(prompt.lack.about)
    if not facts:
        return Move("dont_know", lack=prompt.lack)
    basis = patron.person.mind.on(facts[0])
    return Move("share_knowledge", facts=tuple(facts[:_ANSWERS]), lack=prompt.lack, basis=basis)
