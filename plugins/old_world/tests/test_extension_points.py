"""What a fan's rule can do to this game, where no shipped card does it."""

from types import SimpleNamespace

import pytest

import meeplug
from meeplug import Gauge, Instead, Manifest, Set, ask, hookimpl, proceed, step
from meeplug import hooks as core

SEATS = ["khorne", "nurgle", "tzeentch"]


@pytest.fixture
def fan(table):
    def lay(*extras, **answers):
        manifest = Manifest(id="fan", title="Fan", game="old-world")
        marked = {name: hookimpl(answer) for name, answer in answers.items()}
        plugin = SimpleNamespace(manifest=manifest, **marked, **{e.__name__: e for e in extras})
        return table("old-world", SEATS, expansions=[plugin])

    return lay


def test_a_rivals_card_acts_for_whoever_plays_it_and_then_goes_home(table):
    t = table("old-world", SEATS).set({"seats.khorne.hand": ["stench-of-death"]})
    t.run("summoning", "khorne").do("play stench-of-death to norsca", "pass")
    t.expect({"areas.norsca.domination": {"khorne": 3, "nurgle": 0}})
    assert meeplug.loads(meeplug.dumps(t.game)).cards("norsca")[0].lender == "nurgle"
    t.run("corruption.dominate").expect({"areas.norsca.corruption": {"khorne": 2, "nurgle": 0}})
    (card,) = t.run("end.clear-cards").game.pile("discard", "nurgle")
    assert (card.name, card.owner, card.lender) == ("stench-of-death", "nurgle", None)


def test_turn_order_rules_drawing_summoning_and_battle(fan):
    t = fan(turn_order=lambda game, phase: Set(game.seats[::-1]))
    t.run("draw")
    assert [event.seat for event in t.game.events(core.cards_drawn)][-3:-1] == ["nurgle", "khorne"]
    t.run("summoning").expect({"to-act": "tzeentch"}).do("pass").expect({"to-act": "nurgle"})
    t.set({"areas.kislev.figures": {"bloodletter": 1, "plaguebearer": 1}})
    t.dice(4, 1, 1).run("battle")
    t.expect({"areas.kislev.figures": {"bloodletter": 0, "plaguebearer": 1}})


@step
def bonus(game):
    game.score("khorne", 1)


@pytest.mark.parametrize(("steps", "events"), [((), []), ((bonus(),), ["battle"])])
def test_a_replaced_phase_still_starts_and_ends_but_a_skipped_one_does_not(fan, steps, events):
    t = fan(bonus, replace_phase=lambda phase: Instead(*steps) if phase == "battle" else None)
    t.run("battle").expect({"seats.khorne.vp": len(steps)})
    for hook in (core.phase_started, core.phase_ended):
        assert [event.what for event in t.game.events(hook)] == events


@pytest.mark.parametrize(("answer", "lepers"), [("yes", 1), ("no", 0)])
def test_a_step_can_be_put_behind_a_question(fan, answer, lepers):
    def replace_step(step):
        return (
            Instead(ask.yes_no("nurgle", "Spare it?", None, step)) if step.name == "kill" else None
        )

    t = fan(replace_step=replace_step).set({"areas.kislev.figures": {"bloodletter": 1, "leper": 1}})
    t.dice(4, 1).run("battle").do(answer)
    t.expect({"areas.kislev.figures.leper": lepers, "to-act": ""})


@pytest.mark.parametrize(("answer", "corruption"), [("yes", 1), ("no", 3)])
def test_an_intercepted_change_can_proceed_whole_or_in_part(fan, answer, corruption):
    def intercept(event):
        if event.name == "tokens_placed" and event.what == "corruption":
            return Instead(ask.yes_no("khorne", "Resist?", proceed(event, 1), proceed(event)))
        return None

    t = fan(intercept=intercept).set({"areas.tilea.figures.leper": 3})
    t.run("corruption.place").do(answer).expect({"areas.tilea.corruption.nurgle": corruption})
    t.run("corruption.place").expect({"to-act": "khorne"})


def test_a_gauge_for_one_viewer_is_shown_to_no_other(fan):
    game = fan(gauges=lambda: Gauge("Bid", 3, seat="nurgle", viewer="nurgle")).game
    seen = {s: any(g["label"] == "Bid" for g in game.view(s)["gauges"]) for s in (*SEATS, None)}
    assert seen == {"khorne": False, "nurgle": True, "tzeentch": False, None: False}
