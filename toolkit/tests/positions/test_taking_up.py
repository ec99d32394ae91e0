"""Positions as a tracker or a person at a table would state them."""

import pytest

import meeplug
from meeplug import Instead, Manifest, Random, ScenarioError, ask, hookimpl, positions
from meeplug.scenarios import Table

POWERS = ["khorne", "nurgle", "tzeentch"]
WORLD = {"game": "old-world", "seats": POWERS, "round": 3, "phase": "summoning", "to-act": "nurgle"}
HUNTERS = [{"kind": "magenta", "area": "porch"}, {"kind": "stephan", "area": "font"}]
HUNT = {"game": "vampire-hunters", "seats": ["magenta", "stephan"], "figures": HUNTERS}
HUNT |= {"round": 2, "phase": "hunters", "to-act": "stephan"}


def names(cards):
    return [card.name for card in cards]


def all_cards(game, seat):
    in_play = [card for there in game.cards_by_area.values() for card in there]
    piled = [card for pile in ("hand", "deck", "discard") for card in game.pile(pile, seat)]
    return sorted(c.name for c in in_play + piled if (c.owner, c.kind) == (seat, "chaos-card"))


def finished(game):
    while game.decision:
        game.apply(Random(game.decisions).choice(game.decision.actions))
    return game.result


def test_an_empty_table_of_tokens_is_no_tokens():
    rules = meeplug.load("old-world")
    given = {
        "areas.norsca": {"tokens": {}, "figures": {}, "corruption.nurgle": 2},
        "areas.tilea": {},
    }
    game = positions.build(rules, {"set": given})
    assert game.view()["areas"]["norsca"]["tokens"] == [
        {"kind": "corruption", "owner": "nurgle", "count": 2}
    ]
    table = Table(rules, setup=True)
    assert table.game.view()["areas"]["norsca"]["tokens"]
    table.set({"areas.norsca.tokens": {}}).expect({"areas.norsca.tokens": {}})
    assert not table.game.view()["areas"]["norsca"]["tokens"]
    with pytest.raises(AssertionError, match="is 1, not 0"):
        table.expect({"areas.kislev.tokens": {}})


@pytest.mark.parametrize("course", [{}, {"phase": "summoning"}])
def test_a_card_in_play_or_discarded_has_left_its_deck(course):
    rules = meeplug.load("old-world")
    stated = {"cards": [{"name": "warp-shield", "area": "norsca"}] * 2}
    stated |= {"piles": {"tzeentch": {"discard": ["warp-shield"]}}}
    game = positions.build(rules, stated | course)
    assert all_cards(game, "tzeentch") == all_cards(rules.new_game(seed=1), "tzeentch")
    assert "warp-shield" not in names(game.pile("deck", "tzeentch") + game.pile("hand", "tzeentch"))


def test_hands_that_are_not_stated_are_dealt_by_the_seed():
    piles = {"khorne": {"hand": 7}, "nurgle": {"hand": ["influenza", None]}}
    games = [positions.load(WORLD | {"piles": piles, "seed": seed}) for seed in (1, 1, 2)]
    hands = [[names(game.pile("hand", seat)) for seat in POWERS] for game in games]
    assert hands[0] == hands[1] != hands[2]
    assert list(map(len, hands[2])) == [7, 2, 3]
    assert hands[2][1][0] == "influenza"
    assert all(
        all_cards(games[0], s) == all_cards(games[0].rules.new_game(seed=1), s) for s in POWERS
    )


def test_play_goes_on_from_the_seat_to_act_and_the_deck_is_as_short_as_the_round_says():
    game = positions.load(WORLD | {"counters": {"tzeentch": {"power": 0}}})
    assert (game.round, game.phase, game.decision.seat) == (3, "summoning", "nurgle")
    assert len(game.pile("old-world-deck")) == game.explain("old_world_deck_size").value - 3
    game.apply("pass")
    assert game.decision.seat == "khorne"
    assert [line.text for line in game.log() if line.heading] == ["Round 3", "Summoning phase"]
    game.undo()
    assert game.decision.seat == "nurgle"
    assert finished(game)


