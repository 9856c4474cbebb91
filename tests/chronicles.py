"""A hamlet in which there is something to have caused, and ways to read what is written of it."""

from tests.games import Table
from tests.worlds import inn

PIE = ("tell_preference:bo:pie", "tell_recipe:pie", "tell_where:apple:orchard:pick")

# Told about pies, Ann picks, bakes, gives and asks in one day. Cy is a third regular.
COURTSHIP = """
tuning.gossip.chattiness = 0
tuning.evening.patience = { indifferent = 30, loves = 30 }
story.inn.knows.that = ["taste(bo, pie) = 3"]
person.cy = { name = "Cy", home = "lane", regular = true, secret = "cannot_swim" }
action.give.weight = 5
action.ask_out.weight = 10
action.snub = { name = "snub", binds.target = "person", weight = 9, categories = ["rudeness"] }
"""

# Cy snubs Bo every day.
FEUD = """
person.cy.home = "home"
person.cy.friendship.bo = -60
action.snub.effects = ["friendship(target, actor) -= 30"]

[goal.spite]
binds.target = "person"
when = ["friendship(actor, target) <= -50"]
does = "snub"
weight = 5
"""

ENDING = """
story.inn.nights = 2
story.inn.ending.wed = { name = "Wed", text = "Bells.", won = true, when = ["dating(ann, bo)"] }
story.inn.ending.unwed = { name = "Unwed", text = "No bells." }
"""

# Ann has an apple to give, and so will learn that Bo does not love them.
APPLE_LIE = "lie_preference:bo:apple:loves"
AN_APPLE = """
person.ann.has.apple = 1
action.give.outcome.polite.reveals = ["taste(target, item)"]
"""


def saying(*remarks, files=()):
    """A game in which these things have just been said to Ann, on the first night."""
    table = Table(inn(COURTSHIP, *files))
    table.sit_with("ann")
    table.choose(*remarks)
    return table


def said(lines, move):
    return [line for line in lines if line.move == move]


def notes_in(pages):
    return [note for page in pages for note in page.notes]


def outline(page):
    """Each note of a chain as its first mark, and the action if it tells of a deed."""
    return [" ".join((*n.marks[:1], n.fact.get("action", ""))).strip() for n in page.notes]
