"""What holds for every command."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from adjudicator.cli import SECTIONS, main

ROOT = Path(__file__).parents[2]
COMMANDS = {name: main.get_command(None, name) for section in SECTIONS.values() for name in section}


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, prog_name="adjudicator", **options)


@pytest.mark.parametrize("name", COMMANDS)
def test_its_help_has_an_example_that_parses_and_words_for_every_option(name):
    shown = run(name, "--help").stdout.replace("\\\n", "")
    examples = re.findall(r"(?m)^ +adjudicator (.*?)(?: [<>] .*)?$", shown)
    assert examples
    for example in examples:
        words = shlex.split(example)
        COMMANDS[name].make_context(name, words[words.index(name) + 1 :])
    assert all(each.help for each in COMMANDS[name].params if isinstance(each, click.Option))


def test_an_option_s_name_means_one_thing():
    meanings = {}
    for command in COMMANDS.values():
        for option in (each for each in command.params if isinstance(each, click.Option)):
            for name in option.opts:
                meanings.setdefault(name, set()).add(
                    (option.is_flag, option.type.name.replace("legible", "text"))
                )
    assert {name: kinds for name, kinds in meanings.items() if len(kinds) > 1} == {}


def test_the_reference_lists_every_command_with_all_its_options():
    rows = dict(
        re.findall(r"(?m)^\| `([a-z]+)\b(.*)", (ROOT / "docs" / "reference.md").read_text("utf-8"))
    )
    for name, command in COMMANDS.items():
        options = {each.opts[0] for each in command.params if isinstance(each, click.Option)}
        assert set(re.findall(r"--[a-z-]+", rows[name])) == options or name == "new", name


def test_the_help_fits_its_summaries_and_gives_the_exit_codes():
    shown = run("--help").stdout
    assert "..." not in shown.partition("\n")[2] and "Exit codes: 0" in shown
    assert run("--version").stdout.endswith(f"{version('adjudicator')}\n")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["adjudicate", "nowhere"], 1),
        (["status", "x"], 1),
        (["init", "x", "A", "B", "--set", "=1"], 1),
        (["adjudicate"], 2),
        (["nothing"], 2),
    ],
)
def test_errors_go_to_standard_error_without_colour(arguments, code, tmp_path):
    ran = subprocess.run(
        [sys.executable, "-m", "adjudicator", "--home", tmp_path, *arguments],
        capture_output=True,
        cwd=tmp_path,
    )
    assert (ran.returncode, ran.stdout) == (code, b"")
    assert b"Error: " in ran.stderr and b"\x1b" not in ran.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("expl", "explain"), ("simulate --rules", "--ruleset"), ("init x --ruleset cr", "craft")],
)
def test_tab_completes(typed, offered):
    words = {"COMP_WORDS": f"adjudicator {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert (
        run(env={"_ADJUDICATOR_COMPLETE": "bash_complete", **words}).stdout == f"plain,{offered}\n"
    )
    assert "_ADJUDICATOR_COMPLETE=zsh_complete" in run("completion", "zsh").stdout


@pytest.mark.parametrize(
    ("assignment", "outcome"),
    [
        ("islands", "islands = true"),
        ("No-King = yes", "no_king = true"),
        ("last_round=7", "last_round = 7"),
        ("island", "did you mean 'islands'"),
        ("players=[]", "option of its own"),
        ("islands=", "write KEY or KEY=VALUE"),
    ],
)
def test_set_gives_any_key_of_the_game_file(assignment, outcome, tmp_path):
    said = run("init", str(tmp_path), "A", "B", "--ruleset", "craft", "--set", assignment).stderr
    assert outcome in (said or (tmp_path / "game.toml").read_text("utf-8"))


def test_home_after_the_command_is_explained(tmp_path):
    assert "goes before the command" in run("list", "--home", str(tmp_path)).stderr


def test_backup_writes_over_an_earlier_backup_and_nothing_else(tmp_path):
    home, notes = ("--home", str(tmp_path / "home")), tmp_path / "notes.txt"
    notes.write_text("mine")
    run(*home, "doctor")
    assert [run(*home, "backup", str(tmp_path / "copy")).exit_code for _ in range(2)] == [0, 0]
    assert "no earlier backup" in run(*home, "backup", str(notes)).stderr
    assert notes.read_text() == "mine"