@pytest.mark.parametrize("position", [WORLD, HUNT], ids=["old-world", "hunt"])
def test_play_goes_on_to_the_end_from_the_start_of_any_phase(position):
    phases = meeplug.load(position["game"]).phases
    for name in (id for id in phases if phases[id].scheduled and not id.startswith("setup")):
        assert finished(positions.load(position | {"phase": name, "to-act": None}))


def test_a_ruin_is_scored_only_if_that_is_still_to_come():
    def vp(**ruin):
        given = {
            "phase": "End phase",
            "to-act": None,
            "set": {"areas.norsca": ruin | {"corruption.nurgle": 12}},
        }
        game = positions.load(WORLD | given)
        return [
            e.amount
            for e in game.events(whole_game=True)
            if e.cause == "ruin" and e.name == "scored"
        ]

    assert vp(ruined=True, unscored=False) == []
    assert vp(ruined=True) == vp(unscored=True) != []


def test_a_phase_that_goes_seat_by_seat_leaves_out_those_before():
    game = positions.load(WORLD | {"phase": "draw"})
    assert [event.seat for event in game.events(meeplug.hooks.cards_drawn)][:1] == ["nurgle"]


def test_a_hunter_is_in_mid_turn_or_begins_one():
    fresh, late = (
        positions.load(HUNT | {"counters": {"stephan": {"actions-left": n}}}) for n in (0, 1)
    )
    assert (
        (fresh.decision.seat, fresh.phase)
        == (late.decision.seat, late.phase)
        == ("stephan", "hunters.turn")
    )
    assert fresh.count("stephan", "actions-left") > late.count("stephan", "actions-left") == 1
    assert (late.count(None, "clock"), late.area("font").marks) == (1, ())


@pytest.mark.parametrize(("acted", "round"), [([], 2), (["magenta"], 3)])
def test_a_hunter_who_has_acted_has_no_other_turn(acted, round):
    game = positions.load(HUNT | {"acted": acted})
    game.apply("end turn")
    assert game.round == round


