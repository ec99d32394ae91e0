"""Two states that differ only in what a seat cannot see look the same to it, by every route."""

import json
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pyspiel
import pytest
from starlette.testclient import TestClient

import meeplug
import meeplug_workbench.openspiel  # noqa: F401 - importing registers the game
from meeplug import PileKind, Random
from meeplug_workbench._web import application
from meeplug_workbench.pettingzoo import env

GAMES = {"library": 2, "pettingzoo": 2, "openspiel": 2, "rpc": 2, "http": 2}  # by route
POINTS = 3  # in each game


def positions(rules, games):
    """Seeded points of random games, each with a viewer: the seat to act, or else any."""
    for seed in range(games):
        game, random = rules.new_game(seed=seed), Random(seed)
        while game.decision:
            game.apply(random.choice(game.decision.actions))
        for number, point in enumerate(random.shuffled(range(game.decisions))[:POINTS]):
            then = game.at(point)
            yield then, random.choice(then.seats) if number % 2 else then.decision.seat, random


def rearranged(game, viewer, random):
    """Unlike `redeal`, this knows only what the data files say of each pile."""
    twin, pools = game.copy(), {}
    for pile in game.content(PileKind).values():
        for holder in [None] if pile.shared else game.seats:
            if pile.visible == "nobody" or (pile.visible == "holder" and holder != viewer):
                for card in game.pile(pile.id, holder):
                    key = (pile.pool or pile.id, card.kind, card.owner)
                    pools.setdefault(key, []).append((card, pile.id, holder))
    with twin.editing():
        twin.random.below(2)
        for pool in pools.values():
            for (card, _, _), (_, pile, holder) in zip(random.shuffled(pool), pool, strict=True):
                twin.put(card, pile, holder)
        for piece in game.hidden.values():
            if piece.seat != viewer:
                twin.move_hidden(piece, random.choice(piece.could_be_in), piece.could_be_in)
    return twin


def cards(game):
    piles = game.content(PileKind)
    return [game.pile(pile, holder) for pile in piles for holder in (None, *game.seats)]


def questions(game, viewer):
    """Every question for which arguments are at hand, and those behind the view's gauges."""
    at_hand = {"seat": viewer, "area": next(iter(game.areas))}
    for figure in [f for f in game.figures() if f.owner == viewer][:1]:
        at_hand |= {"figure": figure.id, "area": figure.area, "origin": figure.area}
    asked = [
        (
            hook,
            {name: at_hand[name] for name in names} | ({"seat": seat} if "seat" in names else {}),
        )
        for hook, names in game.rules.questions.items()
        if set(names) <= set(at_hand)
        for seat in (game.seats[:2] if "seat" in names else [viewer])
    ]
    return asked + [(g["hook"], g["arguments"]) for g in game.view()["gauges"] if g["hook"]][:5]


def attempts(game):
    """Legal and illegal actions alike, chosen without a look at the position."""
    random = Random(game.decisions)
    menus = [action for action in game.rules.all_actions if action.type.menu]
    return [str(random.choice(menus)) for _ in range(6)]


@pytest.fixture
def library():
    def seen(game, viewer):
        own = game.decision.actions if game.decision.seat == viewer else ()
        return (
            game.view(viewer),
            game.view(),
            game.log(),
            meeplug.positions.write(game, viewer=viewer).get("hidden"),
            [(action, game.hint(action)) for action in own],
            [game.why_not(action, viewer=viewer) for action in attempts(game)],
            [
                game.explain(hook, viewer=viewer, **arguments).to_json()
                for hook, arguments in questions(game, viewer)
            ],
        )

    return seen


@pytest.fixture
def pettingzoo(selection):
    table = env(*selection)
    table.reset()

    def seen(game, viewer):
        table.unwrapped.game = game
        return [part.tobytes() for part in table.observe(viewer).values()], table.render()

    return seen


