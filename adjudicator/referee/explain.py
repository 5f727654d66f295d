"""Answering "why?" about a round of any game."""

import re
from collections.abc import Sequence
from typing import Any

from adjudicator.base.errors import InputError
from adjudicator.core.events import Reader
from adjudicator.core.explaining import Explanation, Hinge, SheetLine
from adjudicator.core.history import PlayedRound
from adjudicator.core.players import player_named
from adjudicator.core.rounds import Result
from adjudicator.referee.contested import hinges
from adjudicator.reports import Reports
from adjudicator.text.display import shortened

_LONGEST_QUESTION = 200
_LINE = re.compile(r"(?:my |(?P<player>.+?)(?:['\u2019]s|[:,])? )?line ?(?P<number>\d+)", re.I)


def explain(
    reports: Reports, played: PlayedRound | Result[Any], reader: Reader, question: str
) -> str:
    """The answer to "(5,8)", "line 3" or "Bob line 3", from what this reader may see alone.

    Given the round's sheets too, it runs the round again to tell which rule options mattered.
    Raises InputError, saying what can be asked, for a question that is not understood.
    """
    whole, result = (played, played.result) if isinstance(played, PlayedRound) else (None, played)
    seen, explainer = reports.ruleset.seen_by(result, reader), reports.ruleset.features.explainer()
    asked = " ".join(question.split()).rstrip("? ")
    line = explanation = None
    if len(asked) <= _LONGEST_QUESTION:
        if match := _LINE.fullmatch(asked.rstrip(".!")):
            writer = _writer(seen, reader, match["player"], explainer.subjects)
            line = _line(seen, writer, int(match["number"]))
            explanation = explainer.of_line(seen, line)
        else:
            explanation = explainer.about(seen, asked)
    if explanation is None:
        problem = f"{shortened(asked, 40)!r} is not understood" if asked else "nothing was asked"
        example = "line 3" if reader.player else f"{seen.before.players[0]} line 3"
        lines = f', or a line of a sheet, like "{example}"' if reader != Reader() else ""
        raise InputError(f"{problem}: ask about {explainer.subjects}{lines}")
    hung_on = hinges(reports.ruleset, whole, reader, explanation) if whole else []
    return worded(reports.at(seen.before), seen, reader, explanation, line, hung_on)


def worded(
    reports: Reports,
    seen: Result[Any],
    reader: Reader,
    explanation: Explanation,
    line: SheetLine | None = None,
    hung_on: Sequence[Hinge] = (),
) -> str:
    """`reports` must be those for the round's rules."""
    return reports.render(
        "referee/explain.txt.j2",
        ruleset=reports.ruleset,
        result=seen,
        reader=reader,
        line=line,
        explanation=explanation,
        hinges=hung_on,
    )


def _writer(seen: Result[Any], reader: Reader, name: str | None, subjects: str) -> str:
    """Whose sheet is meant. Even its length is a secret, so others are refused before a look."""
    players = seen.before.players
    writer = player_named(name, players) if name else reader.player
    if writer is None and reader.referee:
        raise InputError(f'say whose line is meant, as in "{players[0]} line 3"')
    if writer is None or not reader.is_privy_to(writer):
        raise InputError(f"a sheet's lines are its writer's secret: ask about {subjects}")
    return writer


def _line(seen: Result[Any], writer: str, number: int) -> SheetLine:
    reading = seen.readings.get(writer)
    if reading is None or not reading.lines:
        raise InputError(f"{writer} had no sheet for round {seen.round}, or an empty one")
    if not 1 <= number <= len(reading.lines):
        raise InputError(
            f"{writer}'s sheet for round {seen.round} has no line {number}: "
            f"it ends with line {len(reading.lines)}"
        )
    return SheetLine.of(reading, number)
