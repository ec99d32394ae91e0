"""A wrong id or type is an error where it enters, and names whoever gave it."""

import enum
import sys

import pytest
from attrs import frozen

import meeplug
from meeplug import Add, Effect, PluginError, QuestionError, Set, ask, hookimpl, step

WRONG_IDS = {
    "red": [
        lambda game: game.score("Red", 5),
        lambda game: game.count("Red", "vp"),
        lambda game: game.draw("rde"),
        lambda game: game.pile("hand", "Red"),
        lambda game: game.add_tokens("flag", "hill", owner="Red"),
        lambda game: game.place("hound", "hill", by="Red"),
    ],
    "hill": [
        lambda game: game.figures("hil"),
        lambda game: game.cards("Hill"),
        lambda game: game.tokens("flag", "hil"),
        lambda game: game.place("hound", "hlil"),
    ],
    "hound": [lambda game: game.place("huond", "hill"), lambda game: game.stock("hounds")],
    "flag": [lambda game: game.add_tokens("falg", "hill"), lambda game: game.tokens("flg", "hill")],
}


@pytest.mark.parametrize(
    ("meant", "slip"), [(meant, slip) for meant, slips in WRONG_IDS.items() for slip in slips]
)
def test_an_unknown_id_is_refused_with_the_nearest(start, meant, slip):
    game = start()
    before = game.digest
    with pytest.raises(QuestionError, match=f"did you mean '{meant}'"), game.editing():
        slip(game)
    assert game.digest == before


@pytest.mark.parametrize(
    ("kind", "slip"),
    [
        ("counter", lambda game: game.score("red", 2, "grudges")),
        ("counter", lambda game: game.count("red", "grudges")),
        ("counter", lambda game: game.set_count(None, "grudges", 1)),
        ("pile", lambda game: game.put(game.pile("hand", "red")[0], "grudges", "red")),
        ("pile", lambda game: game.pile("grudges")),
        ("mark", lambda game: game.mark_area("hill", "grudges")),
        ("mark", lambda game: game.mark(game.place("hound", "hill"), "grudges")),
    ],
)
def test_a_counter_pile_or_mark_must_be_declared(start, kind, slip):
    game = start()
    with pytest.raises(QuestionError, match=rf"'grudges'.*\[add\.{kind}\.ID\]"), game.editing():
        slip(game)
    game = start(f"[add.{kind}.grudges]")
    with game.editing():
        slip(game)


def test_content_cannot_be_changed(load):
    figures = load().content("figure")
    for change in (lambda: figures.pop("hound"), figures.clear, lambda: figures.update(a=1)):
        with pytest.raises(TypeError):
            change()
    assert "hound" in load().content("figure")


def failure(game, play_on):
    with pytest.raises(PluginError) as caught:
        play_on(game())
    return caught.value


def test_an_exit_is_a_plugins_failure(start, play_on):
    def turn_started():
        sys.exit(0)

    error = failure(lambda: start(turn_started), play_on)
    assert (error.plugin, error.hook) == ("extra", "turn_started")
    assert "sys.exit(0)" in error.problem


def test_a_wrong_answer_that_trips_the_game_is_traced_to_its_giver(start, play_on, plugin, hill):
    def strength():
        return Set(1.5)

    @step
    def roll_strength(game):
        game.roll(hill.strength(game, "hill", "red"))

    def turn_started():
        return roll_strength()

    error = failure(lambda: start(plugin("halves", strength), roll_strength, turn_started), play_on)
    assert (error.plugin, error.hook) == ("halves", "strength")
    assert "a whole number is needed, not 1.5" in error.problem


def test_a_strict_game_checks_every_answer(load, hill):
    def strength():
        return Add(0.5)

    rules = load(strength)
    assert hill.strength(rules.new_game(seed=1), "hill", "red") == 0.5
    with pytest.raises(PluginError, match=r"'extra' failed in strength.*a whole number"):
        hill.strength(rules.new_game(seed=1, strict=True), "hill", "red")


