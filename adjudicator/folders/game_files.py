"""game.toml and game.json: reading them however they were saved, and writing game.toml."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from adjudicator.base.errors import InputError, PositionError
from adjudicator.core import registry
from adjudicator.core.rounds import Position
from adjudicator.core.ruleset import Ruleset
from adjudicator.folders.files import naming, read_bytes
from adjudicator.kit import gamefile
from adjudicator.text.decoding import decode_file
from adjudicator.text.display import shortened
from adjudicator.text.spelling import fold, nearest

# Notepad adds .txt unless it is told not to.
NAMES = ("game.toml", "game.json", "game.toml.txt", "game.json.txt")

_MAX_BYTES = 32 * 1024 * 1024
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # copied along from a chat or a manual
_TOML_KEY = re.compile(r"^(\w{1,40}) *[=:]", re.MULTILINE)
_ANY_KEY = re.compile(r'\b(\w{1,40})"? *[=:]')
_WORD_PROCESSOR = str.maketrans("“”„‘’\u00a0\u3000", '"""\'\'  ', "\u200b\x1a")
_DOUBLE_ONLY = {code: plain for code, plain in _WORD_PROCESSOR.items() if chr(code) not in "‘’"}


def load(path: Path) -> tuple[Ruleset[Any], Position]:
    keys = keys_in(path)
    with naming(path):
        ruleset = registry.find(_ruleset_name(keys))
        return ruleset, ruleset.load(keys)


def keys_in(path: Path) -> dict[str, Any]:
    with naming(path):
        data = read_bytes(path, _MAX_BYTES, "the file is over the limit of 32 MiB")
        return _keys(decode_file(data), is_json=".json" in path.name.lower())


def _keys(text: str, *, is_json: bool) -> dict[str, Any]:
    text = _FENCE.sub("", re.sub(r"\r\n?", "\n", text))
    if not text.strip():
        raise InputError("the file is empty; it needs at least the keys ruleset and players")
    try:
        return _parsed(text, is_json)
    except InputError:
        # Curly quotes are only straightened in a file that fails with them: a name may hold one.
        for straightened in (text.translate(_DOUBLE_ONLY), text.translate(_WORD_PROCESSOR)):
            with suppress(InputError):
                return _parsed(straightened, is_json)
        raise


def _parsed(text: str, is_json: bool) -> dict[str, Any]:
    try:
        keys = json.loads(text, object_pairs_hook=_unique) if is_json else _toml(text)
    except RecursionError:
        raise InputError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise InputError(_syntax_fault(str(error), text, "JSON" if is_json else "TOML")) from None
    if not isinstance(keys, dict):
        raise InputError("expected a table of keys, in { }")
    return keys


def _toml(text: str) -> dict[str, Any]:
    import tomllib  # slow to import

    return tomllib.loads(text)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise ValueError(f"the key {key[:40]!r} is given twice")
        keys[key] = value
    return keys


def _syntax_fault(complaint: str, text: str, language: str) -> str:
    """The parser's complaint, behind the key that it is about."""
    if "integer string conversion" in complaint and (huge := re.search(r"[\d_]{600}", text)):
        return f"{_last_key(_ANY_KEY, text[: huge.start()])}this number is far too large"
    line = re.search(r"line (\d+)", complaint)
    if line and (twice := re.match(r"Cannot declare \('(\w{1,40})',\) twice", complaint)):
        return f"{twice[1]}: line {line[1]} gives it a second time; keep all of it in one place"
    key = _last_key(_TOML_KEY, "\n".join(text.split("\n")[: line and int(line[1])]))
    return f"{key}not valid {language}: {shortened(complaint, 120)}"


def _last_key(pattern: re.Pattern[str], text: str) -> str:
    keys = pattern.findall(text)
    return f"{keys[-1]}: " if keys else ""


def _ruleset_name(keys: Mapping[str, Any]) -> str:
    name = keys.get("ruleset")
    if isinstance(name, str):
        return shortened(fold(name), 40)
    if name is None and (slip := nearest("ruleset", [key for key in keys if key != "rules"])):
        raise PositionError(shortened(slip, 40), "unknown key; did you mean 'ruleset'?")
    raise PositionError("ruleset", f'name the game, as in ruleset = "{registry.FLAGSHIP}"')


def as_game_file(keys: Mapping[str, Any]) -> str:
    return as_toml({"format": gamefile.FORMAT, **keys})


def as_toml(keys: Mapping[str, Any]) -> str:
    """Laid out for editing by hand, one piece to a line, which no TOML library does."""
    return "".join(f"{_key(key)} = {_block(value)}\n" for key, value in keys.items())


def _block(value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
    return _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)
