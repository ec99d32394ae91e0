"""pluggy is the one registry: what someone who knows it from pytest would try."""

import itertools
import pickle

import attrs
import pluggy
import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplug
from meeplug import (
    Add,
    AtLeast,
    AtMost,
    Effect,
    PluginError,
    QuestionError,
    SelectionError,
    Set,
    hookimpl,
    hooks,
    hookspec,
    step,
)

ASKED = {"area": "hill", "seat": "red"}


@hookspec.contribute
def rumours(game) -> list[str]:
    return []


@hookspec.replace
def password(game) -> str:
    return "sesame"


def answer(hook, value, **options):
    return hookimpl(specname=hook, **options)(lambda: value)


def wrapper(hook, change, **options):
    def wrap():
        return change((yield))

    return hookimpl(specname=hook, wrapper=True, **options)(wrap)


@pytest.fixture(scope="session")
def crying(start, plugin, find):
    """A game with a plugin for each part, in that order, and a War Cry on the hill."""

    def make(*parts, also=()):
        game = start(*(plugin(f"p{n}", part) for n, part in enumerate(parts)), *also)
        with game.editing(quiet=False):
            game.play(find(game, "red", "war-cry"), "hill")
        return game

    return make


def test_each_plugin_is_registered_once_under_its_id(hill, load, plugin):
    drum = plugin("drum", answer("strength", Add(1)))
    manager = load(drum).plugin_manager
    assert isinstance(manager, pluggy.PluginManager)
    assert manager.list_name_plugin() == [("hill", hill), ("drum", drum), ("meeplug", hooks)]
    assert manager.get_hookcallers(drum) == [manager.hook.strength]
    assert manager.hook.strength.spec.argnames == ("game", "area", "seat")


def test_the_managers_call_gives_the_answers_of_plugins_and_effects(crying):
    game = crying(answer("strength", Add(1), rule="Drum"))
    manager = game.rules.plugin_manager
    answers = manager.hook.strength(game=game, **ASKED)
    assert [(a.rule, a.value) for a in answers] == [("Drum", Add(1)), ("War Cry", Add(2))]
    without = manager.subset_hook_caller("evaluate", [manager.get_plugin("hill")])
    assert manager.hook.evaluate(game=game, seat="red")
    assert not without(game=game, seat="red")
    extra = manager.hook.strength.call_extra([lambda seat: Add(9)], {"game": game, **ASKED})
    assert [a.value.value for a in extra] == [1, 2, 9]
    with pytest.raises(QuestionError, match=r"positions\.build"):
        manager.hook.strength(game={"my": "state"}, **ASKED)


@pytest.mark.parametrize(
    "change",
    [
        lambda manager: manager.register(object()),
        lambda manager: manager.unregister(name="hill"),
        lambda manager: manager.set_blocked("hill"),
        lambda manager: manager.add_hookspecs(hooks),
        lambda manager: manager.load_setuptools_entrypoints("meeplug"),
    ],
)
def test_a_loaded_manager_cannot_be_changed(load, change):
    manager = load().plugin_manager
    with pytest.raises(SelectionError, match=r"meeplug\.load"):
        change(manager)
    assert [name for name, _ in manager.list_name_plugin()] == ["hill", "meeplug"]


def test_a_monitor_sees_play_even_in_a_game_under_way_until_it_is_undone(load, play_on):
    rules = load("[patch.figure.red-scout]\neffects = ['rally']", rounds=4)
    before, after = [], []
    game = play_on(rules.new_game(seed=3), 5)
    with game.editing(quiet=False):
        game.place("red-scout", "hill")
    unwatched = play_on(game.copy())
    undo = rules.plugin_manager.add_hookcall_monitoring(
        lambda hook, impls, arguments: before.append(hook),
        lambda outcome, hook, impls, arguments: after.append((hook, outcome.get_result())),
    )
    try:
        play_on(load(rounds=5).new_game(seed=3))
        assert before == []
        assert play_on(game).digest == unwatched.digest
    finally:
        undo()
    assert {"strength", "round_started", "forbid"} <= set(before)
    assert {a.rule for hook, answers in after if hook == "strength" for a in answers} >= {"Rally"}
    seen = len(before)
    play_on(rules.new_game(seed=3))
    assert len(before) == len(after) == seen


