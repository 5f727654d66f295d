"""`adjudicator map`."""

from pathlib import Path

import click

from adjudicator.cli.options import PATH, reader_for, reader_options
from adjudicator.folders import GameFolder
from adjudicator.reports import Reports


@click.command("map")
@click.argument("folder", type=PATH)
@click.option("--round", "number", type=int, metavar="N", help="The board as round N starts.")
@reader_options
def show_map(folder: Path, number: int | None, as_player: str | None, public: bool) -> None:
    """Print the board for the round to be played next.

    That is the game file's own position, or for a campaign the one after its last round.

    \b
    Example:
      adjudicator map games/duel --round 5
    """
    game = GameFolder.open(folder)
    reader = reader_for(as_player, public, game.start.players)
    position = game.position_before(game.open_round() if number is None else number)
    click.echo(Reports(game.ruleset).map(position, reader), nl=False)
