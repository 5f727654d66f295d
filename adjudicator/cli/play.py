"""`adjudicator play`."""

import io
import secrets
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from adjudicator.base.errors import InputError
from adjudicator.cli.options import PATH, game_keys, game_options
from adjudicator.core import registry
from adjudicator.core.registry import find_bot
from adjudicator.folders.files import legible
from adjudicator.simulation.openings import names_for, opening, opponents
from adjudicator.text.display import harmless


@click.command()
@game_options
@click.option(
    "--bot",
    "bots",
    metavar="NAME",
    multiple=True,
    help="One for each opponent: random, greedy, search, ...  [default: as few greedy as will do]",
)
@click.option(
    "--player", "name", metavar="NAME", default="Player", show_default=True, help="Your name."
)
@click.option("--seat", type=int, metavar="N", default=1, show_default=True, help="Your seat.")
@click.option("--seed", type=int, metavar="S", help="Fixes all chance.  [default: a new one]")
@click.option("--out", type=PATH, metavar="DIR", help="Keep the game as a folder.")
def play(
    ruleset: str,
    bots: tuple[str, ...],
    name: str,
    seat: int,
    seed: int | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Play against computer players, in the terminal.

    Type your orders a line at a time, and see at once how each is read. Then type done. A game
    that would not end by itself lasts 15 rounds, unless you say otherwise.

    \b
    Example:
      adjudicator play --bot search --rounds 10
    """
    from adjudicator.referee.explain import explain
    from adjudicator.simulation.keeping import claim
    from adjudicator.simulation.match import Match

    game = registry.find(ruleset)
    bots = opponents(game, bots)
    found = [find_bot(game, each) for each in bots]
    if not 1 <= seat <= len(bots) + 1:
        raise InputError(f"--seat must be from 1 to {len(bots) + 1}, not {seat}")
    seed = secrets.randbelow(1_000_000_000) if seed is None else seed
    others = names_for(bots)
    seated = [*others[: seat - 1], legible(name), *others[seat - 1 :]]
    position = opening(game, seated, seed, game_keys(game, **options))
    if out:
        claim(out)
    rivals = dict(zip(others, found, strict=True))
    match = Match(game, position, position.players[seat - 1], rivals, seed, out, explain=explain)
    _prepare_input()
    click.echo(match.begin(), nl=False)
    while not match.has_ended:
        typed = _ask(match.prompt)
        click.echo(match.leave() if typed is None else match.answer(typed), nl=False)
    while match.afterword and (answer := match.look_back(_ask(match.afterword) or "")):
        click.echo(answer)


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import_module("readline")


def _ask(prompt: str) -> str | None:
    """None at Ctrl-C, Ctrl-D or the end of a pipe."""
    try:
        typed = legible(input(prompt))
    except (EOFError, KeyboardInterrupt):
        click.echo()
        return None
    if not sys.stdin.isatty():  # nothing else has shown it
        click.echo(harmless(typed))
    return typed
