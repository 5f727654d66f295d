"""The judge from the command line, with no mail server and no configuration."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from adjudicator.cli import SECTIONS, main
from adjudicator.order.ruleset import OrderRuleset
from tests.mailroom.club import ALICE, BOB, GM, OPENINGS, Letter, message


class Shell:
    def __init__(self, home):
        self.home = home

    def __call__(self, *arguments, stdin=None, code=0):
        words = ["--home", str(self.home), *map(str, arguments)]
        done = CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)
        assert done.exit_code == code, done.output
        return " ".join(done.output.split())

    def last(self, address):
        self("run", "--once")
        letters = [Letter(path.read_bytes()) for path in sorted(self.home.glob("outbox/*.eml"))]
        return [letter for letter in letters if letter.to == address][-1]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(tmp_path / "home")


@pytest.fixture
def played(shell):
    players = ["--player", f"Alice <{ALICE}>", "--player", f"Bob <{BOB}>"]
    shell("new", "duel", "--ruleset", "order", *players, "--every", "2d", "--moderator", GM)
    for address, sheet in OPENINGS.items():
        shell("deliver", stdin=shell.last(address).reply(sheet))
    shell("process", "duel", 1)
    return shell


def test_a_campaign_is_played_exported_and_verified(played, tmp_path):
    report = played.last(ALICE)
    digest = report.text.split("everyone's report:")[1].split()[0]
    played("process", "duel", 1, code=1)
    played("export", "duel", "out")
    assert "Your digest is round 1's" in played("verify", "out", "--digest", digest)
    assert "no round of it has the digest" in played("verify", "out", "--digest", "0" * 64, code=1)
    assert "needs a new or empty folder" in played("export", "duel", "out", code=1)
    assert played("map", "out") == played("map", "duel")
    (tmp_path / "out/round-1/Bob.txt").write_text("")
    assert "round 1 differs: Bob's sheet" in played("verify", "out", code=1)


def test_the_moderators_commands(played):
    assert "1 order 1 (8,7): F 1" in played("submit", "duel", "bob", stdin="(8,7) fire")
    assert "duel (order): round 2, 1 of 2 sheets in" in played("list")
    assert f"Alice <{ALICE}>: NO SHEET" in played("status", "duel")
    assert "1 (8,7): F" in played("preview", "duel")
    assert "01 Jan 2100, 09:00" in played("extend", "duel", "2100-01-01", "09:00")
    played("pause", "duel")
    assert "ON HOLD (paused)" in played("status")
    played("resume", "duel")
    played("replace", "duel", "Bob <open>")
    played("announce", "duel", stdin="Anyone for Bob's seat?")
    assert "Anyone for Bob's seat?" in played.last(ALICE)
    played("end", "duel", "--after", 9)
    played("end", "duel")
    log = played("audit", "duel")
    actions = "new process submit preview extend pause resume replace announce end"
    for action in actions.split():
        assert f"command line: {action}" in log


def test_the_referees_desk_works_on_a_live_campaign(played, tmp_path):
    (tmp_path / "bob.txt").write_text(OPENINGS[BOB].replace("^M2", "vM2"))
    assert "↑M2" in played("explain", "duel", "--at", "8,7")
    assert "(8,3)" in played("whatif", "duel", "--sheet", "Bob=bob.txt")
    played("replay", "duel", "--out", "duel.html")
    assert f"from {BOB} with a token" in played("trail", "duel", "Bob")
    correct = ["correct", "duel", 1, "--sheet", "Bob=bob.txt", "--reason", "A slip"]
    before = played("map", "duel")
    assert "Nothing has changed" in played(*correct)
    assert played("map", "duel") == before
    played(*correct, "--yes")
    assert played("map", "duel") != before
    played("rollback", "duel", 1, "--reason", "Once more", "--yes")
    assert "round 1," in played("list")


@pytest.mark.parametrize(
    "command", ["explain duel --at 8,7", "whatif duel --rule edition=literal", "contested duel"]
)
def test_the_desk_warns_once_of_a_round_that_now_goes_otherwise(played, monkeypatch, command):
    adjudicate = OrderRuleset.adjudicate
    monkeypatch.setattr(
        OrderRuleset, "adjudicate", lambda self, before, _, told: adjudicate(self, before, {}, told)
    )
    told = played(*command.split())
    assert told.count("Warning:") == 1 and "round 1: its stored result stands" in told


def test_deliver_exits_0_for_whatever_it_stored(played):
    forgery = message(ALICE, "1 (8,8): L")
    for raw in (forgery, forgery, b"", message(BOB, "Away", **{"Auto-Submitted": "auto-replied"})):
        assert played("deliver", stdin=raw) == ""


@pytest.mark.parametrize(
    ("name", "content"), [("judge.toml", "adress = 1"), ("judge.sqlite", "no database" * 99)]
)
def test_deliver_exits_75_if_it_could_not_store(shell, name, content):
    shell.home.mkdir()
    (shell.home / name).write_text(content)
    assert name in shell("deliver", stdin=message(ALICE, "Hello"), code=75)
    assert name in shell("doctor", code=1)


def test_many_first_deliveries_at_once_are_all_stored(shell):
    command = [sys.executable, "-m", "adjudicator", "--home", shell.home, "deliver"]
    pipes = [subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(4)]
    for number, pipe in enumerate(pipes):
        pipe.stdin.write(message(f"player{number}@example.org", "HELP"))
        pipe.stdin.close()
    assert [pipe.wait(120) for pipe in pipes] == [0] * 4
    assert "4 letters" in shell("status")


def test_a_backup_is_a_working_home(played, tmp_path):
    (tmp_path / "copy").mkdir()
    played("backup", "copy")
    assert Shell(tmp_path / "copy")("list") == played("list")
    assert "the store itself" in played("backup", played.home, code=1)


def test_doctor_says_what_to_fix(shell):
    (shell.home / "templates/letters").mkdir(parents=True)
    (shell.home / "templates/letters/wellcome.txt.j2").write_text("Hi")
    assert "did you mean 'letters/welcome.txt.j2'" in shell("doctor")
    (shell.home / "templates/letters/report.txt.j2").write_text("{% if %}")
    assert "report.txt.j2, line 1" in shell("doctor", code=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["status", "dule"], "did you mean 'duel'"),
        (["explain", "dule", "--at", "1,1"], "did you mean 'duel'"),
        (["submit", "duel", "Bob", "nowhere.txt"], "no such file"),
        (["extend", "duel", "2001-01-01"], "no later than"),
        (["resume", "duel"], "neither paused nor on hold"),
        (["quarantine", "retry", "1"], "not in quarantine"),
        (["password", "nobody"], "not a mail address"),
        (["backup", "no/such/folder.sqlite"], "no such file"),
    ],
)
def test_a_mistake_gets_one_line(played, arguments, words):
    assert words in played(*arguments, code=1)


def test_a_mistyped_home_is_not_created(shell):
    assert "no judge has its home here" in shell("list", code=1)
    assert not shell.home.exists()


@pytest.mark.parametrize("module", sorted({m for each in SECTIONS.values() for m in each.values()}))
def test_each_command_can_be_the_first_to_be_imported(module):
    assert (
        subprocess.run([sys.executable, "-c", f"import adjudicator.cli.{module}"]).returncode == 0
    )


def test_names_keep_their_accents_in_an_ascii_locale(shell):
    zoe = "Zoë".encode().decode("ascii", "surrogateescape")  # as such a locale hands it over
    shell("new", "duel", "--player", f"{zoe} <{ALICE}>", "--player", f"Bob <{BOB}>")
    assert "submitted a sheet for Zoë" in shell("submit", "duel", zoe, stdin="T(4,4)^")
