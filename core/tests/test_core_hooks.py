"""Each of the core's question hooks changes what its docstring says."""

import pytest

from meeplug import (
    Add,
    AreaKind,
    AtLeast,
    Bot,
    Gauge,
    Instead,
    PluginError,
    ScenarioPath,
    Set,
    hooks,
    step,
)


@step
def console(game, seat):
    game.score(seat, 7)


def test_corruption_contribution_starts_at_zero(start):
    def corruption_contribution(area, seat):
        return Add(2) if seat == "red" else None

    game = start(corruption_contribution)
    assert [hooks.corruption_contribution(game, "hill", seat) for seat in game.seats] == [2, 0]


def test_followers_go_along(empty):
    def followers(game, origin):
        return [figure for figure in game.figures(origin) if figure.kind == "hound"]

    table = empty(followers).set({"areas.camp.figures": {"red-scout": 1, "hound": 2}})
    table.run("turns", "red").do("march red-scout from camp to wood")
    table.expect({"areas.wood.figures.hound": 2, "areas.camp.figures.hound": 0})


def test_neighbours_can_differ_for_one_seat(empty):
    def neighbours(seat):
        return AtLeast(["marsh"]) if seat == "red" else None

    table = empty(neighbours).set({"areas.camp.figures": {"red-scout": 1, "blue-scout": 1}})
    table.run("turns", "red").allow("march red-scout from camp to marsh")
    table.run("turns", "blue").refuse("march blue-scout from camp to marsh")


def test_the_controller_is_derived_for_a_purpose(start):
    def controller(figure, purpose):
        return Set("blue") if purpose == "counting" else None

    game = start(controller)
    with game.editing(quiet=False):
        scout = game.place("red-scout", "hill")
    assert game.controlled("hill", "counting") == {"blue": [scout]}
    assert game.controlled("hill", "moving") == {"red": [scout]}


def test_starting_marks_come_with_a_placed_or_set_figure(empty):
    def starting_marks(kind, area):
        return Add(["wet", "cold", "wet"]) if area == "marsh" else None

    game = (
        empty(starting_marks, "[add.mark.wet]\n[add.mark.cold]")
        .set({"areas.marsh.figures.hound": 1})
        .game
    )
    assert game.figures("marsh")[0].marks == ("cold", "wet")
    with game.editing(quiet=False):
        assert game.place("hound", "hill").marks == ()


def test_intercept_replaces_a_change_before_it_lands(start):
    def intercept(event):
        return Instead(console(event.seat)) if event.name == "figure_placed" else None

    game = start(intercept, console)
    game.apply("muster in camp")
    assert (game.figures(), game.count("red", "vp")) == ((), 7)
    assert game.events(hooks.figure_placed) == []


def test_replace_phase_skips_a_phase_for_one_seat_or_replaces_it_for_all(start, play_on):
    def replace_phase(phase, seat):
        if phase == "end.score":
            return Instead(console("red"))
        return Instead() if (phase, seat) == ("turns", "red") else None

    game = play_on(start(replace_phase, console))
    assert {line.event.seat for line in game.log() if line.event.name == "card_played"} == {"blue"}
    assert (game.count("red", "vp"), game.count("blue", "vp")) == (21, 0)


def test_replace_step_may_keep_the_step_and_add_to_it(start):
    def replace_step(step):
        return Instead(console(step.arguments["seat"]), step) if step.name == "take_turn" else None

    game = start(replace_step, console)
    assert (game.count("red", "vp"), game.count("red", "coins")) == (7, 3)


def test_evaluate_sums_the_plugins_opinions(start):
    def evaluate(seat):
        return Add(0.5)

    game = start(evaluate)
    with game.editing(quiet=False):
        game.score("red", 2)
    assert hooks.evaluate(game, "red") == 2.5


def test_gauges_reach_the_view(start):
    def gauges(game):
        return Gauge("Bridge", "down", link=("camp", "wood"))

    shown = start(gauges).view()["gauges"][-1]
    assert (shown["label"], shown["value"], shown["link"]) == ("Bridge", "down", ["camp", "wood"])


def test_narrate_rewords_or_drops_a_line(start):
    def narrate(event):
        return {"figure_placed": "{figure} answers {seat}'s call.", "cards_drawn": ""}.get(
            event.name
        )

    game = start(narrate)
    game.apply("muster in camp")
    assert [line.text for line in game.log() if not line.heading] == [
        "Red Scout answers Red's call."
    ]


def test_board_replaces_the_map(load):
    def board(rules):
        return [AreaKind(id="camp", links=("hill",)), AreaKind(id="hill")]

    areas = load(board).new_game(start=False).areas
    assert {name: area.links for name, area in areas.items()} == {
        "camp": ("hill",),
        "hill": ("camp",),
    }


def test_scenario_paths_can_be_set_and_expected(empty):
    def scenario_paths():
        return ScenarioPath(
            "areas.{area}.flooded",
            lambda game, area: "flooded" in game.area(area).marks,
            lambda game, area, on: game.mark_area(area, "flooded", on),
            holds="boolean",
        )

    table = empty(scenario_paths, "[add.mark.flooded]").set({"areas.marsh.flooded": "yes"})
    assert [table.get(f"areas.{area}.flooded") for area in ("marsh", "hill")] == [True, False]


def test_bots_are_contributed_and_must_choose_a_legal_action(start):
    def bots():
        return [Bot("last", lambda turn: turn.actions[-1]), Bot("rogue", lambda turn: "dance")]

    game = start(bots, seed=9)
    last, rogue = hooks.bots(game.rules)
    assert last.decide(game) == "rest"
    with pytest.raises(PluginError, match=r"bot 'rogue' \(seed 9\).*'dance'"):
        rogue.decide(game)


def test_a_bot_has_its_own_randomness_and_leaves_the_game_alone(start):
    def choose(turn):
        turn.sample().apply("rest")
        assert turn.view()["seats"]["blue"]["piles"]["hand"]["cards"] is None
        return turn.random.choice(turn.actions)

    game, bot = start(), Bot("dice", choose)
    before = game.digest
    assert len({bot.decide(game) for _ in range(5)}) == 1
    assert len({bot.decide(start(seed=seed)) for seed in range(8)}) > 2
    assert game.digest == before


def test_a_margin_starts_at_zero(start):
    def margin(seat):
        return Add(1.5) if seat == "red" else None

    game = start(margin)
    assert [hooks.margin(game, seat) for seat in game.seats] == [1.5, 0]
