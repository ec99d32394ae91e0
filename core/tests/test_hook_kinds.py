"""How the answers of several plugins combine."""

from typing import Literal

import pytest

from meeplug import (
    Add,
    AreaId,
    AtLeast,
    AtMost,
    QuestionError,
    Set,
    hookimpl,
    hooks,
    hookspec,
    step,
)


@hookspec.contribute
def rumours(game) -> list[str]:
    return ["old"]


@hookspec.replace
def password(game) -> object:
    return "sesame"


@pytest.fixture(scope="session")
def answering(start, plugin):
    """A game with one plugin for each answer, in that order."""

    def make(hook, answers, *things):
        def one(number, answer):
            return plugin(f"p{number}", hookimpl(specname=hook)(lambda: answer))

        return start(*(one(*pair) for pair in enumerate(answers)), *things)

    return make


@pytest.mark.parametrize(
    ("answers", "value", "decisive"),
    [
        ([None], 0, None),
        ([Add(2), Add(-5)], -3, "p1"),
        ([Add(2), Set(7)], 9, "p0"),
        ([Set(1), Set(4)], 4, "p1"),
        ([AtLeast(3), Add(1)], 3, "p0"),
        ([AtMost(2), AtLeast(5), Add(9)], 2, "p0"),
        ([Add(1), AtMost(5), AtLeast(0)], 1, "p0"),
    ],
)
def test_numbers_are_adjusted_in_layers(hill, answering, answers, value, decisive):
    game = answering("strength", answers)
    explanation = game.explain("strength", area="hill", seat="red")
    assert hill.strength(game, "hill", "red") == explanation.value == value
    assert (explanation.decisive and explanation.decisive.plugin) == decisive


@pytest.mark.parametrize(
    ("answers", "value"),
    [
        ([Add(["hill"]), Set(["camp"])], ("camp", "hill")),
        ([AtLeast(["wood", "camp"])], ("wood", "camp")),
        ([AtMost(["camp"]), AtLeast(["camp", "hill"])], ("camp",)),
    ],
)
def test_neighbours_are_adjusted_as_a_tuple(answering, answers, value):
    assert hooks.neighbours(answering("neighbours", answers), "marsh", "red") == value


@pytest.mark.parametrize(
    ("answers", "value"),
    [([], None), ([AtMost(1)], 1), ([Add(1)], None), ([AtLeast(2)], None), ([Add(1), Set(2)], 3)],
)
def test_a_move_limit_of_none_is_no_limit(answering, answers, value):
    game = answering("move_limit", answers)
    with game.editing(quiet=False):
        assert hooks.move_limit(game, game.place("hound", "wood")) == value


def test_contributions_are_joined_in_plugin_order(answering):
    game = answering("rumours", ["a", None, ["b", "c"], ()], rumours)
    assert rumours(game) == ["old", "a", "b", "c"]


@pytest.mark.parametrize(
    ("answers", "value"), [([None], "sesame"), (["a", "b", None], "b"), (["a", 0], 0), ([[]], [])]
)
def test_the_last_replacement_wins_even_if_it_is_falsy(answering, answers, value):
    game = answering("password", answers, password)
    assert password(game) == game.explain("password").value == value


def test_reactions_run_in_plugin_order_and_any_event_last(answering):
    ran = []

    @step
    def note(game, word):
        ran.append(word)

    def any_event(event):
        return note("any") if event.name == "figure_placed" else None

    game = answering("figure_placed", [note("a"), [note("b"), note("c")]], note, any_event)
    game.apply("muster in camp")
    assert ran == ["a", "b", "c", "any"]


def test_an_implementation_names_only_the_parameters_that_it_needs(hill, start):
    def strength(seat, area="nowhere"):
        return Add(len(seat + area))

    game = start(strength)
    assert hill.strength(game, seat="red", area="marsh") == 8
    assert game.explain("strength", area="marsh", seat="red").value == 8


def test_cards_answer_after_plugins_by_slot_and_only_while_in_play(hill, answering, find):
    game = answering("strength", [Add(1)])
    with game.editing(quiet=False):
        late = game.play(find(game, "red", "war-cry"), "hill", slot=1)
        early = game.play(find(game, "red", "war-cry"), "hill", slot=0)
    answers = game.explain("strength", area="hill", seat="red").answers
    assert [answer.source for answer in answers] == ["p0", early.id, late.id]
    with game.editing(quiet=False):
        game.discard(early)
    assert hill.strength(game, "hill", "red") == 3
    with game.editing(quiet=False):
        game.shift(late, "wood", 0)
    assert [hill.strength(game, area, "red") for area in ("hill", "wood")] == [1, 3]


