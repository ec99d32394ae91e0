"""A plugin's mistake is put down to that plugin, and the game stays at its last decision."""

import functools
from typing import ClassVar

import pytest
from attrs import define, frozen

import meeplug
from meeplug import (
    ActionType,
    Add,
    Effect,
    Field,
    Instead,
    PluginError,
    Refusal,
    ask,
    hookimpl,
    hookspec,
    step,
)


@step
def stumble(game):
    game.score("red", 5)
    raise KeyError("banana")


@step
def ramble(game):
    return "on and on"


@step
def echo(game):
    game.score("red", 1)


@step
def hoard(game, things):
    pass


def after_muster(hook, value):
    """Answers `hook` with `value`, once a figure is on the map."""
    return hookimpl(specname=hook)(lambda game: value if game.figures() else None)


def test_a_misspelt_hook_or_parameter_is_refused_at_once(load):
    def strenght(seat):
        pass

    def strength(seet="red"):
        pass

    with pytest.raises(PluginError, match=r"'extra'.*did you mean 'strength'\? Mend"):
        load(strenght)
    with pytest.raises(PluginError, match=r"in strength.*did you mean 'seat'"):
        load(strength)


def test_an_effect_with_a_misspelt_hook_is_refused_even_if_no_card_uses_it(load):
    @frozen(kw_only=True)
    class Cheer(Effect):
        @hookimpl
        def strenght(self):
            pass

    with pytest.raises(PluginError, match="did you mean 'strength'"):
        load(Cheer)


def test_an_optional_hook_may_be_absent(load):
    @hookimpl(optionalhook=True)
    def tide_level():
        pass

    assert "extra" in load(tide_level).plugins


def test_a_cached_hook_is_refused(load):
    with pytest.raises(PluginError, match="plain function"):
        load(functools.cache(hookimpl(specname="strength")(lambda: None)))


def test_a_plugin_may_define_a_name_once(load):
    class Rally(Effect):
        pass

    class Muster(Effect):
        id = "rally"

    with pytest.raises(PluginError, match="the effect 'rally' is already defined"):
        load(Rally, Muster)


def test_state_needs_defaults(load, plugin):
    @define
    class Tide:
        level: int

    with pytest.raises(PluginError, match="attrs class with defaults"):
        load(plugin("sea", state=Tide))


def test_bad_declarations_fail_where_they_are_written():
    with pytest.raises(TypeError, match="must be game or rules"):
        hookspec.adjust(lambda seat: 0)
    with pytest.raises(TypeError, match="with parentheses"):
        hookspec.react(lambda game, event: None)
    with pytest.raises(TypeError, match="only plain named parameters"):
        step(lambda game, *seats: None)
    with pytest.raises(TypeError, match="must name each field"):

        class Wave(ActionType):
            text = "wave at {seat}"
            fields: ClassVar = {"area": Field("area")}


@pytest.mark.parametrize(
    ("hook", "value", "message"),
    [
        ("figure_placed", stumble(), "in step 'stumble'.*KeyError: 'banana'"),
        ("figure_placed", ramble(), "in step 'ramble'.*not a step"),
        ("figure_placed", stumble, "in figure_placed.*takes Step"),
        ("figure_placed", ask.yes_no("green", "?", None), "not at the table"),
        ("figure_placed", ask.turn("red", "trun"), "did you mean 'turn'"),
        ("forbid", "no", "in forbid.*takes Refusal"),
        ("forbid", {Refusal("No.")}, "in forbid.*no fixed order"),
        ("forbid", Refusal("No.", aera="camp"), "in forbid.*did you mean 'area'"),
        ("forbid", Refusal("No.", action="mustr"), "in forbid.*did you mean 'muster'"),
        ("forbid", Refusal("No."), "has no legal action"),
        ("action_costs", Add(1), "in action_costs"),
        ("neighbours", ["hill"], "in neighbours.*Set, Add, Multiply"),
        ("strength", Add("two"), "in strength.*does not fit"),
        ("intercept", True, "in intercept"),
        ("replace_phase", False, "in replace_phase"),
        ("replace_step", echo(), "in replace_step"),
    ],
)
def test_a_fault_in_play_names_plugin_hook_and_seed_and_is_rolled_back(start, hook, value, message):
    game = start(after_muster(hook, value), stumble, ramble, echo, seed=77)
    with pytest.raises(PluginError, match=message) as caught:  # noqa: PT012 - whichever fails
        for action in ("muster in camp", "rest", "rest", "rest"):
            before = meeplug.dumps(game)
            game.apply(action)
    assert "extra" in caught.value.plugin
    assert "(seed 77)" in str(caught.value)
    assert meeplug.dumps(game) == before


