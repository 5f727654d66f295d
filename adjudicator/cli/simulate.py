"""`adjudicator simulate`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import msgspec

from adjudicator.cli.options import COUNT, PATH, game_keys, game_options
from adjudicator.cli.progress import tracked
from adjudicator.core import registry
from adjudicator.core.options import STANDARD


@click.command()
@game_options
@click.option(
    "--bot",
    "bots",
    metavar="NAME",
    multiple=True,
    required=True,
    help="One for each seat: random, greedy, search, ...",
)
@click.option("--games", type=COUNT, metavar="N", default=100, help="How many.  [default: 100]")
@click.option("--seed", type=int, metavar="S", default=0, help="Fixes the games.  [default: 0]")
@click.option("--jobs", type=COUNT, metavar="N", help="Games at once.  [default: all cores]")
@click.option("--out", type=PATH, metavar="DIR", help="Keep each game as a folder in DIR.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a game instead.")
def simulate(
    ruleset: str,
    bots: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play games between computer players, and sum them up.

    The players move on one seat after each game, so that a good seat can be told from a good
    player. The same seed gives the same games at any number of jobs. A game that would not end by
    itself lasts 15 rounds, unless you say otherwise.

    \b
    Examples:
      adjudicator simulate --bot greedy --bot random --games 200 --seed 1
      adjudicator simulate --ruleset craft --set islands --bot greedy --bot random
    """
    from adjudicator.reports import Reports
    from adjudicator.simulation.games import Terms
    from adjudicator.simulation.running import played
    from adjudicator.simulation.summary import Summary

    game = registry.find(ruleset)
    keys = game_keys(game, STANDARD, **options)
    terms = Terms(game.name, bots, games, seed, keys, out)
    terms.prepare()
    summary = Summary(terms)
    with closing(played(terms, jobs)) as results:
        for result in tracked(results, games, "Playing"):
            summary.add(result)
            if as_json:
                print(json.dumps(msgspec.to_builtins(result)), flush=True)
    if not as_json:
        reports = Reports(game).at(terms.start(1))
        text = reports.render("simulation/summary.txt.j2", summary=summary, title=game.title)
        click.echo(text, nl=False)
