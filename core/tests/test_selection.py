import itertools

import pytest

import meeplug
from meeplug import AtMost, Option, SelectionError, Set

PURPLE = "[add.seat.purple]\norder = 0\n[add.figure.purple-scout]\nowner = 'purple'"
OPTIONS = [
    Option("mist", False),
    Option("depth", 2, least=-1, most=4),
    Option("mood", "calm", choices=["calm", "very-wild"]),
    Option("home", "camp", content="area"),
]


def test_order_comes_from_the_manifests_and_then_the_id(load, plugin):
    plugins = [
        plugin("a", after="d"),
        plugin("b", requires="c"),
        plugin("c", after="absent"),
        plugin("d"),
        plugin("e", before="c"),
    ]
    orders = {tuple(load(*given).plugins) for given in itertools.permutations(plugins)}
    assert orders == {("hill", "d", "a", "e", "c", "b")}


def test_naming_a_plugin_twice_enables_it_once(load, plugin):
    twice = plugin("twice")
    assert list(load(twice, twice).plugins) == ["hill", "twice"]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({"requires": "c"}, {}, "'a' requires 'c'; enable that too"),
        ({}, {"conflicts": "a"}, "'b' conflicts with 'a'; leave one out"),
        ({"game": "chess"}, {}, "'a' is for 'chess', not 'hill'"),
        ({"game": None}, {}, "'a' is a game, not an expansion"),
        ({"after": "b"}, {"after": "a"}, "a > b > a"),
        ({"before": "hill"}, {}, "must each come before the next"),
    ],
)
def test_plugins_that_do_not_go_together_are_refused(load, plugin, first, second, message):
    with pytest.raises(SelectionError, match=message):
        load(plugin("a", **first), plugin("b", **second))


def test_two_plugins_may_not_share_an_id(load, plugin):
    with pytest.raises(SelectionError, match="have the id 'a'"):
        load(plugin("a"), plugin("a"))


def test_only_a_game_can_be_played(plugin):
    with pytest.raises(SelectionError, match="play 'hill' with 'a'"):
        meeplug.load(plugin("a"))
    with pytest.raises(SelectionError, match="is a data pack"):
        meeplug.load(meeplug.Pack(PURPLE))
    with pytest.raises(SelectionError, match="None is no game"):
        meeplug.load(None)


def test_options_have_defaults_and_are_read_as_people_type_them(load, plugin):
    moods = plugin("moods", options=OPTIONS)
    defaults = {"rounds": 3, "mist": False, "depth": 2, "mood": "calm", "home": "camp"}
    assert load(moods).options == defaults
    rules = load(moods, Mist="Yes", depth=" -1", mood="Very_Wild", home="The Marsh")
    assert rules.options == defaults | {
        "mist": True,
        "depth": -1,
        "mood": "very-wild",
        "home": "marsh",
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mist": "maybe"}, "true or false"),
        ({"depth": 5}, "from -1 to 4, not 5"),
        ({"depth": "1.5"}, "whole number"),
        ({"depth": True}, "whole number"),
        ({"depth": "9" * 5000}, "whole number"),
        ({"mood": "clam"}, "did you mean 'calm'"),
        ({"home": "mars"}, "did you mean 'marsh'"),
        ({"deph": 1}, "did you mean 'depth'"),
    ],
)
def test_a_bad_option_is_refused(load, plugin, options, message):
    with pytest.raises(SelectionError, match=message):
        load(plugin("moods", options=OPTIONS), **options)


def test_selection_problems_refuse_a_selection(load):
    def selection_problems(rules):
        return "it needs rounds=2 or more" if rules.options["rounds"] < 2 else None

    assert load(selection_problems, rounds=2).options["rounds"] == 2
    with pytest.raises(SelectionError, match="it needs rounds=2 or more"):
        load(selection_problems, rounds=1)


def test_seats_play_in_their_own_order_however_they_are_named(load):
    assert load().new_game(["Green", "red"]).seats == ("red", "green")
    assert load().new_game("green, blue").seats == ("blue", "green")


def test_a_new_seat_widens_the_range_and_joins_a_full_table(load):
    rules = load(PURPLE)
    assert rules.players == range(2, 5)
    assert rules.new_game().seats == ("purple", "red", "blue", "green")


def test_min_players_and_max_players_set_the_range(load):
    def min_players():
        return Set(0)

    def max_players():
        return AtMost(2)

    rules = load(PURPLE, min_players, max_players)
    assert rules.players == range(1, 3)
    assert rules.new_game().seats == ("purple", "red")


def test_a_number_of_players_is_dealt_by_the_seed(load):
    deals = [load().new_game(players=2, seed=seed).seats for seed in [*range(20), 0]]
    assert set(deals) == {("red", "blue"), ("red", "green"), ("blue", "green")}
    assert deals[0] == deals[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seats": ["red"]}, "takes 2 to 3 players, not 1"),
        ({"seats": []}, "not 0"),
        ({"players": 4}, "takes 2 to 3 players, not 4"),
        ({"players": "2"}, "not '2'"),
        ({"seats": ["red", "Red"]}, "named twice"),
        ({"seats": ["red", "bleu"]}, "did you mean 'blue'"),
        ({"seats": ["red", "blue"], "players": 2}, "not both"),
        ({"seed": -1}, "a seed is a whole number"),
        ({"seed": 2**64}, "a seed is a whole number"),
        ({"seed": 1.0}, "a seed is a whole number"),
    ],
)
def test_bad_seats_counts_and_seeds_are_refused(load, arguments, message):
    with pytest.raises(SelectionError, match=message):
        load().new_game(**arguments)


@pytest.mark.parametrize(
    "requirement", ["hill>=1", "The Hill >= 0.2, < 2", "hill==1.*", "meeplug>=0.2", "meeplug"]
)
def test_a_version_in_range_loads_and_requires_keeps_only_ids(load, plugin, requirement):
    rules = load(plugin("fan", requires=[requirement]))
    assert rules.plugins["fan"].requires == ("hill",) * ("meeplug" not in requirement)


@pytest.mark.parametrize(
    ("requirement", "message"),
    [
        ("hill>=1.10", "'fan' requires hill>=1.10, but hill 1 is too old; upgrade hill"),
        ("hill>1", "hill 1 is too old"),
        ("hill~=2.0", "hill 1 is too old"),
        ("hill<1", "this is hill 1; look for a newer 'fan'"),
        ("hill!=1", "this is hill 1"),
        ("meeplug>=99", "is too old; upgrade meeplug"),
        ("hill=1", "which is no range"),
        ("rough>=1", "the version of 'rough' is 'draft', which is no number"),
        ("absent>=1", "requires 'absent'; enable that too"),
    ],
)
def test_a_version_out_of_range_is_named_for_a_plugin_or_a_pack(load, plugin, requirement, message):
    pack = f"[pack]\nid = 'fan'\nrequires = ['{requirement}']"
    for fan in (plugin("fan", requires=[requirement]), pack):
        with pytest.raises(SelectionError, match=message):
            load(fan, plugin("rough", version="draft"))