def test_instead_takes_steps_one_by_one():
    with pytest.raises(TypeError, match="Instead takes steps"):
        Instead([echo(), echo()])


@pytest.mark.parametrize(
    "hook", ["phases", "board", "selection_problems", "gauges", "narrate", "scenario_paths"]
)
def test_an_answer_of_the_wrong_type_is_the_plugins_fault(empty, hook):
    with pytest.raises(PluginError, match=f"'extra' failed in {hook}"):  # noqa: PT012
        game = empty(hookimpl(specname=hook)(lambda: 5)).set({"seats.red.vp": 1}).run("turns").game
        game.view()
        game.log()


@pytest.mark.parametrize("method", ["offers", "perform", "hint"])
def test_an_action_type_that_raises_is_named(start, method):
    members = {"text": "wave", "menu": "turn", method: lambda *args: 1 / 0}
    with pytest.raises(PluginError, match="'extra' failed in action 'wave'"):  # noqa: PT012
        game = start(type("Wave", (ActionType,), members))
        game.hint("wave")
        game.apply("wave")


def test_a_game_goes_on_after_a_fault_as_if_it_had_not_been_tried(start, play_on):
    def card_played(game):
        if not game.history:
            raise ValueError("too early")

    game = start(card_played)
    untouched = game.copy()
    with pytest.raises(PluginError) as caught:
        game.apply(next(action for action in game.decision.actions if "play" in action))
    assert isinstance(caught.value.__cause__, ValueError)
    for each in (game, untouched):
        each.apply("rest")
    assert play_on(game).digest == play_on(untouched).digest


def test_an_interrupt_leaves_the_last_decision(start):
    def figure_placed():
        raise KeyboardInterrupt

    game = start(figure_placed)
    before = game.digest
    with pytest.raises(KeyboardInterrupt):
        game.apply("muster in camp")
    assert game.digest == before


def test_an_endless_chain_of_steps_is_stopped_and_named(start):
    @step
    def again(game):
        return again()

    game = start(hookimpl(specname="figure_placed")(lambda: again()), again)
    with pytest.raises(PluginError, match=r"'extra'.*endless chain.*extra:again"):
        game.apply("muster in camp")
    assert game.figures() == ()


def test_a_hook_that_asks_itself_is_named(hill, start):
    def strength(game, area, seat):
        return Add(hill.strength(game, area, seat))

    with pytest.raises(PluginError, match=r"'extra' failed in strength.*RecursionError"):
        start(strength).view()


def test_a_step_that_cannot_be_saved_is_named(start):
    game = start(hoard)
    game.run([ask.turn("red", "turn"), hoard(["a list"])])
    with pytest.raises(PluginError, match=r"'extra' failed in step 'hoard'.*give ids and tuples"):
        meeplug.dumps(game)


def test_an_expansions_code_is_blamed_even_where_the_game_calls_it_directly(
    hill, tmp_path, monkeypatch
):
    (tmp_path / "fan.py").write_text(
        "from meeplug import *\n"
        "manifest = Manifest(id='fan', title='Fan', game='hill')\n"
        "def broken(*arguments): 1 / 0"
    )
    rules = meeplug.load(hill, [tmp_path / "fan.py"])
    game = rules.new_game(seed=1)
    monkeypatch.setattr(hill, "strength", rules.plugin_manager.get_plugin("fan").broken)
    with pytest.raises(PluginError) as caught:
        game.run("end.score")
    assert (caught.value.plugin, caught.value.hook) == ("fan", "step 'score_hill'")
