"""Housewar, as completed for play by mail in docs/housewar/rules.md."""

from adjudicator.housewar.position import Position
from adjudicator.housewar.ruleset import RULESET, adjudicate

__all__ = ["RULESET", "Position", "adjudicate"]
