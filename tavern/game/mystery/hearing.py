"""An accusation before the room: a name, the evidence, and what is done with the answer."""

from tavern.conversation.engines.barkeep_engine import BarkeepEngine
from tavern.conversation.moves import Move
from tavern.conversation.testimony import exhibits
from tavern.game.frames import SceneInfo
from tavern.game.mystery import tale
from tavern.game.mystery.accusing import ACCUSE
from tavern.game.mystery.case import Accusation, Hearing, stay_for
from tavern.game.night.public_acts import before_the_guests
from tavern.game.night.talking import see_mood, send_home
from tavern.game.results import Utterance
from tavern.game.scenes import director
from tavern.game.scenes.options import LET_IT_RUN
from tavern.game.state import GameState
from tavern.packs.content.models import BARKEEP
from worldsim.conditions.vocabulary import Term
from worldsim.perception.appraisal import remember
from worldsim.society.lie_exposure import settle_doubts
from worldsim.state.facts import Deed
from worldsim.state.person import Experience

SCENE = "accusation"
MOVES = (ACCUSE, "cite", "drop_charge", "pardon", "condemn")
# The moves of the lines that are part of one.
LINES = (
    *MOVES[1:],
    *("room_hushes", "victim_fetched", "victim_asks", "deny_charge", "rebut", "room_weighs"),
    *("charge_fails", "blurt_it_out", "take_it_hard", "take_their_side", "brazen_it_out"),
    *("walk_out", "break_down", "give_reason", "victim_answers", "face_the_room", "case_closed"),
)


def on_offer(state: GameState) -> list[Move]:
    """While a hearing lasts, it has the room to itself."""
    hearing = state.case.hearing
    assert hearing
    name, book = hearing.accused, state.case.book
    if hearing.proven:
        wrong = book.wrong and book.wrong._replace(target=book.plaintiff)
        return [Move(word, person=name, act=wrong, listener="") for word in ("pardon", "condemn")]
    unused = (
        e.move for e in exhibits.against(book, state.mind, name) if e.move.id not in hearing.cited
    )
    return [*unused, Move("drop_charge", listener=name)]


def scene_info(state: GameState) -> SceneInfo | None:
    hearing, book = state.case.hearing, state.case.book
    if hearing is None:
        return None
    return SceneInfo(SCENE, {"accused": hearing.accused, "victim": book.plaintiff}, (), book.title)


def takes(state: GameState, move: Move) -> bool:
    """Whether a move opens a hearing or is part of one. Where there is a case, a charge does."""
    return move.name in MOVES or (move.name == "charge" and state.case.book.is_open)


def play(state: GameState, move: Move) -> list[Utterance]:
    """Make one of the moves of a hearing. Any other gives it up."""
    hearing = state.case.hearing or Hearing(move.person or state.evening.patron)
    return HearingTurn(state, hearing).after(move)


