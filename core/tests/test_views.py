"""What a seat sees, and re-deals of what it does not."""

import json

import pytest
from attrs import define
from hypothesis import given, settings
from hypothesis import strategies as st

from meeplug import Add, QuestionError, ask, step


def piles(game, seat):
    return [game.pile(pile, seat) for pile in ("hand", "deck")]


def test_a_seat_sees_its_own_hand_and_only_the_size_of_the_rest(start):
    game = start()
    seats = game.view("red")["seats"]
    assert [card["id"] for card in seats["red"]["piles"]["hand"]["cards"]] == [
        card.id for card in game.pile("hand", "red")
    ]
    assert seats["red"]["piles"]["deck"] == {"count": 4, "cards": None}
    assert seats["blue"]["piles"]["hand"] == {"count": 2, "cards": None}
    assert game.view()["seats"]["red"]["piles"]["hand"] == {"count": 3, "cards": None}


def test_only_the_seat_to_act_sees_its_options(start):
    game = start()
    assert game.view("red")["decision"]["actions"] == list(game.decision.actions)
    assert game.view("blue")["decision"] == {"seat": "red"}
    texts = [f"play {name} to hill" for name in ("fog", "war-cry", "pickpocket")]
    assert {str(*game.why_not(text, viewer="blue")) for text in texts} == {
        "Turn order: Red is to act."
    }


def test_a_view_is_json_and_holds_no_seed(start, play_on):
    view = play_on(start(seed=987654321), 7).view("red")
    assert json.loads(json.dumps(view)) == view
    assert "987654321" not in json.dumps(view)


def test_a_slot_shows_only_what_it_declares(hill, start, plugin):
    @define
    class Plot:
        victim: str = "blue"

    game = start(plugin("plots", state=Plot))
    game.slot(hill.Weather).secret["storm"] = 1
    assert game.view("red")["plugins"] == {"hill": {"rolls": []}}


def test_a_seat_that_is_not_playing_has_no_view(start):
    with pytest.raises(QuestionError, match="unknown seat 'green'"):
        start().view("green")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 99), st.integers(0, 20), st.sampled_from(["red", "blue", "green", None]))
def test_a_redeal_looks_the_same_and_owes_nothing_to_what_was_hidden(
    load, play_on, seed, decisions, viewer
):
    game = play_on(load("[patch.trick.pickpocket]\ncost = 0").new_game(seed=seed), decisions)
    before, other = game.digest, game.redeal(viewer, 1)
    assert (other.view(viewer), other.log()) == (game.view(viewer), game.log())
    assert (other.seed, other.history, game.digest) == (1, (), before)
    again, once = other.redeal(viewer, 2), game.redeal(viewer, 2)
    assert [piles(again, seat) for seat in game.seats] == [piles(once, s) for s in game.seats]
    assert play_on(other).result is not None


def test_a_redeal_mixes_a_rivals_hand_with_their_deck(start):
    game = start()
    deals = [game.redeal("red", seed) for seed in range(10)]
    assert len({deal.pile("hand", "blue") for deal in deals}) > 5
    assert {frozenset(sum(piles(deal, "blue"), ())) for deal in deals} == {
        frozenset(sum(piles(game, "blue"), ()))
    }


def test_cards_that_a_question_shows_to_a_seat_stay_where_they_are(start):
    @step
    def steal(game, card):
        game.put(card, "hand", "red")

    game = start(steal)
    top = game.pile("deck", "blue")[:1]
    game.run(ask.card("red", "Take which?", top, steal))
    assert {game.redeal("red", seed).pile("deck", "blue")[:1] for seed in range(10)} == {top}


def test_a_slot_deals_its_own_secrets_again(start, plugin):
    @define
    class Plot:
        day: int = 0

        def redeal(self, game, viewer):
            self.day = self.day if viewer == "red" else 1 + game.random.below(6)

    game = start(plugin("plots", state=Plot))
    assert game.redeal("red", 1).slot(Plot).day == 0 != game.redeal("blue", 1).slot(Plot).day
    assert game.slot(Plot).day == 0


def test_an_explanation_for_a_viewer_does_not_depend_on_hidden_cards(start):
    def evaluate(game):
        return Add(sum(card.name == "war-cry" for card in game.pile("hand", "blue")))

    games = [start(evaluate).redeal("red", seed) for seed in range(10)]
    assert len({game.explain("evaluate", seat="red").value for game in games}) > 1
    assert len({game.explain("evaluate", seat="red", viewer="red").value for game in games}) == 1
