"""The two sets of Chaos cards and upgrades, and the three Old World decks."""

from collections import Counter

import pytest

import meeplug
from meeplug import Pack, SelectionError
from meeplug_old_world import ChaosCard, OldWorldCard, Upgrade

RAT = "horned-rat"
GODS = ["khorne", "nurgle", "tzeentch", "slaanesh"]
ORIGINAL, REVISED = "horned-ones-due", "horned-ones-due-revised"
# Each card's cost, and a star for a magic symbol.
PRINTED = {
    RAT: "empty-the-warrens 0, skitterleap 0, doomwheel 1, grey-seer 1, strength-in-numbers 1*, "
    "verminous-horde 1, warp-token-cache 2*, screaming-bell 3*",
    "khorne": "bloodbath 0, terror 0, hate 1, rampage 1, skulltaker 1, lambs-to-the-slaughter 2, "
    "lure-of-battle 4",
    "nurgle": "filth 0*, virulent-outbreak 0, creeping-death 1, festering-fever 1*, "
    "quicken-decay 1, choking-stench 2, ultimate-plague 3, nurgles-quest 4*",
    "tzeentch": "bolt-of-change 0, glean 0*, warp-portal 0*, warpstorm 0*, blue-scribes 1, "
    "convocation 1*, warpshock 1*, havoc 2*, transmogrify 2",
    "slaanesh": "daemonic-subtlety 0*, festival-of-sinew 0, corrupt-from-within 1, "
    "rapturous-excess 1, shroud-of-secrets 1*, ascension-to-power 2*, joyous-surrender 2, "
    "pleasure-shield 2, debauchery 3",
}
EXPERT = {
    "call-to-arms",
    "closing-the-portal",
    "high-elf-protection",
    "light-of-day",
    "morrslieb-eclipsed",
    "rousing-the-rabble",
    "vermin-outbreak",
    "warrens-erupt",
    REVISED,
}


def load(*packs, cards="base", deck="base"):
    return meeplug.load("old-world", [RAT, *packs], {"cards": cards, "old-world-deck": deck})


def sets_of(game, seat, *piles):
    return Counter(game.entry(card).set for pile in piles for card in game.pile(pile, seat))


def old_world_cards(game):
    """Those that were dealt, and those that were left in the box."""
    return Counter(card.name for card in game.pile("old-world-deck") + game.pile("box"))


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
@pytest.mark.parametrize("seats", [GODS, [*GODS, RAT]])
def test_one_set_supplies_everyone_but_the_rat(cards, seats):
    game = load(cards=cards).new_game(seats, seed=0, start=False)
    for seat in seats:
        its_set = "morrslieb" if seat == RAT else cards
        assert sets_of(game, seat, "deck", "hand") == {its_set: 24}
        assert sets_of(game, seat, "upgrades") == {its_set: 5}


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_the_content_is_exactly_what_is_in_play(cards):
    rules = load(cards=cards)
    assert sum(card.copies for card in rules.content(ChaosCard).values()) == 120
    assert len(rules.content(Upgrade)) == 25


def test_the_defaults_are_the_base_cards_and_no_mix_of_sets_can_be_chosen():
    options = meeplug.load("old-world", [RAT]).options
    assert (options["cards"], options["old-world-deck"]) == ("base", "base")
    with pytest.raises(SelectionError, match="option cards"):
        load(cards="mixed")


@pytest.mark.parametrize("seat", PRINTED)
def test_names_costs_and_symbols_are_the_known_ones(seat):
    cards = load(cards="morrslieb").content(ChaosCard).values()
    found = [f"{card.id} {card.cost}{'*' * card.magic}" for card in cards if card.owner == seat]
    assert found == PRINTED[seat].split(", ")


def test_a_recurring_upgrade_keeps_its_id_and_takes_the_effect_of_its_set():
    base, morrslieb = (load(cards=c).content(Upgrade)["lepers"] for c in ("base", "morrslieb"))
    assert (base.set, morrslieb.set) == ("base", "morrslieb")
    assert base.effects != morrslieb.effects


@pytest.mark.parametrize(
    ("seat", "power"), [("khorne", 7), *((seat, 6) for seat in [*GODS[1:], RAT])]
)
def test_no_morrslieb_upgrade_adds_power(table, seat, power):
    laid = table("old-world", [*GODS, RAT], [RAT], {"cards": "morrslieb"})
    upgrades = [card.name for card in laid.game.pile("upgrades", seat)]
    laid.set({f"seats.{seat}.upgrades": upgrades}).run("draw")
    laid.expect({f"seats.{seat}.power": power})


def test_no_two_cards_have_the_same_effects():
    rules = load(cards="morrslieb")
    kinds = (ChaosCard, Upgrade, OldWorldCard)
    effects = [c.effects for kind in kinds for c in rules.content(kind).values() if c.plugin == RAT]
    assert len(set(effects)) == len(effects) == 41 + 25 + 9


def test_there_are_nine_expert_cards_and_three_are_comets():
    expert = [card for card in load().content(OldWorldCard).values() if card.set == "expert"]
    assert {card.id: card.copies for card in expert} == dict.fromkeys(EXPERT, 1)
    comets = {card.id for card in expert if card.type == "comet"}
    assert comets == {"high-elf-protection", "light-of-day", REVISED}


@pytest.mark.parametrize(
    ("deck", "seated", "added", "removed"),
    [
        ("base", True, {REVISED}, {ORIGINAL}),
        ("base", False, set(), set()),
        ("mixed", True, EXPERT, {ORIGINAL}),
        ("mixed", False, EXPERT - {REVISED}, set()),
    ],
)
def test_a_deck_holds_one_version_of_the_horned_ones_due(deck, seated, added, removed):
    base = old_world_cards(meeplug.load("old-world").new_game(seed=0, start=False))
    game = load(deck=deck).new_game(GODS + [RAT] * seated, seed=0, start=False)
    assert old_world_cards(game) == base + Counter(added) - Counter(removed)


@pytest.mark.parametrize(
    ("seats", "size"), [(GODS[:3], 8), ([*GODS[:2], RAT], 8), (GODS, 7), ([*GODS, RAT], 7)]
)
def test_the_realm_of_chaos_is_dealt_from_the_expert_cards_alone(seats, size):
    rules = load(deck="realm-of-chaos")
    game, other = (rules.new_game(seats, seed=seed, start=False) for seed in (0, 1))
    assert old_world_cards(game) == Counter(EXPERT)
    assert len(game.pile("old-world-deck")) == size
    assert game.pile("old-world-deck") != other.pile("old-world-deck")


def test_a_pack_may_remove_the_revised_card():
    game = load(Pack(f'remove.old-world-card = ["{REVISED}"]')).new_game(seed=0, start=False)
    assert old_world_cards(game).total() == 27
