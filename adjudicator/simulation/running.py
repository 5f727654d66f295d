"""Playing a simulation's games on several cores, and handing them over in their order."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from threading import Thread
from typing import TypeVar

from adjudicator.base.errors import InputError
from adjudicator.simulation.games import Game, Terms, play_game

T = TypeVar("T")

_AHEAD = 8  # games for each job: enough that one long game idles no core, and memory stays flat
_MOST_JOBS_ON_WINDOWS = 61


def _all_cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_JOBS_ON_WINDOWS)


def played(terms: Terms, jobs: int | None) -> Generator[Game, None, None]:
    return in_order(partial(play_game, terms), terms.games, jobs)


def in_order(
    play: Callable[[int], T],
    games: int,
    jobs: int | None,
    save: Callable[[T], None] = lambda game: None,
) -> Generator[T, None, None]:
    """The same games in the same order, at any number of jobs. They count from 1.

    At Ctrl-C, `save` is given those that are finished but still wait for their turn.
    """
    jobs = min(jobs or _all_cores(), games)
    if jobs == 1:
        yield from map(play, range(1, games + 1))
        return
    strangers = set(multiprocessing.active_children())
    # Spawning works everywhere, and forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[T]] = deque()
    try:
        for number in range(1, games + 1):
            pending.append(pool.submit(play, number))
            if len(pending) >= jobs * _AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise InputError("a job ended abruptly; run with --jobs 1 to see why") from None
    except KeyboardInterrupt:  # which may have reached this process alone, and a game may be long
        for job in set(multiprocessing.active_children()) - strangers:
            job.kill()
        for each in pending:
            if each.done() and not each.exception():
                save(each.result())
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A job ends quietly at Ctrl-C, and does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
