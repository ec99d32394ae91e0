from pathlib import Path

import pytest

HEAD_START = """
    @step
    def head_start(game):
        game.score("blue", 6)

    @hookimpl
    def phases():
        return Phase("setup.head-start", head_start)
"""
GOLD = """
[add.seat.gold]
[add.figure.gold-scout]
owner = "gold"
copies = 3
"""


def beyond_noise(found):
    return {d["id"]: d["change"]["value"] for d in found["differences"] if d["beyond_noise"]}


def test_it_finds_a_planted_imbalance(lab, plugin, rows):
    plugin("head-start", HEAD_START)
    line = "compare --adding head-start.py --games 80 --keep-going --journal run"
    changes = beyond_noise(lab(f"{line} --json --csv games.csv"))
    assert changes.keys() == {"red", "blue", "green"}
    assert changes["blue"] > 0 > max(changes["red"], changes["green"])
    assert "Beyond noise: Blue wins more often" in lab(f"{line} --report page.html")
    assert Path("page.html").read_text(encoding="utf-8").count('<tr class="marked">') == 3
    assert [(row["side"], int(row["seed"])) for row in rows("games.csv")] == [
        (side, seed) for side in ("without", "with") for seed in range(80)
    ]


def test_it_finds_none_for_a_plugin_that_changes_nothing(lab, plugin):
    plugin("idle")
    text = lab("compare --adding idle.py --games 40")
    assert "No difference is beyond noise: every seed ended in the same position." in text


def test_it_finds_none_for_a_plugin_that_only_disturbs_the_dice(lab, plugin):
    plugin(
        "jostle",
        HEAD_START.replace('game.score("blue", 6)', "game.roll(1); game.shuffle('deck', 'red')"),
    )
    found = lab("compare --adding jostle.py --games 150 --json")
    assert found["identical"] == 0
    assert any(d["change"]["value"] for d in found["differences"] if d["measure"] == "wins")
    assert beyond_noise(found) == {}
    assert found["level"] == pytest.approx(1 - 0.05 / len(found["differences"]))


def test_an_added_seat_is_held_against_an_even_share(lab, plugin):
    Path("gold.toml").write_text(GOLD)
    plugin(
        "gilt", HEAD_START.replace("blue", "gold"), "data=['gold.toml'], options=[Option('x', 1)]"
    )
    line = "compare --adding gilt.py --seats red,blue,gold --option x=2 --games 60 --journal run"
    found = lab(f"{line} --bot random --bot gold=greedy --json")
    red, _, gold = (d for d in found["differences"] if d["measure"] != "length")
    assert found["before"]["bots"] == {"red": "random", "blue": "random"}
    assert ("x" in found["before"]["options"], found["after"]["options"]["x"]) == (False, 2)
    assert (gold["measure"], gold["beyond_noise"]) == ("added-seat", True)
    assert gold["before"] == found["after"]["even_share"]
    assert red["from_seating"] == pytest.approx(-red["before"] / 3)
    assert "does not explain that" in lab(f"{line} --bot random --bot gold=greedy")


@pytest.mark.parametrize(("players", "seated_before"), [(2, 80), (4, 120)])
def test_dealt_seats_are_rated_by_the_games_that_they_sat(lab, players, seated_before):
    Path("gold.toml").write_text(GOLD)
    found = lab(f"compare --adding gold.toml --players {players} --games 40 --json")
    assert sum(seat["games"] for seat in found["before"]["seats"]) == seated_before
    for side in ("before", "after"):
        rates = {seat["id"]: seat["rate"]["value"] for seat in found[side]["seats"]}
        compared = {d["id"]: d[side] for d in found["differences"] if d["measure"] == "wins"}
        assert compared == {seat: rates[seat] for seat in ("red", "blue", "green")}


def test_a_seed_that_fails_on_one_side_is_reported_and_leaves_both(lab, plugin):
    plugin("brittle", HEAD_START.replace('game.score("blue", 6)', "1 / (game.seed - 2)"))
    found = lab("compare --adding brittle.py --games 5 --json", status=1)
    assert (found["games"], found["before"]["games"], found["identical"]) == (4, 5, 4)
    assert [failure["seed"] for failure in found["after"]["failed"]] == [2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Missing option '--adding'"),
        ("--adding nothing-such", "unknown expansion"),
        ("--with gold.toml --adding gold.toml", "enabled on both sides"),
        ("--adding gold.toml --seats red,gold", "without gold.toml: hill takes 2 to 3 players"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(lab, words, message):
    Path("gold.toml").write_text(GOLD)
    assert message in lab(f"compare {words}", status=2)


def test_two_versions_of_one_plugin_are_named_for_what_they_are(lab, plugin, rows):
    for folder, points in (("v1", 1), ("v2", 9)):
        plugin("start", HEAD_START.replace("6", str(points)))
        Path(folder).mkdir()
        Path("start.py").rename(f"{folder}/start.py")
    line = "compare --adding v2/start.py --against v1/start.py --games 60 --journal run"
    found = lab(f"{line} --json --csv games.csv")
    assert beyond_noise(found)["blue"] > 0
    assert [found[side]["name"] for side in ("before", "after")] == ["v1/start.py", "v2/start.py"]
    assert {row["side"] for row in rows("games.csv")} == {"v1/start.py", "v2/start.py"}
    assert "Seat v1/start.py v2/start.py Change" in lab(line)


def test_one_number_is_tried_at_each_value_with_a_chart(lab, plugin, rows):
    supply = 'game.content(FigureKind)["hound"].copies'
    plugin("start", HEAD_START.replace("6", supply))
    Path("mine.toml").write_text("[patch.figure.hound]\ncopies = 2")
    line = "compare --with start.py --with mine.toml --vary figure.hound.copies=0,1,9 --games 50"
    found = lab(f"{line} --journal run --json --csv games.csv")
    assert [each["value"] for each in found["values"]] == ["0", "1", "9"]
    none, one, many = (each["summary"]["wins"]["blue"] for each in found["values"])
    assert none <= one < many
    assert {row["side"] for row in rows("games.csv")} == {"copies=0", "copies=1", "copies=9"}
    text = lab(f"{line} --journal run --report page.html")
    assert "Beyond noise at 9, against 0: Blue wins more often" in text
    assert Path("page.html").read_text("utf-8").count('<path class="line"') == 3
    assert "by the lab" not in text.lower()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--vary figure.hound.copies=1", "2 to 12 values"),
        ("--vary figure.hund.copies=1,2", "did you mean 'hound'"),
        ("--vary figure.hound.copies=1,many", "--vary figure.hound.copies=many: "),
        ("--vary copies=1,2", "KIND.ID.KEY or an option"),
        ("--vary figure.hound.copies=1,2 --against gold.toml", "either --against or --vary"),
        ("--adding gold.toml --against gold.toml", "give two versions"),
    ],
)
def test_a_variation_that_cannot_be_made_is_refused(lab, words, message):
    Path("gold.toml").write_text(GOLD)
    assert message in lab(f"compare {words}", status=2)
