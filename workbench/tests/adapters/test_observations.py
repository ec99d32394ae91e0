"""An observation is read straight from the game. It must be the view as numbers, and no more."""

import random

import pytest

import meeplug

np = pytest.importorskip("numpy")

from meeplug_workbench._encoder import Encoder, _of_secrets  # noqa: E402
from meeplug_workbench._encoding import encoding_of, hashed  # noqa: E402

TEAMS = """
[patch.seat.khorne]
team = "north"
[patch.seat.nurgle]
team = "north"
[patch.pile.deck]
visible = "team"
"""


def check_a_game(rules):
    encoding, game, chance = encoding_of(rules), rules.new_game(seed=5), random.Random(5)
    encoder = Encoder(encoding, gauges=True)
    while True:
        viewers = [game.decision and game.decision.seat, chance.choice([None, *game.seats])]
        for seat in viewers if game.result or chance.random() < 0.3 else ():
            expected = encoding.tensor(*encoding.placed(_features(game.view(seat))))
            assert np.array_equal(encoder.observation(game, seat), expected)
        if game.result:
            return
        game.apply(chance.choice(game.decision.actions))


def test_an_observation_is_exactly_the_view_as_numbers(selection):
    check_a_game(meeplug.load(*selection))


def test_and_so_it_is_when_teams_see_each_others_decks():
    rules = meeplug.load("old-world", [meeplug.Pack(TEAMS)])
    assert rules.new_game(seed=5).can_see("khorne", "deck", "nurgle")
    check_a_game(rules)


def _features(view):
    yield from _of_secrets(view)
    decision = view["decision"] or {}
    yield "viewer", (view["viewer"],), 1
    yield "to-act", (decision.get("seat"),), 1
    yield "area-in-question", (decision.get("area"),), 1
    yield "progress", ("round",), view["round"]
    yield "progress", ("over",), view["over"]
    yield "phase", (view["phase"],), 1
    for place, seat in enumerate(view["order"], 1):
        yield "order", (seat,), place
        yield "winners", (seat,), seat in view["winners"]
    for name, area in view["areas"].items():
        yield from _in_area(name, area)
    for holder, belongings in [*view["seats"].items(), (None, view["table"])]:
        yield from _held_by(holder, belongings)
    for holder, figures in view["held"].items():
        for figure in figures:
            yield "held-figures", (holder if holder in view["seats"] else None, figure["kind"]), 1
    yield from hashed("prompt", "", decision.get("prompt"))
    yield from _gauges(view)
    yield from hashed("plugins", "", view["plugins"])


def _in_area(name, area):
    yield from hashed("plugins", f"position.{name}", area.get("position"))
    for mark in area["marks"]:
        yield "area-marks", (name, mark), 1
    for figure in area["figures"]:
        yield "figures", (name, figure["kind"]), 1
        yield "wounds", (name, figure["kind"]), figure["wounds"]
        for mark in figure["marks"]:
            yield "figure-marks", (name, figure["kind"], mark), 1
    for token in area["tokens"]:
        yield "tokens", (name, token["kind"], token["owner"]), token["count"]
    for card in area["cards"]:
        yield "cards", (name, card["name"]), 1
        yield "card-owners", (name, card["owner"]), 1


def _held_by(holder, belongings):
    for counter, value in belongings["counters"].items():
        yield "counters", (holder, counter), value
    for kind, count in belongings["stock"].items():
        yield "stock", (kind,), count
    for token in belongings["tokens"]:
        yield "held-tokens", (holder, token["kind"]), token["count"]
    for card in belongings["cards"]:
        yield "held-cards", (holder, card["name"]), 1
    for name, pile in belongings["piles"].items():
        yield "pile-sizes", (holder, name), pile["count"]
        for card in pile["cards"] or pile.get("known", ()):
            yield "piles", (holder, name, card["name"]), 1


def _gauges(view):
    # A figure's id differs from game to game; what and where it is does not.
    figures = {
        figure["id"]: (name, figure["kind"])
        for name, area in view["areas"].items()
        for figure in area["figures"]
    }
    for gauge in view["gauges"]:
        place = (gauge["area"], gauge["seat"], gauge["link"], figures.get(gauge["figure"]))
        yield from hashed("gauges", f"{gauge['label']}{place}", gauge["value"])
