import pytest

from meeplug import Phase, QuestionError, SelectionError, hookimpl, hooks, run_phase, step


@step
def tithe(game, seat):
    game.score(seat, 1)


def adding(*phases):
    return hookimpl(specname="phases")(lambda: phases)


def started(game):
    return [event.what for event in game.events(hooks.phase_started)]


def test_a_phase_is_placed_among_its_siblings(load):
    added = adding(
        Phase("end.first", before="end.second"),
        Phase("end.second", before="end.score"),
        Phase("end.third", after="end.score"),
        Phase("end.last"),
        Phase("end.never", scheduled=False),
    )
    game = load(added).new_game(start=False)
    game.run("end")
    parts = [name.removeprefix("end.") for name in started(game)[2:]]
    assert parts == ["end", "first", "second", "score", "third", "check", "last"]


def test_setup_runs_once_and_a_round_phase_every_round_for_each_seat(start):
    added = adding(Phase("setup.tithe", tithe), Phase("dawn", tithe, before="turns"))
    game = start(added, tithe)
    for _ in range(4):
        game.apply("rest")
    assert (game.round, game.phase) == (2, "turns")
    assert [game.count(seat, "vp") for seat in game.seats] == [3, 3]


@pytest.mark.parametrize("name", ["tax-day", "tax_day"])
def test_run_drops_what_was_pending_and_runs_one_phase_for_one_seat(start, name):
    game = start(adding(Phase(name, tithe, scheduled=False)), tithe)
    game.run(name, "Blue")
    assert [game.count(seat, "vp") for seat in game.seats] == [0, 1]
    assert (game.decision, game.result) == (None, None)
    game.run("round")
    assert (game.round, game.decision.seat) == (2, "red")


def test_a_phase_run_from_within_another_returns_to_it(start):
    def figure_placed():
        return run_phase("end.score")

    game = start(figure_placed)
    game.apply("muster in camp")
    assert (started(game)[-1], game.phase) == ("end.score", "turns")


def test_an_unknown_phase_cannot_be_run(start):
    with pytest.raises(QuestionError, match=r"did you mean 'end\.score'"):
        start().run("end.scor")


@pytest.mark.parametrize(
    ("phase", "message"),
    [
        (Phase("turns"), "declared twice"),
        (Phase("ending.tithe"), "unknown parent 'ending'"),
        (Phase("end.tithe", before="end.chek"), "did you mean 'end.check'"),
        (Phase("dawn", tithe("red")), "needs a @step function"),
        (Phase("dawn", before="turns", after="end"), "not both"),
    ],
)
def test_a_phase_that_cannot_be_placed_is_refused(load, phase, message):
    with pytest.raises(SelectionError, match=message):
        load(adding(phase))


@pytest.mark.parametrize(
    ("side", "order"),
    [("after", ["score", "a", "a2", "b", "check"]), ("before", ["a", "a2", "b", "score", "check"])],
)
def test_phases_that_name_one_sibling_run_in_plugin_order(load, plugin, side, order):
    first = adding(Phase("end.a2", after="end.a"), Phase("end.a", **{side: "end.score"}))
    second = adding(Phase("end.b", **{side: "end.score"}))
    game = load(plugin("bb", second), plugin("aa", first)).new_game(start=False)
    game.run("end")
    assert [name.removeprefix("end.") for name in started(game)[3:]] == order
