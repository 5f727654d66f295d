"""Craft, as adapted for play by mail in docs/craft/rules.md."""

from adjudicator.craft.position import Position
from adjudicator.craft.ruleset import RULESET, adjudicate

__all__ = ["RULESET", "Position", "adjudicate"]
