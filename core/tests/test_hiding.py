"""Hidden figures and tokens, face-down cards, and secret turns."""

import pytest
from attrs import define, field

import meeplug
from meeplug import Add, Effect, Instead, ask, hookimpl, hooks, step


def with_scout(start, *things):
    game = start(*things)
    with game.editing(quiet=False):
        scout = game.wound(game.place("red-scout", "camp"), 1)
        piece = game.hide(scout)
        game.move_hidden(piece, "wood", ["marsh", "wood"])
    return game, game.hidden[scout.id]


def test_a_hidden_figure_is_off_the_map_and_only_its_seat_sees_where(start):
    game, piece = with_scout(start)
    assert (game.figures(), game.figure(piece.id), game.stock("red-scout")) == ((), None, 2)
    (own,), (other,) = game.view("red")["hidden"], game.view("blue")["hidden"]
    assert (own["area"], own["could_be_in"], own["wounds"]) == ("wood", ["wood", "marsh"], 1)
    assert other == own | {"area": None} == game.view()["hidden"][0]
    assert [event.area for event in game.events(hooks.piece_hidden)] == ["camp"]


def test_a_teammate_sees_it_too(start):
    game, _ = with_scout(start, "[patch.seat]\nred.team = 'us'\nblue.team = 'us'")
    assert game.view("blue")["hidden"][0]["area"] == "wood"


def test_a_revealed_figure_is_as_it_was(start):
    game, piece = with_scout(start)
    with game.editing(quiet=False):
        figure = game.reveal(piece)
    assert game.figures("wood") == (figure,)
    assert (figure.id, figure.wounds, game.stock("red-scout")) == (piece.id, 1, 2)
    assert [event.figure for event in game.events(hooks.piece_revealed)] == [figure]
    assert "hidden" not in game.view()
    with pytest.raises(meeplug.QuestionError, match="hidden piece"), game.editing():
        game.reveal(piece)


def test_a_hidden_token_comes_from_the_supply_and_is_not_counted(start):
    game = start()
    with game.editing():
        pieces = [game.place_hidden("flag", "hill", by="blue") for _ in range(5)]
    assert (pieces[4], game.token_stock("flag"), game.tokens("flag", "hill")) == (None, 0, 0)
    with game.editing():
        game.reveal(pieces[0])
    assert (game.token_stock("flag"), game.tokens("flag", "hill")) == (0, 1)


def test_what_all_are_told_of_a_place_must_be_true(start):
    game, piece = with_scout(start)
    with pytest.raises(ValueError, match="hill is not among"), game.editing():
        game.move_hidden(piece, "hill", ["camp"])


def test_hiding_can_be_intercepted(start):
    def intercept(event):
        return Instead() if event.name == "piece_hidden" else None

    game = start(intercept)
    with game.editing(quiet=False):
        assert game.hide(game.place("hound", "camp")) is None
    assert (len(game.figures()), game.hidden) == (1, {})


@pytest.mark.parametrize(("area", "left"), [("marsh", [("wood",)]), ("wood", [])])
def test_an_area_that_goes_takes_its_secrets_along(start, find, area, left):
    game, _ = with_scout(start)
    with game.editing():
        game.play_face_down(find(game, "red", "fog"), area, by="red")
        game.remove_area(area)
    assert [piece.could_be_in for piece in game.hidden.values()] == left
    assert game.stock("red-scout") == 3 - len(left)
    assert [card.name for card in game.pile("discard", "red")] == ["fog"]


def test_a_face_down_card_has_no_effect_until_it_is_played(start, find, hill):
    game = start()
    with game.editing(quiet=False):
        game.play_face_down(find(game, "red", "war-cry"), "hill", by="red")
    assert (game.cards("hill"), hill.strength(game, "hill", "red")) == ((), 0)
    assert game.view("blue")["face_down"] == [{"area": "hill", "seat": "red", "card": None}]
    assert game.view("red")["face_down"][0]["card"]["name"] == "war-cry"
    assert [(e.area, e.card) for e in game.events(hooks.card_laid)] == [("hill", None)]
    with game.editing():
        game.play(*game.face_down("hill"), "hill", by="red")
    assert (game.face_down("hill"), hill.strength(game, "hill", "red")) == ([], 2)