def test_text_is_no_list(start):
    def neighbours():
        return Set("wood")

    with pytest.raises(PluginError, match=r"'extra' failed in neighbours.*a list"):
        meeplug.hooks.neighbours(start(neighbours), "camp", "red")


def test_endless_prompts_are_stopped_and_named(start):
    @step
    def again(game, answer=None):
        return ask.number("red", "Again?", [1, 2], again)

    def turn_started():
        return again()

    game = start(again, turn_started)
    with pytest.raises(PluginError, match=r"'extra' failed.*endless chain of prompts.*again"):
        [game.apply(game.decision.actions[0]) for _ in range(6000)]


def test_a_card_that_never_stops_is_named_with_its_pack(start, play_on):
    @frozen(kw_only=True)
    class Echo(Effect):
        @hookimpl
        def turn_started(self, source):
            return meeplug.resolve([self], source)

        def resolve(self, game, source):
            return meeplug.resolve([self], source)

    pack = meeplug.Pack('[patch.seat.blue]\neffects = ["echo"]', "echoes.toml")
    error = failure(lambda: start(Echo, pack), play_on)
    assert (error.plugin, error.content) == ("extra", "the seat 'blue' of 'echoes'")


def test_a_sign_is_part_of_a_number(start):
    @step
    def keep(game, number):
        game.set_count("red", "coins", number + 10)

    game = start(keep)
    game.run(ask.number("red", "How many?", range(1, 6), keep))
    with pytest.raises(meeplug.IllegalActionError):
        game.apply("choose number -5")
    game.run(ask.number("red", "How many?", range(-5, 6), keep))
    game.apply("choose number -5")
    assert game.count("red", "coins") == 5


def test_a_prompt_loses_the_options_that_an_edit_removes(start):
    @step
    def kill(game, figure):
        game.remove(figure)

    game = start(kill)
    with game.editing():
        figures = [game.place(kind, "hill") for kind in ("hound", "red-scout", "blue-scout")]
    game.run(ask.figure(game, "red", "Kill which?", figures, kill))
    with game.editing():
        game.remove(figures[0])
    assert len(game.decision.actions) == 2
    with game.editing():
        for figure in figures[1:]:
            game.remove(figure)
    assert game.decision is None


def test_a_misplaced_phase_names_its_plugin(load):
    def phases():
        return meeplug.Phase("night", after="trns")

    with pytest.raises(meeplug.SelectionError, match=r"^extra: .*did you mean 'turns'"):
        load(phases)


def test_an_options_default_is_one_value():
    with pytest.raises(TypeError, match=r"the default of 'rounds' is one value, not \[3\]"):
        meeplug.Option("rounds", [3])


@pytest.mark.parametrize("kind", [meeplug.Set, meeplug.Add, meeplug.AtLeast, meeplug.AtMost])
@pytest.mark.parametrize("items", [iter(["camp"]), {"camp": 1}, {"camp": 1}.keys(), range(2)])
def test_an_adjustment_takes_no_generator_or_dict_for_a_single_item(kind, items):
    with pytest.raises(TypeError, match="give a list or a tuple"):
        kind(items).apply(("camp", "hill"))


@pytest.mark.parametrize("values", [["camp"], iter(["camp"])])
def test_except_takes_its_values_one_by_one(values):
    with pytest.raises(TypeError, match=r"Except\(\*areas\)"):
        meeplug.Except(values)


@pytest.mark.parametrize(
    "fields", [{"what": (1, 2)}, {"what": 1}, {"cause": None}, {"amount": 0.5}]
)
def test_an_event_that_a_save_would_alter_is_refused(start, fields):
    game = start()
    with pytest.raises(TypeError, match=f"`{next(iter(fields))}`"), game.editing(quiet=False):
        game.emit(meeplug.hooks.figure_moved, **fields)


@pytest.mark.parametrize("default", [enum.StrEnum("Mode", "easy").easy, 0.5, None])
def test_an_options_default_is_of_a_type_that_can_be_typed(default):
    with pytest.raises(TypeError, match="must be a plain bool, int or str"):
        meeplug.Option("mode", default)
