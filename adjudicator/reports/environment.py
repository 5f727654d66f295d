"""The Jinja environment of a game."""

import re
from collections.abc import MutableMapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from adjudicator.base import patterns, resources
from adjudicator.core.options import RuleOptions
from adjudicator.core.players import map_letters
from adjudicator.core.ruleset import Ruleset
from adjudicator.kit.rulings import choice, choices, in_order, ruling
from adjudicator.text import display, marks

# A quoted example, or a number before a cited ruling, would look like an order at a line's start.
_KEPT = r'(?:\S+ ){1,3}"[^"]*"|\S+ \d+ \(\d+\.\d'
_REMEMBERED = 4096  # paragraphs: most of a letter is in the next one too


class _Cache(jinja2.BytecodeCache):
    """Jinja's own has no checksum, and would run a damaged template."""

    def get_source_checksum(self, source: str) -> str:
        """The settings in this file shape the compiled code, as much as a template's text does."""
        return super().get_source_checksum(f"{jinja2.__version__} {_own_source()} {source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(resources.recalled("template", bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        resources.keep("template", bucket.key, bucket.bytecode_to_string())


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since Jinja's own chain of mappings is slow to search at every `import`."""
        return {**self.globals, **(d or {})}


@cache
def _own_source() -> str:
    return Path(__file__).read_text("utf-8")


@jinja2.pass_context
def _unfolded(context: object, value: object) -> object:
    """Keeps Jinja from running filters as it compiles, which would cache their results."""
    return value


def environment_for(ruleset: Ruleset[Any], overrides: Path | None) -> jinja2.Environment:
    loaders: list[jinja2.BaseLoader] = [jinja2.FileSystemLoader(resources.folder("templates"))]
    if ruleset.features.template_package:
        loaders.insert(0, jinja2.PackageLoader(ruleset.features.template_package))
    if overrides:
        loaders.insert(0, jinja2.FileSystemLoader(overrides, encoding="utf-8-sig"))
    environment = _Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=jinja2.select_autoescape(["html.j2", "svg.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,
        finalize=_unfolded,
        bytecode_cache=_Cache(),
        auto_reload=overrides is not None,
    )
    environment.globals.update(
        marks=marks,
        is_on_page=False,
        pointed=display.pointed,
        map_letters=map_letters,
        rulings_in_order=in_order,
        **rule_wording(ruleset, ruleset.features.rule_options()),
    )
    environment.globals.update(ruleset.features.presentation())
    environment.filters.update(
        wrapped=lru_cache(_REMEMBERED)(partial(display.wrapped, keep=_unbreakable(ruleset))),
        harmless=display.harmless,
        shortened=display.shortened,
        padded=display.padded,
        width=display.width,
        listed=listed,
        counted=counted,
    )
    return environment


def rule_wording(ruleset: Ruleset[Any], rules: RuleOptions) -> dict[str, Any]:
    """What templates know of the rules in force."""
    game = f"{ruleset.features.template_package or ''}:{ruleset.name}"
    edition, overrides = rules.edition()
    return {
        "rules": rules,
        "rule_edition": edition,
        "rule_overrides": [choice(game, *each) for each in overrides.items()],
        "ruling": partial(ruling, game, rules=rules),
        "rule_choice": partial(choice, game),
        "rule_choices": choices(game, rules),
    }


def _unbreakable(ruleset: Ruleset[Any]) -> re.Pattern[str]:
    own = ruleset.features.unbreakable
    pattern, flags = (f"{_KEPT}|{own.pattern}", own.flags) if own else (_KEPT, 0)
    return patterns.compiled(pattern, flags)


def listed(items: list[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
