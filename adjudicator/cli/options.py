"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from adjudicator.events import PUBLIC, REFEREE, Reader
from adjudicator.folders.files import legible
from adjudicator.players import player_named

F = TypeVar("F", bound=Callable[..., Any])

# Unchecked here: whoever opens a path reports its faults, in one line and with exit code 1.
PATH = click.Path(path_type=Path, readable=False)


def reader_options(command: F) -> F:
    command = click.option("--public", is_flag=True, help="Show only what everyone may see.")(
        command
    )
    return click.option("--as", "as_player", metavar="PLAYER", help="Show what PLAYER may see.")(
        command
    )


def reader_for(as_player: str | None, public: bool, players: Sequence[str]) -> Reader:
    if as_player is not None and public:
        raise click.UsageError("give either --as or --public, not both")
    if as_player is not None:
        return Reader(player_named(legible(as_player), players))
    return PUBLIC if public else REFEREE
