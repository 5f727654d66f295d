import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from adjudicator.simulation.games import Terms, play_game
from adjudicator.simulation.running import played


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
