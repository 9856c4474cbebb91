"""Random games of every story, errands and all, worded and held to tests/invariants.py throughout.

python -m tests.soak [--games 200] [--seed 1]
"""

import signal
import sys
import traceback
from collections import Counter
from dataclasses import replace
from multiprocessing import Pool
from random import Random

import click

from tavern.game.play import Play
from tavern.game.setup import backgrounds_in, content_of
from tavern.language.expansion.deck import pick
from tavern.packs.files.sources import built_in
from tavern.workshop.autoplay.players import random_choice
from tavern.workshop.autoplay.runner import MOST_NIGHTS
from tests.figures import wording_faults
from tests.games import setup_for
from tests.invariants import Audit

ERRAND_ODDS = 0.6
BREACHES_SHOWN = 5


def setup_of(seed):
    """The seed picks the story and the background too, so one game can be run again alone."""
    stories = sorted(name for name, each in content_of([built_in()]).story.items() if each.listed)
    setup = setup_for(seed, story=stories[seed % len(stories)])
    backgrounds = backgrounds_in(setup.content, setup.story) or ("",)
    return replace(setup, background=pick(backgrounds, Random(seed)))


def choice_for(frame, legal, rng):
    """Random play, except that it also runs errands."""
    choice = random_choice(frame, legal, rng)
    if choice == "close" and "errand" in legal and rng.random() < ERRAND_ODDS:
        return pick(legal["errand"], rng)
    return choice


def soak(setup, nights=MOST_NIGHTS):
    """Play one game. Returns its breaches, and a count of what it did."""
    rng, done = Random(setup.seed), Counter(games=1)
    play, turn = Play.begin(setup)
    audit, breaches = Audit(play), []
    while True:
        if turn:
            breaches += (f"turn {play.state.turn}: {each}" for each in audit.after(turn))
            errand = (turn.chose or "").startswith("errand:")
            done.update(moves=bool(turn.chose), days=turn.new_day, errands=errand)
        frame = play.frame(turn.lines if turn else ())
        breaches += (f"turn {frame.turn}: {each}" for each in wording_faults(frame))
        if frame.ending or frame.day > (setup.story.nights or nights):
            play.epilogue()
            return breaches, done
        turn = play.choose(choice_for(frame, play.legal(), rng))


def _game(seed):
    setup = setup_of(seed)
    try:
        return seed, setup.story_id, *soak(setup)
    except Exception:
        return seed, setup.story_id, [traceback.format_exc()], Counter(games=1)


@click.command()
@click.option("--games", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="That of the first game.")
def main(games, seed):
    """The exit status is 1 if any game breaks an invariant, lacks words, or crashes."""
    total, failed = Counter(), 0
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        for each, story, breaches, done in pool.imap(_game, range(seed, seed + games)):
            total.update(done)
            failed += bool(breaches)
            print(f"seed {each}, {story}: {len(breaches)} breaches", flush=True)
            for breach in breaches[:BREACHES_SHOWN]:
                print(f"  {breach}", flush=True)
    print(", ".join(f"{what}: {count:,}" for what, count in total.items()) + f", failed: {failed}")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(prog_name="python -m tests.soak")
