"""A pack as one zip: as people make them, and as they should not."""

import tempfile
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug.packs import _zips
from meeplug_workbench.cli import main

PACK = "[pack]\ngame = 'hill'\n[patch.trick.fog]\ncost = 7"
RULING = """
title = "It loads"
game = "hill"
with = ["../mine.toml"]
seats = ["red", "blue"]
[[steps]]
expect.over = false
"""


def zipped(files, name="gift.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


@pytest.mark.parametrize(
    "files",
    [
        {"mine.toml": PACK, "scenarios/a.toml": RULING},
        {"mine/mine.toml": PACK, "mine/mine - Copy.toml": "", "mine/playtests.csv": "a,b"},
        {"mine/": "", "mine/mine.toml": PACK, "mine/old/mine.toml": "", "mine/b.toml": RULING},
        {"a\\mine.toml": PACK.encode("utf-16"), "__MACOSX/a/._mine.toml": "x", "a/.DS_Store": "x"},
        {
            "mine.csv": "kind,id,change,cost\ntrick,fog,patch,7",
            "README.md": "",
            "x.schema.json": "",
        },
    ],
)
def test_the_pack_is_found_however_it_was_zipped(hill, files):
    rules = meeplug.load(hill, [zipped(files, "Gift.ZIP")])
    assert (rules.content("trick")["fog"].cost, list(rules.packs)) == (7, ["mine"])
    game = meeplug.loads(meeplug.dumps(rules.new_game()), plugins=[hill])
    assert game.rules.content("trick")["fog"].cost == 7


def test_its_scenarios_are_checked_and_its_mistakes_placed(cli):
    zipped({"mine/mine.toml": PACK, "mine/scenarios/a.toml": RULING})
    assert "passed    gift.zip/mine/scenarios/a.toml" in cli("check gift.zip --with HILL").replace(
        "\\", "/"
    )
    zipped({"mine.toml": PACK + "\ncots = 1"})
    assert "gift.zip/mine.toml: patch.trick.fog: unknown key" in cli(
        "play HILL --with gift.zip", status=2
    )


def link():
    info = zipfile.ZipInfo("pictures/fog.png")
    info.external_attr = 0o120777 << 16
    return info


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"../escaped.txt": "x"}, "leads outside"),
        ({"a\\..\\..\\escaped.txt": "x"}, "leads outside"),
        ({"/escaped.txt": "x"}, "leads outside"),
        ({"C:escaped.txt": "x"}, "leads outside"),
        ({link(): "elsewhere"}, "leads outside"),
        ({"big.png": "0" * 20_000}, "past the limit"),
        ({f"{n}.png": "" for n in range(_zips.MAX_FILES)}, "past the limit"),
        ({"other.toml": PACK}, "mine.toml and other.toml"),
        ({"pyproject.toml": ""}, "a Python package"),
    ],
)
def test_a_bad_zip_is_refused_and_nothing_is_written(cli, monkeypatch, more, message):
    monkeypatch.setattr(_zips, "MAX_UNPACKED", 10_000)
    zipped({"mine.toml": PACK, **more})
    for line in ("play HILL --with gift.zip", "install gift.zip", "check gift.zip"):
        assert message in cli(line, status=2)
    assert [path.name for path in Path(tempfile.gettempdir()).iterdir()] == ["gift.zip"]


def test_a_tuned_pack_beside_the_pack_is_not_passed_over(hill):
    files = {"mine/mine.toml": PACK, "mine/tuned.toml": "# Written by `meeplug tune`.\n[patch]"}
    with pytest.raises(meeplug.PackError, match=r"tuned\.toml; take the others out"):
        meeplug.load(hill, [zipped(files)])


def test_any_damage_is_refused_or_harmless(hill):
    whole = Path(zipped({"mine.toml": PACK, "pictures/fog.svg": "<svg/>" * 9})).read_bytes()
    cut = [whole[:place] for place in range(0, len(whole), 7)]
    flipped = [whole[:n] + bytes([whole[n] ^ 0x55]) + whole[n + 1 :] for n in range(len(whole))]
    refused = 0
    for data in cut + flipped:
        try:
            assert meeplug.Pack.from_bytes(data, "gift.zip").text == PACK
        except meeplug.PackError:
            refused += 1
    assert refused > len(whole) // 2


def test_a_zip_past_the_limit_is_refused_unread():
    with pytest.raises(meeplug.PackError, match="larger than the limit of 20 MB"):
        meeplug.Pack.from_bytes(bytes(_zips.MAX_ZIP + 1), "gift.zip")


def test_a_pack_is_installed_replaced_and_uninstalled(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.prefix", str(tmp_path / "env"))
    mine = "[pack]\ngame = 'old-world'\n[patch.figure.leper]\ncost = {}"
    assert "Installed mine" in cli(f"install {zipped({'mine.toml': mine.format(2)})}")
    assert meeplug.load("old-world", ["mine"]).content("figure")["leper"].cost == 2
    Path("mine.toml").write_text(mine.format("'many'"))
    assert "whole number" in cli("install mine.toml", status=2)
    Path("mine.toml").write_text(mine.format(3))
    cli("install mine.toml")
    assert meeplug.load("old-world", ["mine"]).content("figure")["leper"].cost == 3
    assert [each["id"] for each in cli("list --json")].count("mine") == 1
    cli("uninstall Mine")
    assert "unknown installed expansion" in cli("uninstall mine", status=2)


@pytest.fixture
def installing(monkeypatch, tmp_path, cli):
    monkeypatch.setattr("sys.prefix", str(tmp_path / "env"))
    Path("mine.toml").write_text("[pack]\ngame = 'old-world'\n[patch.figure.leper]\ncost = 2")
    return cli


def test_a_loose_pack_is_installed_with_its_pictures_and_never_as_a_link(installing):
    Path("pictures").mkdir()
    Path("pictures/leper.svg").write_text("<svg/>")
    Path("labels.toml").write_text("Cost = 'Kosten'")
    assert "give --with mine.toml" in installing("install -e mine.toml", status=2)
    installing("install mine.toml")
    (kept,) = [each.file for each in meeplug.installed() if each.id == "mine"]
    assert zipfile.ZipFile(kept).namelist() == ["mine.toml", "pictures/leper.svg", "labels.toml"]
    assert meeplug.load("old-world", ["mine"]).content("figure")["leper"].cost == 2


def test_a_pack_does_not_replace_its_namesake_for_another_game(installing):
    installing("install mine.toml")
    Path("mine.toml").write_text(
        "[pack]\ngame = 'vampire-hunters'\n[patch.figure.ghoul]\nhealth = 2"
    )
    assert "a pack for another game" in installing("install mine.toml", status=2)
    assert meeplug.manifest_for("mine", "").game == "old-world"


def test_uninstalling_names_what_needs_it(installing):
    Path("more.toml").write_text("[pack]\ngame = 'old-world'\nrequires = ['mine']")
    installing("install mine.toml")
    installing("install more.toml")
    assert "'more' needs that" in CliRunner().invoke(main, ["uninstall", "mine"]).stderr


def test_names_that_are_not_marked_are_utf_8_or_else_refused(hill):
    plain = Path(zipped({"R__gles.toml": PACK, "labels.toml": "Cost = 'Prix'"})).read_bytes()
    pack = meeplug.Pack.from_bytes(plain.replace(b"R__g", "Règ".encode()), "a.zip")
    assert pack.name == "a.zip/Règles.toml"
    with pytest.raises(meeplug.PackError, match="names are encoded"):
        meeplug.Pack.from_bytes(plain.replace(b"R__g", "Rèèg".encode("cp850")), "a.zip")
