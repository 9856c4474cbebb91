"""What the game must show, measured. The suite runs a few seeds, and `make figures` runs many."""

import argparse
import re
from collections import Counter
from multiprocessing import Pool
from random import Random

from tavern.language.deck import pick
from tavern.workshop.players import random_choice
from tests.games import Table, moves, setup_for

HARMFUL = {"rudeness", "deceit", "theft", "romance", "scandal", "boasting"}
REPORTS = ("report_tried", "report_stuck", "report_stopped")

# An id with an underscore or a colon, a tag, an undefined symbol, or a line that found no words.
UNWORDED = re.compile(r"\w_\w|\w:[a-z]|#|\(\(|\)\)|[\[\]\ufffc]|^…?$")


def cake(seed, helped):
    """Whether Avery bakes a strawberry cake and gives it to Sammy within five days of night one."""
    table = Table(setup_for(seed))
    if helped:
        table.sit_with("sammy")
        table.choose("ask_preferences")
        table.sit_with("avery")
        table.choose("tell_preference:sammy:strawberry_cake")
        table.answer_questions()
    for _ in range(5):
        table.choose("close")
        averys = [event.deed for event in table.events if event.deed.actor == "avery"]
        baked = any(deed.item == "strawberry_cake" and deed.outcome == "made" for deed in averys)
        if baked and any(deed.act[:3] == ("give", "sammy", "strawberry_cake") for deed in averys):
            return True
    return False


def harmless(action):
    return HARMFUL.isdisjoint(action.categories)


def suggestion(seed):
    """Make a harmless suggestion, picked by action and then by arguments, on night one or two.

    Returns which of these held: accepted, possible, attempted, reported. It counts as possible
    unless the patron asks something that the barkeep cannot answer.
    """
    table, rng = Table(setup_for(seed)), Random(seed)
    if seed % 2:
        table.choose("close")
    patron = pick(table.frame.guests, rng).id
    table.sit_with(patron)
    actions = table.play.state.content.action
    choice = pick([c for c in table.legal()["suggest"] if harmless(actions[c.split(":")[-1]])], rng)
    while choice.startswith("menu:"):
        table.choose(choice)
        choice = random_choice(table.frame, {}, rng)
    if "accept" not in moves(table.choose(choice)):
        return {"made"}
    day = table.frame.day
    table.answer_questions()
    held = {"made", "accepted"} | (set() if _still_asking(table, patron) else {"possible"})

    reports = []
    for _ in range(2):
        table.choose("close")
        if table.can(f"talk:{patron}"):
            reports += [move for move in moves(table.choose(f"talk:{patron}")) if move in REPORTS]
    action, *args = choice.split(":")[1:]
    deeds = [e.deed for e in table.events if e.deed.actor == patron and e.deed.when.day > day]
    if any(deed.action == action and set(args) <= set(deed.act) for deed in deeds):
        return held | {"attempted"} | ({"reported"} if "report_tried" in reports else set())
    return held | ({"reported"} if reports and "report_tried" not in reports else set())


def _still_asking(table, patron):
    facts = [fact for line in table.lines if line.speaker == patron for fact in line.facts]
    still = {str(fact["lack"]): fact["still"] for fact in facts if fact["kind"] == "stuck"}
    return any(still.values())


def suggestion_rates(results):
    count = Counter(flag for result in results for flag in result)
    both = sum({"possible", "attempted"} <= result for result in results)
    return {
        "accepted": (count["accepted"], count["made"]),
        "attempted": (both, count["possible"]),
        "reported": (count["reported"], count["accepted"]),
    }


def random_play(seed, nights=14):
    """Every fault seen in a game: no choices, a grammar's complaint, or text that is not words."""
    table, faults = Table(setup_for(seed)), []
    for frame in table.play_at_random(seed, nights):
        texts = [each.text for each in (*frame.lines, *frame.choices)]
        faults += [*frame.notices, *filter(UNWORDED.search, texts)]
        if not frame.choices:
            faults.append(f"dead end on turn {frame.turn}")
    book = table.play.notebook()
    for pages in (book.people, book.events, book.places, book.recipes):
        faults += [n.text for page in pages for n in page.notes if UNWORDED.search(n.text)]
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="random play uses a tenth as many")
    seeds = range(parser.parse_args().seeds)
    with Pool() as pool:
        for helped, label in ((True, "helped"), (False, "left alone")):
            given = sum(pool.starmap(cake, [(seed, helped) for seed in seeds]))
            print(f"Cake given, {label}: {given} of {len(seeds)}", flush=True)
        for label, (count, of) in suggestion_rates(pool.map(suggestion, seeds)).items():
            print(f"Harmless suggestions {label}: {count} of {of}", flush=True)
        games = pool.map(random_play, seeds[: max(1, len(seeds) // 10)])
        faults = [fault for game in games for fault in game]
        print(f"Faults in {len(games)} random games of 14 nights: {len(faults)}", *faults, sep="\n")


if __name__ == "__main__":
    main()
