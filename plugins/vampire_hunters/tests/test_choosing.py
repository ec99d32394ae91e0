import pytest

import meeplug

FLASK = """
[patch.equipment.holy-water]
effects = [{ effect = "either", options = [{ effect = "blast", wounds = 9 }, "%s"] }]
"""


@pytest.mark.parametrize(("number", "vampires", "caches"), [(1, 0, 0), (2, 1, 1)])
def test_an_items_holder_chooses_one_of_its_effects(table, number, vampires, caches):
    pack = meeplug.Pack(FLASK % "loot")
    laid = table("vampire-hunters", ["magenta", "greta"], expansions=[pack], map=[["a", "b"]])
    laid.set({"areas.a.figures": {"greta": 1, "vampire": 1}}).run("hunters.turn", "greta")
    laid.do("use holy-water").expect({"to-act": "greta"}).do(f"choose number {number}")
    laid.expect({"areas.a": {"figures.vampire": vampires, "tokens.cache": caches}})


def test_a_lasting_effect_is_no_option():
    with pytest.raises(meeplug.PackError, match="only one-off effects work"):
        meeplug.load("vampire-hunters", [meeplug.Pack(FLASK % "armour")])
