"""What the game must show, measured. The suite runs a few seeds, and `make figures` runs many."""

import argparse
import re
from collections import Counter
from multiprocessing import Pool
from random import Random

from tavern.game.notebook.book import SECTIONS
from tavern.language.expansion.deck import pick
from tavern.workshop.autoplay.players import random_choice
from tests.games import Table, moves, setup_for

HARMFUL = {"rudeness", "deceit", "theft", "romance", "scandal", "boasting"}
REPORTS = ("report_tried", "report_stuck", "report_still_stuck", "report_stopped")

# An id with an underscore or a colon, a tag, an undefined symbol, or a line that found no words.
UNWORDED = re.compile(r"\w_\w|\w:[a-z]|#|\(\(|\)\)|[\[\]\ufffc]|^…?$")


def cake(seed, helped):
    """Whether Avery bakes a strawberry cake and gives it to Sammy within five days of night one."""
    table = Table(setup_for(seed), bare=True)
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


def suggestions(seed):
    """Make one harmless suggestion to each guest, on night one or two, and follow them up.

    For each, returns which of these held: made, accepted, possible, attempted, reported.
    """
    table, rng = Table(setup_for(seed), bare=True), Random(seed)
    if seed % 2:
        table.choose("close")
    day = table.frame.day
    made = {patron: _suggest(table, rng) for patron in _each_in_turn(table)}
    reports = {patron: [] for patron in made}
    for _ in range(2):
        table.choose("close")
        for patron in (patron for patron in made if table.can(f"talk:{patron}")):
            reports[patron] += [m for m in moves(table.choose(f"talk:{patron}")) if m in REPORTS]
            if table.frame.patron:
                table.choose("leave")
    for patron, (choice, held) in made.items():
        action, *args = choice.split(":")[1:]
        deeds = (e.deed for e in table.events if e.deed.actor == patron and e.deed.when.day > day)
        if "accepted" not in held:
            continue
        if any(deed.action == action and set(args) <= set(deed.act) for deed in deeds):
            held |= (
                {"attempted", "reported"} if "report_tried" in reports[patron] else {"attempted"}
            )
        elif reports[patron] and "report_tried" not in reports[patron]:
            held.add("reported")
    return [held for _, held in made.values()]


def _each_in_turn(table):
    """Sit with each guest who can be advised. A scene may send anyone home first."""
    for guest in table.frame.guests:
        if table.frame.patron:
            table.choose("leave")
        if table.can(f"talk:{guest.id}"):
            table.sit_with(guest.id)
        if "suggest" in table.legal():
            yield guest.id


def _suggest(table, rng):
    """An action at random, then its arguments. It is possible unless a question goes unanswered."""
    actions = table.play.state.content.action
    choice = pick([c for c in table.legal()["suggest"] if harmless(actions[c.split(":")[-1]])], rng)
    while choice.startswith("menu:"):
        table.choose(choice)
        choice = random_choice(table.frame, {}, rng)
    since = len(table.lines)
    if "accept" not in table.said(choice):
        return choice, {"made"}
    table.answer_questions()
    facts = (fact for line in table.lines[since:] for fact in line.facts)
    still = {str(fact["lack"]): fact["still"] for fact in facts if fact["kind"] == "stuck"}
    return choice, {"made", "accepted"} | (set() if any(still.values()) else {"possible"})


def suggestion_rates(games):
    results = [result for game in games for result in game]
    count = Counter(flag for result in results for flag in result)
    both = sum({"possible", "attempted"} <= result for result in results)
    return {
        "accepted": (count["accepted"], count["made"]),
        "attempted": (both, count["possible"]),
        "reported": (count["reported"], count["accepted"]),
    }


def wording_faults(frame):
    texts = [each.text for each in (*frame.lines, *frame.choices)]
    return [*frame.notices, *filter(UNWORDED.search, texts)]


def random_play(seed, nights=14):
    """Every fault seen in a game: no choices, a grammar's complaint, or text that is not words."""
    table, faults = Table(setup_for(seed)), []
    for frame in table.play_at_random(seed, nights):
        faults += wording_faults(frame)
        if not frame.choices:
            faults.append(f"dead end on turn {frame.turn}")
    ids = Counter(event.deed.id for event in table.events)
    faults += [f"two events are called {name}" for name, times in ids.items() if times > 1]
    book = table.play.notebook()
    for pages in (getattr(book, section) for section in SECTIONS):
        faults += [n.text for page in pages for n in page.notes if UNWORDED.search(n.text)]
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=60, help="random play uses a tenth as many")
    seeds = range(parser.parse_args().seeds)
    with Pool() as pool:
        for helped, label in ((True, "helped"), (False, "left alone")):
            given = sum(pool.starmap(cake, [(seed, helped) for seed in seeds]))
            print(f"Cake given, {label}: {given} of {len(seeds)}", flush=True)
        for label, (count, of) in suggestion_rates(pool.map(suggestions, seeds)).items():
            print(f"Harmless suggestions {label}: {count} of {of}", flush=True)
        games = pool.map(random_play, seeds[: max(1, len(seeds) // 10)])
        faults = [fault for game in games for fault in game]
        print(f"Faults in {len(games)} random games of 14 nights: {len(faults)}", *faults, sep="\n")


if __name__ == "__main__":
    main()
