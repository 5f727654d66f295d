import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from types import MappingProxyType

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from adjudicator import find_bot, find_ruleset, write_sheet
from adjudicator.cli import main
from adjudicator.simulation.computers import Computers
from adjudicator.simulation.openings import opening
from adjudicator.simulation.tournament import Tournament
from tests.simulation.installing import faulty_package  # noqa: F401

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


def run(line, *more):
    return CliRunner().invoke(main, [*line.split(), *map(str, more)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("bots", "seats", "games"), [("abc", 2, 12), ("abcde", 4, 20), ("abc", 5, 15), ("ab", 7, 14)]
)
def test_everyone_has_every_seat_equally_often(bots, seats, games):
    planned = Tournament.among("order", bots, seats, 10, seed=1)
    assert planned == Tournament.among("order", bots.upper()[::-1], seats, 10, seed=1)
    terms = {number: planned.terms(number) for number in range(1, planned.games + 1)}
    taken = Counter(
        pair for n, each in terms.items() for pair in zip(each.bots, each.seats(n), strict=True)
    )
    assert planned.games == games
    assert taken == {(bot, seat): games // len(bots) for bot in bots for seat in range(seats)}


def test_the_stronger_player_heads_the_table():
    text = run("tournament --bot random --bot greedy --games 6 --rounds 6 --jobs 1").output
    first, second = (line.split() for line in text.splitlines()[4:6])
    assert first[0] == "greedy" and first[3:] == ["6", "6", "100.0%", "0", "0"]
    assert int(first[1]) == -int(second[1]) > 0


def test_each_failure_forfeits_one_sheet_and_the_kept_game_replays(faulty, tmp_path):
    terms = {"seed": 0, "keys": {"last_round": 8}, "out": tmp_path / "out", "time_limit": 0.3}
    game = Tournament.among("order", ["erratic", "turtle"], 2, 2, **terms).play(1)
    causes = [(each.round, each.cause) for each in game.forfeits]
    assert causes == list(enumerate(["error", "no-sheet", "too-large", "exit", "time", "time"], 2))
    assert (game.forfeits[0].words, game.forfeits[3].detail) == ("my secret plan", "3")
    rounds = [
        json.loads(line) for line in run("adjudicate --json", game.folder).output.splitlines()
    ]
    assert [each["round"] for each in rounds if each["orders"]["Erratic"]] == [1, 8]
    assert rounds[-1]["winners"] == [game.players[seat] for seat in game.winners]


def test_even_a_careless_player_gives_one_result_at_any_number_of_jobs(faulty):
    line = "tournament --bot careless --bot random --games 2 --rounds 3"
    alone = run(f"{line} --json --jobs 1").stdout
    assert alone == run(f"{line} --json --jobs 2").stdout
    assert {each["bot"]: each["forfeits"] for each in json.loads(alone)["ratings"]} == {
        "careless": 2,
        "random": 0,
    }


def test_the_summary_tells_of_forfeits(faulty):
    text = run("tournament --bot raiser --bot random --games 2 --rounds 2 --jobs 1").output
    told = "raiser, 4 sheets. In game 1, round 1, it raised ValueError at faulty_players.py:"
    assert told in " ".join(text.split())


@pytest.mark.parametrize("game", ["order", "housewar", "craft"])
def test_a_player_writes_the_same_sheet_in_a_process_of_its_own(game):
    ruleset = find_ruleset(game)
    position = opening(ruleset, ["Ann", "Bob", "Cy", "Di"], 5, {})
    with Computers(ruleset, times_all=True) as computers:
        apart = computers.sheet("random", position, "Bob", 1)
    assert apart == write_sheet(ruleset, find_bot(ruleset, "random"), position, "Bob", 1)


def test_a_position_that_cannot_be_sent_is_played_here(faulty):
    ruleset = find_ruleset("housewar")
    position = opening(ruleset, ["Ann", "Bob", "Cy", "Di"], 5, {})
    position = replace(position, tracks=MappingProxyType(position.tracks))
    with Computers(ruleset) as computers:
        assert "TRACK" in computers.sheet("erratic", position, "Bob", 1)
        assert computers.sheet("raiser", position, "Bob", 1).cause == "error"


@on_linux
def test_waiting_for_a_core_is_not_held_against_a_player(faulty):
    ruleset = find_ruleset("order")
    with Computers(ruleset, 0.15) as computers:
        assert computers.sheet("starved", opening(ruleset, ["A", "B"], 0, {}), "A", 0) == "PASS"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--bot greedy --bot Greedy", "at least two different"),
        ("--bot greedy --bot gredy", "did you mean 'greedy'"),
        ("--bot greedy --bot missing", "'missing' cannot be loaded: No module named 'nowhere'"),
        ("--bot greedy --bot random --ruleset housewar --table-size 3", "cannot seat"),
        ("--bot greedy --bot random --time-limit nan", "must be a number of seconds"),
    ],
)
def test_what_would_spoil_every_game_is_refused_first(faulty, tmp_path, options, complaint):
    result = run(f"tournament {options} --out", tmp_path / "out")
    assert result.exit_code == 1 and complaint in result.output
    assert not (tmp_path / "out").exists()


