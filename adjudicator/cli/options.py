"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from adjudicator.base.errors import InputError
from adjudicator.core import registry
from adjudicator.core.events import PUBLIC, REFEREE, Reader
from adjudicator.core.players import player_named
from adjudicator.core.ruleset import Ruleset
from adjudicator.folders.files import legible

F = TypeVar("F", bound=Callable[..., Any])

# Unchecked here: whoever opens a path reports its faults, in one line and with exit code 1.
PATH = click.Path(path_type=Path, readable=False)
SOURCE = click.Path(readable=False)  # a folder as typed, or the name of a campaign
COUNT = click.IntRange(min=1)


def _ruleset_names(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    return [name for name in registry.installed() if name.startswith(typed)]


rule_option = click.option(
    "--rule",
    "rules",
    metavar="NAME=VALUE",
    type=legible,
    multiple=True,
    help="A rule option, or a set of them such as edition=literal. May be repeated.",
)


def game_options(command: F) -> F:
    """For the commands that start a game. `game_keys` gathers all but the first."""
    options = [
        click.option(
            "--ruleset",
            metavar="NAME",
            default=registry.FLAGSHIP,
            show_default=True,
            shell_complete=_ruleset_names,
            help="The game: order, housewar, craft, ...",
        ),
        click.option(
            "--last-round", "--rounds", type=int, metavar="N", help="End the game after round N."
        ),
        click.option("--size", type=int, metavar="N", help="The board's size, where it may vary."),
        click.option(
            "--homes",
            metavar="fair|SQUARES",
            type=legible,
            multiple=True,
            help="Fairer homes than the defaults, or one for each seat: '8,12 11,6 5,6'.",
        ),
        rule_option,
        click.option(
            "--set",
            "assignments",
            metavar="KEY[=VALUE]",
            type=legible,
            multiple=True,
            help="Any other key of the game file, such as Craft's islands.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def game_keys(
    game: Ruleset[Any],
    edition: str | None = None,
    *,
    assignments: Sequence[str],
    rules: Sequence[str],
    homes: Sequence[str],
    **options: int | None,
) -> dict[str, Any]:
    from adjudicator.kit.assignments import keys_from, with_agreements  # slow to import

    keys = with_agreements(keys_from(assignments), game, rules, homes, edition)
    for key, value in options.items():
        if value is not None and keys.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice")
    return keys


def reader_options(command: F) -> F:
    player = click.option("--as", "as_player", metavar="PLAYER", help="Show what PLAYER may see.")
    public = click.option("--public", is_flag=True, help="Show only what everyone may see.")
    return player(public(command))


def reader_for(as_player: str | None, public: bool, players: Sequence[str]) -> Reader:
    if as_player is not None and public:
        raise click.UsageError("give either --as or --public, not both")
    if as_player is not None:
        return Reader(player_named(legible(as_player), players))
    return PUBLIC if public else REFEREE
