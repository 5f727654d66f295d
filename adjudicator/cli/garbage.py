"""How often a command looks for garbage."""

import atexit
import gc

_USUAL = gc.get_threshold()


def collect_seldom() -> None:
    """Starting up makes many objects and no garbage, and at exit there is no need to look."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def collect_hardly_ever() -> None:
    """For a command that keeps nearly all that it makes, as a replay does."""
    gc.set_threshold(2_000_000)


def collect_as_usual() -> None:
    """For a command that runs for months, whose garbage may hold whole messages."""
    gc.set_threshold(*_USUAL)
