"""The verbs, and the events that they and the step loop announce."""

import pytest

from meeplug import (
    AtMost,
    DiceError,
    Instead,
    MeeplugError,
    PluginError,
    Random,
    Result,
    ask,
    hookimpl,
    hooks,
    proceed,
    step,
)
from meeplug.scenarios import Table

LAID = {"areas.camp.figures.red-scout": 1, "areas.camp.tokens.flag": 2}
VERBS = {
    "figure_placed": (lambda g: g.place("hound", "wood"), "Hound appears in Wood."),
    "figure_moved": (
        lambda g: g.move(g.figures()[0], "hill", by="red"),
        "Red moves Red Scout from Camp to Hill.",
    ),
    "figure_removed": (
        lambda g: g.remove(g.figures()[0], by="blue", cause="fog"),
        "Blue removes Red Scout from Camp (Fog).",
    ),
    "figure_wounded": (lambda g: g.wound(g.figures()[0], 2), "Red Scout takes 2 wounds in Camp."),
    "tokens_placed": (lambda g: g.add_tokens("flag", "hill", 9), "Hill gains 2 Flag."),
    "tokens_removed": (lambda g: g.remove_tokens("flag", "camp", 9), "Camp loses 2 Flag."),
    "tokens_moved": (
        lambda g: g.move_tokens("flag", "camp", "wood", by="red"),
        "Red moves 1 Flag from Camp to Wood.",
    ),
    "scored": (lambda g: g.score("red", 3), "Red gains 3 VP."),
    "cards_drawn": (lambda g: g.draw("red", 2), "Red draws 2 cards."),
    "card_played": (lambda g: g.play(fog(g), "hill", by="red"), "Red plays Fog in Hill."),
    "card_discarded": (lambda g: g.discard(fog(g), by="red"), "Red discards Fog."),
}


def fog(game):
    return next(card for card in game.pile("deck", "red") if card.name == "fog")


def listener(hook, heard):
    return hookimpl(specname=hook)(lambda event: heard.append(event))


@pytest.fixture
def game(empty):
    game = empty("[add.mark.tired]").set(LAID).game
    with game.editing(quiet=False):
        yield game


@pytest.mark.parametrize("hook", VERBS)
def test_a_verb_announces_its_event_and_writes_the_log(empty, hook):
    verb, line = VERBS[hook]
    heard = []
    game = empty(listener(hook, heard)).set(LAID).game
    heard.clear()
    with game.editing(quiet=False):
        assert verb(game)
    assert [event.name for event in heard] == [hook]
    assert game.events(getattr(hooks, hook)) == heard
    assert [entry.text for entry in game.log()] == [line]


def test_the_log_says_whose_card_a_rival_discards(game):
    game.discard(game.play(fog(game), "hill", by="red"), by="blue")
    assert game.log()[-1].text == "Blue discards Red's Fog."


@pytest.mark.parametrize("hook", VERBS)
def test_an_intercepted_verb_changes_nothing(empty, hook):
    def intercept(game, event):
        return Instead() if game.tokens("flag", "camp") and event.name == hook else None

    game = empty(intercept).set(LAID).game
    before = game.view("red")
    with game.editing(quiet=False):
        assert not VERBS[hook][0](game)
    assert (game.view("red"), game.events()) == (before, [])


@pytest.mark.parametrize(
    ("hook", "field", "values"),
    [
        ("round_started", "amount", [1]),
        (
            "phase_started",
            "what",
            ["setup", "setup.hands", "turns", "end", "end.score", "end.check"],
        ),
        ("phase_ended", "what", ["setup.hands", "setup", "turns", "end.score"]),
        ("turn_started", "seat", ["red", "blue"]),
        ("action_taken", "what", ["muster", "march", "rest", "rest"]),
        ("action_taken", "amount", [1, 1, 0, 0]),
        ("hill_taken", "seat", ["red"]),
        ("game_ended", "what", ["night falls"]),
    ],
)
def test_the_step_loop_announces_the_course_of_a_game(load, hook, field, values):
    heard = []
    game = load(listener(hook, heard), rounds=1).new_game(["red", "blue"], seed=1)
    for action in ("muster in camp", "march red-scout from camp to hill", "rest", "rest"):
        game.apply(action)
    assert [getattr(event, field) for event in heard] == values


