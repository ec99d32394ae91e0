"""The adapter, under boardgame.io's own server and clients."""

import json
import re
from pathlib import Path

import pytest

import meeplug

SELECTIONS = [
    ("old-world", "horned-rat", ["horned-rat", "khorne", "nurgle"]),
    ("vampire-hunters", "vh-swarms", ["magenta", "stephan"]),
    ("old-world", "drowned-god", ["khorne", "nurgle", "drowned-god"]),
]
OPEN = {"seats", "started", "toAct", "result"}
OPEN |= {"seat", "view", "actions", "prompt", "log", "changes"}
KEPT = json.loads(Path(__file__).with_name("match-of-0.2.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def matches(with_boardgame, wheel):
    selections = [
        {"name": expansion, "game": game, "expansions": [expansion], "seats": seats}
        for game, expansion, seats in SELECTIONS
    ]
    return with_boardgame.script(
        "matches.mjs", wheels=[wheel("drowned_god")], selections=selections
    )


def games_of(record):
    """The native game before the first action, and after each."""
    start = record["start"]
    rules = meeplug.load(start["game"], start["expansions"])
    games = [rules.new_game(start["seats"], seed=start["seed"])]
    for action in record["actions"]:
        games.append(games[-1].copy())
        games[-1].apply(action)
    return games


def unseen_ids(game, seat):
    def ids(value):
        return set(re.findall(r'"([\w-]+#\d+)"', json.dumps(value)))

    piles = game.content(meeplug.PileKind)
    cards = [c for pile in piles for holder in (None, *game.seats) for c in game.pile(pile, holder)]
    return {card.id for card in cards} - ids(game.view(seat))


@pytest.mark.parametrize("number", range(len(SELECTIONS)))
def test_a_match_ends_as_the_native_game_does(matches, number):
    state, seats = matches[number]["state"], SELECTIONS[number][2]
    result = games_of(state["G"]["record"])[-1].result
    assert [seats[int(player)] for player in state["ctx"]["gameover"]["winners"]] == [
        *result.winners
    ]
    assert state["ctx"]["gameover"]["reason"] == result.reason
    assert state["_stateID"] == len(state["G"]["record"]["actions"]) + 1  # no cheat has counted


@pytest.mark.parametrize("number", range(len(SELECTIONS)))
def test_a_client_receives_its_own_view_and_nothing_more(matches, number):
    record, seats = matches[number]["state"]["G"]["record"], SELECTIONS[number][2]
    games, checked = games_of(record), 0
    for client in matches[number]["clients"]:
        player = client["playerID"]
        seat = seats[int(player)] if player else None
        assert str(record["start"]["seed"]) not in json.dumps(client["received"])
        for kind, _, body, *rest in client["received"]:
            if kind == "matchData":
                continue
            state, log = (body["state"], body["log"]) if kind == "sync" else (body, *rest, [])[:2]
            if kind == "sync":
                first = {"seats": seats, "started": False, "toAct": "0", "result": None}
                assert body["initialState"]["G"] == first
            for move in (entry["action"]["payload"] for entry in log or ()):
                assert move["type"] != "act" or move["playerID"] == player or move["args"] is None
            assert state["G"].keys() <= OPEN
            if state["_stateID"]:
                game, text = games[state["_stateID"] - 1], json.dumps(state)
                view = game.view(seat)
                assert state["G"]["view"] == view
                offered = [action["text"] for action in state["G"]["actions"]]
                assert offered == (view["decision"] or {}).get("actions", [])
                assert offered or state["G"]["prompt"] is None
                assert (hidden := unseen_ids(game, seat))
                assert not [id for id in hidden if f'"{id}"' in text]
                checked += 1
    assert checked >= len(games) * (len(seats) + 1)


@pytest.fixture(scope="module")
def seen(with_boardgame):
    return with_boardgame.script("records.mjs", kept=KEPT)


def test_a_record_outlives_its_server(seen):
    for warm, cold in (seen["now"], seen["earlier"]):
        assert warm == cold
        assert warm["log"]
        assert warm["changes"] == []
    assert seen["now"][0]["view"] != seen["earlier"][0]["view"]


def test_a_match_goes_on_under_other_rules_which_are_named(seen):
    resumed, played_on = seen["older"]
    assert "saved with The Horned Rat 0.0.9" in resumed["changes"][0]
    assert resumed | {"changes": []} == seen["now"][0]
    assert played_on["view"] == seen["next"]["view"]


def test_a_match_of_release_2_goes_on_unless_it_now_plays_differently(seen):
    resumed, record = seen["kept"]
    assert resumed["view"] == games_of(KEPT["record"])[-1].view(KEPT["seats"][0])
    assert meeplug.loads(record["save"]).history[:-1] == tuple(KEPT["record"]["actions"])
    assert "lead to another position" in seen["other"]["problem"]
    assert "view" not in seen["other"]


def test_a_table_that_cannot_be_seated_is_refused(seen):
    assert "3" in seen["seating"][0]
    assert seen["seating"][1] is None


def test_a_chance_to_interrupt_is_a_turn(seen):
    assert {"do not interrupt", "interrupt with spite"} <= set(seen["offered"])