class Lurk(Effect):
    acts_unseen = True

    @hookimpl
    def strength(self, source, area):
        return Add(5) if area == source.area else None


def test_an_effect_may_act_only_while_its_piece_is_unseen(start, hill):
    game = start(Lurk, "[patch.figure.hound]\neffects = ['lurk']")
    strengths = []
    with game.editing():
        hound = game.place("hound", "hill")
        strengths.append(hill.strength(game, "hill", "red"))
        piece = game.hide(hound, by="red")
        strengths.append(hill.strength(game, "hill", "red"))
        game.move_hidden(piece, "camp")
        strengths.append(hill.strength(game, "hill", "red"))
    assert strengths == [0, 5, 0]


def test_each_token_has_its_effects(start, hill):
    game = start("[patch.token.flag]\neffects = [{ effect = 'rally' }]")
    strengths = [hill.strength(game, "hill", "red")]
    with game.editing():
        game.add_tokens("flag", "hill", 2, owner="red")
        strengths.append(hill.strength(game, "hill", "red"))
        game.move_tokens("flag", "hill", "camp", owner="red")
        strengths.append(hill.strength(game, "hill", "red"))
    assert strengths == [0, 2, 1]


def test_secrets_are_saved(start, find, hill):
    game, _ = with_scout(start)
    with game.editing():
        game.place_hidden("flag", "hill", by="blue")
        game.play_face_down(find(game, "red", "fog"), "camp", by="red")
    again = meeplug.loads(meeplug.dumps(game), plugins=[hill])
    assert again.digest == game.digest
    assert [again.view(seat) for seat in game.seats] == [game.view(seat) for seat in game.seats]


@step
def plan_in_secret(game):
    for seat in game.seats:
        game.set_count(seat, "coins", 3)
    return ask.secretly(ask.turn(seat, "turn") for seat in game.seats)


def test_secret_turns_are_held_back_and_their_verbs_are_never_told(start):
    def after(action):
        game = start(plan_in_secret)
        game.run(plan_in_secret())
        assert game.decision.secret
        game.apply(action)
        return game

    game, other = after("muster in camp"), after("rest")
    assert (game.view("blue"), game.log()) == (other.view("blue"), other.log())
    game.apply("muster in wood")
    assert [(f.owner, f.area) for f in game.figures()] == [("red", "camp"), ("blue", "wood")]
    taken = [(e.seat, e.what, e.amount) for e in game.events(hooks.action_taken)]
    assert taken == [("red", "", 1), ("blue", "", 1)]
    assert [game.count(seat, "coins") for seat in game.seats] == [2, 2]


@define
class Purses:
    gold: dict[str, int] = field(factory=lambda: {"red": 0, "blue": 0})

    def view(self, viewer):
        return {"gold": self.gold.get(viewer)}

    def redeal(self, game, viewer):
        self.gold |= {seat: game.random.below(9) for seat in self.gold if seat != viewer}


@step
def bid(game, seat, amount):
    game.set_count(seat, "coins", amount)


@step
def auction(game):
    def bidding(seat):
        amounts = range(game.slot(Purses).gold[seat] + 1)
        return ask.number(seat, "Bid.", amounts, lambda amount: bid(seat, amount))

    return ask.secretly(map(bidding, game.seats))


@pytest.mark.parametrize("bids", [0, 1])
def test_the_most_that_a_rival_could_bid_tells_nothing_of_its_hidden_money(start, plugin, bids):
    def as_blue_guesses(gold):
        game = start(plugin("purses", bid, auction, state=Purses))
        with game.editing():
            game.slot(Purses).gold = {"red": gold, "blue": 3}
        game.run(auction())
        for _ in range(bids):
            game.apply(f"choose number {gold}")
        return game.redeal("blue", 1)

    poor, rich = as_blue_guesses(2), as_blue_guesses(7)
    assert poor.digest == rich.digest
    assert len(rich.decision.actions) == (4 if bids else 1)
