"""A game as PettingZoo's parallel environment."""

import operator
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, SupportsIndex

from gymnasium import Space
from pettingzoo.utils.env import ParallelEnv

from adjudicator.agents.encoding import Encoding
from adjudicator.agents.episodes import Episode
from adjudicator.agents.modes import Mode, StepsMode, TextMode, Turn, reports_of
from adjudicator.base.errors import GameOverError, InputError
from adjudicator.core import registry
from adjudicator.core.bots import Bot
from adjudicator.core.chance import derived_seed, secret_seed
from adjudicator.core.events import Reader
from adjudicator.core.players import player_named
from adjudicator.core.rounds import Position, Result
from adjudicator.core.ruleset import Ruleset
from adjudicator.core.steps import NextStep
from adjudicator.simulation.openings import usual_last_round

Infos = dict[str, dict[str, Any]]


def parallel_env(
    ruleset: str | Ruleset[Any], players: int | Sequence[str], **game: Any
) -> "GameEnv":
    """`game` has the keys of a game file, and any of `GameEnv`'s own options."""
    return GameEnv(ruleset, players, **game)


class GameEnv(ParallelEnv[str, Any, Any]):
    """docs/agents.md has its options, and what it promises."""

    def __init__(
        self,
        ruleset: str | Ruleset[Any],
        players: int | Sequence[str],
        *,
        mode: Literal["steps", "text"] = "steps",
        bots: Mapping[str, str | Bot[Any]] | None = None,
        max_steps: int = 50,
        fixed_steps: bool | None = None,
        max_rounds: int | None = None,
        render_mode: Literal["ansi"] | None = None,
        seed: int | None = None,
        **game: Any,
    ) -> None:
        _check_options(
            mode,
            render_mode,
            max_steps=max_steps,
            max_rounds=1 if max_rounds is None else max_rounds,
        )
        self.ruleset = ruleset = registry.find(ruleset) if isinstance(ruleset, str) else ruleset
        self.metadata = {"name": f"{ruleset.name}_{mode}_v0", "render_modes": ["ansi"]}
        self.render_mode = render_mode
        self._game = _game_file(ruleset, players, game)
        self._seed = secret_seed() if seed is None else operator.index(seed)
        self._episode = first = Episode(ruleset, self._game, {}, self._seed)
        self._bots = _seated(ruleset, first.position.players, bots or {})
        free = (each for each in first.position.players if each not in self._bots)
        self.possible_agents = [each for each in free if not first.has_ended_for(each)]
        if not self.possible_agents:
            raise InputError("no seat is left for an agent: each is a computer's, out or finished")
        view = first.view(self.possible_agents[0])
        self.mode: Mode = (
            StepsMode(ruleset, view, max_steps) if mode == "steps" else TextMode(ruleset)
        )
        # A round that ended with the last sheet would tell how long that one was.
        could_tell = ruleset.has_secrets and len(self.possible_agents) > 1
        self._is_fixed = could_tell if fixed_steps is None else fixed_steps
        self._max_rounds, self._steps_taken = max_rounds, 0
        made = {each: self.mode.spaces() for each in self.possible_agents}
        self.observation_spaces = {each: pair[0] for each, pair in made.items()}
        self.action_spaces = {each: pair[1] for each, pair in made.items()}
        self.agents = []
        self._turns: dict[str, Turn] = {}
        self._news: Infos = {}  # of the last round

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], Infos]:
        """Without a seed, each episode's follows from the one before. There are no options."""
        seed = self._seed if seed is None else operator.index(seed)
        self._episode = Episode(self.ruleset, self._game, self._bots, seed)
        self._seed, self.agents = derived_seed("episode", seed), list(self.possible_agents)
        self._begin_round(self.agents)
        return self._observations(), self._infos({})

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """It raises InputError before it changes anything."""
        checked, present, episode = self._checked(actions), self.agents, self._episode
        masked = {each: not self._turns[each].take(action) for each, action in checked.items()}
        self._steps_taken += 1
        is_early = self._is_fixed and self._steps_taken < self.mode.most_steps
        if not is_early and all(self._turns[each].is_sent for each in present):
            episode.play({each: self._turns[each].sheet for each in present})
            is_cut = len(episode.sheets) == self._max_rounds
            self.agents = [each for each in present if not (is_cut or episode.has_ended_for(each))]
            self._begin_round(present)
        ended = {each: episode.has_ended_for(each) for each in present}
        rewards = {each: episode.reward(each) if ended[each] else 0.0 for each in present}
        truncated = {each: not (ended[each] or each in self.agents) for each in present}
        told = self._observations(), rewards, ended, truncated, self._infos(masked)
        self._turns = {each: self._turns[each] for each in self.agents}
        return told

    @property
    def encoding(self) -> Encoding:
        if not isinstance(self.mode, StepsMode):
            raise AttributeError("text mode has no encoding")
        return self.mode.encoding

    def steps(self, agent: str) -> dict[int, NextStep]:
        """The game's steps by their actions, each with its label and the sheet that it makes."""
        return dict(self._turns[agent].steps) if agent in self.agents else {}

    def view(self, agent: str) -> Position:
        return self._episode.view(player_named(agent, self._episode.position.players))

    @property
    def result(self) -> Result[Any] | None:
        """The last round as the referee sees it, which is not for an agent's eyes."""
        return self._episode.last

    def render(self) -> str:
        """The referee's map."""
        return reports_of(self.ruleset).map(self._episode.position)

    def save(self, folder: str | PathLike[str]) -> None:
        """The rounds played since `reset`, as a game folder."""
        self._episode.save(Path(folder))

    def _checked(self, actions: Mapping[str, Any]) -> dict[str, Any]:
        if not self.agents:
            raise GameOverError("no episode is under way; call reset()")
        if not isinstance(actions, Mapping):
            raise InputError(f"give the actions by agent, as in {{{self.agents[0]!r}: ...}}")
        if strangers := [each for each in actions if each not in self.possible_agents]:
            agents = ", ".join(self.possible_agents)
            raise InputError(f"no agent is called {strangers[0]!r} (the agents are {agents})")
        checked = {}
        for agent in self.agents:
            if agent in actions:
                try:
                    checked[agent] = self.mode.checked(actions[agent])
                except InputError as error:
                    raise InputError(f"{agent}: {error}") from error
            elif not self._turns[agent].is_sent:
                raise InputError(f"{agent} has no action")
        return checked

    def _begin_round(self, players: Sequence[str]) -> None:
        """One whose episode is cut short still sees its next round, so that it can be valued."""
        episode, self._steps_taken = self._episode, 0
        self._turns = {
            each: self.mode.turn(episode.view(each), each, is_sent=episode.has_ended_for(each))
            for each in players
        }
        self._news = {each: self._told(each) for each in players}

    def _told(self, player: str) -> dict[str, Any]:
        last, reader = self._episode.last, Reader(player)
        told: dict[str, Any] = {"scores": self.ruleset.seen_by(last, reader).scores if last else {}}
        if isinstance(self.mode, TextMode):
            reports = reports_of(self.ruleset)
            told["report"] = reports.report(last, reader, "episode") if last else ""
        return told

    def _observations(self) -> dict[str, Any]:
        return {each: turn.observation() for each, turn in self._turns.items()}

    def _infos(self, masked: Mapping[str, bool]) -> Infos:
        return {
            each: {"round": turn.view.round, "sheet": turn.sheet, "masked": masked.get(each, False)}
            | self._news[each]
            for each, turn in self._turns.items()
        }


