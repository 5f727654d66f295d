"""How fast Order is adjudicated, beside the `diplomacy` package: another game, but the nearest
adjudicator in Python. It is under the AGPL, so it is installed in .venv-benchmark alone.

    python benchmarks/speed.py [--runs 5] [race] [cold] [scale] [memory]

Every measurement is a fresh process, and is the best of --runs in CPU time. The sides take turns.
A host's speed drifts, so a ratio is taken within each turn: given are their median and range.

\b
race    From text to new position. The games are dealt beforehand by another process, and each
        round is played once. Timed: reading the orders, notices, resolving, events and the next
        position; for them, set_orders and process in movement phases, their best. Not timed, on
        either side: imports, one game to warm up, setting up a game, reports and files.
        They are also timed with expand=False, which takes only orders in canonical form.
cold    A whole process that plays one round: ours reads a folder and prints, theirs does neither.
        Both have their bytecode compiled, as an installer leaves it.
scale   One round of 50 to 5,000 pieces on a 999 x 999 board, timed as in the race.
memory  The peak of `adjudicate` with reports, run once over each batch. The folders hold the
        rounds of the race, over and over, and every sheet has a remark of its own.
"""

import contextlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import Any

import click
from timing.processes import ADJUDICATOR, ROOT, run

from adjudicator import order

TIMING = ROOT / "benchmarks" / "timing"
THEIR_PYTHON = ROOT / ".venv-benchmark" / "bin" / "python"
OURS = (sys.executable, TIMING / "ours.py")
THEIRS = (THEIR_PYTHON, TIMING / "theirs.py")

Round = tuple[dict[str, Any], dict[str, str]]  # a game file's keys, and the sheets


def install_theirs() -> None:
    if not THEIR_PYTHON.exists():
        run(sys.executable, "-m", "venv", THEIR_PYTHON.parents[1])
    run(THEIR_PYTHON, "-m", "pip", "install", "--quiet", "diplomacy==1.1.2")


def in_turns(runs: int, trials: dict[str, Callable[[], float]]) -> dict[str, tuple[float, ...]]:
    rows = [[trial() for trial in trials.values()] for _ in range(runs)]
    return dict(zip(trials, zip(*rows, strict=True), strict=True))


def ratio(times: tuple[float, ...], others: tuple[float, ...]) -> str:
    ratios = [time / other for time, other in zip(times, others, strict=True)]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


@cache
def our_games(scratch: Path) -> Path:
    run(*OURS, "deal", file := scratch / "ours.json")
    return file


def dealt_rounds(scratch: Path) -> Iterator[Round]:
    for game in json.loads(our_games(scratch).read_text()):
        position = order.Position.from_dict(game["start"])
        for sheets in game["rounds"]:
            yield position.to_dict(), sheets
            position = order.adjudicate(position, sheets).position


def write_folder(folder: Path, game: dict[str, Any], sheets: dict[str, str]) -> Path:
    folder.mkdir(parents=True)
    (folder / "game.json").write_text(json.dumps(game))
    for player, sheet in sheets.items():
        (folder / f"{player}.txt").write_text(sheet, "utf-8")
    return folder


def seconds_an_order(*command: object) -> float:
    orders, seconds = zip(*json.loads(run(*command).output), strict=True)
    return sum(seconds) / sum(orders)


def race(scratch: Path, runs: int) -> None:
    """Orders a second"""
    ours, theirs = our_games(scratch), scratch / "theirs.json"
    run(*THEIRS, "deal", theirs)
    trials = {
        "adjudicator": lambda: seconds_an_order(*OURS, "race", ours),
        "diplomacy": lambda: seconds_an_order(*THEIRS, "race", theirs),
        "diplomacy, expand=False": lambda: seconds_an_order(*THEIRS, "race-canonical", theirs),
    }
    times = in_turns(runs, trials)
    for name, seconds in times.items():
        ours_to_it = ratio(seconds, times["adjudicator"])
        print(f"  {name:32}{1 / min(seconds):8,.0f}   we do {ours_to_it} x that")


def cold(scratch: Path, runs: int) -> None:
    """One round from a cold start"""
    game, sheets = next(
        (game, sheets)
        for game, sheets in dealt_rounds(scratch)
        if len(sheets) == 3 and game["round"] == 5
    )
    command = (ADJUDICATOR, "adjudicate", write_folder(scratch / "round", game, sheets))
    empty = (str(scratch / f"cache-{number}") for number in count())
    run(*command)
    trials = {
        "diplomacy": lambda: run(*THEIRS, "turn").seconds,
        "reports, warm cache": lambda: run(*command).seconds,
        "--json, warm cache": lambda: run(*command, "--json").seconds,
        "reports, empty cache": lambda: run(*command, ADJUDICATOR_CACHE=next(empty)).seconds,
        "--json, empty cache": lambda: run(*command, "--json", ADJUDICATOR_CACHE=next(empty))[0],
    }
    times = in_turns(2 * runs, trials)
    for name, seconds in times.items():
        print(f"  {name:32}{min(seconds):6.3f} s   {ratio(seconds, times['diplomacy'])} of theirs")


def scale(scratch: Path, runs: int) -> None:
    """Microseconds an order"""

    def trial(layout: str, pieces: int) -> Callable[[], float]:
        return lambda: float(run(sys.executable, TIMING / "scale.py", layout, pieces).output)

    for layout in ("sparse", "dense", "allied"):
        trials = {f"{pieces:,} pieces": trial(layout, pieces) for pieces in (50, 500, 5_000)}
        times = in_turns(runs, trials).items()
        print(f"  {layout:8}", *(f"  {name}: {1e6 * min(each):4.0f}" for name, each in times))


def signed(rounds: list[Round]) -> Iterator[Round]:
    """The rounds again and again, with lines that no earlier folder had."""
    for number in count():
        game, sheets = rounds[number % len(rounds)]
        yield game, {player: f"{text}Letter {number}\n" for player, text in sheets.items()}


def memory(scratch: Path, runs: int) -> None:
    """Peak memory"""
    for number, each in enumerate(islice(signed(list(dealt_rounds(scratch))), 10_000)):
        write_folder(scratch / "batch" / str(number), *each)
    with contextlib.chdir(scratch / "batch"):
        for size in (100, 1_000, 10_000):
            peak = run(sys.executable, TIMING / "peak.py", ADJUDICATOR, "adjudicate", *range(size))
            print(f"  {size:6,} folders: {float(peak.output):5.1f} MiB, in {peak.seconds:.1f} s")


PARTS = {part.__name__: part for part in (race, cold, scale, memory)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--runs", type=click.IntRange(min=1), default=5, show_default=True)
def main(parts: tuple[str, ...], runs: int) -> None:
    if not parts or {"race", "cold"} & set(parts):
        install_theirs()
    run(sys.executable, "-m", "compileall", "-q", ROOT / "adjudicator")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ADJUDICATOR_CACHE"] = f"{scratch}/cache"
        for name in parts or PARTS:
            print(PARTS[name].__doc__, flush=True)
            PARTS[name](Path(scratch), runs)


if __name__ == "__main__":
    main()
