"""The grammars and templates that ship with the package: a ruleset's only door to the disk.

What is made of them is kept in the user's own cache folder.
"""

import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

CACHE_VARIABLE = "ADJUDICATOR_CACHE"  # another folder, or empty for no cache

_PACKAGE = Path(__file__).parents[1]
_LAYOUT = 2  # of an entry


@cache
def folder(name: str) -> Path:
    """`grammar`, `lessons` or `templates`: in the wheel, or at the root of a checkout."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def grammar(name: str) -> str:
    return (folder("grammar") / f"{name}.lark").read_text("utf-8")


@cache
def wording(name: str) -> dict[str, Any]:
    """A TOML table under templates/, such as `order/notices`; or `package:name` for another's."""
    package, _, path = name.rpartition(":")
    if package:
        from importlib.resources import files

        text = (files(package) / "templates" / f"{path}.toml").read_text("utf-8-sig")
    else:
        text = (folder("templates") / f"{path}.toml").read_text("utf-8")
    return kept("wording", text, lambda: _table(text))


def _table(text: str) -> dict[str, Any]:
    import tomllib  # slow to import

    return tomllib.loads(text)


def cache_folder() -> Path | None:
    """Entries are run as code, so a folder that anyone else could write to is not used."""
    chosen = os.environ.get(CACHE_VARIABLE)
    if chosen == "":
        return None
    try:
        folder = _made_folder(chosen)
        status = folder.stat()
    except (OSError, RuntimeError):  # the second if the user has no home
        _made_folder.cache_clear()  # it may have been deleted
        return None
    is_shared = os.name == "posix" and (status.st_uid != os.geteuid() or status.st_mode & 0o022)
    return None if is_shared else folder


def kept(name: str, source: str, make: Callable[[], T]) -> T:
    """The plain data that `make` gives for `source`, from the cache if it is there."""
    made: T | None = recalled(name, source)
    if made is None:
        keep(name, source, made := make())
    return made


def kept_as_file(
    name: str,
    source: str,
    make: Callable[[], T],
    save: Callable[[T, BytesIO], None],
    load: Callable[[BytesIO], T],
) -> T:
    """Likewise, for what has its own way to be saved."""
    if saved := recalled(name, source):
        return load(BytesIO(saved))
    save(made := make(), file := BytesIO())
    keep(name, source, file.getvalue())
    return made


def recalled(name: str, source: str) -> Any:
    """What was kept for `source`, or None unless it is there and whole."""
    if path := _entry(name, source):
        with suppress(OSError, zlib.error):  # zlib is there for its checksum, which shows damage
            made_from, made = marshal.loads(zlib.decompress(path.read_bytes()))
            return made if made_from == source else None
    return None


def keep(name: str, source: str, made: Any) -> None:
    if path := _entry(name, source):
        with suppress(OSError, ValueError):  # the second for what is not plain, such as a date
            path.touch(mode=0o600)
            path.write_bytes(zlib.compress(marshal.dumps((source, made)), 0))


def _entry(name: str, source: str) -> Path | None:
    """Several installs may share the folder."""
    key = zlib.crc32(f"{_LAYOUT}{sys.version}{source}".encode(errors="surrogatepass"))
    return (folder := cache_folder()) and folder / f"{name}-{key:08x}"


@cache
def _made_folder(chosen: str | None) -> Path:
    folder = Path(chosen) if chosen else _usual_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _usual_folder() -> Path:
    if sys.platform == "linux":  # importing platformdirs would undo much of the saving
        base = Path(os.environ.get("XDG_CACHE_HOME", ""))
        return (base if base.is_absolute() else Path.home() / ".cache") / "adjudicator"
    from platformdirs import user_cache_path

    return user_cache_path("adjudicator")
