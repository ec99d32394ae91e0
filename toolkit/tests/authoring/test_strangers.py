"""Two strangers' cards that feed each other, and two that change one score."""

import textwrap

import pytest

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


def written(folder, name, body):
    head = "from meeplug import *\n"
    head += f"manifest = Manifest(id='{name}', title='{name}', game='old-world')\n"
    (file := folder / f"{name}.py").write_text(head + textwrap.dedent(body))
    return file


PRAY = """
    class Pray(ActionType):
        text, menu, pays = "pray", "summoning", "power"
        def perform(self, game, seat, action):
            game.score(seat, {})
"""


def test_a_scenario_means_its_own_expansions_action(tmp_path):
    both = [written(tmp_path, name, PRAY.format(vp)) for name, vp in (("alpha", 1), ("beta", 2))]
    top = f'title = "A"\ngame = "old-world"\nseats = {SEATS}\n'
    step = '[[steps]]\nset.seats.khorne.power = 1\nrun = "summoning"\ndo = ["pray"]\n'
    (file := tmp_path / "pray.toml").write_text(f'{top}with = ["beta"]\n{step}')
    assert meeplug.scenarios.run(file, enable=both).game.count("khorne", "vp") == 2
    file.write_text(top + step)
    with pytest.raises(meeplug.ScenarioError, match=r"write 'pray \(alpha\)' or 'pray \(beta\)'"):
        meeplug.scenarios.run(file, enable=both)
    game = meeplug.load("old-world", both).new_game(SEATS, seed=1)
    while game.decision.menu != "summoning":
        game.apply(game.decision.actions[0])
    assert "write pray (alpha) or pray (beta)" in str(game.why_not("pray")[0])


DROPPED = """
    @step
    def bless(game, seat):
        game.score(seat, 1)
    @hookimpl
    def region_dominated(event):
        bless(event.seat)
"""
TELLTALE = """
    class Shout(Interruption):
        text = "shout"
        def moments(self, rules):
            return "battle"
        def seats(self, game, event):
            return [s for s in game.seats if any(c.name < "f" for c in game.pile("hand", s)[:1])]
        def options(self, game, seat, event):
            return []
"""


@pytest.mark.parametrize(
    ("body", "check", "words"),
    [
        (DROPPED, "idle", "with bless, at line 9"),
        (PRAY.format(1).replace("perform", "preform"), "idle", "did you mean `perform`?"),
        (PRAY.format(1).replace('"summoning"', '""'), "idle", "has no `menu`"),
        (TELLTALE, "leak", "the seats that may interrupt"),
    ],
    ids=["dropped", "misspelt", "no-menu", "telltale"],
)
def test_verify_finds_a_beginners_silent_mistake(tmp_path, body, check, words):
    findings = verify("old-world", [written(tmp_path, "mine", body)], games=1).findings
    assert any(each.check == check and words in each.message for each in findings), findings


def test_a_replay_is_played_on_todays_map(tmp_path):
    def island(link):
        return Pack(f'[patch.area.norsca]\nlinks = ["troll-country", "{link}"]')

    game = meeplug.load("old-world", [island("tilea")]).new_game(SEATS, seed=1)
    meeplug.saves.dump(game, file := tmp_path / "game.json")
    assert not meeplug.saves.replay(file).divergence
    assert meeplug.saves.replay(file, plugins=[island("estalia")]).divergence
