"""The pace of the opening, the maps, and what holds in every round of any game."""

import hashlib
import json
import subprocess
import sys
from collections import Counter

import pytest

from adjudicator.craft import RULESET
from adjudicator.craft.gamefile.maps import in_homeland
from adjudicator.craft.gamefile.opening import opening as opening_sheet
from adjudicator.craft.model.catalogue import KINDS, MOST_CITIZENS
from adjudicator.craft.model.ground import SOIL, STEEPEST, WATERS
from adjudicator.craft.model.legality import sides_of
from adjudicator.craft.model.routes import ways_over
from adjudicator.craft.model.squares import BIT, beside, squares_of, within
from tests.craft.fields import Played, campaign, opening

OPENING = """
worker1: build hall 6,7 then harvest 4,8
worker2: heap 8,8                    # a hill under the king
worker2: then build hall 11,10 then build farm 11,13
worker2: then harvest 14,11
hall1: recruit 3 workers into west then recruit 2 workers into axes
hall2: recruit 3 workers into east then recruit 2 workers into axes
rally west: harvest 4,8
rally east: harvest 14,11
rally axes: home hall1 then harvest 8,3
"""
FOLLOWING = {
    7: "worker2: build camp 13,6 then harvest 14,11\ncamp1: recruit 6 knights",
    9: "worker1: build camp 6,11 then harvest 4,8\ncamp2: recruit 6 knights",
    10: "workers: then wait 1\nworker2: build farm 15,14 then harvest 14,11",
    12: "worker1: build smith 2,11 then harvest 4,8\nsmith1: recruit 2 catapults",
}


def test_the_opening_sheet_gives_the_rulebook_s_pace():
    after = {1: Played(opening(), OPENING)}
    for number in range(2, 18):
        after[number] = after[number - 1].then(FOLLOWING.get(number, ""))

    def first(is_so):
        return next(number for number, played in after.items() if is_so(played))

    def standing(kind):
        return lambda played: any(
            p.kind == kind and not p.is_site for p in played.position.pieces_of("a")
        )

    assert not any(played.failures for played in after.values()) and not after[1].notices
    # The later buildings are ordered before they can be paid for.
    assert {code for played in after.values() for code in played.notices} == {"cannot-pay-yet"}
    assert [
        each.job.subject for each in after[2].position.pieces_of("a") if each.kind == "hall"
    ] == ["worker"] * 2
    assert first(standing("farm")) == 4
    assert min(played.alice.food for played in after.values()) == pytest.approx(200, abs=10)
    assert after[7].count("worker") == 12
    income = Counter()
    for delivery in (each for number in (8, 9, 10, 11) for each in after[number].all("delivered")):
        income[delivery.resource] += delivery.amount / 4
    assert (income["gold"], income["wood"]) == pytest.approx((1600, 340), rel=0.25)
    assert first(standing("camp")) == pytest.approx(9, abs=1)
    assert first(lambda played: played.count("knight") == 12) == pytest.approx(14, abs=1)
    assert first(lambda played: len(played.position.mines) == 7) == pytest.approx(15, abs=1)
    assert first(lambda played: played.count("catapult") == 2) == pytest.approx(16, abs=1)


@pytest.mark.parametrize(("players", "islands"), [(4, False), (3, False), (4, True), (3, True)])
def test_the_form_s_opening_goes_alike_from_every_seat(players, islands):
    position = opening(players, islands=islands)
    sheets = {seat.player: "\n".join(opening_sheet(seat.start)) for seat in position.seats.values()}
    for _ in range(10):
        result = RULESET.adjudicate(position, sheets)
        assert not result.notices
        position, sheets = result.position, dict.fromkeys(sheets, "")
    assert len({(each.gold, each.wood, each.food) for each in position.nations.values()}) == 1
    first = [each.at for each in position.pieces_of("a") if not each.is_building]
    for letter, seat in position.seats.items():
        theirs = [each.at for each in position.pieces_of(letter) if not each.is_building]
        assert theirs == [in_homeland(seat.start, at) for at in first]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_every_seat_has_the_same_walks(players, seed):
    position = opening(players, seed=seed)
    ways, starts = ways_over(position.ground), [seat.start for seat in position.seats.values()]

    def walks(start, covers):
        goals = squares_of(position.ground.covered_by(covers))
        return sorted(ways.route(beside(goal)).steps_from(start) for goal in goals)

    to_rivals = {tuple(sorted(ways.route(BIT[a]).steps_from(b) for a in starts)) for b in starts}
    assert to_rivals == {{2: (0, 33), 3: (0, 32, 32), 4: (0, 32, 32, 33)}[players]}
    assert (
        len({(*walks(each, "$")[:3], walks(each, "+")[0], walks(each, "*")[0]) for each in starts})
        == 1
    )
    homelands = sum(within(start, 8) for start in starts)
    scattered = position.ground.covered_by("&%~") | position.ground.between(2, 2)
    assert 200 <= (scattered & ~homelands).bit_count() <= 240 + 2 * 21


