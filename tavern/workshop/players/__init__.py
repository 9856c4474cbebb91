"""Automatic players. Each sees only frames and queries, and acts only through choices."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, Protocol

from tavern.game.frames import Frame
from tavern.game.setup import Setup
from tavern.workshop.players.aimless import Idler, Rambler, random_choice
from tavern.workshop.players.tactician import Tactician

__all__ = ["Kind", "Player", "player_for", "random_choice"]

Kind = Literal["idle", "random", "bossy", "guide"]


class Player(Protocol):
    def choices(self, frame: Frame, legal: Mapping[str, Sequence[str]]) -> Iterator[str]:
        """What it would choose, best first. It is asked for another if one cannot be chosen."""

    def see(self, choice: str, frame: Frame) -> None:
        """Take in the frame that a choice brought."""


def player_for(kind: Kind, setup: Setup) -> Player:
    if kind == "idle":
        return Idler()
    if kind == "random":
        return Rambler(setup.seed)
    tactics = setup.story.guide if kind == "guide" else setup.story.bossy
    return Tactician(tactics, setup.content.tuning.levels, helpful=kind == "guide")
