"""Saying things in one's own words, in the terminal."""

from textual import events

from tavern.game.night.typed_speech import vocabulary_of
from tavern.ui.play.screen import GameScreen
from tests.ui.screen_driving import SEATED, at_bar, synchronous


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.settle()


@synchronous
async def test_enter_says_what_is_sure_and_only_points_at_what_is_not(tmp_path):
    async with at_bar(tmp_path, SEATED) as player:
        await player.press(*"chin up")
        assert player.sees(f"★ {player.session.search('chin up')[0].text}", "Menu")
        await player.press("enter")
        assert player.frame.lines[0].move == "console"
        turn = player.frame.turn
        await player.press(*"jory", "enter")
        assert (player.frame.turn, player.menu.cursor) == (turn, 0)


@synchronous
async def test_a_lie_is_confirmed_and_one_enter_too_many_does_not_tell_it(tmp_path):
    async with at_bar(tmp_path, SEATED) as player:
        turn = player.frame.turn
        await paste(player, "Hob adores\r\nEdda\n")
        await player.press("enter")
        assert player.sees("A lie")
        await player.press("enter")
        assert isinstance(player.app.screen, GameScreen)
        assert player.frame.turn == turn
        await player.press("enter", "1")
        assert player.frame.lines[0].move == "lie_feeling"


@synchronous
async def test_what_fits_nothing_stays_text_and_takes_no_turn(tmp_path):
    async with at_bar(tmp_path, SEATED) as player:
        turn = player.frame.turn
        await player.press("z", "space", "2", "question_mark")
        await paste(player, "[/b]\x1b")
        assert player.sees("z 2?[/b]\ufffd", "Menu")
        await paste(player, "Sammy loves cake. " * 556)
        await player.press("enter")
        assert player.sees("That is a speech", "TalkPane")
        assert player.frame.turn == turn


@synchronous
async def test_a_vocabulary_that_the_day_has_outdated_is_gathered_before_it_is_needed(tmp_path):
    async with at_bar(tmp_path) as player:
        await player.take("close")
        vocabulary_of.cache_clear()
        await player.press("enter")
        await player.settle()
        assert (player.frame.day, vocabulary_of.cache_info().misses) == (2, 1)
