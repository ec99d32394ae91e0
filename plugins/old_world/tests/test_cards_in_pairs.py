"""Any two Chaos cards in one crowded region, played through to the end of the round."""

import functools
import itertools
import random

import pytest

import meeplug
from meeplug.scenarios import Table
from meeplug_old_world import ChaosCard

RULES = meeplug.load("old-world")
CARDS = RULES.content(ChaosCard)
CHANGER = "changer-of-ways"
SEATS = ["khorne", "nurgle", "tzeentch", "slaanesh"]
CROWD = {
    "areas.kislev": {
        "figures": {"bloodsworn": 2, "bloodletter": 1, "leper": 3, "plaguebearer": 2}
        | {"acolyte": 3, "horror": 2, "seductress": 2, "keeper-of-secrets": 1},
        "tokens": {"peasant": 1, "noble": 1, "hero": 1},
        "corruption": {"nurgle": 2, "slaanesh": 1},
    },
    "areas.tilea.figures": {"bloodthirster": 1, "leper": 1},
}
UPGRADES = {
    "seats.khorne.upgrades": ["bloodsworn", "bloodletters", "bloodthirster"],
    "seats.nurgle.upgrades": ["plaguebearers", "provender-of-ruin"],
    "seats.tzeentch.upgrades": ["acolytes", "lord-of-change"],
    "seats.slaanesh.upgrades": ["seductresses", "daemonettes", "keeper-of-secrets"],
}


def play(table, name, choose):
    """Play a card to Kislev in a turn of its own, and answer what it asks."""
    seat, game = CARDS[name].owner, table.game
    table.set({f"seats.{seat}": {"hand": [name], "power": 9}}).run("summoning", seat)
    table.do(f"play {name} to kislev")
    while "pass" not in game.decision.actions:
        game.apply(choose(game.decision.actions))


def finish_round(table, choose):
    table.run([meeplug.run_phase(phase) for phase in ("battle", "corruption", "end")])
    while decision := table.game.decision:
        table.game.apply(choose(decision.actions))


@pytest.mark.parametrize("first", CARDS)
def test_any_card_can_follow(first):
    """The two orders of a pair are played one with upgrades, and one without."""
    start = Table(RULES, SEATS).set(CROWD)
    crowded = start.game
    for seed, second in enumerate(CARDS):
        start.game = crowded.copy()
        table = start.set(UPGRADES) if first < second else start
        choose = random.Random(seed).choice
        play(table, first, choose)
        play(table, second, choose)
        table.expect({"areas.kislev.cards": [first, second]})
        finish_round(table, choose)
        game = table.game
        assert {card.name for card in game.cards("kislev")} <= {"persistence-of-change"}
        assert not any(figure.marks or figure.wounds for figure in game.figures()), second
        for seat in SEATS:
            piles = [game.pile(pile, seat) for pile in ("hand", "deck", "discard")]
            cards = itertools.chain(*piles, game.cards("kislev"))
            assert sum(card.owner == seat for card in cards) == 24, second


def round_with(name, rules, seed):
    """The log of a round in which a card is played after Changer of Ways."""
    table = Table(rules, SEATS, seed=seed).set(CROWD)
    choose = random.Random(seed).choice
    play(table, CHANGER, choose)
    play(table, name, choose)
    table.set({"seats.nurgle.hand": ["influenza"]}).run("summoning", "nurgle")
    offered = table.game.decision.actions
    table.do("summon leper to kislev")
    facts = [table.get(f"seats.{seat}.power") for seat in SEATS]
    facts += [table.get(f"areas.kislev.domination.{seat}") for seat in SEATS]
    facts += [table.get("areas.kislev.resistance")]
    finish_round(table, choose)
    return offered, facts, [line.text for line in table.game.log()]


@functools.cache
def blanked(*names):
    text = "".join(f"[patch.chaos-card.{name}]\neffects = []\n" for name in names)
    return meeplug.load("old-world", [meeplug.Pack(text)])


@pytest.mark.parametrize("name", [n for n, card in CARDS.items() if card.effects and n != CHANGER])
def test_under_changer_of_ways_a_card_plays_as_if_blank(name):
    for seed in range(20):  # until the dice fall so that the card, unsilenced, would matter
        blank = round_with(name, blanked(*CARDS), seed)
        if round_with(name, blanked(CHANGER), seed) != blank:
            assert round_with(name, RULES, seed) == blank
            return
    pytest.fail("the card never matters in this position")
