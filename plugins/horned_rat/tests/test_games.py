"""Pairs of cards, and whole games."""

import itertools
import json

import pytest

import meeplug
from meeplug import Pack, Random, packs
from meeplug.scenarios import Table
from meeplug.testing import verify
from meeplug_old_world import ChaosCard, Follower

RAT = "horned-rat"
SETS = ["base", "morrslieb"]
DECKS = ["base", "mixed", "realm-of-chaos"]


def load(cards, deck="base", *extras):
    return meeplug.load("old-world", [RAT, *extras], {"cards": cards, "old-world-deck": deck})


def play_on(game, random):
    while game.decision is not None:
        game.apply(random.choice(game.decision.actions))
    return game


def assert_nothing_is_lost(game):
    in_play = [card for area in (None, *game.areas) for card in game.cards(area)]
    figures = [*game.figures(), *(figure for card in in_play for figure in game.held(card.id))]
    for kind in game.content(Follower).values():
        assert sum(f.kind == kind.id for f in figures) + game.stock(kind.id) == kind.copies
    for seat in game.seats:
        piled = [card for pile in ("deck", "hand", "discard") for card in game.pile(pile, seat)]
        own = [
            card.id for card in in_play + piled if (card.kind, card.owner) == ("chaos-card", seat)
        ]
        assert len(own) == len(set(own)) == 24


def crowded(rules):
    """A table where a card in Tilea finds something to act on, and brings it near to ruin."""
    laid = Table(rules, rules.seats)
    kinds = rules.content(Follower).values()
    laid.set({"areas.tilea.figures": {f.id: 2 if f.rank == "cultist" else 1 for f in kinds}})
    laid.set({"areas.estalia.figures": {f.id: 1 for f in kinds if f.rank == "cultist"}})
    laid.set({"areas.tilea.tokens": dict.fromkeys(["hero", "peasant", "skaven", "warpstone"], 1)})
    return laid.set({"areas.tilea.corruption": {"nurgle": 4, "slaanesh": 3}})


def play_together(laid, cards, random):
    for card in cards:
        laid.set({f"seats.{card.owner}": {"power": 9, "hand": [card.id, spare(laid, card)]}})
        laid.run("summoning", card.owner).do(f"play {card.id} to tilea")
        while "pass" not in (actions := laid.game.decision.actions):
            laid.do(random.choice(actions))
    laid.expect({"areas.tilea.cards": [card.id for card in cards]})
    for phase in ("battle", "corruption", "end"):
        play_on(laid.run(phase).game, random)


def spare(laid, card):
    """Another card for the hand, for effects that need a discard."""
    return next(c.name for c in laid.game.pile("deck", card.owner) if c.name != card.id)


@pytest.mark.parametrize("cards", SETS)
@pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])
@pytest.mark.long
def test_every_pair_of_chaos_cards_shares_a_region(cards, order):
    rules = load(cards)
    laid = crowded(rules)
    start = laid.game
    entries = list(rules.content(ChaosCard).values())[::order]
    for seed, pair in enumerate(itertools.combinations_with_replacement(entries, 2)):
        laid.game = start.copy()
        # It closes the region to rivals, so it can share one only by coming second.
        in_turn = sorted(pair, key=lambda card: card.id == "choking-stench")
        play_together(laid, in_turn, Random(seed))
        assert_nothing_is_lost(laid.game)


@pytest.mark.parametrize("cards", SETS)
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("games", [3, pytest.param(500, marks=pytest.mark.long)])
def test_random_games_end_cleanly(cards, deck, games):
    rules = load(cards, deck)
    for seed in range(games):
        game = play_on(rules.new_game(players=5 - seed % 3, seed=seed), Random(seed))
        assert game.result is not None
        assert_nothing_is_lost(game)


@pytest.mark.parametrize("cards", SETS)
def test_random_games_with_every_upgrade_end_cleanly(cards):
    """Random seats seldom turn their dials, so they would seldom meet an upgrade."""
    rules = load(cards, "mixed")
    for seed in range(5):
        laid = Table(rules, rules.seats, seed=seed, setup=True)
        for seat in rules.seats:
            laid.set({f"seats.{seat}.upgrades": [c.name for c in laid.game.pile("upgrades", seat)]})
        game = play_on(laid.run("round").game, Random(seed))
        assert game.result is not None
        assert_nothing_is_lost(game)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


@pytest.mark.parametrize("cards", SETS)
def test_exported_content_plays_the_same_games(cards):
    rules = load(cards, "mixed")
    text = "\n".join(f"{key} = {as_toml(value)}" for key, value in packs.export(rules).items())
    reloaded = load(cards, "mixed", Pack(text, "exported.toml"))
    assert list(reloaded.entries()) == list(rules.entries())
    for seed in range(2):
        first, second = (play_on(r.new_game(seed=seed), Random(seed)) for r in (rules, reloaded))
        assert first.digest == second.digest


@pytest.mark.parametrize(("cards", "deck"), [("base", "base"), ("morrslieb", "realm-of-chaos")])
def test_it_passes_the_conformance_checks(cards, deck):
    report = verify("old-world", [RAT], {"cards": cards, "old-world-deck": deck}, games=1)
    assert report.ok, report
