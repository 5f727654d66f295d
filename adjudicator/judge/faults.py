"""Telling of a bug without telling a secret."""

from pathlib import Path
from traceback import extract_tb


def described(error: BaseException) -> str:
    """Its kind and where it arose. Its own words might quote an order or a password."""
    frames = extract_tb(error.__traceback__)[-3:]
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames)]
    return f"{type(error).__name__} at {', from '.join(places)}"
