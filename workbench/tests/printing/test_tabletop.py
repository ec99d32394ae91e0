"""`meeplug print --tts`."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image


def colour_of(n):
    return 3 * n, 255 - 3 * n, 0


@pytest.fixture
def saved(cli):
    """72 different cards in one deck, each with a picture of its own colour; and a lone card."""
    Path("pictures").mkdir()
    lines = ["add.upgrade.lone = { owner = 'nurgle', title = '[b]Lone[/b]' }"]
    for n in range(72):
        Image.new("RGB", (4, 4), colour_of(n)).save(f"pictures/c{n}.png")
        card = f"owner = 'khorne', cost = 1, copies = {1 + n % 2}, text = 'Says {n}.'"
        lines.append(f"add.chaos-card.c{n} = {{ {card} }}")
    Path("mine.toml").write_text("\n".join(lines))
    cli(
        "print old-world --with mine.toml --plugin mine --size 32x44 --tts out --base-url https://example.org/c"
    )
    return json.loads(Path("out/mine.json").read_text("utf-8"))


def test_each_cards_id_leads_to_its_own_picture_name_and_text(saved):
    deck, lone = saved["ObjectStates"]
    assert (deck["Name"], lone["Name"]) == ("DeckCustom", "CardCustom")
    assert lone["Nickname"] == "[\u200bb]Lone[\u200b/b]"
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert Counter(Counter(deck["DeckIDs"]).values()) == {1: 36, 2: 36}
    images = {}
    for number, sheet in (deck["CustomDeck"] | lone["CustomDeck"]).items():
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
        face, back = (
            sheet[key].removeprefix("https://example.org/c/") for key in ("FaceURL", "BackURL")
        )
        images[number] = Image.open(Path("out", face)).convert("RGB")
        assert Path("out", back).is_file()
    assert len(images) == 3
    for card in deck["ContainedObjects"]:
        (number, index), n = divmod(card["CardID"], 100), int(card["Nickname"][1:])
        sheet, image = deck["CustomDeck"][str(number)], images[str(number)]
        row, column = divmod(index, sheet["NumWidth"])
        x, y = (column + 0.5) / sheet["NumWidth"], (row + 0.3) / sheet["NumHeight"]
        assert image.getpixel((x * image.width, y * image.height)) == colour_of(n)
        assert card["Description"] == f"Chaos card\nCost 1\nSays {n}.\nWords only, no effect"


def test_with_no_base_url_the_images_are_files_and_a_changed_one_has_a_new_name(cli):
    faces = []
    for cost in (1, 1, 2):
        Path("mine.toml").write_text(f"patch.chaos-card.teleport.cost = {cost}")
        cli("print old-world --with mine.toml --id teleport --tts out --size 32x44")
        (deck,) = json.loads(Path("out/mine.json").read_text("utf-8"))["ObjectStates"]
        faces.append(deck["CustomDeck"]["1"]["FaceURL"])
    assert faces[0] == faces[1] != faces[2]
    assert all(Path(face.removeprefix("file://")).is_file() for face in faces)


@pytest.mark.long
def test_no_image_is_larger_than_the_game_advises(cli):
    cli("print old-world --kind old-world-card --tts out")
    assert max(max(Image.open(file).size) for file in Path("out").glob("*.png")) == 4096


@pytest.mark.long
@pytest.mark.needs("npm")
def test_the_saved_object_has_the_published_types(saved):
    packages = ["typescript@5.5", "@typed-tabletop-simulator/declaration@2.2.1"]
    packages += ["@typescript-to-lua/language-extensions@1.19"]
    subprocess.run(["npm", "install", "--prefix", ".", "--silent", *packages], check=True)

    def compiled(objects):
        # The declarations have an enum there, each of whose members is its own name.
        source = re.sub(r'"Name": "(\w+)"', r'"Name": ObjectName.\1', json.dumps(objects))
        Path("saved.ts").write_text(f"const all: [DeckCustomData, CardCustomData] = {source};")
        types = ",".join(package.rpartition("@")[0] for package in packages[1:])
        command = [
            "npx",
            "--no",
            "--",
            "tsc",
            "--noEmit",
            "--strict",
            "--skipLibCheck",
            "--lib",
            "es2020",
        ]
        return subprocess.run(
            [*command, "--types", types, "saved.ts"], capture_output=True, text=True
        )

    deck, lone = saved["ObjectStates"]
    assert compiled([deck, lone]).stdout == ""
    assert "DeckIds" in compiled([deck | {"DeckIds": []}, lone]).stdout


def test_a_file_in_the_way_leaves_no_half_of_the_decks(cli):
    (folder := Path("decks")).mkdir()
    (folder / "old-world.json").write_text("[]")
    cli("print old-world --owner khorne --tts decks", status=2)
    assert [file.name for file in folder.iterdir()] == ["old-world.json"]