class HearingTurn:
    """One turn of a hearing. `said` gathers its lines."""

    def __init__(self, state: GameState, hearing: Hearing) -> None:
        assert state.story.case
        assert state.case.solution
        self.state, self.case, self.hearing = state, state.case, hearing
        self.rules, self.solution = state.story.case, state.case.solution
        self.accused, self.victim = hearing.accused, self.case.book.plaintiff
        self.wrong = self.case.book.wrong
        # A champion speaks for the barkeep, but it is the barkeep who is owed the apology.
        self.injured = self.wrong.target if self.wrong else self.victim
        self.said: list[Utterance] = []

    def after(self, move: Move) -> list[Utterance]:
        if self.case.hearing is None:
            self._open()
        elif self.hearing.proven:
            self._have_last_word("pardon" if move.name == "pardon" else "condemn")
        elif move.name == "cite":
            self._weigh(move)
        else:
            self._fail("dropped")
        return self.said

    def _open(self) -> None:
        evening = self.state.evening
        evening.turn_away()
        self.said += director.finish(self.state, LET_IT_RUN) if self.state.stage.open else []
        self.case.hold(self.hearing)
        self._narrate(Move("room_hushes", person=self.accused))
        if self.victim not in self.state.present():
            evening.admit(self.victim)
            self._narrate(Move("victim_fetched", person=self.victim))
        evening.seat_together([self.accused, self.victim])
        for name in (self.accused, self.victim):
            self._sober(name)
        self._say(self.victim, Move("victim_asks", act=self.wrong), self.accused)
        self._say(self.accused, Move("deny_charge"))
        self._narrate(Move("room_weighs", manner="", person=self.accused))

    def _weigh(self, move: Move) -> None:
        hearing, wanted = self.hearing, set(exhibits.ROUTES)
        held = list(exhibits.against(self.case.book, self.state.mind, self.accused))
        _, merit, route = next(each for each in held if each.move.id == move.id)
        slipped = merit not in ("telling", "motive")
        hearing = hearing._replace(
            cited=(*hearing.cited, move.id),
            routes=(*hearing.routes, route) if merit == "telling" else hearing.routes,
            slips=hearing.slips + slipped,
        )
        self.case.hold(hearing)
        self.hearing = hearing
        self._say(self.accused, Move("rebut", (), (), merit, move.person, mentions=move.mentions))
        lacking = wanted.difference(hearing.routes)
        cornered = not self.case.witnesses[self.accused].is_hiding
        if not lacking and cornered and self.accused == self.solution.culprit:
            self._confess()
        elif not lacking:
            self._fail("unconfessed")
        elif hearing.slips > self.rules.slips or len(hearing.cited) == len(held):
            self._fail("short")
        else:
            manner = "slip" if slipped else "both" if lacking == wanted else lacking.pop()
            self._narrate(Move("room_weighs", manner=manner, person=self.accused))

    def _fail(self, why: str) -> None:
        """Whoever has another story tells it to the whole room, be it true or not."""
        accused, guilty = self.accused, self.accused == self.solution.culprit
        witness = self.case.witnesses[accused]
        self._narrate(Move("charge_fails", manner=why, person=accused))
        if witness.is_hiding:
            self._say(accused, Move("blurt_it_out", facts=witness.give_way()))
            self.case.book.strike_retorts_of(accused)
        if guilty:
            self._count_as(BARKEEP, self.rules.deeds.accuses_in_vain, accused)
            self._say(accused, Move("brazen_it_out"))
        else:
            self._hurt()
        self._narrate(Move("walk_out", manner="" if guilty else "hurt", person=accused))
        send_home(self.state.evening, accused)
        self._end("unproven" if guilty else "wronged")

    def _hurt(self) -> None:
        accused, world = self.accused, self.state.world
        deed = self._count_as(BARKEEP, self.rules.deeds.accuses_wrongly, accused)
        self._cast_down(accused, deed)
        self._say(accused, Move("take_it_hard"))
        others = [name for name in self.state.present() if name != accused]
        friend = max(others, key=lambda name: world.value("friendship", name, accused))
        self._say(friend, Move("take_their_side", person=accused))

    def _confess(self) -> None:
        solution, accused = self.solution, self.accused
        deed = self._count_as(accused, self.rules.deeds.confesses, self.injured, solution.deed.id)
        self._cast_down(accused, deed)
        if self.case.book.tale:
            tale.disown(self.state.world, self.case.book.tale, accused)
        for person in map(self.state.world.people.__getitem__, self.state.present()):
            settle_doubts(self.state.world, person, deed.place, f"t{self.state.turn}")
        self._say(accused, Move("break_down", facts=(stay_for(solution.deed),), act=self.wrong))
        self._say(accused, Move("give_reason", facts=(solution.motive,)), solution.motive.actor)
        manner = "planted" if self.case.planted else ""
        answer = Move("victim_answers", manner=manner, person=solution.scapegoat, act=self.wrong)
        self._say(self.victim, answer, accused)
        self.case.hold(self.hearing._replace(proven=True))

    def _have_last_word(self, word: str) -> None:
        deeds, accused, wrong = self.rules.deeds, self.accused, self.wrong
        self._count_as(self.injured, deeds.pardons if word == "pardon" else deeds.condemns, accused)
        self._say(self.victim, Move("victim_answers", manner=word, act=wrong), accused)
        self._say(accused, Move("face_the_room", manner=word, person=self.victim, act=wrong))
        self._narrate(
            Move("case_closed", manner=word, person=accused, other=self.victim, act=wrong)
        )
        self.case.settle(word)
        self.state.stage.brew(None, self.state.stage.due)
        send_home(self.state.evening, *self.state.evening.seats)
        self._end("proven")

    def _end(self, outcome: str) -> None:
        self.case.note_accusation(Accusation(self.accused, self.state.world.now.day, outcome))
        self.case.hold(None)

    def _count_as(self, actor: str, action: str, target: str, *causes: str) -> Deed:
        turn = self.state.turn
        return before_the_guests(self.state, actor, action, target, causes, (turn,), f"t{turn}")

    def _sober(self, person: str) -> None:
        world, spirits = self.state.world, Term("spirits", person)
        world.set(spirits, min(world.read(spirits), 0))

    def _cast_down(self, person: str, deed: Deed) -> None:
        world = self.state.world
        lowest = world.almanac.quantities["spirits"].low
        remember(world, world.people[person], Experience(deed, lowest, "sad"))

    def _say(self, speaker: str, move: Move, to: str = BARKEEP) -> None:
        BarkeepEngine(self.state.barkeep(speaker)).listen(move)
        self.said.append(Utterance(speaker, move, see_mood(self.state, speaker), to))

    def _narrate(self, move: Move) -> None:
        self.said.append(Utterance("", move))