@pytest.mark.parametrize("hook", ["table_cleared", "map_replaced"])
def test_a_scenario_announces_what_it_does_to_the_table(load, hook):
    heard = []
    rules = load(listener(hook, heard))
    Table(rules, setup=True)
    assert heard == []
    Table(rules, map=[["a", "b"]])
    assert len(heard) == 1


def test_events_are_kept_for_this_turn_and_this_round(start):
    game = start()
    for action in ("muster in camp", "rest", "muster in wood"):
        game.apply(action)
    assert [e.seat for e in game.events(hooks.figure_placed)] == ["red", "blue"]
    assert [e.seat for e in game.events(hooks.figure_placed, this_turn=True)] == ["blue"]
    game.apply("rest")
    assert game.events(hooks.figure_placed) == []
    assert [line.round for line in game.log() if line.event.name == "figure_placed"] == [1, 1]


def test_the_log_can_be_read_from_any_line(start, play_on):
    game = play_on(start())
    log = game.log()
    assert [line.text for line in log if line.heading == 1] == ["Round 1", "Round 2", "Round 3"]
    assert all(game.log(line.index) == log[place:] for place, line in enumerate(log))


def test_figures_come_from_a_finite_stock(game):
    first, _, third = (game.place("hound", "wood") for _ in range(3))
    assert (third, game.stock("hound")) == (None, 0)
    assert [game.remove(first), game.remove(first)] == [True, False]
    assert (game.move(first, "hill"), game.stock("hound")) == (None, 1)


def test_a_verb_acts_on_the_figure_as_it_is_now(game):
    (stale,) = game.figures()
    game.wound(stale, 1)
    game.move(stale, "wood")
    game.mark(stale, "tired")
    now = game.figure(stale.id)
    assert (now.area, now.wounds, now.marks) == ("wood", 1, ("tired",))
    assert game.wound(stale, -5).wounds == 0
    assert game.mark(stale, "tired", False).marks == ()


def test_a_card_holds_a_figure_until_it_leaves_play(game):
    cage = game.remember(game.play(fog(game), "hill"), "a note")
    game.remove(game.figures()[0], holder=cage.id)
    assert (len(game.held(cage.id)), game.stock("red-scout")) == (1, 2)
    game.discard(cage)
    assert (game.held(cage.id), game.stock("red-scout")) == ((), 3)
    (spent,) = game.pile("discard", "red")
    assert (spent.id, spent.area, spent.memory) == (cage.id, None, ())


def test_tokens_are_counted_by_owner_and_share_one_supply(game):
    game.add_tokens("flag", "camp", owner="red")
    game.add_tokens("flag", None, 5, owner="blue")
    assert [game.tokens("flag", "camp", owner) for owner in (None, "red", "blue")] == [2, 1, 0]
    assert [game.tokens("flag", "camp"), game.tokens("flag", None)] == [3, 1]
    assert game.token_stock("flag") == 0


def test_a_score_stops_at_zero(game):
    assert [game.score("red", 2), game.score("red", -5), game.count("red", "vp")] == [2, -2, 0]


def test_an_empty_deck_is_rebuilt_from_the_discards(game):
    for card in game.draw("red", 6):
        game.discard(card)
    with (twin := game.copy()).editing():
        assert len(twin.draw("red", 3, discards=None)) == 1
    assert len(game.draw("red", 3)) == 3
    assert [len(game.pile(pile, "red")) for pile in ("hand", "deck", "discard")] == [3, 4, 0]


def test_a_hidden_card_that_goes_to_a_hidden_pile_is_not_named(game):
    game.discard(fog(game), "deck", by="red")
    assert [(line.text, line.event.card) for line in game.log()] == [("Red discards a card.", None)]


def test_finishing_drops_all_that_remained(empty):
    @step
    def win(game):
        game.finish(["blue", "red"], "a truce")
        return gloat("red")

    @step
    def gloat(game, seat):
        game.score(seat, 1)

    def game_ended():
        return gloat("blue")

    game = empty(win, gloat, game_ended).run([win(), gloat("red")]).game
    assert game.result == Result(("red", "blue"), "a truce")
    assert (game.decision, game.count("red", "vp"), game.count("blue", "vp")) == (None, 0, 1)


