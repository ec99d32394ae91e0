from typing import ClassVar

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meeplug import (
    ActionType,
    Add,
    AtLeast,
    AtMost,
    Cost,
    Except,
    Field,
    IllegalActionError,
    Refusal,
    Set,
    hookimpl,
)

SCOUTS = {"areas.camp.figures.red-scout": 2}


def answer(hook, value):
    return hookimpl(specname=hook)(lambda: value)


def test_an_action_is_its_text_and_knows_its_fields(start):
    action = start().decision.actions[0]
    assert (action, action.fields) == ("muster in camp", {"area": "camp"})


@pytest.mark.parametrize(
    "text",
    [
        "march red-scout from camp to wood",
        "  March Red Scout from  the Camp to WOOD ",
        "march red_scout from camp to wood #1",
    ],
)
def test_an_action_is_read_as_people_type_it(empty, text):
    game = empty().set(SCOUTS).run("turns", "red").game
    game.apply(text)
    assert game.history == ("march red-scout from camp to wood",)


def test_figures_that_differ_get_a_suffix_and_equal_ones_do_not(empty):
    table = empty().set(SCOUTS).run("turns", "red").refuse("march red-scout from camp to wood #2")
    game = table.game
    with game.editing():
        hurt = game.wound(game.figures()[1], 1)
    game.apply("march red-scout from camp to wood#2")
    assert game.figure(hurt).area == "wood"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("muster in hill", "Muster, from King of the Hill: Scouts in stock"),
        ("march hound from camp to wood", "not possible in this position"),
        ("muster in kamp", "did you mean 'camp'"),
        ("mustr in camp", "did you mean 'muster'"),
        ("muster camp", "does not have the form muster in"),
        ("yes", "cannot be done at this point"),
        ("", "unknown action"),
        ("rest " * 100, "not an action's text"),
        (None, "not an action's text"),
    ],
)
def test_an_illegal_action_is_explained_and_changes_nothing(start, text, reason):
    game = start()
    before = game.digest
    with pytest.raises(IllegalActionError, match=reason) as caught:
        game.apply(text)
    assert list(caught.value.refusals) == game.why_not(text)
    assert (game.digest, game.history) == (before, ())


def test_nothing_is_legal_once_the_game_is_over(start, play_on):
    with pytest.raises(IllegalActionError, match="The game is over"):
        play_on(start()).apply("rest")


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ({"action": "muster"}, ["rest"]),
        ({"area": "camp"}, ["muster in wood", "rest"]),
        ({"area": ["camp", "wood"]}, ["rest"]),
        ({"area": Except("camp")}, ["muster in camp", "rest"]),
        ({"action": "rest", "area": "camp"}, ["muster in camp", "muster in wood", "rest"]),
    ],
)
def test_forbid_matches_patterns_over_fields(start, pattern, left):
    game = start(answer("forbid", [Refusal("No.", **pattern), Refusal("No.", action="play")]))
    assert list(game.decision.actions) == left


def test_a_refusal_names_its_rule_and_plugin(start, plugin):
    def forbid(seat):
        yield Refusal("The wood is snowed in.", rule="Winter", area="wood")

    (refusal,) = start(plugin("seasons", forbid)).why_not("muster in wood")
    assert str(refusal) == "Winter, from Seasons: The wood is snowed in."
    assert refusal.to_json()["plugin"] == "seasons"


def test_a_suppressed_refusal_forbids_nothing(start):
    ban = answer("forbid", Refusal("No.", rule="Winter", area="wood"))

    def suppress(seat):
        return "winter" if seat == "red" else None

    game = start(ban, suppress)
    game.apply("muster in wood")
    game.apply("rest")
    assert [refusal.rule for refusal in game.why_not("muster in wood")] == ["Winter"]


def test_action_costs_change_what_is_paid_but_never_below_zero(start):
    costs = [Cost(Add(1, rule="Toll"), area="wood"), Cost(Add(-5), area="camp")]
    game = start(answer("action_costs", costs))
    assert game.hint("muster in wood") == "2 Coins"
    assert game.explain("cost", action="muster in wood").decisive.rule == "Toll"
    for action, left in [("muster in wood", 1), ("muster in camp", 1)]:
        game.apply(action)
        assert game.count("red", "coins") == left


def test_a_price_out_of_reach_names_the_rule_that_raised_it(start):
    game = start(answer("action_costs", Cost(Add(3, rule="Toll"), area="wood")))
    (refusal,) = game.why_not("muster in wood")
    assert str(refusal) == "Toll, from Extra: It costs 4 Coins, and Red has 3."


COSTS = st.builds(
    lambda kind, value, pattern: Cost(kind(value), **pattern),
    st.sampled_from([Set, Add, AtLeast, AtMost]),
    st.integers(-2, 4),
    st.sampled_from([{}, {"area": "wood"}, {"action": "play"}, {"card": Except("fog")}]),
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(COSTS, max_size=3), st.integers(0, 3))
def test_exactly_the_affordable_actions_are_listed(start, costs, coins):
    offered, game = start().decision.actions, start(answer("action_costs", costs))
    with game.editing():
        game.set_count("red", "coins", coins)
    affordable = [a for a in offered if game.explain("cost", action=a).value <= coins]
    assert list(game.decision.actions) == affordable
    assert [action for action in offered if not game.why_not(action)] == affordable


def test_a_plugin_declares_a_new_action(start):
    class Boast(ActionType):
        text = "boast {how}"
        fields: ClassVar = {"how": Field("word", ["softly", "loudly"])}
        menu = "turn"

        def perform(self, game, seat, action):
            game.score(seat, len(action.fields["how"]))

    game = start(Boast)
    assert game.decision.actions[-2:] == ("boast softly", "boast loudly")
    game.apply("boast loudly")
    assert game.count("red", "vp") == 6


@pytest.mark.parametrize("seed", range(3))
def test_all_actions_holds_whatever_is_offered(load, play_on, seed):
    game = load().new_game(seed=seed)
    numbered = set(game.rules.all_actions)
    assert len(numbered) == len(game.rules.all_actions)
    while game.decision is not None:
        assert numbered.issuperset(game.decision.actions)
        assert all(game.parse(str(action)) == action for action in game.decision.actions)
        play_on(game, 1)
