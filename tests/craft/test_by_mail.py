"""Craft on the judge, which knows it only by the ruleset interface."""

import re
import textwrap
from contextlib import closing

import pytest

from adjudicator.base.errors import InputError
from adjudicator.craft.gamefile.opening import opening
from adjudicator.folders import GameFolder
from adjudicator.judge import starting
from adjudicator.judge.durations import DAY, HOUR
from adjudicator.judge.moderator import actions, exporting, views
from adjudicator.referee.verify import verify
from tests.mailroom.club import ALICE, BOB, CAROL, GM, STRANGER, Club, message, recipients

PLAYERS = {"Alice": ALICE, "Bob": BOB, "Carol": CAROL}


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setattr(starting, "secret_seed", lambda: 5)
    with closing(Club(tmp_path / "home")) as club:
        yield club
        assert not club.judge.store.connection.execute(
            "SELECT fault FROM messages WHERE fault != ''"
        ).fetchall()


def begin(club, *names, bots=()):
    seats = [f"{name} <{PLAYERS[name]}>" for name in names]
    club.new(players=[*seats, *(f"{bot} <bot:greedy>" for bot in bots)], ruleset="craft")


def opening_for(club, name):
    position = club.game().current()
    return "\n".join(opening(position.seat_of(name).start, position.rules))


def test_a_few_rounds_by_mail_and_their_export_verifies(club, tmp_path):
    begin(club, "Alice", "Bob")
    welcome = club.last(ALICE)
    assert "the revised edition" in welcome and "THE STRATEGIC MAP" in welcome
    assert all(words in club.say(BOB, "RULES") for words in ("Uwe Beyer", "THREE BORDERS"))
    assert [part.get_content_type() for part in welcome.message.walk()].count("image/png") == 1
    for name in ("Alice", "Bob"):
        club.say(PLAYERS[name], opening_for(club, name))
    club.wait(HOUR)
    assert "Completed: hall1" in club.last(ALICE, "Report")
    assert "build hall" in club.say(ALICE, "WHY worker1")
    club.say(ALICE, "PASS")
    club.wait(4 * DAY)  # Bob's standing orders go on without a sheet
    assert "Completed: hall2 and farm1" in club.last(BOB, "Report of round 2")
    assert max(len(line) for each in club.letters for line in each.text.splitlines()) <= 72
    with club.moderating() as by:
        exporting.write(tmp_path / "export", exporting.files_for(by, tmp_path / "export"))
    assert verify(GameFolder.open(tmp_path / "export")).records[-1].round == 2


@pytest.mark.parametrize("label", [b"> King:", b"> king:"])
def test_a_form_filled_in_inside_the_quotation_counts(club, label):
    begin(club, "Alice", "Bob")
    raw = club.last(ALICE).reply("Here you are.")
    club.deliver(raw.replace(b"> King:", label + b" guard").replace(b"> View:", b"> View: 24,24"))
    assert club.orders("Alice") == ["king: guard", "view 24,24"]


def test_amendments_know_the_stored_sheet_s_groups_and_continued_lines(club):
    begin(club, "Alice", "Bob")
    club.say(ALICE, "worker1: wait 1\ngroup van = king\nworker2: wait 2")
    club.say(ALICE, "AMEND\nworker1: wait 3\nthen wait 4\nvan: guard")
    assert club.orders("Alice") == [
        "worker1: wait 3",
        "group van = king",
        "worker2: wait 2",
        "worker1: then wait 4",
        "van: guard",
    ]
    club.say(ALICE, "DELETE worker1")
    assert club.orders("Alice") == ["group van = king", "worker2: wait 2", "van: guard"]


def test_a_pause_adds_to_the_sheet_and_can_be_taken_back(club):
    begin(club, "Alice", "Bob")
    for text in ("king: guard", "PAUSE", "RESUME"):
        club.say(ALICE, text)
    assert club.orders("Alice") == ["king: guard", "resume"]
    club.say(ALICE, "pause")
    club.say(BOB, "PASS")
    club.wait(HOUR)
    assert "paused the game, and has 1 pause left" in club.last(BOB, "Report")
    assert (club.game().round, club.game().current().tick) == (2, 0)


@pytest.mark.parametrize(
    ("later", "orders"),
    [
        ("king: idle", ["king: idle", "pause"]),
        ("PASS", ["pause"]),
        ("king: idle\nresume", ["king: idle", "resume"]),
        ("CLEAR\nking: idle", ["king: idle"]),
    ],
)
def test_a_pause_outlasts_a_later_sheet(club, later, orders):
    begin(club, "Alice", "Bob")
    for text in ("king: guard", "pause", later):
        club.say(ALICE, text)
    assert club.orders("Alice") == orders


