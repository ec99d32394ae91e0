from types import SimpleNamespace
from typing import ClassVar

import pytest

import meeplug
import meeplug_workbench
from meeplug import ActionType, Add, Bot, Field, Manifest, Pack, Phase, ask, hookimpl, step
from meeplug.bots import Lookahead, Situation, sum_over_areas
from meeplug_workbench._bots import bots_by_seat, find_bot, search

BOARD = Pack("[add.seat]\nme = {}\nyou = {}\n[add.area.field]\n[add.counter.vp]")


def one_choice(tmp_path, outcome):
    """A game in which `me` picks a number to 99, or waits, and `outcome` says what follows."""

    class Pick(ActionType):
        text = "pick {n}"
        fields: ClassVar = {"n": Field("number", [str(n) for n in range(100)])}
        menu = "turn"

        def perform(self, game, seat, action):
            return outcome(game, seat, int(action.fields["n"]))

    class Wait(ActionType):
        text = "wait"
        menu = "turn"

        def perform(self, game, seat, action):
            return outcome(game, seat, None)

    @step
    def turn(game, seat):
        return ask.turn(seat, "turn")

    @hookimpl
    def phases():
        return Phase("turns", turn)

    @hookimpl
    def evaluate(game, seat):
        return Add(game.count(seat, "vp"))

    (tmp_path / "board.toml").write_text(BOARD.text)
    manifest = Manifest(id="pick", title="Pick", data=[str(tmp_path / "board.toml")])
    parts = {"Pick": Pick, "Wait": Wait, "turn": turn, "phases": phases, "evaluate": evaluate}
    return meeplug.load(SimpleNamespace(manifest=manifest, **parts))


def choices(rules, bot):
    return [find_bot(rules, bot).decide(rules.new_game(seed=seed)) for seed in range(12)]


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_the_one_action_of_its_kind_is_never_missed(tmp_path, bot):
    def outcome(game, seat, number):
        game.score(seat, 5 if number is None else 1)

    assert set(choices(one_choice(tmp_path, outcome), bot)) == {"wait"}


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_win_is_taken_over_any_evaluation(tmp_path, bot):
    def outcome(game, seat, number):
        game.finish([seat], "won") if number is None else game.score(seat, 10**12)

    assert set(choices(one_choice(tmp_path, outcome), bot)) == {"wait"}


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize("winners", [[], ["you"]])
def test_a_loss_is_avoided_whatever_its_evaluation(tmp_path, bot, winners):
    def outcome(game, seat, number):
        if number is not None and game.decisions == 1:
            game.score(seat, 10**12)
            game.finish(winners, "lost")

    assert set(choices(one_choice(tmp_path, outcome), bot)) == {"wait"}


@pytest.mark.parametrize("bot", ["greedy", "search:2"])
def test_a_free_action_that_always_looks_best_is_given_up_in_the_end(tmp_path, bot):
    def outcome(game, seat, number):
        if number is not None:
            for _ in range(100):
                game.score(seat, 1)
            return ask.turn(seat, "turn")

    rules = one_choice(tmp_path, outcome)
    game = rules.new_game(seed=0)
    while game.decision.seat == "me" and game.decisions < 60:
        game.apply(find_bot(rules, bot).decide(game))
    assert game.decision.seat == "you"
    assert game.count("me", "vp") >= 600


def test_greedy_breaks_ties_at_random(tmp_path):
    assert len(set(choices(one_choice(tmp_path, lambda *_: None), "greedy"))) > 6


def test_search_also_holds_back_the_leader(tmp_path):
    def outcome(game, seat, number):
        if game.decisions == 1:
            game.score("me", 9 if number is None else 10)
            game.score("you", 0 if number is None else 10)

    rules = one_choice(tmp_path, outcome)
    assert "wait" not in choices(rules, "greedy")
    assert set(choices(rules, "search")) == {"wait"}


def test_search_sees_a_price_that_falls_due_after_the_next_decision(tmp_path):
    def outcome(game, seat, number):
        if seat == "me" and number is None:
            game.score("me", 1)
            game.set_count("you", "vp", 1)
        elif seat == "you" and game.count("you", "vp"):
            game.set_count("me", "vp", -9)

    rules = one_choice(tmp_path, outcome)
    assert set(choices(rules, "greedy")) == {"wait"}
    assert "wait" not in choices(rules, "search")


@pytest.mark.parametrize("bot", ["random", "greedy", "search:8"])
@pytest.mark.parametrize("name", ["hill", "old-world", "vampire-hunters"])
def test_a_choice_owes_nothing_to_what_the_seat_cannot_see(hill, name, bot):
    rules = meeplug.load(hill if name == "hill" else name)
    game, walker, compared = rules.new_game(seed=3), find_bot(rules, "random"), 0
    while game.decision and compared < 6:
        if len(game.decision.actions) > 2 and game.decisions % 3 == 0:
            twin = game.redeal(game.decision.seat, 99)
            real, other = Situation(game), Situation(twin)
            other.random = meeplug.Random(real.random.state)
            assert twin.digest != game.digest
            assert find_bot(rules, bot).choose(real) == find_bot(rules, bot).choose(other)
            compared += 1
        game.apply(walker.decide(game))
    assert compared >= 3


