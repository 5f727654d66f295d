from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator.cli import main

GAMES = Path(__file__).parents[2] / "games"


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        words = ["--home", tmp_path / "home", *arguments]
        return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)

    return run


@pytest.fixture
def drawn(run, tmp_path):
    def drawn(*arguments):
        assert run("map", *arguments, "--out", tmp_path / "map.svg").exit_code == 0
        return (tmp_path / "map.svg").read_text("utf-8")

    return drawn


def test_a_picture_is_of_the_board_that_the_text_shows(run, drawn):
    assert "THE BOARD FOR ROUND 2" in run("map", GAMES / "duel", "--round", 2).stdout
    assert "The board after round 1" in (svg := drawn(GAMES / "duel", "--round", 2))
    assert ">path<" in svg
    assert ">path<" not in drawn(GAMES / "duel", "--round", 1)
    assert "The final board, after round 10" in drawn(GAMES / "duel")


def test_a_single_round_is_drawn_as_played_once_it_has_orders(drawn, tmp_path):
    assert ">shot<" in drawn(GAMES / "crossfire")
    assert "The board for round 6" in drawn(GAMES / "crossfire", "--round", 6)
    game = tmp_path / "game"
    game.mkdir()
    (game / "game.toml").write_bytes((GAMES / "crossfire" / "game.toml").read_bytes())
    assert "The board for round 6" in drawn(game)


def test_the_suffix_chooses_the_format(run, tmp_path):
    out = tmp_path / "new" / "map.PNG"
    assert run("map", GAMES / "duel", "--out", out).exit_code == 0
    assert out.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "name", "more", "problem"),
    [
        ("map", "map.gif", [], "must end in .svg or .png"),
        ("map", "map.png", ["--round", 12], "from 1 to 11, not 12"),
        ("map", "map.png", ["--as", "Alise"], "no player is called 'Alise'"),
        ("map", "file/map.png", [], "map.png: "),
        ("replay", "game.toml", [], "must end in .html"),
        ("replay", "page.html", ["--as", "Alise"], "no player is called 'Alise'"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(run, tmp_path, command, name, more, problem):
    (tmp_path / "file").touch()
    outcome = run(command, GAMES / "duel", "--out", tmp_path / name, *more)
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (1, 1)
    assert problem in outcome.stderr
    assert not (tmp_path / name).exists()


def test_a_replay_is_public_unless_asked(run, tmp_path):
    def page(*view):
        out = tmp_path / "page.html"
        assert run("replay", GAMES / "crossfire", "--out", out, *view).exit_code == 0
        return out.read_text("utf-8")

    assert page() == page("--public")
    assert "own copy" in page("--as", "bob")
    assert "Do not pass it on" in page("--referee")
    both = run("replay", GAMES / "duel", "--out", tmp_path / "x.html", "--referee", "--public")
    assert both.exit_code == 2


def test_a_live_campaign_has_maps_and_a_replay(run, drawn, tmp_path):
    players = ["--player", "Alice <alice@example.org>", "--player", "Bob <bob@example.org>"]
    assert run("new", "live", "--ruleset", "order", *players).exit_code == 0
    assert "THE BOARD FOR ROUND 1" in run("map", "live").stdout
    out = tmp_path / "live.html"
    assert "no round has been adjudicated" in run("replay", "live", "--out", out).stderr
    for player in ("Alice", "Bob"):
        sheet = GAMES / "duel" / "round-01" / f"{player}.txt"
        assert run("submit", "live", player, sheet).exit_code == 0
    assert run("process", "live", 1).exit_code == 0
    assert drawn("live") == drawn(GAMES / "duel", "--round", 2)
    assert "THE BOARD FOR ROUND 1" in run("map", "live", "--round", 1).stdout
    assert "from 1 to 2, not 3" in run("map", "live", "--round", 3).stderr
    assert run("replay", "live", "--out", out).exit_code == 0
    assert "The board after round 1" in out.read_text("utf-8")


@pytest.mark.parametrize(("command", "name"), [("replay", "Alice.html"), ("map", "map.svg")])
def test_nothing_is_written_among_the_sheets(run, tmp_path, command, name):
    game = tmp_path / "game"
    game.mkdir()
    (game / "game.toml").write_text('ruleset = "order"\nplayers = ["Alice", "Bob"]\n')
    (game / "Alice.html").write_text("<p>2 (8,11): ^M</p>")
    for out in (game / name, game / "round-1" / name, game / "reports" / ".." / name):
        assert "--out must lie outside" in run(command, game, "--out", out).stderr
    assert sorted(path.name for path in game.iterdir()) == ["Alice.html", "game.toml"]
    assert (game / "Alice.html").read_text() == "<p>2 (8,11): ^M</p>"
    assert run(command, game, "--out", game / "reports" / name).exit_code == 0
    assert run("map", game).exit_code == 0
