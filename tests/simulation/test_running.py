import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from adjudicator.simulation.games import Terms, play_game
from adjudicator.simulation.running import in_order, played


def test_an_endless_run_is_never_far_ahead_of_its_reader_and_leaves_no_job_behind(monkeypatch):
    submitted, submit = [], ProcessPoolExecutor.submit
    monkeypatch.setattr(
        ProcessPoolExecutor, "submit", lambda *given: submitted.append(1) or submit(*given)
    )
    terms = Terms("order", ("random", "greedy"), games=10**9, seed=3, keys={"last_round": 2})
    before = multiprocessing.active_children()
    with closing(played(terms, jobs=2)) as games:
        assert [next(games) for _ in range(20)] == [play_game(terms, n) for n in range(1, 21)]
    assert len(submitted) < 40
    assert multiprocessing.active_children() == before


def slow_first_game(signpost, number):
    """The first is interrupted once the fourth has begun, which never ends."""
    if number == 1:
        while not signpost.exists():
            time.sleep(0.01)
        raise KeyboardInterrupt
    if number == 4:
        signpost.touch()
        time.sleep(100)
    return number


def test_ctrl_c_saves_the_games_that_had_overtaken_a_slow_one(tmp_path):
    saved = []
    with pytest.raises(KeyboardInterrupt):
        next(in_order(partial(slow_first_game, tmp_path / "fourth"), 4, 2, saved.append))
    assert saved == [2, 3]
