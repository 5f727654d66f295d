"""Writing game folders: a new game, and the outcome of adjudicated rounds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from adjudicator.errors import InputError
from adjudicator.events import Reader
from adjudicator.folders import file_names, layout
from adjudicator.folders.files import naming, write_text
from adjudicator.folders.game_files import as_toml
from adjudicator.reports import Reports
from adjudicator.rounds import Position, Result

GAME_FILE = "game.toml"


def write_new_game(folder: Path, position: Position, reports: Reports) -> list[Path]:
    """The game file, and a blank form for each player. Returns what it wrote."""
    if work := _contents(folder):
        raise InputError(f"{folder}: a new game needs an empty folder, and this has {work[0]}")
    first_round = folder / file_names.round_name(position.round)
    files = {folder / GAME_FILE: as_toml(position.to_dict())}
    files |= {
        first_round / f"{each}.txt": reports.form(position, each) for each in position.players
    }
    for path, text in files.items():
        write_text(path, text)
    return list(files)


def write_outcome(out: Path, game: str, results: Sequence[Result[Any]], reports: Reports) -> None:
    """The next position, and each player's report of each round."""
    _check_replaceable(out)
    for result in results:
        folder = out / "reports" / file_names.round_name(result.round)
        for player in result.before.players:
            write_text(folder / f"{player}.txt", reports.report(result, Reader(player), game))
    write_text(out / GAME_FILE, as_toml(results[-1].position.to_dict()))


def _check_replaceable(out: Path) -> None:
    """An earlier outcome may be written over, but not a game that somebody has set up or begun."""
    work = _contents(out)
    if GAME_FILE in work and (out / "reports").is_dir():
        work.remove(GAME_FILE)
    if work:
        raise InputError(f"{out}: this folder already has {work[0]}; give --out a new folder")


def _contents(folder: Path) -> list[str]:
    with naming(folder):
        exists = folder.exists()
    found = layout.entries(folder) if exists else []
    return [path.name for path in found if not file_names.is_litter(path.name)]