@pytest.mark.parametrize("budget", [2, 3, 7, 48, 201])
def test_search_keeps_to_its_budget(tmp_path, monkeypatch, budget):
    rules, playouts = one_choice(tmp_path, lambda *_: None), []
    playout = search.playout
    monkeypatch.setattr(search, "playout", lambda *a: playouts.append(a) or playout(*a))
    find_bot(rules, f"search:{budget}").decide(rules.new_game(seed=0))
    assert budget * 0.6 <= len(playouts) <= budget


@pytest.mark.parametrize("name", ["search:0", "search:-5", "search:", "search:1e9", "search:10001"])
def test_a_silly_budget_is_refused(hill, name):
    with pytest.raises(meeplug.SelectionError, match="2 to 10000 playouts"):
        find_bot(meeplug.load(hill), name)


def test_a_bot_is_found_again_by_its_id(hill):
    @hookimpl
    def bots():
        return Bot("First_Choice", lambda turn: turn.actions[0])

    manifest = Manifest(id="own", title="Own", game="hill")
    rules = meeplug.load(hill, [SimpleNamespace(manifest=manifest, bots=bots)])
    for name in ("first-choice", "Search: 020", "GREEDY"):
        assert find_bot(rules, find_bot(rules, name).id).id == find_bot(rules, name).id
    with pytest.raises(meeplug.SelectionError, match="did you mean 'greedy'"):
        find_bot(rules, "gready")


def test_a_seats_own_bot_comes_before_the_one_for_all(hill):
    rules = meeplug.load(hill)
    assert bots_by_seat(rules, ["red", "blue"], []) == {"red": "greedy", "blue": "greedy"}
    chosen = bots_by_seat(rules, ["red", "blue"], ["Blue=search:20", "random"])
    assert chosen == {"red": "random", "blue": "search:20"}


def test_greedy_makes_no_pointless_free_moves():
    def decisions(*packs):
        rules = meeplug.load("old-world", packs)
        game, bot = rules.new_game(seed=0), find_bot(rules, "greedy")
        while game.decision:
            game.apply(bot.decide(game))
        return game.decisions

    assert decisions(Pack("[patch.figure.leper]\ncost = 0")) < 1.5 * decisions()


def test_the_bots_are_public():
    game = meeplug.load("old-world").new_game(seed=1)
    for name in ("random", "greedy", "search:2"):
        assert meeplug_workbench.bots.get(name).decide(game) in game.decision.actions


@pytest.mark.parametrize("name", ["hill", "old-world", "vampire-hunters"])
def test_a_lookahead_gives_the_games_that_apply_does(hill, name):
    rules = meeplug.load(hill if name == "hill" else name)
    game, walker = rules.new_game(seed=2), find_bot(rules, "random")
    while game.decision and game.decisions < 80:
        action, seat = walker.decide(game), game.decision.seat
        trial = Lookahead(game).after(action)
        game.apply(action)
        assert (trial.digest, trial.decision) == (game.digest, game.decision)
        if name != "old-world":  # whose areas are scored again only if they change
            assert meeplug.hooks.evaluate(trial, seat) == meeplug.hooks.evaluate(game, seat)
    with pytest.raises(meeplug.IllegalActionError):
        Lookahead(game).after("dance")


def test_a_fans_evaluate_is_asked_again_only_for_the_areas_that_changed():
    asked = []

    def crowd(game, area):
        asked.append(area)
        return len(game.figures(area))

    game = meeplug.load("old-world").new_game(seed=1)
    while not game.decision.menu:
        game.apply(game.decision.actions[0])
    ahead = Lookahead(game)
    assert sum_over_areas(ahead.before, crowd) == 0
    trial = ahead.after("summon bloodsworn to tilea")
    assert (sum_over_areas(trial, crowd), asked) == (1, [*game.areas, "tilea"])
    trial.apply("summon leper to norsca")
    assert sum_over_areas(trial, crowd) == 2


def test_a_short_lookahead_stops_where_a_horizon_ends():
    table = meeplug.scenarios.Table(meeplug.load("old-world"))
    game = table.set({"areas.tilea.figures.leper": 4}).run("round").game
    while sum(game.count(seat, "power") > 0 for seat in game.seats) > 1 or not game.decision.menu:
        game.apply(game.decision.actions[-1])
    short, whole = (Lookahead(game, short=short).after("pass") for short in (True, False))
    assert (short.phase, short.decision, short.count("nurgle", "vp")) == ("summoning", None, 0)
    assert whole.count("nurgle", "vp") > 0
    assert meeplug.hooks.margin(whole, "nurgle") > 0 > meeplug.hooks.margin(whole, "slaanesh")
