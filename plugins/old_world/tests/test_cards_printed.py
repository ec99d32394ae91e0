"""The content's figures, typed here a second time, as `meeplug content` lists them."""

import pytest

import meeplug
from meeplug import packs
from meeplug_old_world import OldWorldCard

RULES = meeplug.load("old-world")

# Copies and cost; a * is a magic symbol.
CHAOS_CARDS = {
    "khorne": """blood-frenzy 4 0, battle-cry 4 1, field-of-carnage 3 1, ritual-slaying 3 1,
        skull-throne 4 1, reborn-in-blood 3 2, blood-gods-call 3 2""",
    "nurgle": """plague-aura 4 0*, plague-touch 3 0, all-things-decay 2 1, influenza 4 1,
        rain-of-pus 3 1, a-great-foul-consumption 3 2, final-rotting 3 2, stench-of-death 2 3*""",
    "tzeentch": """changer-of-ways 3 0*, drain-power 2 0, warp-shield 3 0, teleport 4 1,
        temporal-stasis 3 1*, meddling-of-skaven 3 1, persistence-of-change 3 1*, dazzle 3 2*""",
    "slaanesh": """abyssal-pact 2 0*, perverse-infiltration 4 0, dark-influence 4 1*,
        insidious-lies 4 1, field-of-ecstasy 3 2, soporific-musk 4 2*, degenerate-royalty 3 3""",
}
# Copies, then cost/attack/defence: Cultist, Warrior, Greater Daemon.
FIGURES = {
    "khorne": "bloodsworn 4 1/0/1, bloodletter 6 2/2/1, bloodthirster 1 3/4/3",
    "nurgle": "leper 6 1/0/1, plaguebearer 5 1/1/1, great-unclean-one 1 3/3/3",
    "tzeentch": "acolyte 8 1/0/1, horror 3 2/1/2, lord-of-change 1 3/3/2",
    "slaanesh": "seductress 6 1/0/1, daemonette 3 2/1/2, keeper-of-secrets 1 3/2/4",
}
UPGRADES = {
    "khorne": "bloodsworn, bloodletters, bloodthirster, power-of-blood, deluge-of-ferocity",
    "nurgle": "lepers, plaguebearers, great-unclean-one, power-of-pestilence, provender-of-ruin",
    "tzeentch": "acolytes, horrors, lord-of-change, power-of-magic, deluge-of-magic",
    "slaanesh": "seductresses, daemonettes, keeper-of-secrets, power-of-pain, power-of-pleasure",
}
# Copies. Of the three stand-ins, it is known only that none is a comet.
OLD_WORLD_CARDS = {
    "comet": """dark-elf-corsairs 1, electors-sue-for-peace 1, grail-is-found 1,
        greenskins-invade 1, norse-reavers 1, teclis-aids-the-empire 1""",
    "discard": """crusade-is-come 1, franzs-decree 1, meteor-showers 2, plunged-into-chaos 4,
        up-from-skavenblight 2, divine-inspiration 1, mass-exodus 1""",
    "track": """bretonnian-knights 1, dwarf-trollslayers 1, horned-ones-due 1, peasant-uprising 2,
        road-wardens 1, skavengers 1, warpstone-discovery 1, witch-hunters 1, electors-arise 1""",
}
# Value, with a * if Populous; ruin values on card 1, on 2 and 3, and on 4 and 5; borders.
REGIONS = """
    norsca         1   6/3  7/3  8/4   troll-country
    troll-country  1   6/3  7/3  8/4   norsca kislev
    kislev         3*  8/4  9/4  10/5  troll-country empire
    empire         5*  10/5 11/5 12/6  kislev bretonnia border-princes
    bretonnia      3*  8/4  9/4  10/5  empire estalia tilea border-princes
    estalia        4*  9/4  10/5 11/5  bretonnia tilea
    tilea          2   7/3  8/4  9/4   bretonnia estalia border-princes
    border-princes 1   7/3  8/4  9/4   empire bretonnia tilea badlands
    badlands       1   6/3  7/3  8/4   border-princes
"""


def listed(kind, **wanted):
    entries = [e | e["values"] for e in packs.catalogue(RULES) if e["kind"] == kind]
    return [entry for entry in entries if wanted.items() <= entry.items()]


def items(text):
    return [item.strip() for item in text.split(",")]


@pytest.mark.parametrize("seat", CHAOS_CARDS)
def test_chaos_cards(seat):
    cards = listed("chaos-card", owner=seat)
    found = [f"{c['id']} {c['copies']} {c['cost']}{'*' * c['magic']}" for c in cards]
    assert found == items(CHAOS_CARDS[seat])
    assert sum(card["copies"] for card in cards) == 24


@pytest.mark.parametrize("seat", FIGURES)
def test_figures(seat):
    figures = listed("figure", owner=seat)
    found = ["{id} {copies} {cost}/{attack}/{defence}".format_map(f) for f in figures]
    assert found == items(FIGURES[seat])
    assert [figure["rank"] for figure in figures] == ["cultist", "warrior", "daemon"]


@pytest.mark.parametrize("seat", UPGRADES)
def test_upgrades(seat):
    assert [card["id"] for card in listed("upgrade", owner=seat, copies=1)] == items(UPGRADES[seat])


@pytest.mark.parametrize("kind", OLD_WORLD_CARDS)
def test_old_world_cards(kind):
    cards = RULES.content(OldWorldCard).values()
    found = {f"{card.id} {card.copies}" for card in cards if card.type == kind}
    assert found == set(items(OLD_WORLD_CARDS[kind]))
    assert sum(card["copies"] for card in listed("old-world-card")) == 28


def test_regions():
    rows = [line.split() for line in REGIONS.strip().splitlines()]
    areas = RULES.new_game(seed=0).areas
    for region, (name, value, one, two, four, *borders) in zip(listed("area"), rows, strict=True):
        assert (region["id"], f"{region['value']}{'*' * region['populous']}") == (name, value)
        assert [f"{first}/{second}" for first, second in region["ruin"]] == [
            one,
            two,
            two,
            four,
            four,
        ]
        assert sorted(areas[name].links) == sorted(borders)


def test_powers_tokens_and_ruination_cards():
    powers = [(seat["id"], seat["power"]) for seat in listed("seat")]
    assert powers == [("khorne", 7), ("nurgle", 6), ("tzeentch", 6), ("slaanesh", 6)]
    supply = {token["id"]: token["copies"] for token in listed("token", unlimited=False)}
    assert supply == {
        "event": 6,
        "hero": 4,
        "noble": 6,
        "peasant": 20,
        "skaven": 6,
        "warpstone": 14,
    }
    assert [card["vp"] for card in listed("ruination-card")] == [3, 4, 4, 5, 5]


def test_cards_whose_text_is_unknown_say_so():
    kinds = ("chaos-card", "upgrade", "old-world-card")
    invented = {card["id"] for kind in kinds for card in listed(kind, provenance="stand-in")}
    assert invented == {"daemonettes", "divine-inspiration", "electors-arise", "mass-exodus"}