@pytest.mark.parametrize("mark", [hookimpl, pluggy.HookimplMarker("meeplug")])
def test_tryfirst_wins_and_trylast_loses_whatever_the_order_of_plugins(hill, crying, mark):
    def setting(value, **options):
        return mark(specname="strength", **options)(lambda: Set(value))

    for parts in itertools.permutations(
        [setting(10, tryfirst=True), setting(20), setting(30, trylast=True)]
    ):
        game = crying(*parts)
        explanation = game.explain("strength", **ASKED)
        assert hill.strength(game, **ASKED) == explanation.value == 12
        assert [a.value.value for a in explanation.answers] == [30, 20, 2, 10]


def test_tryfirst_replaces_and_comes_first_in_a_list(crying):
    places = {"last": {"trylast": True}, "a": {}, "first": {"tryfirst": True}, "b": {}}
    parts = [answer(h, word, **o) for h in ("rumours", "password") for word, o in places.items()]
    game = crying(*parts, also=[rumours, password])
    assert rumours(game) == game.explain("rumours").value == ["first", "a", "b", "last"]
    assert password(game) == game.explain("password").value == "first"


@frozen(kw_only=True)
class Meek(Effect):
    @hookimpl(trylast=True)
    def strength(self):
        return Set(50)


def test_an_effect_can_try_last_too(hill, crying):
    pack = "[patch.trick.war-cry]\neffects = ['meek']"
    assert hill.strength(crying(answer("strength", Set(7)), also=[Meek, pack]), **ASKED) == 7


@pytest.mark.parametrize(
    ("change", "value"),
    [
        (lambda answers: answers, 3),
        (lambda answers: [a for a in answers if a.rule != "War Cry"], 1),
        (lambda answers: (a for a in answers if a.rule == "War Cry"), 2),
        (lambda answers: filter(lambda a: a.plugin == "p0", answers), 1),
        (lambda answers: [attrs.evolve(a, value=Add(20)) for a in answers], 40),
        (lambda answers: (*answers, AtLeast(9)), 9),
    ],
)
def test_a_wrapper_sees_effects_and_returns_any_iterable(hill, crying, change, value):
    game = crying(answer("strength", Add(1)), wrapper("strength", change))
    assert hill.strength(game, **ASKED) == game.explain("strength", **ASKED).value == value


def test_a_wrappers_bare_answer_is_its_own(crying):
    game = crying(wrapper("strength", lambda answers: [Add(4)], rule="Echo"))
    assert list(map(str, game.explain("strength", **ASKED).answers)) == ["Echo, from P0: adds 4"]


def never_yields():
    return []
    yield


def yields_twice():
    yield
    yield


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (wrapper("strength", lambda answers: None), "must return a list of answers, not None"),
        (wrapper("strength", lambda answers: ["much"]), "it answered 'much'"),
        (wrapper("strength", lambda answers: (1 / 0 for _ in answers)), "ZeroDivisionError"),
        (hookimpl(specname="strength", wrapper=True)(never_yields), "must yield once"),
        (hookimpl(specname="strength", wrapper=True)(yields_twice), "yields twice"),
        (hookimpl(specname="strength")(lambda: {}["key"]), "KeyError: 'key'"),
    ],
)
def test_a_fault_is_put_down_to_its_plugin_among_sound_wrappers(hill, crying, faulty, message):
    game = crying(wrapper("strength", list), faulty, wrapper("strength", list))
    for ask in (lambda: hill.strength(game, **ASKED), lambda: game.explain("strength", **ASKED)):
        with pytest.raises(PluginError, match=message) as caught:
            ask()
        assert (caught.value.plugin, caught.value.hook) == ("p1", "strength")


def test_a_wrapper_can_recover_from_anothers_error(hill, crying):
    @hookimpl(wrapper=True)
    def strength():
        try:
            return (yield)
        except PluginError:
            return [Set(5)]

    game = crying(hookimpl(specname="strength")(lambda: 1 / 0), strength)
    assert hill.strength(game, **ASKED) == 5


def test_what_pluggy_would_call_wrongly_is_refused_at_load_with_the_remedy(load):
    async def strength():
        pass

    class Cloak(Effect):
        @hookimpl(wrapper=True)
        def strength(self):
            return (yield)

    for part, message in [
        (hookimpl(specname="strength", hookwrapper=True)(lambda: (yield)), "write wrapper=True"),
        (answer("strength", None, wrapper=True), "must take `answers = yield`"),
        (strength, "not an async one"),
        (Cloak, "cannot be a wrapper"),
    ]:
        with pytest.raises(PluginError, match=f"'extra' failed in strength.*{message}"):
            load(part)


