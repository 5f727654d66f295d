"""An opened game folder, and playing its rounds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.core.history import History, PlayedRound, check_round
from adjudicator.core.rounds import NO_DIRECTIVES, Position
from adjudicator.core.ruleset import Ruleset
from adjudicator.folders import file_names, game_files, layout
from adjudicator.folders.files import legible, naming, resolved
from adjudicator.folders.records import read_record
from adjudicator.folders.sheet_files import SheetFile, read_sheet_file


class GameFolder(Struct, frozen=True):
    path: Path
    ruleset: Ruleset[Any]
    start: Position
    rounds: dict[int, layout.SheetPaths]  # in order, and never empty
    is_campaign: bool

    @classmethod
    def open(cls, path: Path, draft: Path | None = None) -> "GameFolder":
        """Raises InputError, in one line that names the file at fault.

        A `draft` is a file to pass over if it lies in the folder, whatever its name.
        """
        game_file = layout.game_file(path, layout.entries(path))
        found = [each for each in layout.entries(path, draft) if each != game_file]
        ruleset, start = game_files.load(game_file)
        if campaign := layout.rounds(path, found, start, draft):
            return cls(path, ruleset, start, campaign, is_campaign=True)
        return cls(path, ruleset, start, {start.round: layout.sheets(found, start.players)}, False)

    @property
    def name(self) -> str:
        return legible(resolved(self.path).name)

    def sheets(self, number: int) -> dict[str, SheetFile]:
        paths = self.rounds[number]
        return {
            player: read_sheet_file(path, player, number, self.ruleset)
            for player, path in paths.items()
        }

    def play(self) -> Iterator[PlayedRound]:
        position = self.start
        for number in self.rounds:
            played = self.play_round(position, self.sheets(number))
            position = played.result.position
            yield played

    def play_round(self, position: Position, sheets: dict[str, SheetFile]) -> PlayedRound:
        """In an export, the judge's part of the round's input comes from its record."""
        stored = read_record(self.path, position.round)
        directives = stored.directives if stored else NO_DIRECTIVES
        texts = {player: sheet.text for player, sheet in sheets.items()}
        ruleset = self.ruleset_for(position.round)
        with naming(f"{self.path}, round {position.round}"):
            result = ruleset.adjudicate(position, texts, directives)
        noted = {
            player: result.readings[player].with_notices(sheet.notices)
            for player, sheet in sheets.items()
            if sheet.notices
        }
        result = replace(result, readings={**result.readings, **noted})
        return PlayedRound(texts, directives, result, rules_version=ruleset.version)

    def ruleset_for(self, number: int) -> Ruleset[Any]:
        """A round with a record keeps the reading that it had."""
        stored = read_record(self.path, number)
        return self.ruleset.as_of(stored.rules_version) if stored else self.ruleset

    def history(self) -> History:
        return History(self.name, self.ruleset, self.start, list(self.play()))

    def position_before(self, number: int) -> Position:
        """The position from which a round is played: any of the folder's, or the one after."""
        check_round(self.path, number, self.start.round, max(self.rounds) + 1)
        position, rounds = self.start, self.play()
        while position.round < number:
            position = next(rounds).result.position
        return position

    def open_round(self, player: str | None = None) -> int:
        """The round being written: the one after a campaign's last, unless that still lacks orders.

        With a player, it is their orders that must be lacking.
        """
        last = max(self.rounds)
        if not self.is_campaign:
            return last
        position, ruleset = self.position_before(last), self.ruleset_for(last)
        has_orders = any(
            ruleset.read(position, writer, read_sheet_file(path, writer, last, ruleset).text).orders
            for writer, path in self.rounds[last].items()
            if player in (None, writer)
        )
        return last + 1 if has_orders else last

    def round_holding(self, file: Path) -> int | None:
        """The round in whose folder a file lies."""
        home, folder = resolved(self.path), resolved(file.parent)
        if not self.is_campaign:
            return self.start.round if folder == home else None
        number = file_names.round_number(folder.name)
        return number if folder.parent == home and number in self.rounds else None
