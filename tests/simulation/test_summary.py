import pytest
from msgspec.structs import replace

from adjudicator.simulation.games import Terms, play_game
from adjudicator.simulation.summary import Record, Summary


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0.0, 0.1611))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Record(games, wins).interval == pytest.approx(interval, abs=1e-4)


def test_a_win_goes_to_its_player_and_its_seat_and_a_tie_to_neither():
    terms = Terms("order", ("random",) * 3, games=3, seed=0, keys={"last_round": 1})
    summary = Summary(terms)
    for number, winners in enumerate([[0], [0], [1, 2]], 1):
        summary.add(replace(play_game(terms, number), winners=winners))
    assert summary.by_player == [Record(3, 2, 0), Record(3, 0, 1), Record(3, 0, 1)]
    assert summary.by_seat == [Record(3, 1, 1), Record(3, 1, 1), Record(3, 0, 0)]
    assert (summary.games, summary.rounds, summary.undecided) == (3, 3, 1)


def test_rulings_are_added_up_and_listed_as_in_the_rulebook():
    terms = Terms("order", ("random",) * 2, games=2, seed=0, keys={"last_round": 1})
    game, summary = play_game(terms, 1), Summary(terms)
    events = {"10.1": {"captured": 1}, "9.3": {"crossed": 4}}
    summary.add(replace(game, rulings={"10.1": 1, "9.3": 2}, events=events))
    summary.add(replace(game, rulings={"9.3": 1}, events=events))
    totals = [(name, each.games, each.rounds, each.kinds.total()) for name, each in summary.rulings]
    assert totals == [("9.3", 2, 3, 8), ("10.1", 1, 1, 1)]
