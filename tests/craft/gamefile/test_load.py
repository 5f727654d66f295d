"""A bad game file gets an error that names the key, and never a crash in a later round."""

import copy

import pytest

from adjudicator.base.errors import InputError, PositionError
from adjudicator.core.chance import Chance
from adjudicator.core.events import REFEREE, Reader
from adjudicator.craft import RULESET
from adjudicator.reports import Reports
from tests.craft.fields import campaign, ground, keys_for, opening, piece


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (keys_for(players=["Alice"]), "players: Craft is for 2 to 4 players, not 1"),
        (keys_for(island=True), "did you mean 'islands'"),
        (keys_for(seats=["Alice", "alice"]), "seats: name each of the players once"),
        (keys_for("a knigt 3,3"), "pieces[0].kind: unknown kind; did you mean 'knight'"),
        (keys_for("c pawn 3,3"), "pieces[0].owner: no player is called 'Carol'"),
        (keys_for("a pawn 3,49"), "pieces[0].at[1]"),
        (keys_for("a hall 3,3", "b pawn 4,4"), "pieces[1].at: a.hall1 is already on 4,4"),
        (keys_for("a hall 48,3"), "run off the map"),
        (keys_for("a ship 3,3"), "no ship can stand on grass at 3,3"),
        (keys_for("a king 3,3", "a king 4,4"), "Alice has another king"),
        (keys_for(piece("a pawn 3,3", "gaurd")), "pieces[0].orders[0]: 'gaurd' cannot be read"),
        (keys_for(piece("a pawn 3,3", "move 3,70")), "'move 3,70' is no possible order"),
        (keys_for(piece("a hall 3,3", site=True)), "a worker building it"),
        (keys_for(piece("a pawn 3,3", crew=["king"])), "only a ship has a crew"),
        (keys_for(terrain=[ground("3,3", cover="lava")]), "terrain[1].cover: unknown cover"),
        (keys_for(terrain=[ground("3,3", cover="water", height=2)]), "height 0 or less"),
        (keys_for(ground={"covers": ["."], "heights": []}), "ground.covers: there must be 49 rows"),
        (keys_for(alice={"remembered": {"hall1": [9, 9]}}), "'hall1' is no usable name"),
        (keys_for(alice={"remembered": {"c.hall1": [9, 9]}}), "'c.hall1' is no usable name"),
        (keys_for(round=41), "round: the last round is 40"),
        (keys_for() | {"pieces": [piece("a king 3,3")]}, "nations (Bob): it has no king"),
        (opening().view(Reader("Alice")).to_dict(), "one reader's view"),
    ],
)
def test_an_error_names_the_key(keys, message):
    with pytest.raises(PositionError) as refusal:
        RULESET.load(keys)
    assert message in str(refusal.value)


def test_a_view_cannot_be_played_on():
    view = opening().view(Reader("Alice"))
    with pytest.raises(InputError, match="lacks the secrets"):
        RULESET.adjudicate(view, {})


def slots(value):
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, item in items:
        yield value, key
        if key not in ("covers", "heights"):
            yield from slots(item)


def test_a_saved_game_with_one_value_changed_is_refused_or_plays():
    saved = campaign(("random", "random", "greedy", "greedy"), 4, rounds=25, islands=True)[20][
        1
    ].position.to_dict()
    values = [each for holder, key in slots(saved) if not isinstance(each := holder[key], dict)]
    chance, reports, played = Chance("damage"), Reports(RULESET), 0
    for _ in range(150):
        keys = copy.deepcopy(saved)
        holder, key = chance.choice(list(slots(keys)))
        holder[key] = chance.choice(
            [each for each in values if type(each) is type(holder[key])] or values
        )
        try:
            position = RULESET.load(keys)
        except PositionError:
            continue
        if (played := played + 1) % 5 == 0:
            assert reports.report(RULESET.adjudicate(position, {}), REFEREE, "game")
    assert 30 < played < 150
