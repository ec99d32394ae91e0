"""What a report promises holds however often its run is extended, on games that are made up."""

import math
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from meeplug_workbench._lab.about import About, Entry, Side
from meeplug_workbench._lab.comparison import compare
from meeplug_workbench._lab.impact import impact
from meeplug_workbench._lab.playing import Outcome
from meeplug_workbench._lab.reports.simulation import of_summary
from meeplug_workbench._lab.summary import summarise
from meeplug_workbench._lab.watching import Details, Sighting
from meeplug_workbench.cli import main

TWO, FIVE = ("red", "blue"), ("red", "blue", "green", "gold", "grey")
LOOKS = (12, 18, 27, 40, 60, 90, 135, 200)
RUNS = [60, pytest.param(600, marks=pytest.mark.long)]


def side(seats=TWO, cards=(), has_margin=True):
    entries = [Entry("trick", card, card, "stand-in", "red") for card in cards]
    named = dict(zip(seats, seats, strict=True))
    return Side("hill", "Hill", "hill", [], {}, named, len(seats), named, entries, "", has_margin)


def game(margin, seen=(), blank=()):
    sightings = [Sighting("trick", card, "red", {}) for card in seen]
    details = Details(margins={"red": margin, "blue": -margin}, sightings=sightings)
    blanked = tuple(("trick", card) for card in blank)
    return Outcome(0, TWO, (TWO[margin < 0],), details=details, blanked=blanked)


def with_a_card(chance, effect, games):
    blanks = (chance.random() < 0.5 for _ in range(games))
    return [game(chance.gauss(0, 10) + effect * (not b), ["fog"], ["fog"] * b) for b in blanks]


def fog(games):
    about = About("impact", [side(cards=["fog"])], [])
    return impact(SimpleNamespace(about=about, outcomes=lambda _: games)).cards[0]


def compared(before, after, sides=None):
    journal = SimpleNamespace(
        about=About("compare", sides or [side(), side()], ["new"]),
        outcomes=[before, after].__getitem__,
        pairs=lambda _: zip(before, after, strict=True),
    )
    return {(each.measure, each.id): each for each in compare(journal).differences}


@pytest.mark.parametrize("runs", RUNS)
def test_impact_finds_an_effect_that_is_not_there_in_at_most_one_run_of_twenty(runs):
    def errs(seed):
        games = with_a_card(random.Random(seed), 0, LOOKS[-1])
        return any(fog(games[:look]).beyond_noise for look in LOOKS)

    assert sum(map(errs, range(runs))) <= runs / 20


@pytest.mark.parametrize("runs", RUNS)
def test_compare_finds_a_change_that_is_not_there_in_at_most_one_run_of_twenty(runs):
    def errs(seed):
        chance = random.Random(seed)
        before, after = ([game(chance.gauss(0, 10)) for _ in range(LOOKS[-1])] for _ in TWO)
        found = (each for look in LOOKS for each in compared(before[:look], after[:look]).values())
        return any(each.beyond_noise for each in found)

    assert sum(map(errs, range(runs))) <= runs / 20


@pytest.mark.parametrize("runs", RUNS)
def test_simulate_calls_an_even_game_uneven_in_at_most_one_run_of_twenty(runs):
    def errs(seed):
        chance = random.Random(seed)
        games = [Outcome(0, FIVE, (chance.choice(FIVE),)) for _ in range(LOOKS[-1])]
        reports = (of_summary(summarise(side(FIVE), games[:n]), range(n)) for n in LOOKS)
        return any("No seat is clearly" not in report.sections[0].notes[0] for report in reports)

    assert sum(map(errs, range(runs))) <= runs / 20


@pytest.mark.parametrize("runs", [40, pytest.param(400, marks=pytest.mark.long)])
def test_the_advised_games_settle_an_effect_that_is_as_it_looks_nine_times_in_ten(runs):
    settled = []
    for seed in range(runs):
        chance = random.Random(seed)
        games = with_a_card(chance, 6, 40)
        if (card := fog(games)).more_games and card.more_games < 600:
            settled.append(fog(games + with_a_card(chance, card.effect, card.more_games)))
    assert len(settled) > runs / 4
    assert sum(card.beyond_noise for card in settled) >= 0.8 * len(settled)


def test_a_change_that_has_not_shown_yet_is_not_ruled_out():
    """One game in 20 gains as much as games differ, and the first 12 have none of those."""
    chance = random.Random(1)
    margins = [chance.gauss(0, 10) for _ in range(800)]
    before = [game(margin) for margin in margins]
    after = [game(margin + 10 * (n % 20 == 19)) for n, margin in enumerate(margins)]
    for look in (12, 19, 30, 100, 800):
        found = compared(before[:look], after[:look])
        assert not found["margin", "red"].change.excludes(0.5)
        assert found["length", "rounds"].change.high > 0
    assert found["margin", "red"].beyond_noise


def test_a_change_that_is_rare_and_large_is_left_out_in_at_most_one_run_of_twenty():
    def errs(seed):
        chance = random.Random(seed)
        margins = [chance.gauss(0, 10) for _ in range(60)]
        before = [game(margin) for margin in margins]
        after = [game(margin + 25 * (chance.random() < 0.05)) for margin in margins]
        found = (compared(before[:n], after[:n])["margin", "red"] for n in (27, 40, 60))
        return any(each.change.excludes(1.25) for each in found)

    assert sum(map(errs, range(100))) <= 5


def test_margins_that_never_varied_do_not_make_a_card_certainly_idle():
    card = fog([game(-10.0, ["fog"], ["fog"] * (n % 2)) for n in range(14)])
    assert card.low < 0 < card.high


def test_an_added_seat_with_an_even_share_is_flagged_no_more_often_than_is_said():
    """The exact chance, over every number of its wins in 10 games."""

    def won(seats, winner):
        return Outcome(0, seats, (winner,), details=Details(margins=dict.fromkeys(seats, 0.0)))

    before, sides = [won(FIVE[:4], "red")] * 10, [side(FIVE[:4]), side(FIVE)]
    errs = 0.0
    for wins in range(11):
        after = [won(FIVE, "grey" if n < wins else "red") for n in range(10)]
        found = compared(before, after, sides)
        if found["added-seat", "grey"].beyond_noise:
            errs += math.comb(10, wins) * 0.2**wins * 0.8 ** (10 - wins)
    assert 0 < errs <= 0.05 / len(found)


def test_twelve_games_in_which_a_patch_never_mattered_do_not_make_it_certainly_idle():
    Path("rare.toml").write_text("[patch.upgrade.bloodthirster.effects.1]\nset = 4")
    line = "compare old-world --bot random --adding rare.toml --games 12 --jobs 1"
    text = CliRunner().invoke(main, line.split()).stdout
    assert "+0.00" in text
    assert "+0.00 to +0.00" not in text
