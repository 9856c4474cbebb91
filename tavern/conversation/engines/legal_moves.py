"""Everything that the barkeep could say at one moment, and the submenus that it falls into."""

from collections.abc import Iterable, Iterator

from tavern.conversation.forms import Args, Form
from tavern.conversation.moves import TELL, Move
from tavern.conversation.replies.attribution import parties_to

Path = tuple[Move, ...]

_ABOUT = ("tell", "about")


class LegalMoves:
    """Every move and form that is open now. `unlisted` moves are in no menu, and go by id."""

    def __init__(self, offers: Iterable[Move | Form], unlisted: Iterable[Move] = ()) -> None:
        self.offers = list(offers)
        self.unlisted = {move.id: move for move in unlisted}
        self.moves = {offer.id: offer for offer in self.offers if isinstance(offer, Move)}
        self.forms = [offer for offer in self.offers if isinstance(offer, Form)]

    def move(self, choice: str) -> Move | None:
        """The legal move with this id, if there is one."""
        parts = tuple(choice.split(":"))
        for form in self.forms if choice not in self.moves else ():
            args = _beyond(form.stem, parts)
            if args is not None and len(args) == len(form.slots) and form.takes(args):
                return form.at(args)
        return self.moves.get(choice) or self.unlisted.get(choice)

    def submenu(self, choice: str) -> Path | None:
        """The path to the submenu with this id, if there is one."""
        keys = _beyond(("menu",), tuple(choice.split(":")))
        if not keys:
            return None
        for offer in self.offers:
            if len(offer.under) >= len(keys) and offer.under[len(keys) - 1].args == keys:
                return offer.under[: len(keys)]
        if keys[:-1] == _ABOUT:
            return self.about(keys[-1])
        inside = self._form_at(keys)
        return inside[0].path(inside[1]) if inside else None

    def about(self, person: str) -> Path | None:
        """The path to all that can be told of someone, which only typing leads to."""
        heading = Move("menu", (*_ABOUT, person), manner="tell_about", person=person)
        return (*TELL, heading) if next(self._tellings_of(person), None) else None

    def within(self, path: Path) -> list[Move]:
        """The moves and then the submenus of one menu. A submenu of one is shown as its move."""
        depth = len(path)
        if path and path[-1].args[:-1] == _ABOUT:
            return list(self._tellings_of(path[-1].person))
        if path and (inside := self._form_at(path[-1].args)):
            return inside[0].after(inside[1])
        direct, groups = list[Move](), dict[Args, list[Move | Form]]()
        for offer in self.offers:
            under = offer.under
            if depth and (len(under) < depth or under[depth - 1].args != path[-1].args):
                continue
            if len(under) > depth:
                groups.setdefault(under[depth].args, []).append(offer)
            elif isinstance(offer, Move):
                direct.append(offer)
        return direct + [
            first if depth and not more and isinstance(first, Move) else first.under[depth]
            for first, *more in groups.values()
        ]

    def lies_within(self, move: Move, path: Path) -> bool:
        """Whether a legal move or a submenu is found under a submenu, however far in."""
        keys = move.args if move.name == "menu" else move.under[-1].args if move.under else ()
        for form in self.forms:
            if (args := _beyond(form.stem, (move.name, *move.args))) is not None:
                keys = (*form.under[-1].args, *args)
        return bool(_beyond(path[-1].args, (*keys, move.id)))

    def kinds(self) -> dict[str, list[str]]:
        """Ids by kind of move. A move that is built slot by slot gives the id of its submenu."""
        kinds: dict[str, list[str]] = {}
        for offer in self.offers:
            if isinstance(offer, Move):
                kinds.setdefault(offer.name, []).append(offer.id)
            else:
                kinds.setdefault(offer.stem[0], []).append(offer.under[-1].id)
        return kinds

    def _tellings_of(self, person: str) -> Iterator[Move]:
        for offer in (offer for offer in self.offers if offer.under[:1] == TELL):
            if isinstance(offer, Form):
                yield from [offer.at((person,))] if offer.takes((person,)) else ()
            elif person in offer.args or any(person in parties_to(f) for f in offer.facts):
                yield offer

    def _form_at(self, keys: Args) -> tuple[Form, Args] | None:
        for form in self.forms:
            args = _beyond(form.under[-1].args, keys)
            if args is not None and len(args) < len(form.slots) and form.takes(args):
                return form, args
        return None


def _beyond(stem: Args, parts: Args) -> Args | None:
    return parts[len(stem) :] if parts[: len(stem)] == stem else None
