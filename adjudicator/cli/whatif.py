"""`adjudicator whatif`."""

from collections.abc import Sequence
from os.path import expanduser
from pathlib import Path

import click

from adjudicator.cli.explain import chosen_round, round_option
from adjudicator.cli.sources import open_history
from adjudicator.errors import InputError
from adjudicator.folders.sheet_files import read_sheet_file
from adjudicator.players import player_named
from adjudicator.referee.whatif import whatif
from adjudicator.reports import Reports
from adjudicator.spelling import fold


@click.command("whatif")
@click.argument("folder")
@round_option
@click.option(
    "--sheet",
    "options",
    metavar="PLAYER=FILE",
    multiple=True,
    required=True,
    help="A whole sheet, in place of the one that PLAYER sent. May be repeated.",
)
def rerun_round(folder: str, number: int | None, options: tuple[str, ...]) -> None:
    """Show what would have differed with other sheets.

    FOLDER is a game folder, or the name of a campaign. Nothing is stored or sent.

    \b
    Example:
      adjudicator whatif games/crossfire --sheet Bob=other.txt
    """
    history = open_history(folder)
    played = chosen_round(history, number)
    sheets = {}
    for option in options:
        player, path = _split(option, history.start.players)
        if player in sheets:
            raise InputError(f"--sheet is given twice for {player}")
        sheets[player] = read_sheet_file(path, player, played.result.round)
    click.echo(whatif(Reports(history.ruleset), played, sheets), nl=False)


def _split(option: str, players: Sequence[str]) -> tuple[str, Path]:
    """Both a name and a path may hold an equals sign, so it is the one that ends a name."""
    signs = [index for index, char in enumerate(option) if char == "="]
    names = set(map(fold, players))
    sign = next((at for at in signs if fold(option[:at]) in names), signs[0] if signs else 0)
    if not sign or not option[sign + 1 :]:
        raise InputError(f"--sheet takes a player and a file, as in Bob=other.txt, not {option!r}")
    # Shells leave a ~ after the sign alone, and Path.expanduser raises for an unknown user.
    path = expanduser(option[sign + 1 :])  # noqa: PTH111
    return player_named(option[:sign], players), Path(path)