def test_parameters_may_be_keyword_only(hill, crying):
    class Bellow(Effect):
        @hookimpl
        def strength(self, *, seat, source):
            return Add(100) if seat == source.owner else None

    def strength(seat, /, *, area):
        return Add(len(seat + area))

    game = crying(strength, also=[Bellow, "[patch.trick.war-cry]\neffects = ['bellow']"])
    assert hill.strength(game, **ASKED) == game.explain("strength", **ASKED).value == 107


def test_any_iterator_contributes_its_items(crying):
    shouting = hookimpl(specname="rumours")(lambda: map(str.upper, "ab"))
    assert rumours(crying(shouting, also=[rumours])) == ["A", "B"]


def test_an_explanation_can_be_pickled(crying):
    explanation = crying().explain("strength", **ASKED)
    assert pickle.loads(pickle.dumps(explanation)) == explanation


def test_undo_and_a_failed_action_keep_the_trace(hill, crying):
    game, calls = crying(hookimpl(specname="figure_placed")(lambda: 1 / 0)), []
    game.trace(calls.append)
    game.apply("rest")
    game.undo()
    with pytest.raises(PluginError):
        game.apply("muster in camp")
    calls.clear()
    hooks.evaluate(game, "red")
    assert "evaluate" in [call.hook for call in calls]


@step
def note(game, word):
    pass


@frozen(kw_only=True)
class Chant(Effect):
    """Answers a query, a list, an event and every event."""

    word: str

    @hookimpl
    def any_event(self, source):
        return note(f"any {self.word} {source.id}")

    @hookimpl
    def figure_placed(self, source):
        return note(f"{self.word} {source.id}")

    @hookimpl
    def rumours(self, source):
        return [self.word, source.id]

    @hookimpl
    def strength(self, source):
        return Set(len(self.word), rule=self.word)


CHANTS = """
[patch.trick.war-cry]
effects = [{ effect = "chant", word = "war" }, "rally"]
[patch.figure.hound]
effects = [{ effect = "chant", word = "howl" }]
[patch.seat.blue]
effects = [{ effect = "chant", word = "anthem" }]
"""
CHANGES = st.builds(
    lambda kind, value, rule: kind(value, rule),
    st.sampled_from([Set, Add, AtLeast, AtMost]),
    st.integers(-5, 5),
    st.sampled_from(["", "Drum"]),
)
WORDS = st.lists(st.sampled_from("abc"), max_size=2)
NOTES = WORDS.map(lambda words: list(map(note, words)))
ANSWERS = {"strength": CHANGES, "rumours": WORDS, "figure_placed": NOTES, "any_event": NOTES}
ORDERS = st.sampled_from([{}, {}, {}, {}, {"tryfirst": True}, {"trylast": True}])
PARTS = st.one_of(
    st.builds(lambda value, order, h=hook: answer(h, value, **order), st.none() | values, ORDERS)
    for hook, values in ANSWERS.items()
)
WRAPS = st.sampled_from([list, reversed, lambda answers: answers[1:]])
SILENCED = st.sets(st.sampled_from(["p0", "p1", "Drum", "howl", "war-cry", "blue", "chant", "x"]))


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(PARTS, max_size=5), st.lists(WRAPS, max_size=2), SILENCED, st.booleans())
def test_play_and_pluggys_own_call_give_the_same_answers_in_order(
    crying, parts, wraps, silenced, by_id
):
    def suppress(game):
        return [*sorted(silenced), *[figure.id for figure in game.figures("wood") if by_id]]

    def both_ways(*more):
        game = crying(*parts, *more, also=[Chant, CHANTS, rumours, note, suppress])
        with game.editing():
            event = meeplug.Event(
                "figure_placed", "red", "hill", figure=game.place("hound", "wood")
            )
        with game.editing(quiet=False):
            game.place("hound", "camp")
        found = []
        for hook, rest in [("strength", ASKED), ("rumours", {}), (event.name, {"event": event})]:
            played = game._dispatcher.answers(hook, (game, *rest.values()))
            called = getattr(game.rules.plugin_manager.hook, hook)(game=game, **rest)
            found.append([(value, provider.plugin) for value, provider, _ in played])
            assert found[-1] == [(each.value, each.plugin) for each in called]
        return found

    # Play takes the fast loop where it can. A wrapper that changes nothing sends it to pluggy.
    assert both_ways() == both_ways(*(wrapper(hook, list) for hook in ANSWERS))
    both_ways(*(wrapper(hook, change) for hook in ANSWERS for change in wraps))
