"""`explain` and `whatif` at the command line, and the referee's guide that shows them."""

import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    for game in ("crossfire", "duel"):
        shutil.copytree(ROOT / "games" / game, tmp_path / "games" / game)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADJUDICATOR_HOME", str(tmp_path / "home"))


def run(command):
    return CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)


def test_the_dispute_in_the_guide_turns_on_no_close_ruling():
    assert "WHERE THE RULING IS CLOSE" not in run("explain games/crossfire --at 8,10").stdout


def test_the_round_is_the_last_unless_one_is_named():
    assert "round 10:" in run("explain games/duel --at 8,8").stdout
    assert "round 3:" in run("explain games/duel --at 8,8 --round 3").stdout


def test_the_public_is_shown_no_line_as_written():
    assert "# Line" in run("explain games/crossfire --at 8,10").stdout
    assert "# Line" not in run("explain games/crossfire --at 8,10 --public").stdout


def test_whatif_stores_nothing():
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    Path("a=b.txt").write_text("")
    before = files()
    assert "ended differently" in run("whatif games/crossfire --sheet alice=a=b.txt").stdout
    assert files() == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("explain games/crossfire", "give one of"),
        ("explain games/crossfire --at 1,1 --line Bob:1", "give one of"),
        ("explain games/crossfire --at here", "'here' is not understood"),
        ("explain games/crossfire --line Bob", "as in Bob:3"),
        ("explain games/crossfire --line Bob:1 --as Alice", "secret"),
        ("explain games/crossfire --player Zed", "no player is called 'Zed'"),
        ("explain games/crossfire --at 1,1 --round 2", "there is only round 6, not 2"),
        ("whatif games/crossfire --sheet Bob", "as in Bob=other.txt"),
        ("whatif games/crossfire --sheet Zed=x.txt", "no player is called 'Zed'"),
        ("whatif games/crossfire --sheet Bob=absent.txt", "absent.txt"),
        ("whatif games/crossfire" + " --sheet Bob=games/crossfire/Bob.txt" * 2, "twice"),
    ],
)
def test_bad_input_gets_a_plain_error(command, message):
    result = run(command)
    assert result.exit_code
    assert message in result.stderr
    assert not result.stdout
