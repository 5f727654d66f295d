"""The quick look that spares reading a whole report never passes a line that the reader takes."""

import random
from pathlib import Path

from adjudicator.core.events import REFEREE
from adjudicator.folders import GameFolder
from adjudicator.kit.names import roster
from adjudicator.order import RULESET
from adjudicator.order.notation.recovery.narration import is_read_as_order, only_narrates
from adjudicator.reports import Reports, inert

GAME = GameFolder.open(Path(__file__).parents[3] / "games/crossfire")
ORDERS = ["1 (5,9): M2", "T(4,4)^", "ally with Bob", "War Carol", "2 7,12 F2", "t 3 3", "(6,9) C"]
JOINTS = [" ", "; ", ". ", ", ", ": ", " - ", " and ", ""]


def test_every_line_that_the_reader_takes_is_a_suspect():
    chance, position = random.Random(1), GAME.start
    report = Reports(RULESET).report(next(GAME.play()).result, REFEREE, "crossfire")
    words, taken, passed = report.replace("#", "").split(), 0, 0
    for _ in range(1000):
        at = chance.randrange(len(words))
        parts = [" ".join(words[at : at + chance.randint(1, 9)]), chance.choice(position.players)]
        parts = chance.sample([*parts, chance.choice(ORDERS)], chance.randint(1, 3))
        line = chance.choice(JOINTS).join(parts)
        is_taken = any(inert._live([line], RULESET, position, name) for name in position.players)
        is_suspect = RULESET.features.may_give_order(position, line)
        assert is_suspect or not is_taken, line
        taken, passed = taken + is_taken, passed + (not is_suspect)
    assert min(taken, passed) > 200


BEFORE = (
    "|2|rank 2|Bob's rank 2 at|my cavalry on|Frank|T|promote|Bob promoted|I decided:|I need|moved|"
    "my revised order is|We talked. Now|Ted's piece|was|no alliance|ally with Bob|home|range 1|-|("
)
SQUARES = "|(5,8)|(5.4)|5,8|[5;8]|(5-8)|(5,8) (6,8)|(5,8) (5.4)|3 3"
AFTER = (
    "|.|:|,|and|then|M2|: F|^|facing south|left|turned|moved 2|took aim|shot|never|was|please|"
    "rank 2|2 (6,6): M|T(1,1)^|; C|war with Bob|no alliance|with Bob|(5.4).|red|had"
)


def test_a_line_that_only_narrates_has_no_order():
    chance, names = random.Random(2), roster(GAME.start.players)
    kinds = [each.split("|") for each in (BEFORE, BEFORE, SQUARES, AFTER, AFTER)]
    narrated = orders = 0
    for _ in range(20_000):
        parts = [chance.choice(each) for each in kinds if chance.random() < 0.8]
        line = "".join(chance.choice(["", " ", " ", " "]) + part for part in parts).rstrip()
        narrates, is_order = only_narrates(line, names), is_read_as_order(line, names)
        assert not (narrates and is_order), line
        narrated, orders = narrated + narrates, orders + is_order
    assert min(narrated, orders) > 2000
