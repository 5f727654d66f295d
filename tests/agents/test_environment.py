"""The environment's promises: PettingZoo's own tests, then rounds, endings and saved episodes."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from gymnasium.utils.env_checker import data_equivalence
from msgspec.structs import replace
from pettingzoo.test import parallel_api_test, parallel_seed_test

from adjudicator import (
    GameOverError,
    InputError,
    Reader,
    Reports,
    find_bot,
    find_ruleset,
    write_sheet,
)
from adjudicator.agents import PUT_DOWN, SEND, parallel_env
from adjudicator.cli import main
from adjudicator.steps import Layout, NextStep, Observer, Offer
from tests.agents.playing import REVISED, SEATS, placed, play_out, wander
from tests.test_example_game import installed  # noqa: F401 - Lowball, in a scratch folder

WAYS = [(name, mode) for name in SEATS for mode in ("steps", "text")] + [("lowball", "text")]
A, B, C = "player_0", "player_1", "player_2"


def short(name, mode, **game):
    return parallel_env(name, SEATS.get(name, 3), mode=mode, last_round=2, max_steps=6, **game)


@pytest.mark.parametrize(("name", "mode"), WAYS)
def test_pettingzoo_s_own_tests_pass(name, mode):
    parallel_api_test(short(name, mode, seed=1))
    parallel_seed_test(lambda: short(name, mode))


@pytest.mark.parametrize(("name", "mode"), WAYS)
def test_a_saved_episode_is_adjudicated_to_the_same_end(name, mode):
    env, generator = (
        short(name, mode, rules=REVISED if name == "craft" else None),
        np.random.default_rng(1),
    )

    def choose(agent, observation):
        assert env.observation_space(agent).contains(observation)
        if mode == "steps":
            return wander(env, observation, generator)
        sheet = write_sheet(env.ruleset, find_bot(env.ruleset, "random"), env.view(agent), agent, 1)
        return f"\ufeff{sheet}\n# ünï \ud800\n".replace("\n", "\r\n")

    rewards = play_out(env, choose)[-1][1]
    assert any(env.result.orders.values())
    env.save("episode")
    lines = CliRunner().invoke(main, ["adjudicate", "episode", "--json"]).stdout.splitlines()
    assert len(lines) == 2
    assert json.loads(lines[-1]) == json.loads(json.dumps(env.result.to_dict("episode")))
    assert {each for each in rewards if rewards[each] > 0} <= set(env.result.winners)
    if mode == "steps":
        assert CliRunner().invoke(main, "replay episode --out page.html").exit_code == 0
        assert B in Path("page.html").read_text("utf-8")
    with pytest.raises(InputError, match=r"already has .*choose a new one"):
        env.save("episode")


def test_steps_write_a_sheet_and_the_round_waits_for_every_one():
    env = parallel_env("order", ["Ann", "Ben"])
    env.reset()
    action, numbers = env.encoding.action, env.encoding.numbers
    seen, *_ = env.step({"Ann": action("send rank 2"), "Ben": SEND})
    assert list(np.flatnonzero(seen["Ben"]["action_mask"])) == [SEND]
    assert seen["Ben"]["observation"][numbers["sent"]] == seen["Ann"]["action_mask"][PUT_DOWN] == 1
    assert env.steps("Ann")[action("move", (8, 8))].label == "Move to (8,8), spending 3"
    env.step({"Ann": action("move", (8, 8))})
    seen, *_, infos = env.step({"Ann": PUT_DOWN})
    assert infos["Ann"]["sheet"] == "2 (8,11): ↓M3\n" and not seen["Ann"]["action_mask"][PUT_DOWN]
    seen, *_, infos = env.step({"Ann": SEND})
    assert (infos["Ben"]["round"], infos["Ben"]["scores"]["Ann"]["ranks"]) == (2, 2)
    for player, plane in [("Ann", "rank 0"), ("Ben", "rank 1")]:
        ranks = env.encoding.unpack(seen[player]["observation"])[1][env.encoding.planes[plane]]
        assert ranks[7, 7] == ranks.sum() == 2


def test_a_masked_action_only_uses_up_a_step_and_the_last_step_sends():
    env = parallel_env("order", 2, max_steps=3, bots={B: "random"})
    env.reset()
    action, left = env.encoding.action, env.encoding.numbers["steps left"]
    before = env.step({A: action("send rank 1")})[0][A]
    seen, rewards, _, _, infos = env.step({A: action("C")})
    assert infos[A]["masked"] and rewards == {A: 0}
    before["observation"][left] -= 1
    assert data_equivalence(before, seen[A], exact=True)
    infos = env.step({A: action("move", (8, 12))})[-1]
    assert (infos[A]["round"], infos[A]["masked"]) == (2, False)
    assert [each.canonical for each in env.result.orders[A]] == ["1 (8,11): ↑M 1"]


@pytest.mark.parametrize(
    ("mode", "actions", "problem"),
    [
        ("steps", {B: 10**6}, "player_1: actions run from 0 to"),
        ("steps", {B: -1}, "not to -1"),
        ("steps", {B: 0.5}, "whole number, not float"),
        ("steps", {}, "player_1 has no action"),
        ("steps", {"Ben": 0}, "no agent is called 'Ben'"),
        ("text", {B: 0}, "player_1: a sheet is text, not int"),
        ("text", {B: "M" * 3000}, "player_1: line 1 has 3,000 characters"),
    ],
)
def test_what_is_no_action_is_refused_and_changes_nothing(mode, actions, problem):
    env = parallel_env("order", 2, mode=mode)
    env.reset()
    with pytest.raises(InputError, match="give the actions by agent"):
        env.step([0, 0])
    with pytest.raises(InputError, match=problem):
        env.step({A: SEND if mode == "steps" else "", **actions})
    with pytest.raises(InputError, match="player_0 has no action"):
        env.step({})


@pytest.mark.parametrize(
    ("name", "players", "game", "problem"),
    [
        ("ordre", 2, {}, "did you mean 'order'"),
        ("housewar", 2, {}, "players"),
        ("order", "Ann", {}, "a number or a list of names"),
        ("order", 2, {"sise": 9}, "sise"),
        ("order", 2, {"rules": {"edition": "revised"}}, "rules.edition"),
        ("order", 2, {"mode": "words"}, "mode"),
        ("order", 2, {"max_rounds": 0}, "max_rounds"),
        ("order", 2, {"bots": {A: "random", B: "random"}}, "no seat is left"),
        ("order", 2, {"bots": {"Ann": "random"}}, "no player is called 'Ann'"),
        ("lowball", 2, {}, 'use mode="text"'),
    ],
)
def test_a_game_that_cannot_be_is_refused_at_once(name, players, game, problem):
    with pytest.raises(InputError, match=problem):
        parallel_env(name, players, **game)


@pytest.mark.parametrize(
    ("bids", "rewards"), [("123", [1, -1, -1]), ("111", [0, 0, 0]), ("112", [-1, -1, 1])]
)
def test_rewards_come_at_the_end_and_a_tie_of_all_is_a_draw(bids, rewards):
    env = parallel_env("lowball", 3, mode="text", last_round=2, max_rounds=2)
    first, last = play_out(env, lambda agent, _: f"bid {bids[int(agent[-1])]}")
    assert not any([*first[1].values(), *first[2].values(), *last[3].values()])
    assert list(last[1].values()) == rewards and all(last[2].values())
    with pytest.raises(GameOverError, match="reset"):
        env.step({})


def test_an_episode_that_is_cut_short_has_no_reward_and_shows_its_next_round():
    env = parallel_env("order", 2, last_round=None, max_rounds=16)
    ((seen, rewards, ended, cut, infos),) = play_out(env, lambda *_: SEND)[15:]
    assert (rewards[A], ended[A], cut[A], infos[A]["round"]) == (0, False, True, 17)
    assert seen[A]["action_mask"][env.encoding.action("transform")] == 1


@pytest.mark.parametrize("mode", ["steps", "text"])
def test_a_nation_that_falls_leaves_at_once_and_the_rest_play_on(mode):
    game = placed((A, "king", [8, 8]), (B, "king", [40, 8]), (C, "king", [9, 8]))
    game["pieces"][0]["orders"], game["pieces"][2]["health"] = ["attack c.king"], 1
    game |= {"seats": [A, B, C], "nations": [{"owner": B, "gold": 9000}]}
    env = parallel_env("craft", 3, mode=mode, max_steps=1, last_round=2, **game)
    first, last = play_out(env, lambda *_: SEND if mode == "steps" else "")
    assert first[1:3] == ({A: 0, B: 0, C: -1}, {A: False, B: False, C: True})
    assert last[1:3] == ({A: -1, B: 1}, {A: True, B: True})
    assert env.observation_space(C).contains(first[0][C])
    assert parallel_env(**env.result.before.to_dict()).possible_agents == [A, B]
    parallel_api_test(env)


def test_the_seed_is_the_game_s_and_later_episodes_follow_from_it():
    def openings(env, first):
        return [env.reset(seed)[0][A] for seed in (first, None, None)]

    one = openings(parallel_env("housewar", 4, mode="text", seed=7), None)
    env = parallel_env("housewar", 4, mode="text")
    assert one == openings(env, np.int64(7)) and len(set(one)) == 3
    position = env.ruleset.load({"players": env.possible_agents, "seed": 7})
    reports = Reports(env.ruleset)
    assert one[0] == f"{reports.map(position, Reader(A))}\n{reports.form(position, A)}"
    with pytest.raises(InputError, match="nothing to save"):
        env.save("episode")


def test_in_text_mode_a_faulty_sheet_is_played_and_its_report_has_the_notice():
    env = parallel_env("order", 2, mode="text")
    env.reset()
    infos = env.step({A: "1 (8,11): vM\n1 (99,99): M", B: ""})[-1]
    assert "(99,99)" in infos[A]["report"] and "(99,99)" not in infos[B]["report"]
    assert infos[B]["scores"][A]["ranks"] == 1


@pytest.mark.parametrize(("name", "mode"), WAYS[:-1])
def test_a_pickled_environment_goes_on_alike(name, mode):
    env = short(name, mode, bots={B: "random"}, fixed_steps=False)
    env.reset(seed=1)
    actions = dict.fromkeys(env.agents, SEND if mode == "steps" else "")
    assert data_equivalence(pickle.loads(pickle.dumps(env)).step(actions), env.step(actions))


def test_without_the_extra_the_judge_runs_and_the_environment_says_what_to_install():
    code = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
from adjudicator import Reader, find_ruleset
for game in map(find_ruleset, ["order", "housewar", "craft"]):
    view = game.view(game.load({"players": [*"ABCD"]}), Reader("A"))
    assert not [name for name in sys.modules if f"{game.name}.presentation" in name]
    assert list(game.features.observer().position(view, "A"))
import adjudicator.agents
"""
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=root)
    assert "agents needs gymnasium, numpy, pettingzoo" in done.stderr.splitlines()[-1]
    assert "[agents]" in done.stderr.splitlines()[-1]


