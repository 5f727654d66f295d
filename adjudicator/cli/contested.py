"""`adjudicator contested`."""

import json

import click

from adjudicator.cli.explain import round_option
from adjudicator.cli.options import SOURCE
from adjudicator.cli.sources import open_history
from adjudicator.core.history import one_round
from adjudicator.referee.contested import contested, told
from adjudicator.reports import Reports


@click.command("contested")
@click.argument("folder", type=SOURCE)
@round_option
@click.option("--all", "every_round", is_flag=True, help="Every round, each from its real start.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each instead.")
def list_contested(folder: str, number: int | None, every_round: bool, as_json: bool) -> None:
    """List the rule options on which a round's outcome hung.

    The round is run again under each option's other value. FOLDER is a game folder, or the name of
    a campaign. Nothing is stored or sent.

    \b
    Example:
      adjudicator contested games/crossfire
    """
    if every_round and number is not None:
        raise click.UsageError("give either --round or --all, not both")
    history = open_history(folder) if every_round else open_history(folder, one_round(number))
    chosen, reports = history.round(number), Reports(history.ruleset)
    rounds = history.rounds if every_round else [chosen]
    shown = 0
    for played in rounds:
        found = contested(history.ruleset, played)
        if as_json:
            for each in found:
                print(json.dumps(each.to_dict()))
        elif found or len(rounds) == 1:
            click.echo("\n" * bool(shown) + told(reports, played, found), nl=False)
            shown += 1
    if not as_json and shown < len(rounds):
        rest = reports.render("referee/uncontested.txt.j2", shown=shown, count=len(rounds))
        click.echo("\n" * bool(shown) + rest, nl=False)
