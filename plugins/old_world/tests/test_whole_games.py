import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplug
from meeplug_old_world import Follower, OldWorldToken

OPTIONS = ["lone-figure-anywhere", "free-summons-anywhere", "may-waste-hits"]


def decisions(game, seed):
    chance = random.Random(seed)
    while game.decision:
        action = chance.choice(game.decision.actions)
        yield action
        game.apply(action)


def new_game(seed):
    options = {name: bool(seed >> place & 1) for place, name in enumerate(OPTIONS)}
    return meeplug.load("old-world", options=options).new_game(players=3 + seed % 2, seed=seed)


def all_cards(game):
    piles = [
        game.pile(pile, seat)
        for pile in game.content(meeplug.PileKind)
        for seat in (None, *game.seats)
    ]
    in_play = [game.cards(area) for area in (None, *game.areas)]
    return sorted(card.id for cards in piles + in_play for card in cards)


@pytest.mark.parametrize("games", [40, pytest.param(500, marks=pytest.mark.long)])
def test_random_games_end(games):
    for seed in range(games):
        game = new_game(seed)
        assert sum(1 for _ in decisions(game, seed)) == game.decisions
        assert game.result is not None
        assert game.round <= 8


@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_figures_tokens_and_cards_are_conserved(seed):
    game = new_game(seed)
    cards = all_cards(game)
    assert len(set(cards)) == 28 + (24 + 5) * len(game.seats)
    for _ in decisions(game, seed):
        assert all_cards(game) == cards
        out = Counter(figure.kind for figure in game.figures())
        for kind in game.content(Follower).values():
            assert 0 <= game.stock(kind.id) == kind.copies - out[kind.id]
        for token in game.content(OldWorldToken).values():
            used = sum(game.tokens(token.id, area) for area in (None, *game.areas))
            assert token.unlimited or 0 <= game.token_stock(token.id) == token.copies - used


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.floats(0, 1))
def test_a_copy_or_a_save_plays_on_the_same(seed, share):
    game = new_game(seed)
    actions = list(decisions(game, seed))
    cut = int(share * len(actions))
    middle = game.at(cut)
    for twin in (middle.copy(), meeplug.loads(meeplug.dumps(middle)), middle):
        for action in actions[cut:]:
            twin.apply(action)
        assert twin.digest == game.digest