class Bids(Observer):
    def layout(self, view):
        names = {"numbers": ("points", "bid"), "planes": (), "buttons": ("1", "2"), "layers": ()}
        return Layout(columns=range(0), rows=range(0), **names)

    def position(self, view, player):
        return [("points", view.points[player])]

    def draft(self, view, player, sheet, focus):
        return [("bid", int(sheet[-1]))] if sheet else []


def with_steps(keys):
    offer = Offer([NextStep(f"Bid {key}", f"bid {key}", key=key) for key in keys])
    lowball = find_ruleset("lowball")
    features = replace(lowball.features, next_steps=lambda *_: offer, observer=Bids)
    return type("Clicked", (type(lowball),), {"features": features})()


def test_an_added_game_without_a_board_gets_steps_by_its_own_observer():
    env = parallel_env(with_steps("12"), 2, max_steps=1)
    parallel_api_test(env)
    seen, rewards, *_ = play_out(env, lambda agent, _: env.encoding.action("12"[agent == B]))[-1]
    numbers, planes = env.encoding.unpack(seen[A]["observation"])
    assert (numbers[env.encoding.numbers["points"]], planes.size, rewards[A]) == (5, 0, 1)
    with pytest.raises(InputError, match="offers 'Bid 3', but no action is called '3'"):
        parallel_env(with_steps("123"), 2).reset()


def test_a_late_position_with_no_last_round_gets_fifteen_more():
    position = find_ruleset("order").load({"players": ["A", "B"], "round": 20})
    assert parallel_env(**position.to_dict()).view("A").last_round == 34


@pytest.mark.parametrize("bots", [["greedy"], {"player_1": 5}])
def test_what_is_no_seating_is_refused(bots):
    with pytest.raises(InputError, match="bots: give each seat"):
        parallel_env("order", 2, bots=bots)
