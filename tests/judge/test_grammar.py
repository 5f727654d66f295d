"""grammar/commands.lark is the language of commands, and recovery is only for what it rejects."""

import re
from pathlib import Path

import pytest

from adjudicator.judge import slips
from adjudicator.judge.commands import command_on, grammar
from tests.grammars import sentences

ROOT = Path(__file__).parents[2]
TERMINALS = {
    "GAME": [" duel ", " big-game "],
    "TEXT": [" Bob", " open sesame"],
    "FEW_WORDS": [" Bob", " (5,8)"],
    "ORDER": [" 1 (8,8): M", " king: guard"],
    "NAMED": [" Vega"],
    "ADDRESSEES": [" Bob, Carol"],
}
VERBS = {rule.alias for rule in grammar().lark.rules if rule.alias}
KEYWORDS = "|".join(sorted({verb.split("_")[0].upper() for verb in VERBS} - {"NEW"}))
# What the manual and the help letters write in place of an argument.
STAND_INS = {r"\.\.\.": "Bob", r"\b(?:ROUND|ID|N)$": "3", r"[\[\]]": "", r"(?<=PRESS TO)$": " Bob"}


def in_the_manual():
    for name in ("players", "moderators"):
        page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
        # In a sentence, one word is only a command's name.
        yield from re.findall(rf"`((?:{KEYWORDS}) [^`]*)`", page)
        for cell in re.findall(r"(?m)^\| (`.*?) \|", page):
            yield from re.findall(r"`([A-Z]+)`", cell)
        yield from re.findall(r"(?m)^(?:GM|PASSWORD) .*", page)


def in_the_help_letters():
    for name in ("letters", "judge"):
        letter = (ROOT / "templates" / name / "help.txt.j2").read_text("utf-8")
        for shown in re.findall(rf"(?m)^ +((?:{KEYWORDS})\b.*?)(?:  |$)", letter):
            yield from shown.split(", ")


@pytest.mark.parametrize("example", sorted({*in_the_manual(), *in_the_help_letters()}))
def test_every_example_parses_by_the_grammar_alone(example):
    for stand_in, argument in STAND_INS.items():
        example = re.sub(stand_in, argument, example)
    assert grammar().parse(example, "command").verb in VERBS


def test_every_line_of_the_grammar_is_a_command_without_recovery(monkeypatch):
    lines = sentences(grammar(), "command", 900, terminals=TERMINALS)
    monkeypatch.delattr(slips, "undecorated")
    monkeypatch.delattr(slips, "kind_of_slip")
    assert {command_on(line, 1).verb for line in lines} == VERBS
