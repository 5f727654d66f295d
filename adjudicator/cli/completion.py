"""`adjudicator completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

_SHELLS = {each.name: each for each in (BashComplete, ZshComplete, FishComplete)}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS)))
def completion(shell: str) -> None:
    """Print the script that makes Tab complete commands and options.

    Load it from your shell's start-up file, such as ~/.bashrc.

    \b
    Example:
      adjudicator completion bash > ~/.adjudicator.bash
    """
    root = click.get_current_context().find_root().command
    click.echo(_SHELLS[shell](root, {}, "adjudicator", "_ADJUDICATOR_COMPLETE").source())
