"""The core and the base games know nothing of what is built on them."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXPANSIONS = r"horned.?rat|clan.?rat|morrslieb|enshroud|vh.swarms"
GAMES = r"old.world|vampire"


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("core", EXPANSIONS),
        ("plugins/old_world", EXPANSIONS),
        ("plugins/vampire_hunters", EXPANSIONS),
        ("core/src", GAMES),
        ("toolkit/src", f"{EXPANSIONS}|{GAMES}"),
        ("workbench/src", f"{EXPANSIONS}|{GAMES}"),
    ],
)
def test_no_word_of_what_builds_on_it(folder, words):
    files = [p for p in (ROOT / folder).rglob("*") if p.suffix in (".py", ".toml", ".js", ".html")]
    assert files
    assert [str(p) for p in files if re.search(words, p.read_text("utf-8"), re.IGNORECASE)] == []
