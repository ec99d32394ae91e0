"""A pack that would leave a card undealt, a figure unsummoned or a seat blind is refused."""

import pytest

import meeplug

REFUSED = {
    '[add.old-world-card.dawn]\nset = "bsae"': "did you mean 'base'",
    '[add.figure.troll]\nrank = "warrior"\ncost = 1\nattack = 1\ndefence = 1': "owner",
    '[remove]\npile = ["hand"]': "needs the pile 'hand'",
    "[patch.counter.power]\nshared = true": "needs it to be false",
}


@pytest.mark.parametrize(("text", "words"), REFUSED.items())
def test_it_is_refused_with_its_line(text, words):
    with pytest.raises(meeplug.PackError, match=rf"^mine.toml: .*{words}.*\(line \d\)$"):
        meeplug.load("old-world", [meeplug.Pack(text, "mine.toml")])


def card(effect):
    text = f'[add.chaos-card.loot]\nowner = "khorne"\ncost = 0\neffects = [{effect}]'
    return meeplug.Pack(text, "mine.toml")


@pytest.mark.parametrize("effect", ["gain-vp", "gain-power"])
def test_an_unknown_counter_is_laid_to_its_card(effect):
    with pytest.raises(meeplug.PackError, match=r"^mine.toml: add.chaos-card.loot.*counter 'vps'"):
        meeplug.load("old-world", [card(f'{{ effect = "{effect}", amount = 1, counter = "vps" }}')])


def test_a_card_that_repeats_too_often_is_named_with_its_pack(table):
    repeat = '{ effect = "repeat", times = 200, then = [%s] }'
    laid = table("old-world", expansions=[card(repeat % (repeat % '"draw-cards"'))])
    laid.set({"seats.khorne.hand": ["loot"]}).run("summoning", "khorne")
    with pytest.raises(meeplug.PluginError, match=r"^pack 'mine' failed .* the chaos-card 'loot'"):
        laid.game.apply("play loot to kislev")


def test_two_regions_cannot_lie_on_one_spot():
    kislev = meeplug.load("old-world").areas["kislev"]
    pack = meeplug.Pack(f"[patch.area.norsca]\nx = {kislev.x}\ny = {kislev.y}", "mine.toml")
    with pytest.raises(meeplug.PackError, match=r"^mine.toml: .*norsca and kislev are both at"):
        meeplug.load("old-world", [pack])


CONTROL = '{ effect = "control-figure", where = "anywhere" }'
NEVER_ACTS = {
    f'[patch.seat.khorne]\neffects = [{{ effect = "at", phase = "draw", then = [{CONTROL}] }}]': (
        "needs a card in play"
    ),
    '[patch.dial.khorne]\neffects = ["draw-cards"]': "act on no dial",
    card('{ effect = "free-to-play", if = { count.corruption = "any" } }').text: "in the hand",
}


@pytest.mark.parametrize(("text", "words"), NEVER_ACTS.items())
def test_an_effect_that_would_never_act_is_refused(text, words):
    with pytest.raises(meeplug.MeeplugError, match=rf"^mine.toml: .*{words}"):
        meeplug.load("old-world", [meeplug.Pack(text, "mine.toml")])