def test_a_late_round_is_at_night_with_every_door_open():
    rules = meeplug.load("vampire-hunters")
    dusk = rules.new_game(HUNT["seats"], seed=1).explain("nightfall").value
    day, night = (
        positions.load(HUNT | {"round": dusk + n}).view()["plugins"]["vampire-hunters"]
        for n in (0, 1)
    )
    assert (day["night"], bool(day["shut-doors"])) == (False, True)
    assert night == {"night": True, "shut-doors": []}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (
            WORLD | {"phase": "sumoning"},
            "phase: unknown phase 'sumoning'; did you mean 'summoning'",
        ),
        (WORLD | {"phase": "setup.hands"}, "phase: 'setup.hands' is not a part of a round"),
        (WORLD | {"phase": None}, "to-act: it needs a phase too"),
        (WORLD | {"phase": "battle"}, "to-act: 'battle' is taken up from its start"),
        (WORLD | {"round": 0}, "round: the first round is 1"),
        (WORLD | {"to-act": "slaanesh"}, "to-act: unknown seat 'slaanesh'"),
        (WORLD | {"counters": {"nurgle": {"power": 0}}}, "to-act: nurgle has no power points"),
        (WORLD | {"counters": {"nurgle": {"dial": 40}}}, "counters.nurgle.dial: that dial ends"),
        (
            WORLD | {"figures": [{"kind": "bloodthirster", "area": "tilea"}] * 2},
            "figures[1]: the game has only 1",
        ),
        (
            WORLD | {"tokens": [{"kind": "hero", "area": "tilea", "count": 99}]},
            "tokens[0]: the game has only",
        ),
        (
            WORLD | {"cards": [{"name": "warp-shield", "area": "tilea"}] * 4},
            "cards[3]: the game has only 3",
        ),
        (WORLD | {"cards": [{"name": "warp-shield"}]}, "cards: warp-shield needs the area"),
        (
            WORLD | {"piles": {"khorne": {"hand": ["influenza"]}}},
            "piles.khorne.hand[0]: influenza is a card of nurgle",
        ),
        (
            WORLD | {"piles": {"khorne": {"hand": 30}}},
            "piles.khorne.hand: 30 of its cards are to be dealt",
        ),
        (WORLD | {"piles": {"khorne": {"hnad": 3}}}, "piles.khorne: unknown pile 'hnad'"),
        (WORLD | {"marks": {"tilea": ["ruined"]}}, "marks.tilea: a ruin needs its ruination card"),
        (
            WORLD | {"state": {"old-world": {"ruins": 3}}},
            "state.old-world: a value has the wrong form",
        ),
        (WORLD | {"map": [["a", "b"]]}, "unknown region 'a'"),
        (
            WORLD | {"pending": [{"step": "os:system", "arguments": {}}]},
            "pending[0]: it is not a step",
        ),
        (
            WORLD | {"events": [[{"name": "scored", "seat": "me"}]]},
            "events[0][0]: unknown seat 'me'",
        ),
        (HUNT | {"figures": HUNTERS[:1]}, "to-act: stephan is not in the Den"),
        (
            HUNT | {"state": {"vampire-hunters": {"busy": "x"}}},
            "state.vampire-hunters: unknown area",
        ),
        (
            WORLD | {"pending": [{"step": "meeplug:run_phase", "arguments": {"phase": "x"}}]},
            "pending: its steps",
        ),
        (WORLD | {"track": []}, "track is a scenario's path; put it under set"),
        (WORLD | {"round": 9}, "round: the Old World deck runs out in round"),
        (
            WORLD | {"cards": [{"name": "warp-shield", "area": "tilea"}] * 3},
            "tilea has 3 cards in 2 slots",
        ),
        (
            WORLD | {"piles": {"khorne": {"upgrades": ["bloodletters"]}}},
            "put a gained one under cards",
        ),
        (HUNT | {"round": 30}, "round: midnight strikes after"),
        (HUNT | {"cards": [{"name": "holy-water"}]}, "cards: holy-water needs an owner"),
        (HUNT | {"acted": ["stephan"]}, "acted: it lists stephan, whose turn it is"),
        (HUNT | {"figures": [HUNTERS[1] | {"wounds": 99}]}, "cannot stand with 99 Wounds"),
    ],
)
def test_an_impossible_position_is_refused_with_the_place_and_the_cause(position, message):
    with pytest.raises(ScenarioError) as caught:
        positions.load(position)
    assert message in str(caught.value)


def test_a_position_is_not_built_under_other_rules():
    rules = meeplug.load("old-world")
    for other in (
        HUNT,
        WORLD | {"with": ["horned-rat"]},
        WORLD | {"options": {"may-waste-hits": True}},
    ):
        with pytest.raises(ScenarioError, match="it is for"):
            positions.build(rules, other)


def test_a_plugin_takes_part_in_taking_up_and_its_own_counters_are_written():
    class Tolls:
        manifest = Manifest(id="tolls", title="Tolls", game="old-world")

        @hookimpl
        def resume_phase(self, phase, seat):
            return Instead(ask.yes_no(seat, "Pay the toll?", None)) if phase == "battle" else None

        @hookimpl
        def position_defaults(self, stated):
            return None if "counters.khorne.vp" in stated else {"seats.khorne.vp": 9}

        @hookimpl
        def position_problems(self, game):
            return "counters: too rich" if game.count("khorne", "vp") > 9 else None

    rules = meeplug.load("old-world", [Tolls()])
    game = positions.build(rules, WORLD | {"phase": "battle"})
    assert (game.decision.prompt, game.count("khorne", "vp")) == ("Pay the toll?", 9)
    with pytest.raises(ScenarioError, match="too rich"):
        positions.build(rules, WORLD | {"counters": {"khorne": {"vp": 10}}})
    with game.editing():
        game.set_count("nurgle", "vp", -3)
    assert positions.build(rules, positions.write(game)).count("nurgle", "vp") == -3
