"""That the benchmarks run. Their figures are never tested."""

from click.testing import CliRunner

from benchmarks.__main__ import main, measures
from benchmarks.own_town import TURN
from benchmarks.turns import worker


def test_only_modules_that_measure_are_benchmarks():
    assert {"peer", "population", "year"} <= measures().keys()
    assert "turns" not in measures()


def test_the_peers_row_is_skipped_with_a_message_without_its_content():
    result = CliRunner().invoke(main, ["peer"], catch_exceptions=False)
    assert result.exit_code == 0
    assert "--peer-data" in result.stdout


def test_a_worker_counts_only_the_turns_that_count():
    with worker("benchmarks.own_town", 1, 40) as town:
        town.take_turn(1, counts=False)
        town.take_turn(TURN)
    assert town.person_steps == 40 * TURN
    assert town.megabytes > 10
