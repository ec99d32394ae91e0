import pytest

from meeplug import ask, hooks, step


@step
def chosen(game, value):
    game.mark_area("hill", str(getattr(value, "name", value)))


MARKS = "[add.mark]\nwood = {}\ncamp = {}\nblue = {}\n1 = {}\nnay = {}"


@pytest.mark.parametrize(
    ("question", "options", "mark"),
    [
        (ask.area("blue", "?", ["camp", "wood"], chosen), ["choose camp", "choose wood"], "wood"),
        (
            ask.seat("blue", "?", ["red", "blue", "red"], chosen),
            ["choose seat red", "choose seat blue"],
            "blue",
        ),
        (ask.number("blue", "?", range(2), chosen), ["choose number 0", "choose number 1"], "1"),
        (ask.yes_no("blue", "?", chosen("aye"), chosen("nay")), ["yes", "no"], "nay"),
    ],
)
def test_a_stock_question_offers_each_option_once(empty, question, options, mark):
    game = empty(chosen, MARKS).run(question).game
    assert (game.decision.seat, list(game.decision.actions)) == ("blue", options)
    game.apply(options[-1])
    assert game.area("hill").marks == (mark,)


def test_figures_that_play_alike_are_one_option(empty):
    game = empty(chosen).set({"areas.camp.figures": {"red-scout": 3, "hound": 2}}).game
    with game.editing(quiet=False):
        game.wound(game.figures()[2], 1)
    game.run(ask.figure(game, "red", "Which?", game.figures(), chosen))
    assert game.decision.actions == (
        "choose red-scout in camp",
        "choose red-scout in camp #2",
        "choose hound in camp",
    )
    assert game.hint("choose red-scout in camp #2") == "1 wounded"


def test_a_single_option_is_taken_at_once_and_logged(empty):
    game = empty(chosen, MARKS).run(ask.area("red", "Where?", ["camp"], chosen)).game
    assert (game.decision, game.decisions, game.area("hill").marks) == (None, 0, ("camp",))
    assert game.events(hooks.choice_forced)[0].what == "choose camp"
    assert game.log()[-1].text == "Red has no other choice: choose Camp."


def test_a_choice_among_hidden_cards_is_offered_even_if_there_is_one(empty, find):
    game = empty(chosen).game
    game.run(ask.card("red", "Which?", [find(game, "red", "fog")], chosen))
    assert game.decision.actions == ("choose card fog",)


def test_a_turn_is_offered_even_with_one_action(empty):
    assert empty().run(ask.turn("red", "turn")).game.decision.actions == ("rest",)


def test_an_optional_question_can_be_skipped_and_an_empty_one_is_not_put(empty):
    table = (
        empty(chosen, MARKS)
        .run(ask.area("red", "Where?", ["camp"], chosen, optional=True))
        .do("skip")
    )
    assert table.game.area("hill").marks == ()
    assert table.run(ask.area("red", "Where?", [], chosen, optional=True)).game.decision is None


def test_a_wrong_answer_gets_the_question_and_its_options(empty):
    game = empty(chosen, MARKS).run(ask.yes_no("red", "Dare you?", chosen("dared"))).game
    assert game.why_not("rest")[0].sentence == "Dare you? The options are: yes, no."


def test_another_seat_is_asked_in_the_middle_of_a_card(start, find):
    game = start()
    with game.editing():
        game.put(find(game, "red", "pickpocket"), "hand", "red")
    game.apply("play pickpocket to camp")
    assert (game.decision.seat, game.decision.prompt) == ("blue", "Discard which card?")
    game.apply(game.decision.actions[0])
    assert (game.decision.seat, len(game.pile("discard", "blue"))) == ("red", 1)
