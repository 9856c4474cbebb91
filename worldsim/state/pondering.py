"""An outlook that holds still while someone thinks, and remembers what they have worked out."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

from worldsim.definitions.masks import Link
from worldsim.definitions.vocabulary import Binding, Nature, Term
from worldsim.state.facts import Find
from worldsim.state.intents import Act
from worldsim.state.masking import active_links
from worldsim.state.outlook import Outlook
from worldsim.state.person import Person

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Answers that are never asked for again pile up, so after this many a mind starts afresh.
_MOST_EFFORT = 4000
_NOTHING: Mapping[str, float] = {}


class Pondering(Outlook):
    """Each method notes what its answer rests on, and a new pondering forgets what has changed.

    So one of these must not outlive a change to its person. An answer can rest on another answer,
    a term, a row as (quantity, owner), a circumstance by name, what the mind holds of some kind of
    fact as (kind, subject), someone's whereabouts as ("with", person), or "anything" at all.
    """

    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook.almanac, outlook.person, outlook.now)
        self._asking: Hashable = None
        self._memory = self.mind.recollection = self.mind.recollection.hand_on()
        if self._memory.effort > _MOST_EFFORT:
            self._memory.clear()
        self._catch_up_on_circumstances()
        if self.person.values != self._memory.values:
            self._catch_up_on_values()

    def recall(self, question: Hashable, work_out: Callable[[*Ts], T], *args: *Ts) -> T:
        """The last answer to a question, if all that it rested on is as it was.

        `work_out` may depend only on the question, the almanac and this outlook's methods: never
        on `person`, `mind` or `now`. Then this saves time, and never changes a result.
        """
        memory, asker = self._memory, self._asking
        if asker is not None:
            memory.dependents[question].append(asker)
        answer: T | None = memory.answers.get(question)
        if answer is None:
            self._asking = question
            answer = memory.answers[question] = work_out(*args)
            self._asking = asker
            memory.effort += 1
        return answer

    def read(self, term: Term) -> float:
        value: float | None = self._memory.answers.get(term)
        if value is None:
            return self.recall(term, self._look_up, term)
        if self._asking is not None:
            self._memory.dependents[term].append(self._asking)
        return value

    def circumstance(self, name: str) -> tuple[str, ...]:
        """Who is `near` or `with` this person, or where they are `at`, `due` or `drawn`."""
        self._rests_on(name)
        found: tuple[str, ...] = self._circumstances[name]
        return found

    def here(self) -> str:
        self._rests_on("at")
        return self.person.place

    def too_soon(self, act: Act, cooldown: float) -> bool:
        if cooldown <= 0:
            return False
        self._rests_on("anything")
        return self.person.too_soon(act, cooldown, self.now)

    def row(self, name: str, owner: str) -> Mapping[str, float]:
        self._rests_on((name, owner))
        return super().row(name, owner)

    def whereabouts(self, person: str) -> str | None:
        self._rests_on(("with", person))
        return super().whereabouts(person)

    def links_of(self, person: str, place: str = "") -> list[Link]:
        if person != self.me:
            self._rests_on(("wearing", person))
            return super().links_of(person, place)
        self._rests_on("links")
        links: list[Link] = self._circumstances["links"]
        return links

    def first_hand(self, person: str) -> Person | None:
        self._rests_on("traits")
        return super().first_hand(person)

    def bind(self, act: Act) -> Binding:
        if not act.place and act.action in self.almanac.local_actions:
            self._rests_on("at")
        return super().bind(act)

    def acquaintances(self) -> list[str]:
        self._rests_on("near")
        return super().acquaintances()

    def foreseen(self, action: str) -> list[str]:
        return self.recall(("prospect", action), super().foreseen, action)

    def knows_how(self, action: str) -> bool:
        known = self.almanac.actions[action].known
        return known or self.recall(("method", action), super().knows_how, action)

    def yields(self, action: str, place: str) -> list[str]:
        self._rests_on(("find", action))
        return super().yields(action, place)

    def sources(self, item: str) -> list[Find]:
        return self.recall(("sources", item), super().sources, item)

    def where_to_look(self, person: str) -> str | None:
        self._rests_on("anything")
        return super().where_to_look(person)

    def _by_the_clock(self, name: str, person: str, place: str) -> float:
        self._rests_on(name if person == self.me and name in ("due", "drawn") else "now")
        return super()._by_the_clock(name, person, place)

    def _look_up(self, term: Term) -> float:
        """A stored value rests on itself alone, and not on the rest of its row."""
        name, owner, key = term
        quantity = self.almanac.quantities[name]
        if quantity.nature is Nature.STORED and name != "dating":
            return Outlook.row(self, name, owner).get(key, quantity.start)
        if name == "wears" and owner == self.me:  # Masks come and go with company, one at a time.
            worn = [link.influence for link in self._circumstances["links"] if link.mask == key]
            return float(max(worn, default=0))
        return super().read(term)

    def _rests_on(self, ground: Hashable) -> None:
        if self._asking is not None:
            self._memory.dependents[ground].append(self._asking)

    def _catch_up_on_circumstances(self) -> None:
        person, me, before = self.person, self.me, self._memory.seen
        minute = self.now.minute
        drawn = self.almanac.drawn_to(me, self.now.day, minute)
        seen: dict[str, Any] = {
            "now": self.now,
            "at": (person.place,),
            "with": person.company,
            "near": person.circle,
            "due": (drawn or self.almanac.due_at(me, minute),),
            "drawn": (drawn,) if drawn else (),
            "links": active_links(self.almanac, person.links, person.place, person.company),
            "traits": person.traits.copy(),
        }
        self._circumstances = self._memory.seen = seen
        changed: list[Hashable] = ["anything"]
        if before and before != seen:
            changed += [name for name in seen if seen[name] != before[name]]
            if "near" in changed:
                changed += [("near", me, other) for other in {*before["near"]} ^ {*person.circle}]
            if "links" in changed:
                on_or_off = {*before["links"]} ^ {*seen["links"]}
                changed += [("wears", me, link.mask) for link in on_or_off]
            if "at" in changed:
                changed += [("with", other) for other in (me, *before["with"], *person.company)]
            elif "with" in changed:
                changed += [("with", other) for other in {*before["with"]} ^ {*person.company}]
        self._memory.forget(*changed)

    def _catch_up_on_values(self) -> None:
        values, seen, me = self.person.values, self._memory.values, self.me
        for name in values.keys() | seen.keys():
            row, before = values.get(name, _NOTHING), seen.get(name, _NOTHING)
            if row != before:
                changed = [(name, me, key) for key, _ in row.items() ^ before.items()]
                self._memory.forget((name, me), *changed)
                if name in values:
                    seen[name] = dict(row)
                else:
                    del seen[name]
