from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator.cli import main

GAMES = Path(__file__).parents[2] / "games"
OPENING = "1 (8,11): ↓M3\n1 (8,11): ←M\n1 (8,11): →M\n1 (8,11): ↑M\n2 (8,11): ↓\nT(8,11)↓\n"


def run(*arguments, sheet=""):
    return CliRunner().invoke(main, list(map(str, arguments)), sheet, catch_exceptions=False)


@pytest.fixture
def game(tmp_path):
    assert run("init", tmp_path / "game", "Alice", "Bob", "--last-round", 3).exit_code == 0
    return tmp_path / "game"


def test_a_new_game_has_forms_that_can_be_filled_in_and_adjudicated(game):
    form = game / "round-1" / "Alice.txt"
    form.write_text(form.read_text("utf-8").replace("2 (8,11):", "2 (8,11): >M2"), "utf-8")
    assert "THE BOARD FOR ROUND 1 OF 3" not in (report := run("adjudicate", game).stdout)
    assert "Alice's rank 2 moved from (8,11) to (10,11), facing east." in report
    assert "THE BOARD FOR ROUND 2 OF 3" in run("map", game).stdout


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["Alice"], "at least two"),
        (["Alice", "ALICE"], "cannot be told from"),
        (["Alice", "../Bob"], "file's name"),
        (["Alice", "B" * 41], "at most 40 characters"),
        (list("ABCDEFG"), "need size = 17"),
        (["Alice", "Bob", "--last-round", "0"], "last_round"),
        (["Alice", "Bob", "--ruleset", "chess"], "no game is called 'chess'"),
    ],
)
def test_init_refuses_an_impossible_game_and_writes_nothing(tmp_path, arguments, error):
    result = run("init", tmp_path / "game", *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert error in result.stderr


def test_init_never_writes_over_a_game(game):
    result = run("init", game, "Carol", "Dmitri")
    assert result.exit_code == 1
    assert "Alice" in (game / "game.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("sheet", "code", "verdict"),
    [
        (OPENING, 0, "Nothing is void or curtailed."),
        (OPENING.replace("T(8,11)↓", ""), 0, "Nothing is void or curtailed, but"),
        (OPENING.replace("↑M", "↑"), 0, "This sheet can be followed, but loses a piece"),
        (OPENING.replace("M3", "M4"), 1, "Part of this sheet is void or curtailed"),
        (OPENING + "War with Zed", 1, "Part of this sheet is void or curtailed"),
    ],
)
def test_check_ends_with_its_verdict(game, sheet, code, verdict):
    result = run("check", game, "alice", sheet=sheet)
    assert result.exit_code == code
    assert result.stdout.splitlines()[-1].startswith(verdict)


def test_check_previews_the_moves_on_the_map(game):
    preview = run("check", game, "Alice", sheet=OPENING).stdout.partition("PREVIEW")[2]
    rows = {line.split()[0]: line[31:35].strip() for line in preview.splitlines() if " . " in line}
    assert [rows[y] for y in ("11", "10", "9", "8")] == ["*A3v", "+", "+", "A1v"]
    assert "Bob's" not in preview


@pytest.mark.parametrize("draft", ["draft.txt", "round-1/draft.txt", "round-1/Alice again.txt"])
def test_a_draft_in_the_folder_can_be_checked_whatever_its_name(game, draft):
    (game / draft).write_text(OPENING, "utf-8")
    assert run("check", game, "Alice", game / draft).exit_code == 0


def test_check_takes_the_round_that_the_player_has_yet_to_write(game):
    (game / "round-1" / "Alice.txt").write_text(OPENING, "utf-8")
    assert "round 1 of" in run("check", game, "Bob").stdout
    assert "round 2 of" in run("check", game, "Alice").stdout
    assert "round 1 of" in run("check", game, "Alice", "--round", 1).stdout
    assert "round 1 of" in run("check", game, "Alice", game / "round-1" / "Alice.txt").stdout


def test_anothers_bad_sheet_does_not_stop_a_check(game):
    (game / "round-1" / "Bob.txt").write_text("M" * 3000)
    assert run("check", game, "Alice", sheet=OPENING).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["Alice"], "the game is over"),
        (["Alcie"], "did you mean 'Alice'?"),
        (["Alice", "--round", "99"], "from 1 to 11, not 99"),
        (["Alice", "none.txt", "--round", "2"], "none.txt: no such file"),
    ],
)
def test_check_refuses_in_one_line(arguments, error):
    result = run("check", GAMES / "duel", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert error in result.stderr


def test_map_shows_the_board_as_any_round_starts():
    assert "THE FINAL BOARD" in run("map", GAMES / "duel").stdout
    assert "ROUND 5 OF 10" in run("map", GAMES / "duel", "--round", 5).stdout
    assert "ROUND 6" in run("map", GAMES / "crossfire").stdout