def test_dice_can_be_scripted(game):
    game.script_dice([6, 1, 7])
    assert game.roll(2) == [6, 1]
    with pytest.raises(DiceError, match="too few"):
        game.roll(2)
    with pytest.raises(DiceError, match="6 sides"), (twin := game.copy()).editing():
        twin.roll(1)
    assert game.script_dice(None) == (7,)
    assert set(game.roll(200)) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    "change",
    [
        *(verb for verb, _ in VERBS.values()),
        lambda g: g.set_count("red", "vp", 3),
        lambda g: g.shuffle("deck", "red"),
        lambda g: g.link("camp", "wood", False),
        lambda g: g.roll(1),
        lambda g: g.random.below(6),
    ],
)
def test_a_change_from_outside_a_step_is_refused(empty, change):
    game = empty().set(LAID).game
    before = game.digest
    with pytest.raises(MeeplugError, match=r"editing\(\)"):
        change(game)
    assert game.digest == before


def test_the_generator_is_splitmix64():
    generator = Random(0)
    assert [generator.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_a_shuffle_can_give_every_order():
    assert len({tuple(Random(seed).shuffled("abc")) for seed in range(60)}) == 6


def test_a_figure_that_is_named_twice_leaves_once(game):
    hound = game.place("hound", "hill")
    game.remove_together([(hound, None, "")] * 2)
    assert game.stock("hound") == game.entry(hound).copies


def test_a_loss_never_raises_a_counter_that_is_below_zero(game):
    game.set_count("red", "vp", -5)
    assert (game.score("red", -1), game.score("red", 2)) == (0, 2)
    assert game.count("red", "vp") == -3


@pytest.mark.parametrize("is_played", [False, True])
def test_an_old_copy_of_a_card_stands_for_the_card_as_it_is_now(game, is_played):
    card = fog(game)
    game.give_card(card, "blue")
    if is_played:
        assert game.play(card, "hill").owner == "blue"
    game.discard(card)
    assert [(c.id, c.owner) for c in game.pile("discard", "blue")] == [(card.id, "blue")]
    assert game.pile("discard", "red") == ()


def test_a_card_that_is_not_in_play_holds_no_figure(game):
    hound = game.place("hound", "hill")
    with pytest.raises(MeeplugError, match="nosuch#9"):
        game.remove(hound, holder="nosuch#9")
    assert game.remove(hound, holder=fog(game).id)
    assert not game.hold(hound, fog(game).id)
    assert game.stock("hound") == game.entry(hound).copies


def test_a_query_cannot_be_emitted(game):
    with pytest.raises(TypeError, match="turn_order is a query"):
        game.emit(hooks.turn_order)


def test_a_figure_that_two_rules_affect_is_listed_once(empty):
    @hookimpl(specname="move_limit")
    def limp(figure):
        return AtMost(1)

    def move_limit(figure):
        return AtMost(2)

    game = empty(limp, move_limit).game
    with game.editing():
        hound = game.place("hound", "hill")
    assert game.affected(hooks.move_limit, (hound,)) == (hound,)


def test_a_step_of_the_core_that_fails_is_blamed_on_the_plugin_that_gave_it(start):
    @hookimpl
    def intercept(event):
        return Instead(proceed(event, 9)) if event.name == "cards_drawn" else None

    with pytest.raises(PluginError, match="proceed cannot redo") as caught:
        start(intercept)
    assert caught.value.plugin == "extra"


def test_it_is_blamed_on_that_plugin_after_a_prompt_too(start):
    @hookimpl
    def intercept(event):
        asking = ask.yes_no("red", "Draw?", proceed(event))
        return Instead(asking) if event.name == "cards_drawn" else None

    game = start(intercept)
    with pytest.raises(PluginError, match="proceed cannot redo") as caught:
        game.apply("yes")
    assert caught.value.plugin == "extra"


def test_a_plugin_tells_two_like_figures_apart(empty):
    @hookimpl
    def figure_differences(figure, other):
        return "collar" if figure.area == "hill" else None

    for laid, count in ((empty(), 1), (empty(figure_differences), 2)):
        with laid.game.editing():
            hounds = [laid.game.place("hound", "hill") for _ in range(2)]
        assert len(laid.game.distinct(hounds)) == count


def test_events_are_asked_for_by_their_hook_and_not_by_its_name(start):
    with pytest.raises(TypeError, match=r"such as hooks\.figure_moved"):
        start().events("figure_moved")
