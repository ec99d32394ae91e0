"""Only a pack's content is stored, and the sheets that release 0.2 stored give the same rules."""

import json
from pathlib import Path

import openpyxl
import pytest

import meeplug
from meeplug import positions

KEPT = Path(__file__).parents[3] / "tests" / "releases" / "2" / "sheets"


def changes(rules):
    usual = list(meeplug.load("old-world").entries())
    return {
        entry.id: (entry.title, entry.owner, entry.copies, entry.cost, entry.wording)
        for entry in rules.entries()
        if entry not in usual
    }


@pytest.fixture
def private(cli):
    """Three packs, each with words that are for its author alone."""
    Path("PRIVATE").mkdir()
    book = openpyxl.Workbook()
    book.active.title = "chaos-card"
    for row in [["PRIVATE title"], ["id", "cost", "notes"], ["battle-cry", 0, "PRIVATE remark"]]:
        book.active.append(row)
    book.active["B3"].comment = openpyxl.comments.Comment("PRIVATE comment", "me")
    book.create_sheet("PRIVATE notes").append(["PRIVATE address"])
    book.create_sheet("PRIVATE budget").append(["PRIVATE fee", 1200])
    book["PRIVATE budget"].sheet_state = "hidden"
    book.save("PRIVATE/a.xlsx")
    Path("b.csv").write_text("kind,id,cost,# why\nfigure,leper,2,PRIVATE\n# PRIVATE row")
    Path("c.toml").write_text("# PRIVATE\npatch.chaos-card.teleport.cost = 3  # PRIVATE")
    return ["PRIVATE/a.xlsx", "b.csv", "c.toml"]


def test_only_content_leaves_a_pack(cli, private):
    rules = meeplug.load("old-world", private)
    saved = meeplug.dumps(rules.new_game(seed=1))
    Path("game.json").write_text(saved, "utf-8")
    position = cli("position game.json --viewer nurgle")
    assert "PRIVATE" not in saved + position
    assert len(changes(rules)) == 3
    assert changes(meeplug.loads(saved).rules) == changes(rules)
    assert changes(positions.load(json.loads(position)).rules) == changes(rules)


def test_what_is_stored_changes_with_the_content_alone(cli):
    def stored(text):
        game = meeplug.load("old-world", [meeplug.Pack(text, "a.csv")]).new_game(seed=1)
        saved = meeplug.dumps(game)
        assert meeplug.dumps(meeplug.loads(saved)) == saved
        return json.loads(saved)["packs"]

    first = stored("kind,id,cost,copies\nfigure,leper,2,5")
    assert stored("Mine\n\ncopies;notes;kind;id;cost\n5;dear;figure;leper;2") == first
    assert stored("kind,id,cost,copies\nfigure,leper,3,5") != first


@pytest.mark.parametrize(
    ("file", "load"), [("save.json", meeplug.saves.load), ("position.json", positions.load)]
)
def test_sheets_that_release_2_stored_are_read_as_it_read_them(file, load):
    """They have a hidden table, skipped sheets and rows, a borrowed title and curly quotes."""
    game = load(KEPT / file)
    assert changes(game.rules) == {
        "leper": ("Leper", "nurgle", 6, 2, ""),
        "battle-cry": ("Battle Cry", "khorne", 4, 0, ""),
        "teleport": ("Teleport", "khorne", 2, 0, ""),
        "old-axe": ("Old Axe", "khorne", 1, 2, ""),
        "foxs-cafe": ('"Fox\'s" Café', "khorne", 1, 1, "#NAME?"),
    }
    again = meeplug.dumps(game)
    assert "PRIVATE" not in again
    assert changes(meeplug.loads(again).rules) == changes(game.rules)


def test_such_a_save_keeps_its_history():
    assert meeplug.saves.replay(KEPT / "save.json").replayed == 12


@pytest.mark.parametrize("file", ["khorne.xlsx", "khorne.csv"])
def test_what_release_2_exported_loads(file):
    rules = meeplug.load("old-world", [KEPT / file, KEPT / "own.xlsx"])
    cards = [card for card in rules.content("chaos-card").values() if card.owner == "khorne"]
    assert sum(card.copies for card in cards) == 25
    assert changes(rules)["axe"] == ("Axe", "khorne", 1, 2, "")
