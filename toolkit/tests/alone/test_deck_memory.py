"""A re-deal keeps what a seat has seen of a deck, and owes nothing to the rest."""

import itertools
import json
import random
from collections import Counter, defaultdict

import pytest

import meeplug

CARDS = """
[patch.trick]
war-cry.copies = 2
pickpocket.copies = 1
fog.copies = 1
[add.trick]
rain = {}
snow = {}
[add.pile]
aside = { pool = "tricks" }
"""
PILES = ("deck", "hand", "discard")


def names(game, pile="deck"):
    return tuple(card.name for card in game.pile(pile, "red"))


def deals(game, viewer="blue", pile="deck", count=60):
    return [names(game.redeal(viewer, seed), pile) for seed in range(count)]


@pytest.fixture
def table(empty):
    """Red has a deck of three, and has discarded Rain, Snow and Fog."""
    cards = {"piles.red.deck": ["war-cry", "war-cry", "pickpocket"]}
    return empty(CARDS).set(cards | {"piles.red.discard": ["rain", "snow", "fog"]}).game


def return_discards(game, count=3, **how):
    with game.editing():
        for card in game.random.shuffled(game.pile("discard", "red")[:count]):
            game.put(card, "deck", "red", **how)


@pytest.mark.parametrize(("top", "part"), [(True, slice(3)), (False, slice(3, None))])
@pytest.mark.parametrize("viewer", ["red", "blue", None])
def test_discards_that_are_shuffled_to_one_end_stay_there_in_any_order(table, viewer, top, part):
    return_discards(table, top=top)
    found = {deal[part] for deal in deals(table, viewer)}
    assert found == set(itertools.permutations(["rain", "snow", "fog"]))


def test_a_card_that_is_shuffled_into_a_part_is_anywhere_in_that_part(table):
    return_discards(table, 1, top=True)
    with table.editing():
        table.shuffle("deck", "red", part=slice(3))
    found = Counter(deal.index("rain") for deal in deals(table, count=300))
    assert found.keys() == {0, 1, 2}
    assert min(found.values()) > 70


def test_each_part_of_a_stacked_deck_keeps_its_one_card(table):
    with table.editing():
        for card in table.pile("deck", "red"):
            table.put(card, "box")
        for card in table.pile("discard", "red"):
            table.put(card, "aside", "red")
            table.put(next(c for c in table.pile("box") if c.owner == "red"), "aside", "red")
            table.shuffle("aside", "red")
            for each in table.pile("aside", "red"):
                table.put(each, "deck", "red")
    for part, name in enumerate(["rain", "snow", "fog"]):
        assert {deal.index(name) for deal in deals(table)} == {2 * part, 2 * part + 1}


def test_only_its_holder_knows_a_card_that_goes_back_from_a_hand(table):
    with table.editing():
        table.shuffle("deck", "red")
        table.draw("red", 2)
        table.put(card := table.pile("hand", "red")[0], "deck", "red")
    assert {deal[-1] for deal in deals(table, "red")} == {card.name}
    assert {deal[-1] for deal in deals(table, "blue")} == {"war-cry", "pickpocket"}


def test_a_seat_that_orders_the_top_cards_knows_them_and_the_bottom_is_not_forgotten(table):
    return_discards(table, 1)
    return_discards(table, 1, top=True)
    with table.editing():
        for card in (seen := table.pile("deck", "red")[:2]):
            table.show(card, "red")
        for card in seen:
            table.put(card, "deck", "red", top=True, by="red")
    assert {deal[:2] for deal in deals(table, "red")} == {names(table)[:2]}
    assert {(deal.index("snow"), deal[-1]) for deal in deals(table)} == {(0, "rain"), (1, "rain")}


def test_what_was_seen_outlasts_a_save_and_a_redeal(table, hill):
    return_discards(table, top=True)
    reopened = meeplug.loads(meeplug.dumps(table), plugins=[hill])
    assert json.loads(meeplug.dumps(table))["digest"] == table.digest
    assert deals(reopened) == deals(table)
    assert deals(table.redeal("blue", 99)) == deals(table)


