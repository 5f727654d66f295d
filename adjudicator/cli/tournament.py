"""`adjudicator tournament`."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from adjudicator.base.limits import BOT_SECONDS
from adjudicator.cli.options import COUNT, PATH, game_keys, game_options
from adjudicator.cli.progress import tracked
from adjudicator.core import registry
from adjudicator.core.options import STANDARD


@click.command()
@game_options
@click.option(
    "--bot", "bots", metavar="NAME", multiple=True, required=True, help="One for each entrant."
)
@click.option(
    "--table-size",
    "seats",
    type=click.IntRange(min=2),
    metavar="N",
    help="Seats at a table.  [default: the fewest that the game allows]",
)
@click.option(
    "--games",
    type=COUNT,
    metavar="N",
    default=100,
    help="In all, rounded up to give everyone every seat.  [default: 100]",
)
@click.option("--seed", type=int, metavar="S", default=0, help="Fixes the games.  [default: 0]")
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help=f"Processor time for a sheet.  [default: {BOT_SECONDS:g}, for other packages' players]",
)
@click.option("--jobs", type=COUNT, metavar="N", help="Games at once.  [default: all cores]")
@click.option("--out", type=PATH, metavar="DIR", help="Keep each game as a folder in DIR.")
@click.option("--json", "as_json", is_flag=True, help="Print the ratings and games as JSON.")
def tournament(
    ruleset: str,
    bots: tuple[str, ...],
    seats: int | None,
    games: int,
    seed: int,
    time_limit: float | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Rate computer players, who all meet from every seat.

    A player that fails or overruns its time forfeits that sheet, and the game goes on. The same
    seed gives the same result at any number of jobs. Ctrl-C rates the games that are finished.

    \b
    Examples:
      adjudicator tournament --bot greedy --bot rush --bot random
      adjudicator tournament --ruleset housewar --table-size 6 --bot greedy --bot squatter
    """
    from adjudicator.reports import Reports
    from adjudicator.simulation.results import Results
    from adjudicator.simulation.running import in_order
    from adjudicator.simulation.tournament import Encounter, Tournament

    game = registry.find(ruleset)
    keys = game_keys(game, STANDARD, **options)
    seats = seats or max(game.features.fewest_players, 2)
    planned = Tournament.among(
        game.name, bots, seats, games, seed=seed, keys=keys, out=out, time_limit=time_limit
    )
    planned.prepare()
    finished: list[Encounter] = []
    played = in_order(planned.play, planned.games, jobs, finished.append)
    with suppress(KeyboardInterrupt), closing(played):
        for each in tracked(played, planned.games, "Playing", least=1):
            finished.append(each)
    if not finished:
        raise click.ClickException("stopped early, before any game was finished")
    results = Results(planned, finished)
    if as_json:
        print(json.dumps(results.to_dict()))
    else:
        reports = Reports(game).at(planned.terms(1).start(1))
        text = reports.render("simulation/tournament.txt.j2", results=results, title=game.title)
        click.echo(text, nl=False)
    if results.stopped_early:
        raise click.Abort
