"""Reading a user's file, so that every failure is one line that names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from adjudicator.errors import InputError, TooLargeError


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    except OSError as error:
        raise InputError(f"{source}: {(error.strerror or str(error)).lower()}") from error


def read_bytes(path: Path, limit: int, too_large: str) -> bytes:
    """Reads no further than the limit, so that a huge file is refused at once."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLargeError(too_large)
    return data


def write_text(path: Path, text: str) -> None:
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", errors="backslashreplace", newline="\n")
