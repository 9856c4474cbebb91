"""Moves with too many variants to list, which are built one slot at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tavern.conversation.moves import Move

Args = tuple[str, ...]

_BRANCHES = 8


@dataclass(frozen=True, slots=True)
class Form:
    """A move with many arguments, which is filled in a slot at a time.

    Each of `slots` gives the options for one argument, from the arguments before it. `under` ends
    with the form's own submenu. `heading` words the submenu for the first few arguments, and
    `build` makes the move from all of them. Its id is `stem`, then the arguments.
    """

    stem: Args
    under: tuple[Move, ...]
    slots: tuple[Callable[[Args], Sequence[str]], ...]
    heading: Callable[[Args], Move]
    build: Callable[[Args], Move]

    def takes(self, args: Args) -> bool:
        """Whether these could be its first arguments."""
        fits = (
            arg in slot(args[:n])
            for n, (arg, slot) in enumerate(zip(args, self.slots, strict=False))
        )
        return len(args) <= len(self.slots) and all(fits)

    def path(self, args: Args) -> tuple[Move, ...]:
        """The submenus that lead to the slot after `args`."""
        return (*self.under, *(self.at(args[: n + 1]) for n in range(len(args))))

    def at(self, args: Args) -> Move:
        """The move for a full set of arguments, or else the submenu that asks for the next."""
        if len(args) == len(self.slots):
            return self.build(args)._replace(name=self.stem[0], args=(*self.stem[1:], *args))
        if not args:
            return self.under[-1]
        return self.heading(args)._replace(args=(*self.under[-1].args, *args))

    def after(self, args: Args) -> list[Move]:
        return [self.at((*args, option)) for option in self.slots[len(args)](args)]

    def filled_from(self, words: Sequence[str], args: Args = ()) -> Iterator[Args]:
        """The arguments, whole or in part, that some typed words suggest."""
        if len(args) == len(self.slots):
            yield args
            return
        options = self.slots[len(args)](args)
        named = [(option, word) for option in options for word in words if names(word, option)]
        if len(self.slots) == 1 or (len(args) == len(self.slots) - 1 and len(options) <= _BRANCHES):
            yield from ((*args, option) for option in options)
            return
        for option, word in named[:_BRANCHES]:
            yield from self.filled_from(
                [other for other in words if other != word], (*args, option)
            )
        if not named:
            yield args


@lru_cache(maxsize=8192)
def names(word: str, option: str) -> bool:
    """Whether a typed word, perhaps unfinished or plural, begins some part of an id."""
    return f"_{_singular(word)}" in f"_{option}"


def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ie|e)?s$", "", word)
