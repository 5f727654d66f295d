"""The grammars and templates that ship with the package: a ruleset's only door to the disk."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent


def folder(name: str) -> Path:
    """`grammar` or `templates`: inside the wheel, or at the root of an editable checkout."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def grammar(name: str) -> str:
    return (folder("grammar") / f"{name}.lark").read_text("utf-8")


@cache
def wording(name: str) -> dict[str, Any]:
    """A TOML table of wording under templates/, such as `order/notices`."""
    return tomllib.loads((folder("templates") / f"{name}.toml").read_text("utf-8"))