def test_a_figures_effects_act_while_it_is_on_the_map(hill, start):
    game = start("[patch.figure.red-scout]\neffects = [{ effect = 'rally', by = 5 }]")
    assert hill.strength(game, "hill", "red") == 0
    with game.editing(quiet=False):
        scout = game.move(game.place("red-scout", "camp"), "hill")
    assert hill.strength(game, "hill", "red") == 6
    with game.editing(quiet=False):
        game.remove(scout)
    assert hill.strength(game, "hill", "red") == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [("Big Drum", 10), ("drum-roll", 10), ("loud", 10), ("War Cry", 1), ("rally", 1), ("x", 11)],
)
def test_suppress_drops_answers_by_rule_plugin_card_or_effect(
    hill, start, plugin, find, name, value
):
    @hookimpl(rule="Big Drum")
    def strength():
        return Add(1, rule="Drum Roll")

    def suppress(hook, seat, arguments):
        return name if (hook, seat, arguments.get("area")) == ("strength", "red", "hill") else None

    louder = "[patch.trick.war-cry.effects.1]\nby = 10"
    game = start(plugin("loud", strength), suppress, louder)
    with game.editing(quiet=False):
        game.play(find(game, "red", "war-cry"), "hill")
    assert hill.strength(game, "hill", "red") == value
    assert game.explain("strength", area="hill", seat="red").value == value
    assert hill.strength(game, "hill", "blue") == 1


def test_a_card_silences_others_but_suppression_cannot_be_suppressed(hill, start, find):
    game = start()
    with game.editing(quiet=False):
        cry = game.play(find(game, "red", "war-cry"), "hill")
        game.play(find(game, "red", "war-cry"), "wood")
        game.play(find(game, "red", "fog"), "hill")
        game.play(find(game, "blue", "fog"), "hill")
    (answer,) = game.explain("strength", area="hill", seat="red").answers
    assert (answer.source, answer.suppressed) == (cry.id, True)
    assert [hill.strength(game, area, "red") for area in ("hill", "wood")] == [0, 2]


def test_a_silenced_card_does_not_resolve(start, find):
    game = start()
    with game.editing():
        game.play(find(game, "blue", "fog"), "hill")
        game.put(find(game, "red", "pickpocket"), "hand", "red")
    unsilenced = game.copy()
    game.apply("play pickpocket to hill")
    unsilenced.apply("play pickpocket to wood")
    assert (game.decision.seat, unsilenced.decision.seat) == ("red", "blue")


@pytest.mark.parametrize("seed", range(5))
def test_a_traced_game_is_the_same_game(load, play_on, seed):
    calls = []
    traced = play_on(load().new_game(seed=seed, trace=calls.append))
    assert traced.digest == play_on(load().new_game(seed=seed)).digest
    assert "strength" in {call.hook for call in calls}


def test_a_trace_reports_arguments_and_answers_until_it_is_stopped(hill, answering):
    game, calls = answering("strength", [Add(1, rule="Drum"), None]), []
    game.trace(calls.append)
    hill.strength(game, "wood", "red")
    game.trace(None)
    hill.strength(game, "wood", "red")
    (call,) = calls
    assert (call.hook, call.arguments) == ("strength", {"area": "wood", "seat": "red"})
    assert [function[:2] for function in call.asked] == ["p0", "p1"]
    assert [str(answer) for answer in call.answers] == ["Drum, from P0: adds 1"]


def test_an_explanation_reads_as_text_and_as_json(answering):
    game = answering("strength", [Add(2, rule="Drum")])
    with game.editing(quiet=False):
        game.place("red-scout", "hill")
    explanation = game.explain("Strength", area="The Hill", seat="RED")
    assert str(explanation) == "strength = 3\n  starts as 1\n  Drum, from P0: adds 2"
    (answer,) = explanation.to_json()["answers"]
    assert {"plugin": "p0", "rule": "Drum", "change": "Add", "value": 2}.items() <= answer.items()


def test_a_figure_in_a_query_is_given_by_id_or_by_kind_and_area(start):
    game = start(hookimpl(specname="move_limit")(lambda figure: Set(len(figure.area))))
    with game.editing(quiet=False):
        game.place("hound", "wood")
        hound = game.place("hound", "marsh")
    named = [hound, hound.id, "hound in marsh", "Hound"]
    assert [game.explain("move_limit", figure=name).value for name in named] == [5, 5, 5, 4]


@pytest.mark.parametrize(
    ("hook", "arguments", "message"),
    [
        ("strenth", {}, "did you mean 'strength'"),
        ("strength", {"area": "hill"}, "seat is missing"),
        ("strength", {"aera": "hill"}, "did you mean 'area'"),
        ("strength", {"area": "hil", "seat": "red"}, "did you mean 'hill'"),
        ("strength", {"area": "hill", "seat": "green"}, "unknown seat 'green'"),
        ("strength", {"area": 3, "seat": "red"}, "area: expected text"),
        ("move_limit", {"figure": "hound"}, "unknown figure in play"),
        ("cost", {}, "takes one argument"),
        ("cost", {"action": "dance"}, "unknown action 'dance'"),
    ],
)
def test_a_bad_query_is_refused(start, hook, arguments, message):
    with pytest.raises(QuestionError, match=message):
        start().explain(hook, **arguments)


def test_a_typed_argument_is_read_by_its_type_and_not_by_the_letters_of_its_annotation(start):
    @hookspec.adjust
    def toll(game, area: AreaId, coin: Literal["mint"], load: int) -> int:
        return len(area) + len(coin) + load

    assert start(toll).explain("toll", area="The Hill", coin="mint", load="2").value == 10
