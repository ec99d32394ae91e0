"""Changing what a seat cannot see changes nothing that it, or its bot, gets by any route."""

import json
import random
from collections import Counter
from pathlib import Path

import attrs
import pytest

import meeplug
from meeplug import Pack, SelectionError, positions
from meeplug.bots import Situation
from meeplug.testing import verify
from meeplug_workbench import _bots

HOUSE = Path(__file__).with_name("secret_game")
BIDS = """
from attrs import define, field
from meeplug import Manifest, Phase, ask, hookimpl, step

@define
class Bids:
    bids: dict[str, int] = field(factory=dict)

    def view(self, viewer):
        return VIEW

manifest = Manifest(id="bids", title="Bids", game="house", state=Bids)

@step
def offer(game, seat):
    return ask.number(seat, "Bid.", range(5), lambda number: bid(seat, number))

@step
def bid(game, seat, number):
    game.slot(Bids).bids[seat] = number

@hookimpl
def phases():
    return Phase("bidding", offer, before="turns")
"""
TRAP = """
from attrs import define
from meeplug import Manifest, hookimpl, step

@define
class Trap:
    under: object = None
    laid: int = 0

    def view(self, viewer):
        return VIEW

manifest = Manifest(id="trap", title="Trap", game="house", state=Trap)

@step
def lay(game):
    trap = game.slot(Trap)
    trap.laid += 1
    LAYING

@hookimpl
def round_started(game):
    return lay() if game.round == 2 else None
"""
FLOURISH = """
from meeplug import Field, Interruption, Manifest

manifest = Manifest(id="flourish", title="Flourish", game="old-world")

class Flourish(Interruption):
    text = "flourish {card}"
    fields = {"card": Field("card")}

    def options(self, game, seat, event):
        return [(card.name,) for card in game.pile("hand", seat)[:1]]

    def perform(self, game, seat, action):
        game.discard(game.pile("hand", seat)[0], by=seat)
"""


def played(rules, seed, decisions, seats=None):
    game, chance = rules.new_game(seats, seed=seed), random.Random(seed)
    for _ in range(decisions):
        game.apply(chance.choice(game.decision.actions))
    return game


def routes(game, seat):
    """All that a seat gets, as plain data."""
    found = {
        "view": game.view(seat),
        "re-deal": [json.loads(meeplug.dumps(game.redeal(seat, n)))["state"] for n in range(3)],
        "position": positions.write(game, viewer=seat),
        "explanation": str(game.explain("evaluate", viewer=seat, seat=seat)),
        "log": [line.text for line in game.log(bookkeeping=True)],
    }
    if game.decision.seat == seat:
        found["sample"] = Situation(game).sample().digest
        found["bot"] = _bots.find_bot(game.rules, "greedy").decide(game)
    return found


def with_other_secrets(game, seat, chance, piles):
    """The same game, but for what is hidden from a seat. It does not use a re-deal."""
    twin = game.copy()
    state, traces = twin._state, twin._state.traces_of(seat)
    tracked = {name for name, trace in traces.items() if trace.lots != {0}}
    places = [
        (key, place)
        for key in piles
        for place, card in enumerate(state.piles.get(key, ()))
        if seat not in card.seen_by and card.owner == state.piles[piles[0]][0].owner
        if card.id not in tracked
    ]
    cards = [state.piles[key][place] for key, place in places]
    mixed = chance.sample(cards, len(cards))
    moved = {old.id: new.id for old, new in zip(cards, mixed, strict=True)}
    state.traces = {seat: {moved.get(name, name): trace for name, trace in traces.items()}}
    for (key, place), card in zip(places, mixed, strict=True):
        pile = list(state.piles[key])
        pile[place] = attrs.evolve(card, seen_by=pile[place].seen_by)
        state.piles[key] = tuple(pile)
    state.random = meeplug.Random(chance.getrandbits(60))
    return twin


