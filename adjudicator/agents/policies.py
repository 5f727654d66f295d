"""A policy as a computer player."""

from collections.abc import Callable
from typing import Any

import numpy as np

from adjudicator.agents.environment import GameEnv
from adjudicator.base.errors import InputError
from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.core.rounds import Position

Policy = Callable[[Any, np.random.Generator], Any]


class PolicyBot(Bot[Any]):
    """`policy(observation, generator)` gives an action, just as it would in `env`.

    It must take all chance from the generator, and keep nothing between calls.
    """

    def __init__(self, env: GameEnv, policy: Policy) -> None:
        if not hasattr(env, "mode"):
            raise InputError("PolicyBot takes the environment first, and then the policy")
        self._mode, self._policy = env.mode, policy

    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        turn, generator = self._mode.turn(view, player), np.random.default_rng(chance.below(2**53))
        while not turn.is_sent:
            turn.take(self._mode.checked(self._policy(turn.observation(), generator)))
        return turn.sheet
