import json

import pytest
from meeplug_vampire_lord import SEAT, hiding, showing

import meeplug
from meeplug import Random
from meeplug_workbench import _service
from meeplug_workbench._service.games import opened

SEATS = ["greta", "stephan", SEAT]
PASS = "do not interrupt"
NO_CARDS = meeplug.Pack('[remove]\nscheme = [{ owner = "vampire-lord" }]')


def new_game(*more, seed=0):
    return meeplug.load("vampire-hunters", ["vh-swarms", SEAT, *more]).new_game(SEATS, seed=seed)


def to_his_turn(game):
    while game.decision.menu != "lord":
        actions = game.decision.actions
        game.apply(next((a for a in ("end turn", PASS) if a in actions), actions[0]))
    return game


def test_nothing_that_the_hunters_are_shown_tells_where_he_has_gone():
    def shown(lair, way):
        game = new_game()
        game.apply(game.decision.actions[lair])
        to_his_turn(game).apply(game.decision.actions[way])
        lines = game.log(bookkeeping=True)
        told = [str(game.explain("line", index=line.index, viewer="greta")) for line in lines[-8:]]
        position = meeplug.positions.write(game, viewer="greta")
        return hiding(game).area, (game.view("greta"), lines, told, position)

    (here, one), (there, other) = shown(0, 0), shown(-1, -1)
    assert here != there
    assert one == other


def test_he_is_found_where_a_hunter_ends_a_move():
    game = new_game()
    game.apply(game.decision.actions[0])
    while not any(action.startswith("move to") for action in game.decision.actions):
        game.apply(game.decision.actions[0])
    move = next(action for action in game.decision.actions if action.startswith("move to"))
    there, missed = move.fields["area"], game.copy()
    with game.editing():
        game.move_hidden(hiding(game), there)
    with missed.editing():
        missed.move_hidden(hiding(missed), list(game.areas)[-1])
    game.apply(move)
    missed.apply(move)
    assert (showing(game).area, hiding(game)) == (there, None)
    assert set(hiding(missed).could_be_in) == set(game.areas) - {there}


def test_he_shows_himself_to_bite_and_hides_to_glide():
    game = new_game()
    game.apply(game.decision.actions[0])
    entrance = to_his_turn(game).figures()[0].area
    with game.editing():
        game.move_hidden(hiding(game), entrance)
    game.apply("bite greta")
    assert "The Lord attacks Greta" in " ".join(line.text for line in game.log())
    assert showing(game).area == entrance
    to_his_turn(game).apply(f"glide to {entrance}")
    assert (showing(game), hiding(game).area) == (None, entrance)
    assert len(hiding(game).could_be_in) > 1


@pytest.mark.parametrize("seed", range(3))
def test_people_who_never_interrupt_make_the_same_decisions_as_without_his_cards(seed):
    def asked(game):
        store, chance, made = _service.Store(), Random(seed), []
        id = opened(store, game, None).id

        def call(method, **params):
            return json.loads(_service.call(store, method, {"id": id, **params}))

        while actions := call("game.actions"):
            made.append(chance.choice(actions)["text"])
            call("game.apply", action=made[-1])
        return made, store.get(id).game

    (made, game), (without, _) = asked(new_game(seed=seed)), asked(new_game(NO_CARDS, seed=seed))
    assert made == without
    assert game.decisions > len(made)
    assert game.result.winners == (SEAT,)


def test_without_his_seat_the_hunt_is_as_ever():
    def log(*expansions):
        game = meeplug.load("vampire-hunters", expansions).new_game(SEATS[:2], seed=3)
        chance = Random(3)
        while game.decision:
            game.apply(chance.choice(game.decision.actions))
        return [line.text for line in game.log()]

    assert log(SEAT) == log()


def test_a_hunter_who_has_looked_for_him_needs_his_consent_to_undo_it():
    game = meeplug.load("vampire-hunters", [SEAT]).new_game(["magenta", SEAT], seed=3)
    game.apply("choose old-yew")
    for area in ("porch", "graves"):
        store = _service.Store()
        id = opened(store, game.copy(), None).id
        _service.call(store, "game.apply", {"id": id, "action": f"move to {area}"})
        preview = json.loads(_service.call(store, "game.preview_undo", {"id": id}))
        assert preview["others"] == [SEAT]
