"""The Patron Engine: one reply to any prompt, and what a patron brings up unasked."""

from tavern.conversation.exchange import EXCHANGES
from tavern.conversation.moves import Move
from tavern.conversation.parties import Patron
from tavern.conversation.topics.advice import report
from tavern.conversation.topics.goals import stuck
from tavern.conversation.topics.hospitality import place_order
from worldsim.agency.introspection import Introspection
from worldsim.state.facts import Stuck, Wish
from worldsim.state.intents import Aim, joined
from worldsim.state.person import Suggestion

# For how many nights an open question or untried advice draws someone back to the bar.
_PRESSING_NIGHTS = 2
_QUESTIONS_AT_ONCE = 2


class PatronEngine:
    def __init__(self, patron: Patron) -> None:
        self.patron = patron

    def respond(self, prompt: Move) -> Move:
        """Take in `prompt` and its facts, and give the one move that answers it."""
        patron = self.patron
        patron.seat.weighing = None
        reply = EXCHANGES[prompt.name].reply(patron, prompt)
        patron.acquaintance.heard |= {fact.topic: patron.today for fact in prompt.facts}
        return self._say(reply)

    def converse(self, prompt: Move) -> list[Move]:
        """The reply, followed by whatever it prompts the patron to add."""
        patron = self.patron
        arriving = not patron.seat.greeted
        before = patron.think() if prompt.facts or prompt.act else None
        moves = [self.respond(prompt)]
        if arriving:
            moves += map(self._say, self._business())
            for suggestion in (each for each in patron.person.suggestions if each.result):
                patron.acquaintance.said[_first_report(suggestion)] = patron.today
            moves.append(place_order(patron))
        elif before:
            moves += map(self._say, self._second_thoughts(before))
        return moves

    def has_business(self) -> bool:
        """Whether they have a result or a question that will bring them in tonight."""
        patron = self.patron
        since = patron.today - _PRESSING_NIGHTS
        pending = (each for each in patron.person.suggestions if self._unreported(each))
        if any(each.result or each.day >= since for each in pending) or self._news():
            return True
        said = patron.acquaintance.said
        if not any(day >= since for day in said.values()):
            return False
        questions = (stuck(patron, impasse) for impasse in patron.think().impasses())
        return any(patron.last_said(question) >= max(since, 1) for question in questions)

    def _say(self, move: Move) -> Move:
        self.patron.acquaintance.said |= {fact.topic: self.patron.today for fact in move.facts}
        return move

    def _business(self) -> list[Move]:
        pending = (each for each in self.patron.person.suggestions if self._unreported(each))
        return [report(self.patron, suggestion) for suggestion in pending] + self._news()

    def _unreported(self, suggestion: Suggestion) -> bool:
        """The first attempt is always worth a word. A later one has to be notable."""
        patron, deed = self.patron, suggestion.result
        if deed is None or _first_report(suggestion) not in patron.acquaintance.said:
            return True
        notable = patron.interest(deed) > patron.almanac.tuning.memory.notable
        return notable and not patron.last_said(deed)

    def _news(self) -> list[Move]:
        """The most notable thing that they have done on the strength of what the barkeep said."""
        patron = self.patron
        advice = [suggestion.act for suggestion in patron.person.suggestions]
        last_visit = max(patron.acquaintance.said.values(), default=0)
        prompted = [
            each
            for each in patron.person.diary
            if each.turns and each.deed.when.day > last_visit and patron.interest(each.deed) >= 1
            if not any(map(each.deed.act.fulfils, advice))
        ]
        if not prompted:
            return []
        deed = max(prompted, key=lambda each: (patron.interest(each.deed), each.deed.when)).deed
        return [Move("report_news", facts=(deed,), manner=patron.how_it_went(deed))]

    def _second_thoughts(self, before: Introspection) -> list[Move]:
        """They replan on the spot, and ask what they now need to know or say what they will do."""
        patron, after = self.patron, self.patron.think()
        old = {impasse.lack for impasse in before.impasses()}
        raised = [i for i in after.impasses() if i.lack not in old]
        advised = {goal.aim for goal in after.goals} - {goal.aim for goal in before.goals}
        raised += [i for i in after.impasses() if i.lack in old and i.goal.reason()[-1] in advised]
        questions: list[Stuck] = [stuck(patron, impasse) for impasse in raised]
        if questions:
            return [Move("ask_back", facts=(each,)) for each in questions[:_QUESTIONS_AT_ONCE]]
        known = {plan.act for plan in before.plans if plan.route.in_prospect}
        for plan in after.plans:
            top = plan.goal.reason()[-1]
            worth_a_word = top.kind == "goal" and not top.mundane(patron.almanac)
            if plan.route.in_prospect and plan.act not in known and worth_a_word and not advised:
                return [Move("plan_aloud", facts=(Wish(patron.id, Aim("do", *plan.act)),))]
        return []


def _first_report(suggestion: Suggestion) -> str:
    return joined("report", suggestion.act.id, str(suggestion.turn))
