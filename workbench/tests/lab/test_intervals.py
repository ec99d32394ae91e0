import math
import random

import pytest

from meeplug_workbench._lab.intervals import Mean, Means, Rates, level_for, more_games, rate, z_for


def paired(always, lost, gained, never):
    rates = Rates()
    for pair in [(1, 1)] * always + [(1, 0)] * lost + [(0, 1)] * gained + [(0, 0)] * never:
        rates.add(*map(bool, pair))
    return rates


def test_a_rate_reaches_0_and_1_and_is_near_the_normal_curve_in_many_trials():
    assert (rate(0, 20).low, rate(20, 20).high) == (0, 1)
    assert rate(0, 20).high == pytest.approx(1 - rate(20, 20).low)
    reach = z_for(0.95, 10_000) * math.sqrt(0.25 * 0.75 / 10_000)
    many = rate(2_500, 10_000)
    assert (many.low, many.high) == pytest.approx((0.25 - reach, 0.25 + reach), abs=3e-4)


def test_pairing_finds_a_change_that_two_separate_runs_would_miss():
    assert paired(100, 0, 24, 276).difference(0.95).excludes(0)
    assert not Rates(100, 400, 124, 400).difference(0.95).excludes(0)


@pytest.mark.parametrize("counts", [(50, 0, 0, 50), (0, 0, 0, 9), (9, 0, 0, 0), (500, 0, 3, 500)])
def test_games_that_hardly_differ_show_nothing(counts):
    assert not paired(*counts).difference(0.95).excludes(0)


@pytest.mark.parametrize(("same_game", "seated"), [(0, 1), (0.9, 1), (0.9, 0.6)])
def test_five_comparisons_of_equal_rates_raise_few_false_alarms(same_game, seated):
    chance = random.Random(1).random

    def alarm():
        rates = Rates()
        for _ in range(80):
            before = chance() < 0.25
            after = before if chance() < same_game else chance() < 0.25
            rates.add(*(won if chance() < seated else None for won in (before, after)))
        return rates.difference(level_for(5)).excludes(0)

    assert sum(any(alarm() for _ in range(5)) for _ in range(200)) <= 10


def test_a_mean_has_an_interval_once_there_are_ten_values():
    mean = Mean()
    for value in range(1, 11):
        assert mean.estimate(0.95) is None
        mean.add(value)
    assert -1 < mean.estimate(0.95).low < 3.3341  # which is Student's, for one look


@pytest.mark.parametrize("value", [0, 7, 0.1])
def test_values_that_never_varied_still_leave_room(value):
    means = Means()
    for _ in range(12):
        means.add(value, value)
    for found in (means.before.estimate(0.95), means.difference(0.95)):
        assert found.high - found.low > 0.1


@pytest.mark.parametrize("chance", [0.02, 0.2, 0.5])
def test_a_rate_that_is_watched_game_by_game_is_left_out_at_most_one_time_in_twenty(chance):
    """The exact chance that any of the first 80 intervals errs."""
    covered = {0: 1.0}  # the chance of so many hits, with no error so far
    for trials in range(1, 81):
        covered = {
            hits: covered.get(hits, 0) * (1 - chance) + covered.get(hits - 1, 0) * chance
            for hits in range(trials + 1)
            if not rate(hits, trials).excludes(chance)
        }
    assert 0.95 <= sum(covered.values()) < 1


def test_more_games_has_two_figures_and_is_none_for_what_would_take_too_many():
    assert more_games(1.0, 1.0, 100, 0.95) == 2100
    assert more_games(0.001, 1.0, 100, 0.95) is None
