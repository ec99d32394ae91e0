"""`meeplug new --pack`."""

import json
import shlex
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from jsonschema import Draft7Validator

import meeplug
from meeplug_workbench._scaffold import derived

GAMES = ["old-world", "vampire-hunters", "low-tide", "market-town"]


@pytest.fixture
def started(command, monkeypatch):
    """Writes a starter and enters its folder. Returns the printed commands' words."""

    def start(game, name="Night_Market"):
        result = command("new", name, "--game", game, "--pack")
        assert result.exit_code == 0, result.output
        enter, *lines = result.stdout.partition("Next:\n")[2].splitlines()
        monkeypatch.chdir(enter.removeprefix("  cd "))
        assert all(line.strip() in Path("README.md").read_text("utf-8") for line in lines)
        return [shlex.split(line)[1:] for line in lines]

    return start


def named(commands, name):
    return next(words for words in commands if words[0] == name)


@pytest.mark.parametrize("game", GAMES)
def test_it_passes_its_own_checks_and_schemas(command, started, game):
    commands = started(game)
    assert not list(Path().rglob("*.py"))
    for file in (Path("Night_Market.toml"), Path("scenarios/example.toml")):
        text = file.read_text("utf-8")
        schema = file.parent / text.splitlines()[0].removeprefix("#:schema ")
        checker = Draft7Validator(json.loads(schema.read_text("utf-8")))
        checker.validate(tomllib.loads(text))
        assert not checker.is_valid(tomllib.loads(text.replace("title =", "titel =")))
    entries = json.loads(command(*named(commands, "content"), "--json").stdout)
    assert {(e["plugin"], e["provenance"]) for e in entries} == {("night-market", "stand-in")}
    assert "1 passed" in command(*named(commands, "check")).stdout
    assert command(*named(commands, "verify"), "--strict", "--games", 1).exit_code == 0


def test_the_power_is_whole_and_shares_a_table_with_another(command):
    for name in ("one", "two"):
        command("new", name, "--game", "old-world", "--pack")
    rules = meeplug.load("old-world", ["one/one.toml", "two/two.toml"])

    def own(kind):
        return [entry for entry in rules.content(kind).values() if entry.owner == "two"]

    assert {figure.rank for figure in own("figure")} == {"cultist", "warrior", "daemon"}
    assert sum(card.copies for card in own("chaos-card")) == 24
    assert len(own("upgrade")) == 5
    assert rules.content("dial")["two"].steps[-1].victory
    assert rules.packs["two"].description
    assert rules.new_game(["khorne", "one", "two"], seed=0).decision


def test_the_printed_command_plays_the_new_hunt(command, started):
    play = named(started("vampire-hunters"), "play")
    games = (command(*play, "--seed", seed).stdout for seed in range(10))
    won = next(printed for printed in games if "the Hunters fulfil their objective" in printed)
    assert "Footbridge" in won


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [("old-world", "at-least = ", "at-least = 1"), ("vampire-hunters", '"ghoul"', '"brute"')],
)
def test_the_scenario_fails_if_the_pack_changes(command, started, game, old, new):
    commands, pack = started(game), Path("Night_Market.toml")
    pack.write_text(pack.read_text("utf-8").replace(old, new), "utf-8")
    assert command(*named(commands, "check")).exit_code == 1


def test_a_game_with_no_cards_gets_a_patch():
    wares = list(meeplug.load("market-town").content("ware"))
    bare = meeplug.load("market-town", [meeplug.Pack(f"remove.ware = {wares}", "bare.toml")])
    pack, _ = derived.starter(bare, {"id": "mine", "title": "Mine", "pack": "mine.toml"})
    assert meeplug.load(bare, [meeplug.Pack(pack)]).title("miller") == "Mine"


@pytest.mark.parametrize(
    ("name", "game", "words"),
    [
        ("../escape", "old-world", "cannot name a pack;"),
        ("Khorne", "old-world", "'khorne' is taken: old-world has the seat"),
        ("blood_frenzy", "old-world", "has the chaos-card of that id"),
        ("chapel", "vampire-hunters", "has the hunt of that id"),
        ("horned-rat", "old-world", "taken by an installed package"),
        ("mine", "old-wrold", "did you mean 'old-world'"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(command, tmp_path, name, game, words):
    result = command("new", name, "--game", game, "--pack")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_existing_folder_is_left_as_it_is(command, tmp_path):
    Path("mine").mkdir()
    result = command("new", "mine", "--game", "low-tide", "--pack")
    assert "./mine already exists" in result.stderr
    assert list(tmp_path.rglob("*")) == [tmp_path / "mine"]


def test_a_failed_write_leaves_nothing(command, tmp_path, monkeypatch):
    write = Path.write_bytes

    def until_full(path, *arguments):
        if path.suffix == ".json":
            raise OSError(28, "No space left on device")
        return write(path, *arguments)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    assert "No space left" in command("new", "mine", "--game", "low-tide", "--pack").stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("project", "templates"),
    [
        ("plugins/old_world", ["starter/pack.toml.in", "starter/scenario.toml.in"]),
        ("plugins/vampire_hunters", ["starter/pack.toml.in", "starter/scenario.toml.in"]),
        ("workbench", ["_scaffold/pack/README.md.in"]),
    ],
)
def test_the_templates_are_in_the_wheels(root, tmp_path, project, templates):
    (wheel,) = WheelBuilder(str(root / project)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        assert {name.partition("/")[2] for name in archive.namelist()} >= set(templates)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_printed_command_works(command, started, game):
    for words in started(game):
        result = command(*words, *["--strict"] * (words[0] == "verify"))
        assert result.exit_code == 0, result.output
    assert Path("Night_Market.pdf").is_file()


@pytest.mark.long
def test_the_power_wins_a_plausible_share(command, started):
    selection = named(started("old-world"), "play")[1:]
    results = [
        json.loads(command("play", *selection, "--seed", seed, "--json").stdout)
        for seed in range(60)
    ]
    assert 5 <= sum("night-market" in result["winners"] for result in results) <= 22
