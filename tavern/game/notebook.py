"""The barkeep's notebook. It reads only the barkeep's mind, so it can give nothing away."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from tavern.game.frames import Note, Notebook, Page
from tavern.game.public import fact_json
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.vocabulary import REGARDS
from worldsim.state.facts import (
    Deed,
    Fact,
    Find,
    Method,
    Motive,
    Provenance,
    Reading,
    Secret,
    Stuck,
    Supposition,
    Wearing,
    Wish,
    debunking,
)
from worldsim.state.mind import Claim, Mind

_HEADINGS = (
    *("Stuck on", "Your advice", "Your lies to them", "Secrets", "Wants", "Feelings", "Tastes"),
    *("Thought of by others", "Lately", "What happened", "To be had here", "Recipe", "Method"),
)
_RECENT_DAYS = 3


def notebook(
    almanac: Almanac,
    townsfolk: Sequence[str],
    mind: Mind,
    lies: Mapping[str, Sequence[Fact]],
    today: int,
    write: Callable[[Fact], str],
) -> Notebook:
    """`lies` are those that the barkeep has told, by listener."""
    notes: dict[tuple[str, str], list[Note]] = defaultdict(list)
    believed = [claim for claim in mind.claims().values() if mind.on(claim.fact) is claim]
    for claim in sorted(believed, key=_in_order):
        fact, source = claim.fact, claim.source.teller or None
        if places := list(_filed_under(almanac, fact, today)):
            text, public = _annotated(mind, claim, write), fact_json(almanac, fact)
            for section, key, heading in places:
                notes[section, key].append(Note(heading, text, claim.about.day, source, public))
    for listener, told in lies.items():
        notes["people", listener] += [
            Note("Your lies to them", write(fact), today, None, fact_json(almanac, fact))
            for fact in told
        ]

    def page(section: str, key: str, title: str, about: str = "") -> Page:
        filed = sorted(notes[section, key], key=lambda note: _HEADINGS.index(note.heading))
        return Page(key, title, about, tuple(filed))

    days = sorted((int(key) for section, key in notes if section == "events"), reverse=True)
    methods = [
        (key, almanac.actions[key]) for section, key in sorted(notes) if section == "recipes"
    ]
    return Notebook(
        people=tuple(
            page("people", k, almanac.people[k].name, almanac.people[k].about) for k in townsfolk
        ),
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
        case Reading(term) if term.name in (*REGARDS, "reputation", "dating"):
            yield "people", term.first, "Feelings"
            if term.name != "dating":
                yield "people", term.second, "Thought of by others"
        case Secret(person) | Wearing(person):
            yield "people", person, "Secrets"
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


def _annotated(mind: Mind, claim: Claim, write: Callable[[Fact], str]) -> str:
    """A fact, with the reason for it, where its teller had it, and any denial."""
    fact = claim.fact
    probes: list[Fact] = [Motive(fact.actor, fact.id, ())] if isinstance(fact, Deed) else []
    probes += [Provenance(claim.source.teller, fact.topic, ""), debunking(fact, "")]
    glosses = (found.fact for probe in probes if (found := mind.on(probe)))
    return " ".join(map(write, (fact, *glosses)))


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
