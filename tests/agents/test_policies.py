"""A policy as a computer player, and the example that trains one."""

import runpy
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from adjudicator import InputError, write_sheet
from adjudicator.agents import PolicyBot, parallel_env
from adjudicator.judge.durations import HOUR
from tests.agents.playing import SEATS, play_out, wander
from tests.mailroom.club import ALICE, OPENINGS, Club

A = "player_0"
MODULE = """
from adjudicator.agents import SEND, PolicyBot, parallel_env

env = parallel_env("order", 2)
action = env.encoding.action


def policy(observation, generator):
    wishes = [action("move", (8, 2)), action("send rank 2"), SEND]
    return next(each for each in wishes if observation["action_mask"][each])


BOT = PolicyBot(env, policy)
"""


@pytest.mark.parametrize("name", SEATS)
def test_a_bot_sees_and_writes_just_what_its_policy_did_in_the_environment(name):
    env, seen = parallel_env(name, SEATS[name], max_steps=8, max_rounds=1), []
    generator, taken = np.random.default_rng(2), []

    def choose(agent, observation):
        action = wander(env, observation, generator)
        taken.extend([(observation, action)] * (agent == A))
        return action

    def again(observation, generator):
        seen.append(observation)
        return taken[len(seen) - 1][1]

    play_out(env, choose)
    sheet = write_sheet(env.ruleset, PolicyBot(env, again), env.result.before, A, 1)
    assert sheet and sheet.splitlines() == list(env.result.readings[A].lines)
    assert data_equivalence(seen, [observation for observation, _ in taken], exact=True)


def test_its_chance_comes_from_the_seed_and_it_refuses_another_board():
    env = parallel_env("order", 2, max_steps=12)
    bot = PolicyBot(env, lambda observation, generator: wander(env, observation, generator))
    sheets = [write_sheet(env.ruleset, bot, env.view(A), A, seed) for seed in (1, 1, 2)]
    assert sheets[0] == sheets[1] != sheets[2]
    with pytest.raises(InputError, match="board or number of players"):
        write_sheet(env.ruleset, bot, parallel_env("order", 3).view(A), A, 1)


def test_a_policy_of_text_is_a_bot_too():
    env = parallel_env("housewar", 4, mode="text")
    shown = env.reset()[0][A]
    bot = PolicyBot(env, lambda text, _: "TRACK ELITE" * (text == shown))
    assert write_sheet(env.ruleset, bot, env.view(A), A, 1) == "TRACK ELITE"


def test_an_installed_policy_holds_a_seat_in_a_mail_game(tmp_path, monkeypatch):
    info = tmp_path / "site" / "learnt-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: learnt\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[adjudicator.bots.order]\nlearnt = learnt:BOT\n")
    (info.parent / "learnt.py").write_text(MODULE)
    monkeypatch.syspath_prepend(info.parent)
    with closing(Club(tmp_path / "home")) as club:
        club.new(players=[f"Alice <{ALICE}>", "Robot <bot:learnt>"])
        club.say(ALICE, OPENINGS[ALICE])
        club.wait(HOUR)
        assert "2 (8,5): ↓M3" in club.last(ALICE)
        assert [each.at for each in club.game().current().pieces_of("Robot")] == [(8, 2)]


def test_the_example_runs_and_learns_to_send_its_pieces_out(tmp_path, monkeypatch, capsys):
    script, out = Path(__file__).parents[2] / "examples" / "learner.py", tmp_path / "weights.npy"
    monkeypatch.setattr(sys, "argv", ["", "--games", "12", "--trials", "2", "--out", str(out)])
    names = runpy.run_path(str(script), run_name="__main__")
    assert "Trained, it wins" in capsys.readouterr().out
    code, weights = names["CODE"], np.load(out)
    first = weights[:, code.numbers["first round"]]
    assert first[code.buttons["send rank 1"]] > first[code.buttons["send"]]


def test_the_environment_comes_before_the_policy():
    with pytest.raises(InputError, match="environment first"):
        PolicyBot(wander, parallel_env("order", 2))
