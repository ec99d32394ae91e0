"""Two strangers' cards that feed each other, and two that change one score."""

import meeplug
from meeplug import Instead, Pack, hookimpl, proceed
from meeplug.testing import verify

UPGRADE = """
[add.upgrade.{}]
owner = "{}"
[[add.upgrade.{}.effects]]
event = "scored"
what = "vp"
where = "anywhere"
"""
ENVY = 'effect = "when"\nby = "enemy"\nthen = [{ effect = "gain-vp", amount = 1 }]'
SEATS = ["khorne", "nurgle", "tzeentch"]


def upgrade(name, owner, rest):
    return Pack(UPGRADE.format(name, owner, name) + rest, f"{name}.toml")


def dominate(table, *expansions, **upgrades):
    laid = table("old-world", SEATS, expansions)
    laid.set({f"seats.{seat}.upgrades": names for seat, names in upgrades.items()})
    return laid.set({"areas.kislev.figures.bloodsworn": 4}).run("corruption.dominate")


def test_two_cards_in_a_loop_act_once_each_and_verify_finds_them(table):
    packs = upgrade("tithe", "khorne", ENVY), upgrade("envy", "nurgle", ENVY)
    laid = dominate(table, *packs, khorne=["tithe"], nurgle=["envy"])
    laid.expect({"seats.khorne.vp": 4, "seats.nurgle.vp": 1})
    assert "cut short: Envy and Tithe." in laid.game.log()[-1].text
    (finding,) = verify("old-world", packs, games=1).findings
    assert (finding.check, finding.expansions) == ("loop", ("envy", "tithe"))


class Doubler:
    manifest = meeplug.Manifest(id="doubler", title="Doubler", game="old-world")

    @hookimpl
    def intercept(self, event):
        return Instead(proceed(event, event.amount * 2)) if event.name == "scored" else None


def test_verify_takes_no_remark_on_a_changed_score_for_a_leak():
    assert verify("old-world", [Doubler()], games=1).ok


def test_cards_and_plugins_each_change_a_score_once(table):
    vow = upgrade("vow", "khorne", 'effect = "prevent"\namount = 1')
    fee = upgrade(
        "fee", "khorne", 'effect = "prevent"\nthen = [{ effect = "gain-vp", amount = 5 }]'
    )
    dominate(table, vow, Doubler(), khorne=["vow"]).expect({"seats.khorne.vp": 4})
    dominate(table, fee, khorne=["fee"]).expect({"seats.khorne.vp": 5})
    dominate(table, fee, vow, Doubler(), khorne=["vow", "fee"]).expect({"seats.khorne.vp": 8})


def test_a_pack_multiplies_a_number(table):
    text = '[add.upgrade.x]\nowner = "khorne"\n'
    text += 'effects = [{{ effect = "adjust", number = "power-points", {} }}]'
    for keys, value, words in [
        ("multiply = 2", 14, "twice as"),
        ("multiply = 0.5", 3, "(rounded down)"),
        ("add = 1, multiply = 3, at-most = 20", 20, "times 3"),
    ]:
        laid = table("old-world", SEATS, [Pack(text.format(keys))])
        game = laid.set({"seats.khorne.upgrades": ["x"]}).game
        assert game.explain("power_points", seat="khorne").value == value
        assert words in game.rules.content("upgrade")["x"].describe(game.rules)


def test_verify_warns_of_a_patch_that_an_option_breaks():
    pack = Pack("[patch.chaos-card.dark-influence]\ncost = 2")
    (finding,) = [
        f
        for f in verify("old-world", ["horned-rat", pack], games=1).findings
        if f.severity != "note"
    ]
    assert "cannot take --option cards=morrslieb" in finding.message
