"""The board's geometry, `meeplug show`, and the operations that draw."""

import itertools
import math
import random
import re
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import meeplug
from meeplug import saves
from meeplug.scenarios import Table
from meeplug_workbench._board.drawing import drawing_of, empty_view
from meeplug_workbench._board.geometry import encloses
from meeplug_workbench._board.pictures import Gallery
from meeplug_workbench._board.plan import plan_of, shared
from meeplug_workbench._board.rendering import as_svg, as_text
from meeplug_workbench.cli import main

REGIONS = list(meeplug.load("old-world").areas)
HEX = "shape = 'hex', outline = [], spots.leper = [50, 0]"


def plan_for(rules, view=None, aspect=None):
    return plan_of(rules, view or empty_view(rules), aspect)


def overlapping(plan):
    return [
        (a, b)
        for (a, one), (b, other) in itertools.combinations(plan.boxes.items(), 2)
        if any(map(one.grown(-1).holds, (*other.grown(-1).corners, other.centre)))
    ]


def patched(text):
    return meeplug.load("old-world", [meeplug.Pack(text, "mine.toml")])


def test_old_worlds_regions_touch_if_they_are_linked_and_hold_their_boxes():
    rules = meeplug.load("old-world")
    plan, view = plan_for(rules), empty_view(rules)
    assert plan.style == "regions"
    for a, b in itertools.combinations(REGIONS, 2):
        assert bool(shared(plan.outlines[a], plan.outlines[b])) == (b in view["areas"][a]["links"])
    for name, box in plan.boxes.items():
        assert all(encloses(plan.outlines[name], corner) for corner in box.grown(-10).corners)


def test_a_fans_region_with_no_outline_becomes_an_island_near_its_place():
    albion = "add.area.albion = { value = 1, ruin = [[6, 3]], links = ['norsca'], x = 60, y = 30 }"
    plan = plan_for(patched(albion))
    assert (plan.style, overlapping(plan)) == ("regions", [])
    island = plan.boxes["albion"].centre
    nearest = min(REGIONS, key=lambda name: math.dist(plan.boxes[name].centre, island))
    assert nearest == "norsca"
    assert not any(encloses(plan.outlines[name], island) for name in REGIONS)


@pytest.mark.parametrize("hunt", ["chapel", "manor", "catacombs"])
def test_a_dens_areas_meet_only_within_a_room(hunt):
    rules = meeplug.load("vampire-hunters", [], {"hunt": hunt})
    plan = plan_for(rules)
    assert (plan.style, overlapping(plan)) == ("rooms", [])
    for (a, one), (b, other) in itertools.combinations(plan.boxes.items(), 2):
        if any(map(one.grown(1).holds, other.corners)):
            assert rules.areas[a].group == rules.areas[b].group


@pytest.mark.parametrize("seed", range(8))
def test_twenty_linked_cities_are_laid_out_with_nearly_every_route_in_the_open(seed):
    chance = random.Random(seed)
    towns = [(chance.random(), chance.random()) for _ in range(20)]
    links = [
        [f"t{n}", f"t{other}"]
        for n in range(1, 20)
        for other in sorted(range(n), key=lambda other: math.dist(towns[n], towns[other]))[:2]
    ]
    game = Table(meeplug.load("vampire-hunters"), ["magenta"], map=links).game
    plan = plan_for(game.rules, game.view(None))
    assert (len(plan.routes), overlapping(plan)) == (len(links), [])
    covered = [
        link
        for link, way in plan.routes.items()
        if any(any(map(box.holds, way)) for name, box in plan.boxes.items() if name not in link)
    ]
    assert len(covered) <= 2


def test_hexes_meet_their_six_neighbours_and_a_spot_turns_with_its_tile():
    places = [(1, 1), (0, 1), (2, 1), (1, 0), (2, 0), (1, 2), (2, 2), (0, 0), (0, 2)]
    rules = patched(
        "\n".join(
            f"patch.area.{name} = {{ x = {x}, y = {y}, {HEX} }}"
            for name, (x, y) in zip(REGIONS, places, strict=True)
        )
    )
    first, *others = plan_for(rules).outlines.values()
    assert [bool(shared(first, other)) for other in others] == [True] * 6 + [False] * 2
    view = empty_view(rules)
    view["signs"].append(meeplug.Gauge("", area="norsca", turn=60).to_json())
    spot = drawing_of(rules, view, Gallery(rules))["places"]["norsca"]["spots"]["leper"]
    assert spot == pytest.approx(first[1])


def png(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header))


def test_an_authors_board_lies_under_the_outlines_and_other_files_are_not_shown(tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    files = {"board.png": png(200, 100), "holiday.png": png(9, 9), "kislev.png": png(9000, 9000)}
    files |= {"leper.svg": b"<svg><script/></svg>", "tilea.svg": b"<svg", "hero.heic": b""}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    rules = meeplug.load("old-world")
    gallery = Gallery(rules, [tmp_path])
    assert {name for name in gallery.files if not name.startswith("area-")} == {"board"}
    told = " ".join(gallery.problems)
    for words in ("25 million pixels", "holds a script", "is damaged", "save it as PNG"):
        assert words in told
    _, _, width, height = drawing_of(rules, empty_view(rules), gallery)["frame"]
    assert width == pytest.approx(2 * height)


def test_a_picture_of_a_game_keeps_words_as_text_and_shows_only_the_viewers_hand():
    rules = patched('patch.area.kislev.title = "<script>&"')
    game = Table(rules, setup=True).set({"seats.khorne.hand": ["battle-cry"]}).game
    for viewer in ("khorne", "nurgle", None):
        picture = as_svg(game, viewer, Gallery(rules))
        words = " ".join(ElementTree.fromstring(picture).itertext())
        assert "<script>&" in words
        for shown in (words, as_text(game, viewer)):
            assert ("Battle Cry" in shown) == (viewer == "khorne")


def test_show_prints_a_save_or_draws_it_and_overwrites_no_other_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saves.dump(game := meeplug.load("vampire-hunters").new_game(["magenta"], seed=1), "game.json")
    show = ["show", "game.json", "--viewer", "Magenta"]
    assert CliRunner().invoke(main, show).output.strip() == as_text(game, "magenta")
    for _ in range(2):
        assert CliRunner().invoke(main, [*show, "--svg", "out.svg"]).exit_code == 0
    assert "Lychgate" in (tmp_path / "out.svg").read_text()
    (tmp_path / "mine.svg").write_text("<svg/>")
    assert CliRunner().invoke(main, [*show, "--svg", "mine.svg"]).exit_code == 2


def test_the_guides_examples_are_a_board(tmp_path):
    guide = (Path(__file__).parents[3] / "docs/guide/boards.md").read_text("utf-8")
    places, outline, spots = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    wharf = "[patch.area.market]\nlinks = ['wharf', 'norsca']"
    texts = {
        "a.toml": places + "[add.seat.solo]\n[add.seat.duo]",
        "b.toml": f"{outline}{spots}{wharf}",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    manifest = "Manifest(id='port', title='Port', data=['a.toml', 'b.toml'])"
    (file := tmp_path / "port.py").write_text(f"from meeplug import *\nmanifest = {manifest}")
    rules = meeplug.load(file)
    drawn = drawing_of(rules, empty_view(rules), Gallery(rules))["places"]
    assert (len(drawn), set(drawn["wharf"]["spots"])) == (4, {"stall", "moored"})
