"""How long news takes to fill a graph of who meets whom (Brown et al., Tables 2 to 4)."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import permutations

from worldsim.society.gossip import rapport_in, reached
from worldsim.state.clock import STEPS_PER_DAY, Moment
from worldsim.state.world import World

# By speaker, then by listener: the chance that news passes. Everyone is a speaker.
Ties = Mapping[str, Mapping[str, float]]

# A small enough chance would keep a measurement going for years.
MOST_ATTEMPTS = 30_000_000


class TooSlowError(Exception):
    """A measurement would take more attempts at telling than it is allowed."""


def even_ties(nodes: Iterable[str], edges: Iterable[tuple[str, str]], odds: float) -> Ties:
    """Ties that run both ways, all with the same chance."""
    ties: dict[str, dict[str, float]] = {node: {} for node in nodes}
    for a, b in edges:
        ties.setdefault(a, {})[b] = ties.setdefault(b, {})[a] = odds
    return ties


def town_ties(world: World, odds: float | None = None) -> Ties:
    """Ties between those whose routines bring them together, at `odds` or else their rapport."""
    crowds = defaultdict(list)
    for step in range(STEPS_PER_DAY):
        for person in world.people:
            crowds[step, world.almanac.due_at(person, Moment(1, step).minute)].append(person)
    ties: dict[str, dict[str, float]] = {person: {} for person in world.people}
    for crowd in dict.fromkeys(map(tuple, crowds.values())):
        for a, b in permutations(crowd, 2):
            ties[a][b] = rapport_in(world, a, b) if odds is None else odds
    return ties


def out_of_reach(ties: Ties, start: str) -> list[str]:
    """Those whom news from `start` can never come to."""
    knowing, waiting = {start}, [start]
    while waiting:
        told = [b for b, odds in ties[waiting.pop()].items() if odds > 0 and b not in knowing]
        knowing.update(told)
        waiting += told
    return sorted(ties.keys() - knowing)


def rounds_to_fill(
    ties: Ties,
    start: str,
    runs: int,
    seed: int,
    most_attempts: int = MOST_ATTEMPTS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[int]:
    """For each run, the rounds until all know.

    In a round, everyone who knew at its start makes one attempt on each neighbour.
    """
    if runs > most_attempts / max(1, _fewest_attempts(ties, start)):
        raise TooSlowError
    counts = []
    for run in range(runs):
        progress(run, runs)
        rounds, attempts = _run(ties, start, (seed, run), most_attempts)
        counts.append(rounds)
        most_attempts -= attempts
    return counts


def _run(ties: Ties, start: str, key: tuple[int, int], most_attempts: int) -> tuple[int, int]:
    def odds(speaker: str, listener: str) -> float:
        return ties[speaker][listener]

    # Draws are keyed, so leaving out attempts on those who know changes nobody else's luck.
    knowing, speakers, rounds, attempts = {start}, [start], 0, 0
    while len(knowing) < len(ties):
        audiences = {a: left for a in speakers if (left := ties[a].keys() - knowing)}
        rounds, attempts = rounds + 1, attempts + sum(map(len, audiences.values()))
        if attempts > most_attempts:
            raise TooSlowError
        told = {b for a, left in audiences.items() for b in reached(a, left, odds, *key, rounds)}
        knowing |= told
        speakers = [*audiences, *told]
    return rounds, attempts


def _fewest_attempts(ties: Ties, start: str) -> float:
    """What a run would need on average if everyone were told only by their likeliest teller."""
    if out_of_reach(ties, start):
        return math.inf
    best: dict[str, float] = defaultdict(float)
    for listeners in ties.values():
        for listener, odds in listeners.items():
            best[listener] = max(best[listener], odds)
    return math.fsum(min(1 / best[each], MOST_ATTEMPTS) for each in ties if each != start)