@pytest.mark.parametrize("garbled", ["king: qwfp zxcv", "wroker1: harvest 4,8", "king 4,8"])
def test_a_mail_whose_only_order_is_unintelligible_leaves_the_sheet(club, garbled):
    begin(club, "Alice", "Bob")
    club.say(ALICE, "king: guard\nworker1: harvest 4,8")
    assert garbled in club.say(ALICE, garbled)
    assert club.orders("Alice") == ["king: guard", "worker1: harvest 4,8"]


def test_nobody_waits_for_a_player_who_is_out(club):
    begin(club, "Alice", "Bob", "Carol")
    assert "you leave the game" in club.say(CAROL, "- resign")
    club.moderate(actions.process, 1)
    assert "is out, having resigned" in club.last(ALICE, "Report")
    assert "Carol is out of the game" in views.status(club.judge, club.game())
    assert CAROL not in recipients(club.wait(2 * DAY + HOUR), "Reminder")
    for address in (ALICE, BOB):
        club.say(address, "PASS\nVOTE END 5")
    club.wait(HOUR)
    assert (club.game().round, club.game().last_round) == (3, 5)
    assert "Carol sent no sheet" not in club.last(ALICE, "Report")


def test_a_resigned_seat_can_be_taken_over_only_until_its_nation_is_gone(club):
    begin(club, "Alice", "Bob", "Carol")
    club.say(CAROL, "RESIGN")
    club.say(CAROL, "YES")
    assert club.game().is_joinable
    for address in (ALICE, BOB):
        club.say(address, "PASS")
    club.wait(DAY)
    assert (club.game().round, club.game().is_joinable) == (1, True)
    club.wait(3 * DAY)
    assert (club.game().round, club.game().is_joinable) == (2, False)
    with pytest.raises(InputError, match="out of the game"):
        club.moderate(actions.replace, f"Carol <{STRANGER}>")


def test_computer_players_finish_a_game_that_its_people_are_out_of(club):
    begin(club, "Alice", bots=["Robot", "Android"])
    club.say(ALICE, "- resign")
    club.moderate(actions.process, 1)
    club.wait(4 * HOUR, step=HOUR)
    assert club.game().round > 3 and not club.game().hold


def test_options_are_set_by_mail_but_never_the_seed(club):
    with club.judge.store.transaction():
        password = starting.renew_moderator_password(club.judge, GM)
        plan = starting.Plan(
            name="x",
            players=[f"A <{ALICE}>", f"B <{BOB}>"],
            options={"ruleset": "craft"},
            keys=["seed=1"],
        )
        with pytest.raises(InputError, match="draws it in secret"):
            starting.create(club.judge, plan, "a test")
    lines = [
        "ruleset craft",
        "set islands",
        "set no_king = yes",
        f"player A <{ALICE}>",
        f"player B <{BOB}>",
    ]
    club.deliver(message(GM, "\n".join([f"PASSWORD {password}", "GM NEW duel", *lines, "END"])))
    options = club.game().current().options
    assert (options.islands, options.no_king, options.global_sight) == (True, True, False)


def test_a_newcomer_can_practise(club):
    club.configure(practice=True)
    club.deliver(message(STRANGER, "PRACTICE craft"))
    club.deliver(club.last(STRANGER).reply("king: guard"))
    assert "YOUR ROUND" in club.last(STRANGER, "Report of round 1")


@pytest.mark.parametrize("width", range(60, 79, 2))
def test_a_long_line_that_a_mail_program_has_wrapped_is_joined_again(club, width):
    begin(club, "Alice", "Bob")
    line = "hall1: wait 10 then recruit 13 workers into west then recruit 12 workers into axes"
    club.say(ALICE, "\n".join(["king: guard", *textwrap.wrap(line, width), "worker1: wait 5"]))
    queued = " then ".join(
        each.partition(": ")[2].removeprefix("then ") for each in club.orders("Alice")
    )
    assert queued == f"guard then {line[7:]} then wait 5"


def test_the_suggested_opening_counts_once_its_marks_are_deleted_in_the_quotation(club):
    begin(club, "Alice", "Bob")
    club.deliver(club.last(ALICE).reply("").replace(b"> #   ", b"> "))
    assert "\n".join(club.orders("Alice")) == opening_for(club, "Alice")


def test_the_maps_keep_their_rows_in_html(club):
    begin(club, "Alice", "Bob")
    tables = "".join(re.findall(r"(?s)<pre.*?</pre>", club.last(ALICE).html))
    assert len(re.findall(r"(?m)^ *\d+ \S{49,} \d+\r?$", tables)) == 49


def test_history_and_status_give_no_foreign_worth(club):
    begin(club, "Alice", "Bob")
    club.say(BOB, "worker1: heap {},{}".format(*club.game().current().seat_of("Bob").start))
    club.moderate(actions.process, 1)
    answer = club.say(ALICE, "HISTORY\nSTATUS\nMAP\nHISTORY 1")
    assert "worth 2200" in answer and "worth 2195" not in answer
    assert "worth 2195" in club.say(BOB, "HISTORY")