def with_a_stuck_player(environment, options):
    """A tournament in a process group of its own, which Ctrl-C can stop."""
    line = f"-m adjudicator tournament --bot stuck --bot random {options}"
    return subprocess.Popen(
        [sys.executable, *line.split()],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@on_linux
@pytest.mark.parametrize(("jobs", "sent"), [(2, signal.SIGINT), (1, signal.SIGKILL)])
def test_no_process_outlives_an_interrupted_tournament(faulty, jobs, sent):
    with with_a_stuck_player(faulty, f"--jobs {jobs}") as process:
        started = [int(pid) for _ in range(jobs) for pid in process.stderr.readline().split()]
        os.kill(process.pid, sent)
        assert "Traceback" not in process.communicate(timeout=25)[1]
    give_up = time.monotonic() + 10
    while any(map(is_running, started)):
        assert time.monotonic() < give_up
        time.sleep(0.05)


def interrupted(environment, options, jobs):
    """Its output, after Ctrl-C once every job has come to a game with the stuck player."""
    with with_a_stuck_player(environment, f"--rounds 2 --jobs {jobs} {options}") as process:
        for _ in range(jobs):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, errors = process.communicate(timeout=25)
    assert process.returncode == 1 and "Traceback" not in errors
    return out, errors


@on_linux
def test_ctrl_c_rates_the_games_that_were_finished(faulty):
    whole = run("tournament --bot greedy --bot random --games 2 --rounds 2 --jobs 1 --json").stdout
    assert "stopped_early" not in whole
    out, _ = interrupted(faulty, "--bot greedy --json", jobs=2)
    assert json.loads(out) == json.loads(whole) | {"stopped_early": True}
    out, _ = interrupted(faulty, "--bot greedy", jobs=1)
    assert out.startswith("Stopped early: this rates 2 of the 102 games.\n")
    assert "a tournament of 2 games" in out and "greedy" in out and "stuck" not in out


@on_linux
def test_ctrl_c_in_the_first_game_rates_nobody(faulty):
    out, errors = interrupted(faulty, "", jobs=1)
    assert not out and "before any game was finished" in errors


def test_simulate_does_not_let_a_player_end_it_in_silence(monkeypatch):
    monkeypatch.setattr(type(find_bot(find_ruleset("order"), "rush")), "sheet", lambda *_: ["M"])
    result = run("simulate --bot greedy --bot rush --games 1")
    assert result.exit_code == 1 and "'rush' returned list, not text" in result.output
    monkeypatch.setattr(
        type(find_bot(find_ruleset("order"), "rush")), "sheet", lambda *_: sys.exit()
    )
    with pytest.raises(RuntimeError, match="'rush' tried to end the program"):
        run("simulate --bot greedy --bot rush --games 1")
