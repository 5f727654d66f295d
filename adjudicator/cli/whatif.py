"""`adjudicator whatif`."""

import click

from adjudicator.cli.explain import round_option
from adjudicator.cli.options import SOURCE, reader_for, reader_options, rule_option
from adjudicator.cli.sheets import sheets_given
from adjudicator.cli.sources import open_history
from adjudicator.kit.assignments import rules_from
from adjudicator.referee.whatif import is_open, whatif, whatif_in_the_dark
from adjudicator.reports import Reports


@click.command("whatif")
@click.argument("folder", type=SOURCE)
@round_option
@click.option(
    "--sheet",
    "options",
    metavar="PLAYER=FILE",
    multiple=True,
    help="A whole sheet, in place of the one that PLAYER sent. May be repeated.",
)
@rule_option
@reader_options
def rerun_round(
    folder: str,
    number: int | None,
    options: tuple[str, ...],
    rules: tuple[str, ...],
    as_player: str | None,
    public: bool,
) -> None:
    """Show what would have differed with other sheets or rules.

    FOLDER is a game folder, or the name of a campaign. Nothing is stored or sent.

    \b
    Examples:
      adjudicator whatif games/crossfire --sheet Bob=other.txt
      adjudicator whatif games/crossfire --rule edition=literal --as Alice
    """
    if not options and not rules:
        raise click.UsageError("give --sheet PLAYER=FILE or --rule NAME=VALUE, or both")
    history = open_history(folder)
    played = history.round(number)
    sheets = sheets_given(options, history.start.players, played.result.round, history.ruleset)
    reader = reader_for(as_player, public, history.start.players)
    ruleset = history.ruleset.as_of(played.rules_version)
    may_see = reader.referee or is_open(ruleset) or history.rounds[-1].result.over
    answer = whatif if may_see else whatif_in_the_dark
    click.echo(answer(Reports(ruleset), played, sheets, rules_from(rules), reader), nl=False)
