import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from lark import Transformer

from adjudicator import PUBLIC, order
from adjudicator.base import patterns, resources
from adjudicator.kit import parsing
from adjudicator.reports import Reports

DUEL = Path(__file__).parents[2] / "games" / "duel"
OPENING = {"position": order.RULESET.load({"players": ["Alice", "Bob"]}), "reader": PUBLIC}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(resources.CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def use_the_cache():
    """Builds a parser and compiles a template, as a new process would."""
    patterns.compiled.cache_clear()
    parser = parsing.Grammar("order", ["aim"], Transformer())
    assert parser.parse("north", "aim").children[0].children == ["north"]
    assert "Alice" in Reports(order.RULESET).render("order/map.txt.j2", **OPENING)


def entries(folder):
    return {entry: entry.stat().st_mtime_ns for entry in folder.iterdir()}


@pytest.mark.parametrize("kept", [0, 20, 70, 1000, -1])
def test_a_damaged_entry_is_replaced(folder, kept):
    use_the_cache()
    longer = (entry for entry in folder.iterdir() if entry.stat().st_size > kept)
    damaged = {entry: entry.read_bytes()[:kept] for entry in longer}
    for entry, content in damaged.items():
        entry.write_bytes(content)
    use_the_cache()
    assert all(entry.read_bytes() != old for entry, old in damaged.items())


@pytest.mark.parametrize(("kind", "word"), [("order", b"north"), ("template", b"a barrier")])
def test_an_entry_that_is_damaged_but_would_load_is_replaced(folder, kind, word):
    use_the_cache()
    damaged = [entry for entry in folder.glob(f"{kind}-*") if word in entry.read_bytes()]
    for entry in damaged:
        before, _, after = entry.read_bytes().rpartition(word)
        entry.write_bytes(before + word.upper() + after)
    use_the_cache()
    assert damaged
    assert not any(word.upper() in entry.read_bytes() for entry in damaged)


def test_an_entry_that_cannot_be_written_leaves_no_litter(folder):
    use_the_cache()
    for entry in (before := entries(folder)):
        entry.unlink()
        entry.mkdir()
    use_the_cache()
    assert entries(folder).keys() == before.keys()


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("a file")
    use_the_cache()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_folder_that_others_can_write_to_is_not_trusted(folder):
    folder.mkdir()
    folder.chmod(0o777)
    use_the_cache()
    assert not entries(folder)


def test_an_empty_variable_turns_the_cache_off(monkeypatch):
    monkeypatch.setenv(resources.CACHE_VARIABLE, "")
    assert resources.cache_folder() is None
    use_the_cache()


def test_an_edited_template_is_compiled_anew(folder, tmp_path):
    for text in ("one", "two"):
        (tmp_path / "note.txt.j2").write_text(text)
        assert Reports(order.RULESET, tmp_path).render("note.txt.j2") == f"{text}\n"


def test_reports_are_the_same_from_an_empty_and_a_warm_cache(folder):
    command = [sys.executable, "-m", "adjudicator", "adjudicate", DUEL]
    first = subprocess.run(command, capture_output=True, check=True).stdout
    written = entries(folder)
    assert subprocess.run(command, capture_output=True, check=True).stdout == first
    kinds = {entry.name.partition("-")[0] for entry in written}
    assert kinds == {"constants", "order", "pattern", "template", "wording"}
    assert entries(folder) == written


def test_a_folder_that_is_deleted_is_made_again(folder):
    use_the_cache()
    shutil.rmtree(folder)
    use_the_cache()
    assert entries(folder)


@pytest.mark.parametrize("value", ["[1, 2.5, true]", "2024-03-04"])
def test_edited_wording_is_read_anew_and_kept_as_it_is(folder, tmp_path, monkeypatch, value):
    monkeypatch.setattr(resources, "folder", lambda name: tmp_path)
    for text in (f"one = {value}", f"two = {value}") * 2:
        (tmp_path / "words.toml").write_text(text)
        assert resources.wording.__wrapped__("words") == tomllib.loads(text)


def test_a_filter_is_never_run_ahead_into_the_cache(folder, tmp_path):
    (tmp_path / "note.txt.j2").write_text('{{ "Word" | shout }}')
    for shout in (str.upper, str.lower):
        reports = Reports(order.RULESET, tmp_path)
        reports.environment.filters["shout"] = shout
        assert reports.render("note.txt.j2") == f"{shout('Word')}\n"
