"""examples/lowball, as a package that names it by entry point. .ci/install really installs it."""

import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator import find_ruleset
from adjudicator.cli import main
from adjudicator.judge.durations import HOUR
from tests.judge.club import ALICE, BOB, Club

EXAMPLE = Path(__file__).parents[1] / "examples" / "lowball"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    groups = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"][
        "entry-points"
    ]
    info = tmp_path / "site" / "lowball-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: lowball\nVersion: 1.0\n")
    entries = (
        f"[{group}]\n{name} = {value}\n"
        for group, each in groups.items()
        for name, value in each.items()
    )
    (info / "entry_points.txt").write_text("".join(entries))
    for folder in (EXAMPLE, info.parent):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(tmp_path)
    yield
    find_ruleset.cache_clear()


def run(command, typed=""):
    return CliRunner().invoke(main, command.split(), typed, catch_exceptions=False).output


def test_it_works_in_a_folder_and_at_the_referee_s_desk():
    run("init game Alice Bob --ruleset lowball")
    Path("game/round-1/Alice.txt").write_text("Hello\nBid: 2\nbid 1")
    Path("game/round-1/Bob.txt").write_text("bid 3")
    Path("other.txt").write_text("bid 1")
    assert 'as in "bid 3"' in run("check game Bob", "bid ten")
    report = run("adjudicate game --as Alice")
    assert (
        "Alice named 2, the lowest alone, and scores." in report and "Line 2 has your bid" in report
    )
    assert "Bob named 3. (2)" in run("explain game --player Bob")
    assert "Read as   bid 2" in run("explain game --line Alice:2")
    assert "What if: Alice named 2." in run("whatif game --sheet Bob=other.txt")
    assert "Lowball has no pictures" in run("replay game --out page.html")


def test_computers_play_it():
    summary = run("simulate --ruleset lowball --bot random --bot random --games 3 --jobs 1")
    assert "Lowball: 3 games" in summary and "revealed" in summary
    assert "Player named 4" in run("play --ruleset lowball --bot random", "bid 4\ndone\nreport\n")


def test_it_works_by_mail_and_its_export_verifies(tmp_path):
    with closing(Club(tmp_path / "home")) as club:
        club.new(ruleset="lowball", last_round=1)
        club.say(ALICE, "bid 4")
        club.say(ALICE, "AMEND bid 1")
        club.say(BOB, "bid 2")
        club.wait(HOUR)
        assert "The game goes to Alice." in club.last(BOB, "Final report")
        assert "Alice named 1" in club.say(BOB, "WHY Alice")
    run("--home home export duel exported")
    assert "Error" not in run("verify exported")