def _check_options(mode: str, render_mode: str | None, **counts: object) -> None:
    if mode not in ("steps", "text"):
        raise InputError(f'mode: write "steps" or "text", not {mode!r}')
    if render_mode not in (None, "ansi"):
        raise InputError(f'render_mode: there is only "ansi", not {render_mode!r}')
    for name, count in counts.items():
        if not isinstance(count, int) or count < 1:
            raise InputError(f"{name}: give a whole number from 1, not {count!r}")


def _game_file(
    ruleset: Ruleset[Any], players: int | Sequence[str], game: Mapping[str, Any]
) -> dict[str, Any]:
    """Agents never vote to stop, so a game with no end of its own gets a last round."""
    if isinstance(players, str) or not isinstance(players, Sequence | SupportsIndex):
        raise InputError(f"players: give a number or a list of names, not {players!r}")
    names = players if isinstance(players, Sequence) else [f"player_{n}" for n in range(players)]
    length, first = usual_last_round(ruleset), game.get("round")
    last_round = length + first - 1 if length and isinstance(first, int) else length
    usual = {"ruleset": ruleset.name, "players": [*names], "last_round": last_round}
    return {key: value for key, value in (usual | dict(game)).items() if value is not None}


def _seated(
    ruleset: Ruleset[Any], players: Sequence[str], bots: Mapping[str, str | Bot[Any]]
) -> dict[str, Bot[Any]]:
    if not isinstance(bots, Mapping) or not all(isinstance(e, str | Bot) for e in bots.values()):
        raise InputError(
            f'bots: give each seat a name or a Bot, as in {{"{players[-1]}": "greedy"}}'
        )
    return {
        player_named(seat, players): registry.find_bot(ruleset, bot)
        if isinstance(bot, str)
        else bot
        for seat, bot in bots.items()
    }