def house_with_other_secrets(game, seat, chance):
    rivals = [other for other in game.seats if other != seat]
    twin = with_other_secrets(game, seat, chance, [("deck", None), *(("hand", r) for r in rivals)])
    state, house = twin._state, twin.slot(game.rules.plugins["house"].state)
    house.treasure = chance.randrange(9)
    house.traitor = seat if house.traitor == seat else chance.choice(rivals)
    for rival in rivals:
        house.goals[rival] = chance.choice(["hall", "attic", "cellar", "garden"])
        (old,), name = state.piles["errands", rival], chance.choice(["sweep", "dust", "mend"])
        new = attrs.evolve(old, name=name, id=f"{name}#{old.id.partition('#')[2]}")
        state.piles["errands", rival] = (new,)
    if (actor := twin.decision.seat) != seat:  # its prompt names its hand, so put that again
        module = game.rules.plugins["house"].state.__module__
        spend, hand = __import__(module).spend, twin.pile("hand", actor)
        prompt = f"You hold {', '.join(card.name for card in hand)}."
        state.stack[-1] = meeplug.ask.card(actor, prompt, hand, lambda card: spend(actor, card))
    return twin


@pytest.mark.parametrize("seed", range(12))
def test_in_a_game_with_a_mixed_deck_and_secret_state(seed):
    chance = random.Random(seed)
    game = played(meeplug.load(HOUSE), seed, chance.randrange(8))
    for seat in game.seats:
        twin = house_with_other_secrets(game, seat, chance)
        assert twin.digest != game.digest
        assert routes(twin, seat) == routes(game, seat)


@pytest.mark.parametrize("seed", range(3))
def test_in_old_world_with_a_hand_that_has_no_pool(seed):
    chance = random.Random(seed)
    rules = meeplug.load("old-world", [Pack('[replace.pile.hand]\nvisible = "holder"')])
    game = played(rules, seed, chance.randrange(40), ["khorne", "nurgle", "tzeentch"])
    seat = game.decision.seat
    twin = game
    for rival in set(game.seats) - {seat}:
        twin = with_other_secrets(twin, seat, chance, [("deck", rival), ("hand", rival)])
    assert twin.digest != game.digest
    assert routes(twin, seat) == routes(game, seat)


@pytest.mark.parametrize("seed", range(4))
def test_while_a_seat_may_interrupt(tmp_path, seed):
    (file := tmp_path / "flourish.py").write_text(FLOURISH)
    chance, seats = random.Random(seed), ["khorne", "nurgle", "tzeentch"]
    game = played(meeplug.load("old-world", [file]), seed, seed, seats)
    assert game.decision.moment
    for seat in seats:
        twin = game
        for rival in sorted(set(seats) - {seat}):
            twin = with_other_secrets(twin, seat, chance, [("deck", rival), ("hand", rival)])
        assert twin.digest != game.digest
        assert routes(twin, seat) == routes(game, seat)


def test_a_hidden_card_of_a_kind_of_its_own_may_be_anywhere_that_it_could_have_gone():
    game, found = meeplug.load(HOUSE).new_game(seed=5), Counter()
    assert "jinx" not in [card.name for card in game.pile("hand", "ant")]
    for seed in range(200):
        guess = game.redeal("ant", seed)
        unseen = [*guess.pile("deck"), *guess.pile("hand", "bee"), *guess.pile("hand", "cat")]
        found[[card.name for card in unseen].index("jinx")] += 1
        assert {card.kind for seat in game.seats for card in guess.pile("errands", seat)} == {
            "errand"
        }
    assert len(found) == len(unseen)


def test_state_that_is_the_same_for_all_is_kept_and_the_game_passes_verify():
    game = played(meeplug.load(HOUSE), 1, 5)
    house = game.rules.plugins["house"].state
    assert game.redeal("ant", 1).slot(house).turns == game.slot(house).turns != []
    assert verify(HOUSE, games=3).ok


