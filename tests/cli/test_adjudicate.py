import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator.cli import main

GAMES = Path(__file__).parents[2] / "games"
DUEL, CROSSFIRE = GAMES / "duel", GAMES / "crossfire"
COMMAND = [sys.executable, "-m", "adjudicator"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, terminals and locales")


def run(*arguments):
    return CliRunner().invoke(main, ["adjudicate", *map(str, arguments)], catch_exceptions=False)


def rounds(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_json_is_one_line_a_round():
    lines = rounds(DUEL)
    assert [(line["round"], line["over"]) for line in lines] == [(n, n == 10) for n in range(1, 11)]
    assert {(line["format"], line["game"]) for line in lines} == {(1, str(DUEL))}
    assert lines[-1]["winners"] == ["Bob"]
    assert lines[-1]["position"]["round"] == 11
    assert "1 (8,7): F 1" in lines[1]["orders"]["Bob"]


@pytest.mark.parametrize(
    ("options", "told"), [([], {"Alice", "Bob"}), (["--as", "bob"], {"Bob"}), (["--public"], set())]
)
def test_a_reader_sees_only_their_own_notices(options, told):
    lines = rounds(DUEL, *options)
    assert {notice["player"] for line in lines for notice in line["notices"]} == told
    assert ("(5,8): turn left, fire" in run(DUEL, *options).stdout) == ("Bob" in told)


def test_the_referee_gets_every_form_and_a_player_their_own():
    options = ([], ["--as", "Bob"], ["--public"])
    assert [run(CROSSFIRE, *each).stdout.count("Order form for") for each in options] == [3, 1, 0]


def test_a_wrong_reader_is_refused():
    assert run(DUEL, "--as", "Bob", "--public").exit_code == 2
    result = run(DUEL, "--as", "Bbo")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean 'Bob'?" in result.stderr


def test_bad_folders_are_reported_and_the_others_still_run(tmp_path):
    late = shutil.copytree(DUEL, tmp_path / "late\x1b[2J" if os.name == "posix" else tmp_path / "l")
    (late / "round-09" / "Bob.txt").write_text("M" * 3000)
    result = run(tmp_path / "none", late, CROSSFIRE, tmp_path / ("x" * 300), "--json")
    assert result.exit_code == 1
    assert [json.loads(line)["game"] for line in result.stdout.splitlines()] == [str(CROSSFIRE)]
    assert [line[:7] for line in result.stderr.splitlines()] == ["Error: "] * 3
    assert "\x1b" not in result.stderr


def test_a_game_continued_from_out_equals_an_unbroken_one(tmp_path):
    start = shutil.copytree(DUEL, tmp_path / "start")
    for number in range(6, 11):
        shutil.move(start / f"round-{number:02}", tmp_path)
    before, out = contents(start), tmp_path / "next"
    assert [run(start, "--out", out).exit_code for _ in range(2)] == [0, 0]
    assert contents(start) == before
    report = (out / "reports" / "round-5" / "Bob.txt").read_text("utf-8")
    assert report in run(start, "--as", "Bob").stdout
    for number in range(6, 11):
        shutil.move(tmp_path / f"round-{number:02}", out)
    assert [line | {"game": str(DUEL)} for line in rounds(out)] == rounds(DUEL)[5:]


def test_a_batch_writes_each_folder_under_its_name(tmp_path):
    twin = shutil.copytree(CROSSFIRE, tmp_path / "twin" / "duel")
    result = run(DUEL, CROSSFIRE, twin, "--out", tmp_path / "out", "--json")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["crossfire", "duel"]
    assert "Carol" not in (tmp_path / "out" / "duel" / "game.toml").read_text("utf-8")
    assert result.exit_code == 1
    assert "another folder of this name" in result.stderr


@pytest.mark.parametrize("out", ["game", "game/reports", "other", "other/Bob.txt", "x" * 300])
def test_out_never_writes_over_anyones_work(tmp_path, out):
    for name in ("game", "other"):
        shutil.copytree(CROSSFIRE, tmp_path / name)
    before = contents(tmp_path)
    result = run(tmp_path / "game", "--out", tmp_path / out)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert contents(tmp_path) == before


@posix
def test_a_loop_of_links_is_a_bad_folder(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    result = run(tmp_path / "loop", "--out", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


@posix
def test_a_closed_pipe_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*COMMAND, "adjudicate", CROSSFIRE, "--json"]
    result = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        arguments = [*COMMAND, "adjudicate", CROSSFIRE, "--json"]
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("Error: standard output: ")


@posix
def test_names_and_arrows_survive_an_ascii_locale(tmp_path):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def output(*arguments):
        return subprocess.check_output([*COMMAND, *arguments], cwd=tmp_path, env=env).decode()

    output("init", "été", "José", "李明")
    (tmp_path / "été" / "round-1" / "李明.txt").write_text("1 (8,5): ↑M", "utf-8")
    report = output("adjudicate", "été", "--as", "李明", "--out", "next")
    assert report.startswith("Order, été: round 1, report for 李明")
    assert "1 (8,5): ↑M 1" in report
    written = tmp_path / "next" / "reports" / "round-1"
    assert [path.name for path in written.iterdir()] == ["李明.txt"]
    output("adjudicate", "été", "--out", "next")
    assert (written / "José.txt").exists()


@posix
def test_a_long_batch_shows_progress_on_a_terminal_and_keeps_it_out_of_the_output(tmp_path):
    screen, terminal = os.openpty()
    arguments = [*COMMAND, "adjudicate", "--json", *[CROSSFIRE] * 11, "none"]
    with (tmp_path / "out").open("wb") as out:
        env = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
        process = subprocess.Popen(arguments, stdout=out, stderr=terminal, env=env)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux reports that the other end has closed
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert process.wait() == 1
    assert b"Adjudicating" in shown
    assert b"12/12" in shown
    assert b"Error: none: no such folder" in shown
    lines = (tmp_path / "out").read_text().splitlines()
    assert [json.loads(line)["round"] for line in lines] == [6] * 11


def test_there_is_no_progress_bar_without_a_terminal():
    assert run(*[CROSSFIRE] * 11, "--json").stderr == ""
