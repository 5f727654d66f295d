"""`adjudicator board`."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from click.core import ParameterSource

from adjudicator.cli.garbage import collect_as_usual
from adjudicator.cli.options import PATH, game_keys, game_options
from adjudicator.core import registry
from adjudicator.core.players import player_named
from adjudicator.core.registry import find_bot
from adjudicator.folders.files import legible

_FOR_A_NEW_GAME = ("ruleset", "last_round", "size", "homes", "rules", "assignments", "out")


@click.command()
@click.argument("folder", type=PATH, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=0,
    help="The port on 127.0.0.1.  [default: any that is free]",
)
@click.option(
    "--player", "--as", "name", metavar="NAME", type=legible, help="Your name, or your seat's."
)
@click.option(
    "--bot",
    "bots",
    metavar="NAME",
    multiple=True,
    help="One for each opponent: random, greedy, search, ...  [default: greedy, in a new game]",
)
@game_options
@click.option("--seed", type=int, metavar="S", help="Fixes all chance.  [default: a new one]")
@click.option("--out", type=PATH, metavar="DIR", help="Keep a new game as a folder.")
def board(
    folder: Path | None,
    port: int,
    name: str | None,
    bots: tuple[str, ...],
    ruleset: str,
    seed: int | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Play in a browser: a folder, or against the computer.

    Open the address that it prints, and stop it with Ctrl-C. Sheets sent from the board are
    written into FOLDER, and a round is played once everyone has one. Without FOLDER it starts a
    new game, which only --out keeps. Lessons for a newcomer are at the same address.

    \b
    Example:
      adjudicator board --bot search --out practice
    """
    from adjudicator.folders import GameFolder
    from adjudicator.simulation.keeping import claim, keep_start
    from adjudicator.simulation.openings import names_for, opening, opponents
    from adjudicator.web.local import LocalGame, local_app
    from adjudicator.web.server import serve

    seed = secrets.randbelow(1_000_000_000) if seed is None else seed
    title = ""
    with ExitStack() as stack:
        if folder is None:
            game = registry.find(ruleset)
            bots = opponents(game, bots)
            for bot in bots:
                find_bot(game, bot)  # for its complaint, before anything is written
            keys = game_keys(game, **options)
            position = opening(game, [name or "Player", *names_for(bots)], seed, keys)
            name, title = position.players[0], "" if out else "practice"
            folder = out or Path(stack.enter_context(TemporaryDirectory()))
            claim(folder)
            keep_start(folder, position)
        else:
            _refuse_new_options()
        opened = GameFolder.open(folder)
        players = opened.start.players
        name = player_named(name, players) if name else players[0] if bots else None
        others = [each for each in players if each != name]
        if bots and len(bots) != len(others):
            raise click.UsageError(f"give one --bot for each of {', '.join(others)}")
        found = (find_bot(opened.ruleset, bot) for bot in bots)
        local = LocalGame(folder, dict(zip(others, found, strict=False)), seed, title)
        collect_as_usual()
        serve(local_app(local, name), "127.0.0.1", port, _announce)


def _refuse_new_options() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name in _FOR_A_NEW_GAME:
            raise click.UsageError(f"{option.opts[0]} is for a new game, so give it no FOLDER")


def _announce(address: str) -> None:
    click.echo(f"The board is at {address} until you press Ctrl-C.")
    click.echo(f"New to {registry.find(registry.FLAGSHIP).title}? Start with {address}lessons/")
