import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from adjudicator.cli import main

THREE = "--bot random --bot greedy --bot random --games 3 --rounds 5 --seed 4 --jobs 1"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def simulate(options, *more):
    return run("simulate", *options.split(), *more)


def lines(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_winners_index_the_bot_list_while_the_seats_rotate():
    games = lines(simulate(THREE, "--json", "--ruleset", "order"))
    assert [game["winners"] for game in games] == [[1]] * 3
    assert [game["seats"] for game in games] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    for game in games:
        seated = game["position"]["players"]
        assert [seated[seat] for seat in game["seats"]] == ["Random-1", "Greedy", "Random-3"]
        assert (game["rounds"], game["seats_rotate"]) == (5, True)


def test_a_kept_game_replays_to_the_same_end(tmp_path):
    for game in lines(simulate(THREE, "--json", "--out", tmp_path / "new" / "games")):
        rounds = lines(run("adjudicate", game["folder"], "--json"))
        assert rounds[-1]["position"] == game["position"]
        assert rounds[-1]["winners"] == [game["players"][index] for index in game["winners"]]
        assert not any(each["notices"] for each in rounds)
        assert game["rulings"] == {
            event["ruling"]: sum(
                any(other["ruling"] == event["ruling"] for other in each["events"])
                for each in rounds
            )
            for one in rounds
            for event in one["events"]
        }


def test_neither_the_jobs_nor_hash_order_change_a_game():
    def output(jobs, hash_seed):
        options = (
            f"--bot search --bot greedy --bot random --games 2 --rounds 3 --jobs {jobs} --json"
        )
        command = [sys.executable, "-m", "adjudicator", "simulate", *options.split()]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert output(1, "1") == output(2, "2") != b""


def test_every_seed_and_every_game_is_different():
    options = "--bot random --bot random --games 4 --rounds 2 --jobs 1 --json --seed"
    games = lines(simulate(options, 1)) + lines(simulate(options, 2))
    assert len({json.dumps(game["position"]["pieces"]) for game in games}) == 8


def test_the_summary_has_players_seats_length_and_rulings():
    text = simulate(THREE).stdout
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert "Greedy 3 100.0% 43.9% to 100.0% 0" in rows
    assert "Seat 3 1 33.3% 6.1% to 79.2% 0" in rows
    assert "Every game lasted 5 rounds." in rows
    assert "13.1 100.0% 20.0% 3 game-ended" in rows
    assert max(map(len, text.splitlines())) <= 72


def test_a_larger_board_seats_more():
    (game,) = lines(simulate("--bot random " * 8 + "--games 1 --rounds 2 --size 19 --json"))
    assert len(game["position"]["homes"]) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bot greedy", "at least two"),
        ("--bot greedy --bot clever", "known: random, greedy, search"),
        ("--bot random " * 7, "--size 17"),
        ("--bot random --bot random --size 16", "Error: --size: the board"),
        ("--bot random --bot random --ruleset chess", "no game is called 'chess'"),
        ("--bot random --bot random --games 0", "--games"),
        ("--bot random --bot random --jobs 0", "--jobs"),
    ],
)
def test_bad_terms_are_refused_before_anything_is_written(tmp_path, options, cause):
    result = simulate(options, "--out", tmp_path / "games")
    assert result.exit_code != 0
    assert cause in result.stderr.splitlines()[-1]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("out", [".", "notes.txt", "notes.txt/games"])
def test_out_writes_over_nothing(tmp_path, out):
    (tmp_path / "notes.txt").write_text("mine")
    result = simulate(THREE, "--out", tmp_path / out)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
