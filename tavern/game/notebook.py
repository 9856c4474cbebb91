"""The barkeep's notebook. It reads only the barkeep's mind, so it can give nothing away."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tavern.game.frames import Note, Notebook, Page
from tavern.game.public import fact_json
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.vocabulary import FEELINGS
from worldsim.state.facts import (
    Deed,
    Fact,
    Find,
    Method,
    Motive,
    Reading,
    Stuck,
    Supposition,
    Wish,
)
from worldsim.state.mind import Claim, Mind

_HEADINGS = (
    *("Stuck on", "Your advice", "Wants", "Feelings", "Tastes", "Thought of by others", "Lately"),
    *("What happened", "To be had here", "Recipe", "Method"),
)
_RECENT_DAYS = 3


def notebook(almanac: Almanac, mind: Mind, today: int, write: Callable[[Fact], str]) -> Notebook:
    notes: dict[tuple[str, str], list[Note]] = defaultdict(list)
    believed = [claim for claim in mind.claims().values() if mind.on(claim.fact) is claim]
    for claim in sorted(believed, key=_in_order):
        fact, source = claim.fact, claim.source.teller or None
        if places := list(_filed_under(almanac, fact, today)):
            text, public = _with_reason(mind, fact, write), fact_json(almanac, fact)
            for section, key, heading in places:
                notes[section, key].append(Note(heading, text, claim.about.day, source, public))

    def page(section: str, key: str, title: str, about: str = "") -> Page:
        filed = sorted(notes[section, key], key=lambda note: _HEADINGS.index(note.heading))
        return Page(key, title, about, tuple(filed))

    days = sorted((int(key) for section, key in notes if section == "events"), reverse=True)
    methods = [
        (key, almanac.actions[key]) for section, key in sorted(notes) if section == "recipes"
    ]
    return Notebook(
        people=tuple(page("people", k, v.name, v.about) for k, v in almanac.people.items()),
        events=tuple(page("events", str(day), f"Day {day}") for day in days),
        places=tuple(
            page("places", k, _titled(v.name), v.about) for k, v in almanac.places.items()
        ),
        recipes=tuple(
            page("recipes", k, _titled(almanac.items[v.makes].name if v.makes else v.name))
            for k, v in methods
        ),
    )


def _filed_under(almanac: Almanac, fact: Fact, today: int) -> Iterator[tuple[str, str, str]]:
    """The section, page and heading of each place where a fact is written."""
    match fact:
        case Deed():
            yield "events", str(fact.when.day), "What happened"
            if today - fact.when.day < _RECENT_DAYS:
                yield from (("people", who, "Lately") for who in (fact.actor, fact.target) if who)
        case Reading(term) if term.name == "taste":
            yield "people", term.first, "Tastes"
        case Reading(term) if term.name in (*FEELINGS, "dating"):
            yield "people", term.first, "Feelings"
            if term.name in FEELINGS:
                yield "people", term.second, "Thought of by others"
        case Supposition(person):
            yield "people", person, "Feelings"
        case Wish(person, aim, held=True) if aim.kind != "do":
            yield "people", person, "Your advice" if aim.kind == "advice" else "Wants"
        case Stuck(person, still=True):
            yield "people", person, "Stuck on"
        case Find(_, place):
            yield "places", place, "To be had here"
        case Method(action):
            yield "recipes", action, "Recipe" if almanac.actions[action].makes else "Method"


def _with_reason(mind: Mind, fact: Fact, write: Callable[[Fact], str]) -> str:
    why = mind.on(Motive(fact.actor, fact.id, ())) if isinstance(fact, Deed) else None
    return f"{write(fact)} {write(why.fact)}" if why else write(fact)


def _in_order(claim: Claim) -> tuple[object, ...]:
    """Deeds as they happened, tastes from love to loathing, and feelings by whom they are for."""
    match claim.fact:
        case Deed(when=when):
            return 0, when, claim.id
        case Reading(term, value):
            return 1, term.first, -value if term.name == "taste" else 9, term.second, term.name
    return 2, claim.id


def _titled(name: str) -> str:
    return name[:1].upper() + name[1:]
