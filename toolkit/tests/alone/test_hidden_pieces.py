"""Re-deals, positions and `verify`, with pieces whose places or faces are secret."""

from collections import Counter

import pytest

import meeplug
from meeplug import Phase, Random, ask, hookspec, kit, positions, step
from meeplug.testing import verify

AREAS = ("camp", "wood", "hill", "marsh")


def near(game):
    return lambda area: (area, *game.area(area).links)


@pytest.mark.parametrize("seed", range(40))
def test_a_redeal_puts_a_piece_just_where_it_could_be_after_all_that_was_seen(start, seed):
    """The places are compared with those of every path that would have looked the same."""
    game, chance = start(), Random(seed)
    paths = [(area,) for area in AREAS[:3]]
    with game.editing():
        piece = game.place_hidden("hound", chance.choice(AREAS[:3]), AREAS[:3], by="red")
        for _ in range(chance.below(6)):
            if chance.below(3):
                asked = chance.shuffled(AREAS)[: 1 + chance.below(2)]
                answer = kit.disclose(game, piece, asked)
                paths = [path for path in paths if (path[-1] in asked) == answer]
            else:
                piece = kit.sneak(game, piece, chance.choice(near(game)(piece.area)), near(game))
                paths = [(*path, area) for path in paths for area in near(game)(path[-1])]
    deals = [game.redeal("blue", n) for n in range(40)]
    assert {twin.hidden[piece.id].area for twin in deals} == {path[-1] for path in paths}
    assert all(twin.view("blue") == game.view("blue") for twin in deals)
    assert game.redeal("red", 0).hidden == game.hidden


def laid(start, find, name="fog", could_be=None):
    game = start()
    with game.editing():
        game.put(card := find(game, "red", name), "hand", "red")
        game.play_face_down(card, "wood", could_be, by="red")
    return game


@pytest.mark.parametrize("could_be", [None, ["fog", "war-cry"]])
def test_a_face_down_card_is_dealt_again_among_those_that_it_could_be(start, find, could_be):
    game = laid(start, find, "fog", could_be)
    names = {game.redeal("blue", n).face_down("wood")[0].name for n in range(60)}
    assert names == set(could_be or ["fog", "war-cry", "pickpocket"])
    assert game.redeal("red", 1).face_down("wood") == game.face_down("wood")
    others = [c for key in ("hand", "deck") for c in game.redeal("blue", 1).pile(key, "red")]
    assert {card.area for card in others} == {None}


def test_a_position_states_secrets_and_a_viewers_only_guesses_them(start, find):
    def written(name, area, viewer):
        game = laid(start, find, name)
        with game.editing():
            game.place_hidden("flag", area, AREAS[1:], by="red")
        position = positions.write(game, viewer=viewer)
        assert positions.build(game.rules, position).view(viewer) == game.view(viewer)
        return position["hidden"], position["piles"]["red"]["face-down"][0]["name"]

    assert written("fog", "hill", None) == written("fog", "hill", "red")
    assert written("fog", "hill", None) != written("war-cry", "marsh", None)
    assert written("fog", "hill", "blue") == written("war-cry", "marsh", "blue")


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ({"hidden": [{"kind": "hound"}]}, "it needs area"),
        ({"hidden": [{"kind": "flag", "area": "hill"}]}, "unknown figure 'flag'"),
        ({"hidden": [{"kind": "hound", "area": "hill", "could-be-in": ["camp"]}]}, "must include"),
        ({"piles": {"red": {"face-down": ["fog"]}}}, "has an area"),
        ({"piles": {"red": {"face-down": 1}}}, "needs a name and an area"),
    ],
)
def test_a_bad_secret_in_a_position_is_named(load, part, problem):
    with pytest.raises(meeplug.ScenarioError, match=problem):
        positions.build(load(), {"seats": ["red", "blue"], **part})


@step
def plan(game):
    game.set_count("red", "coins", 1)
    return ask.secretly(ask.turn(seat, "turn") for seat in game.seats)


def test_another_seats_secret_action_is_guessed(start):
    game = start(plan)
    game.run(plan())
    game.apply("muster in camp")
    outcomes = Counter()
    for seed in range(40):
        twin = game.redeal("blue", seed)
        twin.apply("rest")
        outcomes.update([figure.area for figure in twin.figures()] or ["none"])
    assert outcomes.keys() == {"camp", "wood", "none"}


@hookspec.react("A howl comes from {area}.")
def howled(game, event):
    """The hound has howled in `area`."""


def prowler(told):
    @step
    def prowl(game):
        if not game.hidden:
            game.place_hidden("hound", "camp", by="red")
        return ask.secretly([ask.area("red", "Where to?", game.areas, go)])

    @step
    def go(game, area):
        (piece,) = game.hidden.values()
        piece = kit.sneak(game, piece, area, lambda start: game.areas)
        if told == "disclosed":
            kit.disclose(game, piece, [area])
        if told != "nothing":
            game.emit(howled, area=area)

    def phases():
        return Phase("prowl", prowl, before="end")

    return prowl, go, phases, howled, kit.piece_sneaked


@pytest.mark.parametrize("told", ["nothing", "disclosed", "leaked"])
def test_verify_catches_a_place_that_reaches_the_log(hill, plugin, told):
    report = verify(hill, [plugin("prowler", *prowler(told))])
    leaks = [finding.message for finding in report.findings if finding.check == "leak"]
    assert ["depends on where the hidden hound is" in leak for leak in leaks] == [True] * (
        told == "leaked"
    )
