"""Arranges the legal moves into the menus that a player sees."""

from collections.abc import Mapping
from typing import NamedTuple

from tavern.conversation.barkeep_engine import BarkeepEngine
from tavern.conversation.moves import Move
from tavern.conversation.topics.advice import CHOOSING
from tavern.game.rules import CLOSE, LEAVE, phase
from tavern.game.state import GameState
from worldsim.definitions.vocabulary import Term

BACK = Move("menu", ("back",), manner="back")

Path = tuple[Move, ...]


class Entry(NamedTuple):
    move: Move
    apt: bool = False


def submenus(legal: Mapping[str, Move]) -> dict[str, Path]:
    """The path to every submenu that has something in it, by id."""
    paths = {move.under[-1].id: move.under for move in legal.values() if move.under}
    return {p[n].id: p[: n + 1] for p in paths.values() for n in range(len(p))}


def entries(state: GameState, legal: Mapping[str, Move], path: Path) -> list[Entry]:
    """One menu: the main one if `path` is empty."""
    evening, moves = state.evening, list(legal.values())
    if path:
        return [Entry(move) for move in (*_level(moves, path), BACK)]
    if phase(state) == "room":
        return [Entry(move) for move in moves]
    if evening.seats[evening.patron].weighing:
        return [Entry(move, apt=True) for move in moves if move.name in CHOOSING]
    apt = []
    if phase(state) == "talk":
        apt = BarkeepEngine(state.barkeep(evening.patron)).apt(moves, evening.just_said)
    usual = _level([move for move in moves if move not in (LEAVE, CLOSE)], path)
    return [*(Entry(move, apt=True) for move in apt), *map(Entry, (*usual, LEAVE))]


def hint(state: GameState, move: Move) -> str:
    """What the barkeep would call to mind before saying this."""
    patron = state.evening.patron
    if phase(state) == "order" and move.item:
        taste = state.mind.value(Term("taste", patron, move.item))
        return "" if taste is None else state.content.tuning.levels.of("taste", taste)
    if move.facts and move.facts[0].topic in state.acquaintances[patron].heard:
        return "told"
    return ""


def _level(moves: list[Move], path: Path) -> list[Move]:
    """The moves and submenus directly within `path`. A submenu of one is shown as its move."""
    depth, direct, groups = len(path), list[Move](), dict[str, list[Move]]()
    for move in moves:
        if depth and (len(move.under) < depth or move.under[depth - 1].args != path[-1].args):
            continue
        if len(move.under) == depth:
            direct.append(move)
        else:
            groups.setdefault(move.under[depth].id, []).append(move)
    nested = [g[0] if len(g) == 1 and depth else g[0].under[depth] for g in groups.values()]
    return direct + nested