@pytest.mark.parametrize(
    "view",
    [
        "self.bids.get(viewer)",
        "viewer and self.bids.get(viewer, 0)",
        "[self.bids.get(viewer), sorted(self.bids)]",
    ],
)
def test_a_secret_for_which_there_is_no_guess_is_refused(tmp_path, view):
    (tmp_path / "bids.py").write_text(BIDS.replace("VIEW", view))
    game = meeplug.load(HOUSE, [tmp_path / "bids.py"]).new_game(seed=1)
    game.apply("choose number 3")
    assert game.redeal("ant", 0).view("ant") == game.view("ant")
    for route in (Situation(game).sample, lambda: positions.write(game, viewer="bee")):
        with pytest.raises(SelectionError, match=r"'bids' of the state of 'bids'.*redeal"):
            route()
    assert not verify(HOUSE, [tmp_path / "bids.py"], games=1).ok


def test_a_sealed_answer_that_is_kept_and_shown_to_nobody_is_refused(tmp_path):
    asking = 'ask.number(seat, "Bid.", range(5), lambda number: bid(seat, number))'
    sealed = BIDS.replace("VIEW", "None").replace(asking, f"ask.secretly([{asking}])")
    (file := tmp_path / "bids.py").write_text(sealed)
    game = meeplug.load(HOUSE, [file]).new_game(seed=1)
    game.apply("choose number 3")
    for each in (game, meeplug.loads(meeplug.dumps(game), plugins=[HOUSE, file])):
        with pytest.raises(SelectionError, match=r"'bids' of the state of 'bids'.*redeal"):
            each.redeal("bee", 0)


def test_open_bids_are_not_refused(tmp_path):
    (tmp_path / "bids.py").write_text(BIDS.replace("VIEW", "dict(self.bids)"))
    game = meeplug.load(HOUSE, [tmp_path / "bids.py"]).new_game(seed=1)
    game.apply("choose number 3")
    assert Situation(game).sample().view("bee")["plugins"]["bids"] == {"ant": 3}


def with_a_trap(folder, laying, view):
    """A game that was saved and opened, after a trap was laid in its second round."""
    (file := folder / "trap.py").write_text(TRAP.replace("LAYING", laying).replace("VIEW", view))
    game = played(meeplug.load(HOUSE, [file]), 1, 4)
    return meeplug.loads(meeplug.dumps(game), plugins=[HOUSE, file])


@pytest.mark.parametrize("view", ["None", "self.under is not None"])
@pytest.mark.parametrize(
    "laying",
    [
        "trap.under = game.random.choice(game.seats)",
        "trap.under = game.roll(1)[0]",
        "trap.under = game.random.shuffled(['left', 'right'])",
    ],
)
def test_what_chance_sets_in_mid_game_and_no_view_shows_is_refused(tmp_path, laying, view):
    game = with_a_trap(tmp_path, laying, view)
    for route in (Situation(game).sample, lambda: positions.write(game, viewer="bee")):
        with pytest.raises(SelectionError, match=r"'under'.*cannot be guessed"):
            route()


@pytest.mark.parametrize(
    ("laying", "view"),
    [
        ("trap.under = game.roll(1)[0]", "self.under"),
        ("trap.under = game.random.shuffled(game.seats)", "self.under"),
        ("trap.under = game.seats[0]; game.roll(1)", "None"),
    ],
)
def test_what_all_are_shown_or_chance_did_not_set_is_kept(tmp_path, laying, view):
    game = with_a_trap(tmp_path, laying, view)
    trap, guess = game.rules.plugins["trap"].state, game.redeal("bee", 1)
    assert guess.slot(trap) == game.slot(trap)
    assert guess.slot(trap).laid == 1


def test_a_copy_for_a_seat_holds_no_notes():
    game = meeplug.load(HOUSE).new_game(seed=1)
    game.extras["notes"] = ["Bee is the traitor."]
    assert game.redeal("ant", 0).extras == {}
