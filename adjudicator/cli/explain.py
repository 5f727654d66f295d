"""`adjudicator explain`."""

import click

from adjudicator.base.errors import InputError
from adjudicator.cli.options import SOURCE, reader_for, reader_options
from adjudicator.cli.sources import open_history
from adjudicator.core.history import one_round
from adjudicator.core.players import player_named
from adjudicator.referee.explain import explain
from adjudicator.reports import Reports

round_option = click.option(
    "--round", "number", type=int, metavar="N", help="The round; by default the last."
)


@click.command("explain")
@click.argument("folder", type=SOURCE)
@round_option
@click.option("--at", "--piece", metavar="PLACE", help="Such as 8,10, C3 or a.knight2.")
@click.option("--line", metavar="PLAYER:N", help="A line of a player's sheet.")
@click.option("--player", metavar="PLAYER", help="A player's whole round, in brief.")
@reader_options
def explain_outcome(
    folder: str,
    number: int | None,
    at: str | None,
    line: str | None,
    player: str | None,
    as_player: str | None,
    public: bool,
) -> None:
    """Say why a place, player or sheet line fared as it did.

    FOLDER is a game folder, or the name of a campaign. With --as, the answer is fit to send to
    that player.

    \b
    Examples:
      adjudicator explain games/crossfire --at 8,10
      adjudicator explain games/duel --round 4 --line Bob:2 --as Bob
    """
    if [at, line, player].count(None) != 2:
        raise click.UsageError("give one of --at PLACE, --line PLAYER:N and --player PLAYER")
    history = open_history(folder, one_round(number))
    players = history.start.players
    reader = reader_for(as_player, public, players)
    if line is not None:
        question = _line_question(line)
    elif player is not None:
        question = player_named(player, players)
    else:
        question = str(at)
    played = history.round(number)
    click.echo(explain(Reports(history.ruleset), played, reader, question), nl=False)


def _line_question(option: str) -> str:
    writer, _, number = option.rpartition(":")
    if not number.strip().isdecimal():
        raise InputError(f"--line takes a player and a line's number, as in Bob:3, not {option!r}")
    return f"{writer} line {number}"