@pytest.fixture
def openspiel(selection):
    base, expansions = selection
    loaded = pyspiel.load_game("meeplug", {"base": base, "expansions": "+".join(expansions)})

    def seen(game, viewer):
        state, player = loaded.new_initial_state(), game.seats.index(viewer)
        state.stand_at(game)
        return (
            state.observation_tensor(player),
            state.observation_string(player),
            state.information_state_string(player),
            state.legal_actions(player),
        )

    return seen


def through_service(call):
    def seen(game, viewer):
        game = game.copy()
        game.players = dict.fromkeys(game.seats, "random") | {viewer: "human"}
        id = call("game.load", save=meeplug.dumps(game))["id"]
        shown = [call("game.view", id=id, seat=viewer), call("game.log", id=id)]
        for hook, arguments in questions(game, viewer)[-4:]:
            shown.append(call("game.explain", id=id, seat=viewer, hook=hook, arguments=arguments))
        if game.decision.seat == viewer:
            shown.append(call("game.actions", id=id))
            shown += [call("game.why_not", id=id, action=action) for action in attempts(game)[:2]]
        return shown

    return seen


@pytest.fixture(scope="module")
def rpc():
    command = [sys.executable, "-m", "meeplug_workbench", "rpc"]
    with Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as server:

        def call(method, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline())
            assert "result" in reply, reply
            return reply["result"]

        yield through_service(call)


@pytest.fixture
def http(tmp_path):
    client = TestClient(application(tmp_path), base_url="http://localhost")

    def call(method, **params):
        return client.post(f"/api/{method}", json=params).raise_for_status().json()

    return through_service(call)


@pytest.mark.parametrize("route", GAMES)
def test_a_seat_cannot_tell_states_apart_that_differ_only_in_secrets(
    rules, route, request, selection
):
    seen, moved = request.getfixturevalue(route), 0
    for game, viewer, random in positions(rules, GAMES[route]):
        while route in ("rpc", "http") and game.decision and game.decision.moment:
            game.apply("do not interrupt")  # as the service would, and then dice might fall
        shown = seen(game, viewer)
        for twin in (game.redeal(viewer, random.below(1 << 32)), rearranged(game, viewer, random)):
            assert twin.digest != game.digest
            moved += cards(twin) != cards(game)
            assert seen(twin, viewer) == shown
    assert moved > GAMES[route] * POINTS, "too few of the twins have their cards elsewhere"


@pytest.mark.parametrize("selection", [("low-tide", [])], ids=["low-tide"])
@pytest.mark.parametrize("route", GAMES)
def test_each_route_does_show_a_seat_its_own_hand(rules, route, request, selection):
    seen, game = request.getfixturevalue(route), rules.new_game(seed=0)
    assert seen(game.redeal("otter", 1), "heron") != seen(game, "heron")


@pytest.mark.long
@pytest.mark.parametrize(
    "chosen",
    [
        ("old-world", ["horned-rat"], {"old-world-deck": "mixed"}),
        ("old-world", ["horned-rat"], {"cards": "morrslieb", "old-world-deck": "realm-of-chaos"}),
        ("vampire-hunters", ["vh-swarms"], {"swarm-encounters": 6, "swarm-activations": 6}),
        ("vampire-hunters", ["vh-swarms", "vampire-lord"], {}),
        ("old-world", [Path(__file__).with_name("ambushes.toml")], {}),
    ],
)
def test_secrets_are_kept_in_many_more_games(chosen, library):
    for game, viewer, random in positions(meeplug.load(*chosen), 60):
        shown = library(game, viewer)
        assert library(game.redeal(viewer, 1), viewer) == shown
        assert library(rearranged(game, viewer, random), viewer) == shown


def test_a_position_still_waits_for_a_hider_whose_options_are_withheld():
    rules = meeplug.load("old-world", [Path(__file__).with_name("ambushes.toml")])
    game, random = rules.new_game(seed=47), Random(47)
    while game.decisions < 162:
        game.apply(random.choice(game.decision.actions))
    assert [piece.seat for piece in game.hidden.values()] == [game.decision.seat] == ["nurgle"]
    built = meeplug.positions.build(rules, meeplug.positions.write(game, viewer="khorne"))
    assert (built.decision.seat, built.decision.actions) == ("nurgle", ("skip",))
