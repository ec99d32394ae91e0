import functools
import math
import random

import pytest

from meeplug_workbench._lab.intervals import Mean, Rates, exact_rate, level_for, rate


def bounds(estimate):
    return pytest.approx((estimate.low, estimate.high), abs=1e-4)


def paired(always, lost, gained, never):
    rates = Rates()
    for pair in [(1, 1)] * always + [(1, 0)] * lost + [(0, 1)] * gained + [(0, 0)] * never:
        rates.add(*map(bool, pair))
    return rates


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_a_rate_has_wilsons_interval(hits, trials, interval):
    assert bounds(rate(hits, trials)) == interval


def test_a_difference_has_newcombes_interval():
    assert bounds(Rates(48, 80, 56, 70).difference(0.95)) == (0.0524, 0.3339)
    assert bounds(paired(36, 2, 12, 0).difference(0.95)) == (0.0569, 0.3404)


def test_pairing_finds_a_change_that_two_separate_runs_would_miss():
    assert paired(100, 0, 12, 288).difference(0.95).excludes(0)
    assert not Rates(100, 400, 112, 400).difference(0.95).excludes(0)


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

    # Without the allowance, about 45 of the 200 would.
    assert sum(any(alarm() for _ in range(5)) for _ in range(200)) <= 16


def test_a_mean_has_students_interval_once_there_are_ten_values():
    mean = Mean()
    for value in range(1, 11):
        assert mean.estimate(0.95) is None
        mean.add(value)
    assert bounds(mean.estimate(0.95)) == (3.3341, 7.6659)


def test_a_rate_has_clopper_and_pearsons_interval_too():
    assert bounds(exact_rate(81, 263, 0.95)) == (0.2527, 0.3676)
    assert bounds(exact_rate(20, 20, 0.95)) == (0.8316, 1)


@pytest.mark.parametrize("chance", [0.05, 0.2, 0.5])
def test_a_rare_cards_interval_errs_no_more_often_than_it_says(chance):
    """The exact chance of a false alarm, for 20 games against 980 and one card among 100."""
    level = level_for(100)

    def errs(of):
        def likely(hits, trials):
            return math.comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)

        of, usual = functools.cache(of), round(980 * chance)
        return sum(
            likely(few, 20) * likely(many, 980)
            for few in range(21)
            for many in range(max(usual - 60, 0), usual + 60)
            if Rates(many, 980, few, 20).difference(level, of).excludes(0)
        )

    assert errs(exact_rate) <= 1 - level
    assert chance == 0.5 or errs(rate) > 1.5 * (1 - level)
