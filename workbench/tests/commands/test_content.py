import re
import tomllib
from pathlib import Path

import pytest


def test_json_has_each_entry_with_its_plugin_and_provenance(cli):
    (entry,) = cli("content HILL --id pickpocket --json")
    wanted = {"kind": "trick", "plugin": "hill", "provenance": "community", "copies": 2}
    assert wanted.items() <= entry.items()


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ("--kind Token --kind counter", ["flag", "vp", "coins"]),
        ("--kind trick --provenance stand_in", ["war-cry", "fog", "roar"]),
        ("--plugin mine", ["roar"]),
        ("--owner blue,green", ["blue-scout", "green-scout"]),
        ("--text STRENGTH", ["war-cry"]),
        (
            "--seats red,blue --kind seat,figure",
            ["red", "blue", "red-scout", "blue-scout", "hound"],
        ),
    ],
)
def test_filters(cli, flags, ids):
    Path("mine.toml").write_text("add.trick.roar = {}")
    assert [entry["id"] for entry in cli(f"content HILL --with mine.toml {flags} --json")] == ids


def test_the_listing_has_texts_and_the_share_of_stand_ins(cli):
    text = cli("content HILL --kind trick")
    assert re.search(r"war-cry +3 +cost 1 +hill +stand-in\s+\+2 strength here", text)
    assert re.search(r"hill +trick +3 +0 +1 +0 +2 +67%", text)
    assert cli("content HILL --kind trick --summary --json")[0]["stand-in"] == 2
    assert cli("content HILL --text zebra") == "Nothing matches.\n"


@pytest.mark.parametrize("game", ["HILL", "old-world", "vampire-hunters"])
def test_an_export_loads_back_and_plays_the_same_game(cli, game):
    cli(f"content {game} --export box.toml")
    play = f"play {game} --bot random --seed 3 --json"
    assert cli(f"{play} --with box.toml") == cli(play)
    assert cli(f"content {game} --with box.toml --json") == cli(f"content {game} --json")


def test_an_edited_export_changes_the_content(cli):
    text = cli("content HILL --id fog --export")
    assert list(tomllib.loads(text)["replace"]["trick"]) == ["fog"]
    Path("box.toml").write_text(
        text.replace("cost = 0", "cost = 2").replace("stand-in", "official")
    )
    (fog,) = cli("content HILL --with box.toml --id fog --json")
    assert (fog["values"]["cost"], fog["provenance"]) == (2, "official")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--kind trik", "did you mean 'trick'"),
        ("--provenance oficial", "did you mean 'official'"),
        ("--export mine.toml", "exists already"),
        ("--export absent/box.toml", "cannot write the pack"),
        ("--text zebra --export box.toml", "nothing to export"),
        ("--json --export", "neither --json"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_overwritten(cli, flags, message):
    Path("mine.toml").write_text("# an evening's typing")
    assert message in cli(f"content HILL {flags}", status=2)
    assert [path.read_text() for path in Path().iterdir()] == ["# an evening's typing"]
