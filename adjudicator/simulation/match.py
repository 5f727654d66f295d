"""A game of one person against computer players, as a dialogue: a line in, some text out."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from adjudicator.base.errors import InputError
from adjudicator.core.bots import Bot
from adjudicator.core.chance import derived_seed
from adjudicator.core.events import Reader
from adjudicator.core.history import PlayedRound
from adjudicator.core.rounds import NO_DIRECTIVES, Position, Result
from adjudicator.core.ruleset import Ruleset, write_sheet
from adjudicator.reports import Reports
from adjudicator.simulation.keeping import keep_sheets, keep_start
from adjudicator.simulation.sheet_editor import SheetEditor
from adjudicator.text.spelling import fold, nearest

_DELETE = re.compile(r"(?:delete|del|remove) ?(?:line )?([0-9]{1,9})")
_WHY = re.compile(r"(?i)[/:]?(?:why|explain)\b[\s:?]*(.*)", re.DOTALL)
_ROUNDS_WITH_EXAMPLES = 2
_OTHER_WORDS = {"?": "help", "send": "done", "go": "done", "exit": "quit", "q": "quit"}


class Match:
    """`bots` has every player but `player`. With `out`, the game is kept as a game folder."""

    def __init__(
        self,
        ruleset: Ruleset[Any],
        position: Position,
        player: str,
        bots: Mapping[str, Bot[Any]],
        seed: int,
        out: Path | None = None,
        *,
        explain: Callable[[Reports, PlayedRound, Reader, str], str],
    ) -> None:
        self._ruleset, self._player, self._bots = ruleset, player, bots
        self._seed, self._out, self._explain = seed, out, explain
        self._reports = Reports(ruleset).at(position)
        self.position = position
        self.editor = SheetEditor(ruleset, position, player)
        self.has_ended = False
        self._last: Result[Any] | None = None
        self._sheets: Mapping[str, str] = {}  # of the last round
        self._queried: str | None = None  # the sheet of which the player has been warned
        self._commands: dict[str, Callable[[], str]] = {
            "done": self._done,
            "undo": lambda: self._take_back(self.editor.undo),
            "sheet": lambda: self._reports.reading(self.editor.reading),
            "preview": self._preview,
            "hint": lambda: self._say("hint", lines=self._hint()),
            "auto": self._auto,
            "report": self._report,
            "why": lambda: self._why(""),
            "map": self._map,
            "form": lambda: self._reports.form(self.position, player),
            "rules": self._reports.rules,
            "help": lambda: self._say("help"),
            "quit": self.leave,
        }

    def begin(self) -> str:
        if self._out:
            keep_start(self._out, self.position)
        welcome = self._say("welcome", title=self._ruleset.title, others=list(self._bots))
        return "\n".join([welcome, self._reports.rules(), self._map(), self._turn()])

    @property
    def prompt(self) -> str:
        return self._say("prompt", number=len(self.editor.lines) + 1).rstrip("\n") + " "

    def answer(self, typed: str) -> str:
        word = fold(typed).lstrip("/:").rstrip(".!")
        if command := self._commands.get(_OTHER_WORDS.get(word, word)):
            return command()
        if found := _DELETE.fullmatch(word):
            return self._take_back(lambda: self.editor.delete(int(found[1])))
        if asked := _WHY.fullmatch(typed.strip()):
            return self._why(asked[1])
        return "".join(map(self._write, typed.splitlines())) if word else self._say("blank")

    @property
    def afterword(self) -> str:
        """The prompt for questions about the last round, if the game was played to its end."""
        return self._say("afterword").rstrip("\n") + " " if self._last and self._last.over else ""

    def look_back(self, typed: str) -> str:
        """The answer to `why` after the end. To anything else there is none."""
        asked = _WHY.fullmatch(typed.strip())
        return self._why(asked[1]) if asked else ""

    def leave(self) -> str:
        self.has_ended = True
        return self._say("farewell", seed=self._seed, out=self._out, last=self._last)

    def _write(self, line: str) -> str:
        try:
            entry = self.editor.write(line)
        except InputError as error:
            return self._say("refused", problem=str(error))
        meant = None if entry.orders or entry.notices else nearest(line, self._commands)
        return self._say("entry", entry=entry, meant=meant)

    def _take_back(self, remove: Callable[[], str]) -> str:
        try:
            return self._say("deleted", line=remove(), lines=self.editor.lines)
        except InputError as error:
            return self._say("refused", problem=str(error))

    def _preview(self) -> str:
        preview = self._reports.preview(self.position, self._player, self.editor.text)
        return preview or self._say("no_preview")

    def _hint(self) -> list[str]:
        """By the first opponent, on a seed of its own, so that it tells nothing of their sheet."""
        adviser, seed = next(iter(self._bots.values())), derived_seed("hint", self._seed)
        return write_sheet(self._ruleset, adviser, self.position, self._player, seed).splitlines()

    def _auto(self) -> str:
        self.editor.fill(self._hint())
        return self._say("auto", lines=self.editor.lines)

    def _map(self) -> str:
        return self._reports.map(self.position, Reader(self._player))

    def _turn(self) -> str:
        examples = self._hint() if self.position.round <= _ROUNDS_WITH_EXAMPLES else []
        return self._say("turn", examples=examples, has_report=self._last is not None)

    def _done(self) -> str:
        reading = self.editor.reading
        if (reading.loses_pieces or not reading.orders) and self._queried != self.editor.text:
            self._queried = self.editor.text
            return self._say("are_you_sure", reading=reading)
        result = self._adjudicate()
        self.position, self._last, self._queried = result.position, result, None
        self.editor = SheetEditor(self._ruleset, self.position, self._player)
        if result.over:
            return "\n".join(["", self._report(), self.leave()])
        # A report goes on for screens after its map, and would scroll the news away.
        news, shown, _ = self._report().partition(self._map())
        parts = [self._say("sent", reading=reading), news.rstrip("\n") + "\n", shown, self._turn()]
        return "\n".join(filter(None, parts))

    def _report(self) -> str:
        if self._last is None:
            return self._say("no_report")
        name = self._out.resolve().name if self._out else "practice"
        return self._reports.report(self._last, Reader(self._player), name, form=False)

    def _why(self, question: str) -> str:
        if self._last is None:
            return self._say("no_report")
        played = PlayedRound(self._sheets, NO_DIRECTIVES, self._last)
        reader = Reader(self._player)
        try:
            return self._explain(self._reports, played, reader, question or self._player)
        except InputError as error:
            return self._say("refused", problem=str(error))

    def _adjudicate(self) -> Result[Any]:
        sheets = {
            player: write_sheet(self._ruleset, bot, self.position, player, self._seed)
            for player, bot in self._bots.items()
        }
        sheets[self._player] = self.editor.text
        self._sheets = sheets
        if self._out:
            keep_sheets(self._out, self.position.round, sheets)
        return self._ruleset.adjudicate(self.position, sheets)

    def _say(self, saying: str, **context: object) -> str:
        known = {"saying": saying, "player": self._player, "round": self.position.round}
        known["has_preview"] = self._reports.has_preview
        return self._reports.render("simulation/play.txt.j2", **known, **context)
