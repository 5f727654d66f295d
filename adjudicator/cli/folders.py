"""`adjudicator init` and `adjudicator check`."""

import shlex
import sys
from pathlib import Path
from typing import Any

import click

from adjudicator.base.errors import InputError
from adjudicator.cli.options import PATH, game_keys, game_options
from adjudicator.cli.sheets import sheet_given
from adjudicator.core import registry
from adjudicator.core.chance import secret_seed
from adjudicator.core.players import player_named
from adjudicator.folders import GameFolder
from adjudicator.folders.files import legible
from adjudicator.folders.writing import GAME_FILE, write_new_game
from adjudicator.reports import Reports
from adjudicator.text.display import harmless


@click.command()
@click.argument("folder", type=PATH)
@click.argument("names", metavar="[PLAYER]...", nargs=-1)
@click.option("--player", "players", metavar="NAME", multiple=True, help="Another way to add one.")
@game_options
@click.option("--seed", type=int, metavar="S", help="Fixes the dice.  [default: a new secret one]")
def init(
    folder: Path, names: tuple[str, ...], players: tuple[str, ...], ruleset: str, **options: Any
) -> None:
    """Start a game folder, with a blank form for each player.

    \b
    Examples:
      adjudicator init my-game Alice Bob --last-round 12
      adjudicator init my-war Alice Bob --ruleset craft --set islands
    """
    game = registry.find(ruleset)
    given = game_keys(game, **options)
    if game.features.has_dice:
        given.setdefault("seed", secret_seed())
    elif "seed" in given:
        raise InputError(f"--seed: {game.title} has no dice")
    seats = [legible(name) for name in (*names, *players)]
    if options["homes"] and any(name[:1] in "(0123456789" and "," in name for name in seats):
        raise InputError("--homes: put all the squares in one pair of quotes")
    position = game.load({"ruleset": game.name, "players": seats, **given})
    reports = Reports(game)
    written = write_new_game(folder, position, reports)
    click.echo(reports.map(position))
    for path in written:
        click.echo(harmless(legible(f"Wrote {path}")))
    if game.features.has_dice or game.has_secrets:
        click.echo(f"\nKeep {GAME_FILE} from the players, and give each only their own form.")
        click.echo("For a player's own map and secrets, add --as PLAYER to `adjudicator map`.")
    if "homes" not in given and game.features.has_fairer_homes(position):
        advice = reports.render("fairer_homes.txt.j2", players=len(seats), by_mail=False)
        click.echo(f"\n{advice}", nl=False)
    click.echo("\nFill in the forms, then run:")
    click.echo(harmless(f"  adjudicator adjudicate {shlex.quote(legible(str(folder)))}"))


@click.command()
@click.argument("folder", type=PATH)
@click.argument("player")
@click.argument("file", type=PATH, required=False)
@click.option("--round", "number", type=int, metavar="N", help="Check the sheet for round N.")
def check(folder: Path, player: str, file: Path | None, number: int | None) -> None:
    """Show how a sheet would be read, and what it would do.

    The sheet is FILE, or standard input. It is checked for the round whose folder holds it, or else
    for the round that PLAYER has yet to write. The exit code is 1 if anything is void or curtailed.

    \b
    Example:
      adjudicator check my-game Alice my-game/round-1/Alice.txt
    """
    game = GameFolder.open(folder, draft=file if number is None else None)
    player = player_named(legible(player), game.start.players)
    if number is None:
        number = (game.round_holding(file) if file else None) or game.open_round(player)
    position = game.position_before(number)
    if game.ruleset.is_over(position):
        raise InputError(f"{folder}: the game is over; name an earlier round with --round")
    sheet = sheet_given(file, player, number, game.ruleset)
    ruleset = game.ruleset_for(number)
    reading = ruleset.read(position, player, sheet.text).with_notices(sheet.notices)
    click.echo(Reports(ruleset).check(position, reading, sheet.text, game.name), nl=False)
    sys.exit(1 if reading.has_faults else 0)
