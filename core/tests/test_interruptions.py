"""Actions out of turn."""

import pytest

import meeplug
from meeplug import Interruption, Phase, PluginError, Refusal, hooks, step

PASS = "do not interrupt"


def boo(*when, seats=None, is_possible=lambda game, seat: True):
    class Boo(Interruption):
        text = "boo"

        def moments(self, rules):
            return when or super().moments(rules)

        def seats(self, game, event):
            return seats or game.seats

        def options(self, game, seat, event):
            return [()] if is_possible(game, seat) else []

        def perform(self, game, seat, action):
            game.score(seat, 1, cause=self.event(game).name)

    return Boo


def passed(game):
    """Pass each window, and list whose they were."""
    found = []
    while game.decision and game.decision.moment:
        found.append((game.decision.seat, game.decision.moment))
        game.apply(PASS)
    return found


def test_each_seat_may_interrupt_after_an_action_as_often_as_it_can(start):
    game = start(boo("action", is_possible=lambda game, seat: game.count(seat, "vp") < 2))
    game.apply("muster in camp")
    assert (game.decision.seat, game.decision.actions) == ("red", (PASS, "boo"))
    game.apply(PASS)
    game.apply("boo")
    game.apply("boo")
    assert (game.decision.seat, game.decision.actions) == ("blue", (PASS,))
    assert passed(game) == [("blue", "action")]
    assert [event.cause for event in game.events(hooks.scored)][-2:] == ["action_taken"] * 2
    assert [event.seat for event in game.events(hooks.interruption_made)] == ["blue", "blue"]
    assert len(game.events(hooks.action_taken)) == 1


def test_a_rule_can_answer_an_interruption(start):
    @step
    def fine(game, seat):
        game.score(seat, -1)

    @meeplug.hookimpl
    def interruption_made(event):
        return fine(event.seat)

    game = start(boo("turn_started"), fine, interruption_made)
    game.apply("boo")
    game.apply("boo")
    assert game.count("red", "vp") == 1


def test_a_moment_may_be_an_event_or_a_phase_of_another_plugin(start, plugin):
    @step
    def nap(game):
        pass

    def phases():
        return Phase("nap", nap, before="turns")

    game = start(plugin("sleepy", nap, phases), boo("nap", "figure_placed", seats=["blue"]))
    assert game.decision.prompt == "You may interrupt as Nap begins."
    assert passed(game) == [("blue", "nap")]
    game.apply("muster in camp")
    assert game.figures("camp")
    assert passed(game) == [("blue", "figure_placed")]


@pytest.mark.parametrize("seed", range(5))
def test_a_game_in_which_nobody_interrupts_is_the_same_game(start, play_on, seed):
    plain, game = play_on(start(seed=seed)), start(boo(), seed=seed)
    for action in plain.history:
        passed(game)
        game.apply(action)
    passed(game)
    assert game.result == plain.result
    assert game.events(whole_game=True) == plain.events(whole_game=True)


def test_who_is_asked_shows_nothing_of_what_they_could_do(start):
    able, unable = start(boo()), start(boo(is_possible=lambda game, seat: False))
    assert able.view(None) == unable.view(None)
    assert passed(able) == passed(unable) != []


def test_one_seats_interruption_is_not_offered_in_the_window_of_another(start, plugin):
    class Hiss(Interruption):
        text = "hiss"

    game = start(plugin("geese", Hiss), boo(seats=["blue"]))
    assert game.decision.actions == (PASS, "hiss")
    game.apply(PASS)
    assert set(game.decision.actions) == {PASS, "hiss", "boo"}


def test_a_rule_can_forbid_an_interruption_but_not_passing(start):
    def forbid(game):
        return Refusal("Silence.")

    game = start(boo(), forbid)
    assert game.decision.actions == (PASS,)
    assert [refusal.sentence for refusal in game.why_not("boo")] == ["Silence."]


def test_a_window_is_saved_and_undone(start, hill, plugin):
    extra = plugin("rude", boo("figure_placed"))
    game = start(extra)
    game.apply("muster in camp")
    before, again = game.digest, meeplug.loads(meeplug.dumps(game), plugins=[hill, extra])
    for each in (game, again):
        each.apply("boo")
    assert again.digest == game.digest
    game.undo()
    assert game.digest == before


def test_no_window_is_left_open_when_the_game_ends(start, play_on):
    assert play_on(start(boo("game_ended", "action"))).result is not None


def test_an_unknown_moment_is_refused(load):
    with pytest.raises(PluginError, match="did you mean 'figure_moved'"):
        load(boo("figure_move"))


def test_rules_without_interruptions_have_no_action_for_them(load):
    assert PASS not in load().all_actions
    assert PASS in load(boo()).all_actions
