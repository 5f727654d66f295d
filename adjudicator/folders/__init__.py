"""Game folders on disk: a starting position, and the sheets of one round or of a campaign."""

from adjudicator.folders.game_folder import GameFolder

__all__ = ["GameFolder"]