def test_seats_go_by_lot_whatever_the_order_of_the_players():
    def first(players, seed):
        return (
            RULESET.load({"ruleset": "craft", "players": players, "seed": seed}).seats["a"].player
        )

    drawn = [first(["Alice", "Bob"], seed) for seed in range(8)]
    assert set(drawn) == {"Alice", "Bob"}
    assert drawn == [first(["Bob", "Alice"], seed) for seed in range(8)]


GAMES = [
    (("greedy", "greedy"), 1, {}),
    (("random", "greedy", "random"), 3, {}),
    (("random", "random", "greedy", "greedy"), 4, {"islands": True}),
    (("random", "random"), 5, {"no_king": True, "global_sight": True}),
    (("ramp", "greedy", "moat"), 6, {"edition": "revised", "last_round": 8}),
]


@pytest.mark.parametrize(("bots", "seed", "options"), GAMES)
def test_going_on_from_a_saved_position_equals_an_unbroken_run(bots, seed, options):
    for sheets, result in campaign(bots, seed, rounds=25, **options):
        saved = RULESET.load(json.loads(json.dumps(result.before.to_dict())))
        again = RULESET.adjudicate(saved, dict(reversed(sheets.items())))
        assert (saved, again.position, again.events) == (
            result.before,
            result.position,
            result.events,
        )


@pytest.mark.parametrize(("bots", "seed", "options"), GAMES)
def test_what_holds_after_every_round(bots, seed, options):
    for _, result in campaign(bots, seed, rounds=25, **options):
        position, ground = result.position, result.position.ground
        placed = [each for each in position.pieces.values() if not each.aboard]
        assert max(Counter(at for each in placed for at in squares_of(each.squares)).values()) == 1
        for each in placed:
            assert ground.cover(each.at) in (
                "B" if each.is_building else WATERS if each.kind == "ship" else SOIL
            )
        for at in squares_of(ground.covered_by(",")):
            assert all(
                abs(ground.height(at) - ground.height(side)) <= STEEPEST for side in sides_of(at)
            )
        for accounts in (each for each in result.events if each.kind == "accounts"):
            was, now = result.before.nations[accounts.nation], position.nations[accounts.nation]
            loads = [e for e in result.events if e.kind == "delivered" and e.piece[0] == now.letter]
            income = sum(each.amount for each in loads if each.resource == "gold")
            assert now.gold == was.gold + income - accounts.gold_spent >= 0
            assert now.food == was.food + accounts.food_grown - accounts.food_eaten >= 0
            assert (
                sum(not KINDS[p.kind].is_building for p in position.pieces_of(now.letter))
                <= MOST_CITIZENS
            )


@pytest.mark.parametrize("islands", [False, True])
def test_greedy_kills_random_s_king(islands):
    last = campaign(("random", "greedy"), 7, islands=islands)[-1][1]
    assert (last.winners, last.position.seats["a"].out) == (("Bob",), "king")


def fingerprint():
    games = [
        campaign(("greedy", "greedy"), 1, rounds=25),
        campaign(("random", "greedy"), 7, islands=True),
    ]
    lines = [result.to_dict("game") | {"notices": None} for game in games for _, result in game]
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest()[:16]


def test_the_same_seed_gives_the_same_game_on_every_python_and_hash_seed():
    """A change to a computer player changes this. One to the rules also needs a new version."""
    code = "from tests.craft.test_whole_games import fingerprint; print(fingerprint())"
    elsewhere = subprocess.run(
        [sys.executable, "-R", "-c", code], capture_output=True, text=True, check=True
    )
    assert (RULESET.version, fingerprint()) == ("2", "6b610bba9e017cbc")
    assert elsewhere.stdout.strip() == fingerprint()
