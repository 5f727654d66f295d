"""The referee's commands take a game folder or the name of a live campaign."""

from pathlib import Path

from adjudicator.folders import GameFolder
from adjudicator.history import History


def open_history(source: str) -> History:
    return GameFolder.open(Path(source)).history()
