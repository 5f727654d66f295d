"""`adjudicator replay`."""

from pathlib import Path

import click

from adjudicator.base.errors import InputError
from adjudicator.cli.garbage import collect_hardly_ever
from adjudicator.cli.options import PATH, SOURCE, reader_for, reader_options
from adjudicator.cli.outputs import check_outside
from adjudicator.folders.files import write_text


@click.command("replay")
@click.argument("source", metavar="FOLDER", type=SOURCE)
@click.option("--out", type=PATH, required=True, metavar="FILE.html", help="The page to write.")
@reader_options
@click.option("--referee", is_flag=True, help="Show everything, every sheet included.")
def write_replay(
    source: str, out: Path, as_player: str | None, public: bool, referee: bool
) -> None:
    """Write the whole game as one page to send to the players.

    FOLDER may be the name of a live campaign. The page is the public view unless you ask for
    another, so it holds nobody's own text, notices or secrets.

    \b
    Example:
      adjudicator replay games/duel --out duel.html
    """
    from adjudicator.cli.sources import open_history
    from adjudicator.referee.replay import replay

    if referee and (public or as_player is not None):
        raise click.UsageError("give only one of --as, --public and --referee")
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: a replay's name must end in .html")
    check_outside(out, source)
    collect_hardly_ever()
    history = open_history(source)
    is_public = public or (as_player is None and not referee)
    write_text(out, replay(history, reader_for(as_player, is_public, history.start.players)))