def test_a_redeal_does_not_hold_what_another_seat_has_seen(table):
    with table.editing():
        table.draw("red", 2)
        table.put(table.pile("hand", "red")[0], "deck", "red")

    def viewers(game):
        return {viewer for viewer, _ in json.loads(meeplug.dumps(game))["state"].get("traces", [])}

    assert "red" in viewers(table)
    assert "red" not in viewers(table.redeal("blue", 1))


def handle(game, move, size, secret):
    """Do something to Red's cards, of which `secret` decides all that Blue does not see."""
    deck, hand, discards = (game.pile(pile, "red") for pile in PILES)
    with game.editing(quiet=False):
        if move in ("top", "bottom"):
            for card in secret.sample(discards[:size], len(discards[:size])):
                game.put(card, "deck", "red", top=move == "top")
        elif move == "shuffle":
            game.shuffle("deck", "red", part=slice(size + 1))
        elif move == "draw":
            game.draw("red", size, discards=None)
        elif move == "turn up" and deck:
            game.discard(deck[0])
        elif move == "discard" and hand:
            game.discard(secret.choice(hand))
        elif move == "return" and hand:
            game.put(secret.choice(hand), "deck", "red", top=True)
        game.emit(meeplug.hooks.round_started)  # the next cards are put back apart from these


def outcomes(world, move, size):
    """Each way in which that can leave the deck, the hand and the discards."""
    deck, hand, discards = world
    others = [(hand[n], hand[:n] + hand[n + 1 :]) for n in range(len(hand))]
    if move in ("top", "bottom"):
        for order in itertools.permutations(discards[:size]):
            yield (order + deck if move == "top" else deck + order), hand, discards[size:]
    elif move == "shuffle":
        for order in itertools.permutations(deck[: size + 1]):
            yield order + deck[size + 1 :], hand, discards
    elif move == "draw":
        yield deck[size:], tuple(sorted(hand + deck[:size])), discards
    elif move == "turn up" and deck:
        yield deck[1:], hand, (*discards, deck[0])
    elif move == "discard" and hand:
        yield from ((deck, rest, (*discards, name)) for name, rest in others)
    elif move == "return" and hand:
        yield from (((name, *deck), rest, discards) for name, rest in others)
    else:
        yield world


def world_of(game):
    return names(game), tuple(sorted(names(game, "hand"))), names(game, "discard")


def script(seed, moves):
    chance = random.Random(seed)
    return [(chance.choice(moves), chance.randint(1, 3)) for _ in range(10)]


def shuffled_anew(table, seed):
    game = table.redeal("blue", seed)
    assert names(game, "discard") == names(table, "discard")
    return game


OPEN_MOVES = ["top", "bottom", "turn up", "turn up", "draw"]
MIXINGS = ["shuffle", "discard", "return"]


@pytest.mark.parametrize("mixing", MIXINGS)
@pytest.mark.parametrize("seed", range(40))
def test_a_redeal_agrees_with_all_that_was_seen(table, seed, mixing):
    game, secret = shuffled_anew(table, seed), random.Random(seed)
    worlds = {(order, (), names(game, "discard")) for order in itertools.permutations(names(game))}
    moves = script(seed, OPEN_MOVES)
    moves.insert(seed % 10, (mixing, 2))  # after two of these, a re-deal may allow too much
    for move, size in moves:
        handle(game, move, size, secret)
        after = {each for world in worlds for each in outcomes(world, move, size)}
        worlds = {world for world in after if world[2] == names(game, "discard")}
        assert {world_of(game.redeal("blue", n)) for n in range(8)} <= worlds


@pytest.mark.parametrize("seed", range(30))
def test_games_that_looked_the_same_are_dealt_the_same(table, seed):
    dealt, real = defaultdict(set), defaultdict(set)
    for attempt in range(12):
        game, secret, seen = shuffled_anew(table, attempt), random.Random(attempt), ()
        for move, size in script(seed, OPEN_MOVES + MIXINGS):
            handle(game, move, size, secret)
            seen += (names(game, "discard"),)
            real[seen].add(world_of(game))
            dealt[seen].add(world_of(game.redeal("blue", 0)))
    assert max(map(len, real.values())) > 1
    assert {len(each) for each in dealt.values()} == {1}
