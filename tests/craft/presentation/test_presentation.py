"""Reports, maps, explanations and pictures, through the commands that show them."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from adjudicator.base import resources
from adjudicator.base.errors import InputError
from adjudicator.cli import main
from adjudicator.core.events import PUBLIC, REFEREE, Reader
from adjudicator.core.notices import Fault
from adjudicator.core.rounds import Directives
from adjudicator.craft import RULESET
from adjudicator.craft.gamefile.opening import opening as opening_sheet
from adjudicator.craft.model import events
from adjudicator.craft.model.legality import Lack, Problem
from adjudicator.craft.notation import faults
from adjudicator.craft.presentation.lists import named
from adjudicator.kit.rulings import ruling
from adjudicator.referee.explain import explain
from adjudicator.referee.replay import Words, _sight
from adjudicator.reports import Reports, pictures
from tests.craft.fields import REVISED, Played, campaign, field, ground, opening, piece

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "games" / "vikings"
REPORTS = Reports(RULESET)
ALICE = Reader("Alice")


def run(*arguments, typed=""):
    result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
    return " ".join(result.output.split())


def flat(text):
    return " ".join(text.split())


def everything():
    """Rounds in which every kind of event happens."""
    pieces = [
        piece("a worker 10,10", "dig 11,10", "dig 11,10", "dig 11,10", "trap 9,9", "harvest 9,12"),
        piece("a worker 4,14", "build farm 5,14"),
        piece("a worker 4,18", "build farm 5,18"),
        piece("a pawn 8,9", "wait 40", "move 9,9"),
        piece("a hall 7,11", "recruit 1 pawn"),
        "a fort 2,2",
        piece("a pawn 4,2", "upgrade", "hide 4,4"),
        piece("a smith 2,6", "recruit 1 catapult"),
        piece("a scientist 15,30", "cast all 15,30"),
        piece("a knight 14,30", "trade 24,0", "wait 99", health=50),
        "b worker 17,33",
        piece("a catapult 10,40", "attack 14,40"),
        piece("a ship 20,20", "wait 9", "enter b.ship1", "enter b.ship2", crew=["worker4"]),
        "a worker 20,20",
        piece("a worker 19,20", "board ship1"),
        "b ship 22,20",
        piece("b ship 24,20", crew=["worker2"]),
        "b worker 24,20",
        piece("b ship 29,40", crew=["knight1"]),
        piece("b knight 29,40", "land 31,40"),
        "a archer 31,34",
    ]
    terrain = [ground("20,10", "29,48", "sea"), ground("14,40", height=4)]
    position = field(
        *pieces,
        terrain=terrain,
        mines=[{"at": [9, 12], "gold": 100}],
        alice={"gold": 900},
        bob={"food": 70, "pauses": 1},
    )
    first = Played(position)
    second = first.then("worker3: idle")
    paused = second.then(bob="pause")
    refused = Played(paused.position, directives=Directives(paused=("Bob",)))
    wary = [piece("a pawn 10,10", "fall back to 3,3 when hurt"), piece("a pawn 9,12", "hold")]
    raid = Played(field(*wary, "b knight 11,10", "b worker 20,20", rules=REVISED))
    ended = refused.then(bob="resign")
    return [each.results[0] for each in (first, second, paused, refused, ended, raid)]


def test_every_kind_of_event_has_its_sentence_its_ruling_and_its_line_in_the_manual():
    happened = [event for result in everything() for event in result.events]
    kinds = {
        each.__struct_config__.tag
        for each in vars(events).values()
        if isinstance(each, type) and issubclass(each, events.Timed)
    }
    assert {event.kind for event in happened} == kinds - {"timed", "deed", "_gain"}
    sentence = REPORTS.environment.get_template("craft/sentences.txt.j2").module.sentence
    for event in happened:
        assert ruling("craft", event.ruling).text
        assert event.kind in ("glance", "accounts") or flat(sentence(event)).endswith(".")
    manual = (ROOT / "docs/craft/game-file.md").read_text("utf-8")
    assert all(f"`{event.kind}`" in manual for event in happened)


def test_every_reason_has_its_wording():
    assert {*Problem.__args__, *Lack.__args__} == set(resources.wording("craft/reasons"))


@pytest.mark.parametrize("reader", [ALICE, Reader("Bob"), PUBLIC, REFEREE], ids=str)
def test_reports_fit_72_columns_and_give_no_order_when_handed_back(reader):
    war = [result for _, result in campaign(("greedy", "greedy"), 1, rounds=25)[::4]]
    for result in everything() + war:
        report = REPORTS.report(result, reader, "game")
        assert max(map(len, report.splitlines())) <= 72 and report.isascii()
        assert "\n\n\n" not in report
        reading = RULESET.read(result.position, reader.player or "Alice", report)
        assert not reading.orders and (not reader.player or result.over or not reading.notices)
        assert pictures.svg(RULESET, result.position, reader, result).startswith("<")


def test_the_digest_tells_a_battle_in_a_paragraph():
    knights = [f"a knight 20,{y}" for y in range(18, 23)]
    result = Played(field(*knights, "b pawn 21,19", "b pawn 21,21")).results[0]
    report = flat(REPORTS.report(result, ALICE, "game"))
    assert "You lost 0 pieces, and killed 2." in report
    assert "knight1-5 against b.pawn1 and b.pawn2. Damage dealt " in report
    assert "taken 50. Killed: b.pawn1 and b.pawn2." in report


def test_a_passer_by_is_reported_where_it_was_last_glimpsed():
    result = Played(field("a worker 20,20", "b pawn 10,14"), bob="pawn1: move 45,14").results[0]
    assert "Last seen at tick 30, near 25,14: b.pawn1." in REPORTS.report(result, ALICE, "game")


def test_the_maps_show_nation_symbol_and_height():
    terrain = [
        ground("21,20", height=2),
        ground("19,20", cover="water"),
        ground("20,21", cover="tree"),
    ]
    position = field(
        "a king 20,20",
        "b knight 21,20",
        terrain=terrain,
        alice={"traps": [[20, 19]], "views": [[40, 5]]},
    )
    text = REPORTS.map(position, ALICE)
    assert "  20 ?????????????......~Rk......????????????????????? 20" in text
    assert "20  ?  ?  ?  .  .  .  .  .  .  ~-aR1bK2 .  .  .  .  .  .  ?  ?  ?  20" in text
    assert " !1" in text and "AROUND 40,5" in text


def test_names_run_together_as_a_sheet_takes_them():
    names = [f"a.knight{n}" for n in (10, 1, 2, 3, 5, 6)] + ["b.king", "a.king"]
    assert named(names, "a") == ["king", "knight1-3", "knight5", "knight6", "knight10", "b.king"]


def test_a_foreigner_who_was_seen_to_fall_is_not_said_to_be_out_of_sight():
    result = Played(field("a knight 20,20", "b worker 21,20"), "knight1: attack b.worker1").results[
        0
    ]
    assert "At the end it was gone. " in flat(explain(REPORTS, result, ALICE, "b.worker1"))


def test_an_explanation_gives_the_blows_their_arithmetic_and_their_line():
    position = field("a knight 20,20", "b worker 21,20", terrain=[ground("21,20", height=2)])
    result = Played(position, "# hello\nknight1: attack b.worker1").results[0]
    for question in ("knight1", "Alice's knight 1", "b.worker1", "(21, 20)", "line 2"):
        answer = flat(explain(REPORTS, result, ALICE, question))
        assert (
            "1 to 49: knight1 hit b.worker1 with 17 blows, the last at 21,20, for 6 each" in answer
        )
        assert "(7.2; round 1, line 2)" in answer and ruling("craft", "7.2").text in answer


@pytest.mark.parametrize(
    ("reader", "question", "refusal"),
    [
        (REFEREE, "worker1", "say whose"),
        (ALICE, "b.king", "nothing was seen"),
        (ALICE, "50,1", "off the map"),
        (ALICE, "knights", "not understood"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(reader, question, refusal):
    with pytest.raises(InputError, match=refusal):
        explain(REPORTS, Played(opening()).results[0], reader, question)


def test_the_example_campaign_is_played_to_its_end():
    text = run("adjudicate", EXAMPLE, "--as", "Astrid")
    for words in (
        "fell into a trap",
        "paused the game",
        'Did you mean "harvest"?',
        "wins as the last one standing",
    ):
        assert words in text


def test_whatif_finds_where_two_sheets_part(tmp_path):
    (tmp_path / "sheet.txt").write_text("worker3: trap 15,15")
    text = run("whatif", EXAMPLE, "--round", 5, "--sheet", f"Astrid={tmp_path / 'sheet.txt'}")
    assert "a.worker3 would be at 14,14" in text and "Astrid's wood" in text


def test_a_folder_from_init_to_a_replay(tmp_path):
    game = tmp_path / "game"
    run("init", game, "Alice", "Bob", "--ruleset", "craft", "--set", "islands")
    assert "Nothing is void" in run("check", game, "Alice", typed="king: guard")
    assert "Played with islands" in run("adjudicate", game)
    run("replay", game, "--as", "Alice", "--out", tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8").count("<section") == 13


def test_simulate_and_play_take_the_options():
    game = ("--ruleset", "craft", "--set", "global_sight", "--last-round", 2)
    assert '"global_sight": true' in run(
        "simulate", *game, "--bot", "greedy", "--bot", "random", "--games", 1, "--json"
    )
    assert "Read as: king: guard" in run("play", *game, typed="king guard\ndone\nauto\ndone\n")


def test_the_rulebook_has_the_rulings_that_explanations_quote():
    text = flat((ROOT / "docs/craft/rules.md").read_text("utf-8"))
    numbers = list(resources.wording("craft/rulings")["ruling"])
    assert re.findall(r"\*\*(\d+\.\d)\*\*", text) == numbers
    assert all(f"**{number}** {ruling('craft', number).text}" in text for number in numbers)


def test_the_guide_has_every_notice_and_the_form_s_opening():
    guide = (ROOT / "docs/craft/notation.md").read_text("utf-8")
    assert all(
        f"`{each.code}`" in guide for each in vars(faults).values() if isinstance(each, Fault)
    )
    first, invasion, _ = re.findall(r"(?s)```text\n(.*?)```", guide)
    reading = RULESET.read(opening(), "Alice", first)
    assert [order.canonical for order in reading.orders] == opening_sheet(
        (8, 8)
    ) and not reading.notices
    host = [f"a knight 14,{y}" for y in (7, 8, 9)] + ["a archer 13,8", "a ship 17,8"]
    played = Played(
        field(*host, "b worker 40,8", terrain=[ground("17,0", "31,48", "sea")]), invasion, rounds=3
    )
    assert not played.notices and "b.worker1" not in played


def test_a_defender_learns_of_stones_on_her_wall_and_of_a_piece_in_a_pit():
    terrain = [ground("15,7", height=4), ground("10,10", height=-1)]
    position = field(
        "a worker 10,10", piece("b catapult 23,7", "attack 15,7"), "b scout 25,7", terrain=terrain
    )
    report = flat(REPORTS.report(Played(position).results[0], ALICE, "game"))
    assert "at 15,7 took 2 shots from out of sight" in report and "b.catapult1" not in report
    assert "worker1 10,10 100 stuck; no orders" in report


def test_a_square_that_fails_for_some_as_they_start_and_for_others_as_they_end():
    result = Played(opening(), "workers: heap 9,7 then heap 9,7 then heap 9,7").results[0]
    assert "nothing is higher" in flat(REPORTS.report(result, ALICE, "game"))


def test_the_revised_edition_s_borders_are_drawn_within_the_map():
    def drawn(rules):
        view = RULESET.view(RULESET.load({"players": ["Ann", "Ben"], "rules": rules}), PUBLIC)
        figures = RULESET.features.painter().scene(view).figures
        return {each.cells for each in figures if each.look == "border"}

    assert drawn({}) == set()
    assert drawn(REVISED) == {
        *(((0, 0), (edge, edge)) for edge in (16, 19, 22)),
        *(((edge, edge), (48, 48)) for edge in (26, 29, 32)),
    }


def test_a_magnified_replay_looks_at_one_s_pieces_and_not_at_a_border():
    start = RULESET.load({"players": ["Ann", "Ben"], "seats": ["Ben", "Ann"], "rules": REVISED})
    seen = RULESET.seen_by(RULESET.adjudicate(start, {}), ann := Reader("Ann"))
    assert {_sight(step, ann) for step in RULESET.features.painter().steps(seen)} == {(40, 40)}


def test_a_replay_names_the_player_who_starves_or_is_alarmed():
    position = RULESET.load({"players": ["Ann", "Ben"], "seats": ["Ann", "Ben"]})
    words = Words(REPORTS, position)
    alarm = events.Alarm("11.2", nation="b", borders=3, pieces=("a.king",))
    assert "Ann's citizens" in words("sentence", events.Famine("4.1", nation="a", food=0))
    assert "Ben's homeland" in words("sentence", alarm)
