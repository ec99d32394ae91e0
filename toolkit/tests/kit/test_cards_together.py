"""Cards that answer one another, as those of two authors might."""

import itertools

import pytest

import meeplug

BOON = '{ effect = "until", effects = [{ effect = "adjust", number = "domination", add = 3 }] }'
ROB = '{ effect = "gain-vp", amount = 3, whose = "next" }'


def card(name, owner, effect, cost=0):
    return f'[add.chaos-card.{name}]\nowner = "{owner}"\ncost = {cost}\neffects = [{effect}]\n'


@pytest.fixture
def duel(table):
    """Khorne and Nurgle, who has 10 VP, each hold one card as the summoning begins."""

    def lay(khorne, nurgle, cost=0):
        pack = card("mine", "khorne", khorne) + card("yours", "nurgle", nurgle, cost)
        laid = table("old-world", ["khorne", "nurgle", "tzeentch"], [meeplug.Pack(pack)])
        laid.set({"seats.khorne": {"power": 6, "hand": ["mine"]}, "seats.tzeentch.power": 0})
        laid.set({"seats.nurgle": {"power": 6, "vp": 10, "hand": ["yours"]}})
        return laid.run("summoning")

    return lay


def test_an_interruption_that_discards_a_card_as_it_is_played_cancels_it(duel):
    cancel = 'then = [{ effect = "remove-cards", cards = "that" }]'
    nope = f'{{ effect = "interrupt", event = "card-played", by = "enemy", {cancel} }}'
    laid = duel('{ effect = "gain-vp", amount = 3 }', nope, cost=2)
    laid.do("play mine to kislev", "interrupt with yours")
    laid.expect({"seats.khorne.vp": 0, "seats.nurgle.power": 6})
    rules = laid.game.rules
    assert "without paying its cost" in rules.content("chaos-card")["yours"].describe(rules)


def test_an_interruption_can_wait_for_an_event_that_is_announced_only_on_demand(table):
    pack = """[[add.equipment.bell.effects]]
effect = "interrupt"
event = "clock-advanced"
in-play = true
once = "game"
then = [{ effect = "gain", counter = "kills", amount = 1 }]"""
    laid = table("vampire-hunters", ["magenta", "stephan"], [meeplug.Pack(pack)])
    laid.set({"areas.porch.figures.magenta": 1, "seats.magenta.equipment": ["bell"]})
    laid.run("round-end").do("interrupt with bell").expect({"seats.magenta.kills": 1})


@pytest.mark.parametrize(("again", "kislev", "tilea"), [("kislev", 3, 0), ("tilea", 0, 3)])
def test_what_a_card_had_set_going_does_not_return_with_it(duel, again, kislev, tilea):
    laid = duel('{ effect = "remove-cards", to = "hand" }', BOON)
    laid.do("summon bloodsworn to norsca", "play yours to kislev", "play mine to kislev")
    assert laid.game.log()[-1].text == "Khorne returns Yours to its owner's hand (Mine)."
    laid.do(f"play yours to {again}")
    laid.expect({"areas.kislev.domination.nurgle": kislev, "areas.tilea.domination.nurgle": tilea})


@pytest.mark.parametrize(("terms", "taken"), [("", 0), ("amount = 1,", 2), ('by = "enemy",', 3)])
def test_a_player_gets_only_what_the_other_has_really_lost(duel, terms, taken):
    laid = duel(ROB, f'{{ effect = "prevent", event = "lost", {terms} where = "anywhere" }}')
    laid.do("summon bloodsworn to norsca", "play yours to kislev", "play mine to kislev")
    laid.expect({"seats.khorne.vp": taken, "seats.nurgle.vp": 10 - taken})


def test_a_wording_is_dropped_beside_a_strangers_effects_whatever_the_files_are_called():
    patch = "[patch.chaos-card.blood-frenzy]\n"

    def wording(words, dice, header=""):
        packs = [
            meeplug.Pack(f'{header}{patch}wording = "Roll two."', f"{words}.toml"),
            meeplug.Pack(f"{patch}effects.1.dice = 5", f"{dice}.toml"),
        ]
        return meeplug.load("old-world", packs).content("chaos-card")["blood-frenzy"].wording

    assert [wording(*names) for names in itertools.permutations("az")] == ["", ""]
    assert wording("a", "z", '[pack]\nafter = ["z"]\n') == "Roll two."
