"""The findings of `impact`."""

from collections.abc import Iterator

from ..impact import FIRST, Effect, Impact, largest_open
from ..intervals import POWER, Estimate
from .comparison import MARGINS
from .findings import (
    TOGETHER,
    Findings,
    Row,
    Section,
    card_label,
    change_cells,
    counted,
    failures,
    setting,
)

_NAMED = 5
_BRIEF = 15
_BLANKS = ", with a pack that empties the effects of the cards that --csv lists as blank"
_LEFT_OUT = (
    "These have no effects to take away, or the game cannot do without them. To measure one whose "
    "rule is in a plugin's code, `compare` the game with a pack that removes it."
)


def of_impact(impact: Impact, seeds: range) -> Findings:
    summary, graded = impact.summary, impact.measure == "margin"
    sections = []
    if impact.cards:
        notes = [
            "In each game a random half of these cards were blank: they kept their printed "
            "numbers, but did nothing. An effect is what a card's text adds to an average game, so "
            "it counts every copy, and the games in which it never comes up.",
            "One that is within noise is drawn towards what its card is seen to do at once, as the "
            "largest of many noisy figures is mostly luck. Its interval is left as it is.",
            *([MARGINS] if graded else []),
            f"Wins change in points. All intervals hold {TOGETHER}; * is a stand-in.",
        ]
        measures = ("Margin", "Interval", "Wins") if graded else ("Wins", "Interval")
        columns = ("Card", "Games", *measures)
        rows = [_row(impact, card) for card in impact.cards]
        table = Section(
            "Cards", notes, (*columns, "Noise"), rows, True, brief=_BRIEF, in_percent=not graded
        )
        sections = [Section("Findings", list(_headlines(impact, seeds))), table]
    if impact.unseen:
        sections.append(Section("Never came up", [f"{', '.join(impact.unseen)}."]))
    if impact.left_out:
        sections.append(Section("Not measured", [f"{', '.join(impact.left_out)}.", _LEFT_OUT]))
    sections += failures("Failed games", summary.failed, _BLANKS)
    notes = setting(counted(impact.games, "game"), seeds, summary)
    return Findings(f"{summary.title}: what each card does", notes, sections)


def _whose(impact: Impact, card: Effect) -> str:
    titles = {seat.id: seat.title for seat in impact.summary.seats}
    titles[FIRST] = "whoever is first offered it"
    return "" if card.seat is None else titles[card.seat]


def _row(impact: Impact, card: Effect) -> Row:
    graded, estimate = impact.measure == "margin", Estimate(card.effect, card.low, card.high)
    effect = change_cells(estimate, 1 if graded else 100, 1)[:2]
    wins = [change_cells(card.wins, 100, 0)[0]] if graded else []
    cells = (f"{card.games:,}", *effect, *wins, "beyond" if card.beyond_noise else "within")
    label = card_label(impact.summary, card, _whose(impact, card))
    return Row(label, cells, estimate, card.beyond_noise)


def _worth(impact: Impact, card: Effect) -> str:
    whom = _whose(impact, card) or "the table"
    if impact.measure == "wins":
        span = f"{card.low:+.0%} to {card.high:+.0%}"
        return f"{card.effect:+.0%} of wins to {whom} ({span})"
    span = f"{card.low:+.1f} to {card.high:+.1f}"
    wins = f"{100 * card.wins.value:+.0f} points of wins"
    return f"{card.effect:+.1f} of margin a game to {whom} ({span}), and about {wins}"


def _headlines(impact: Impact, seeds: range) -> Iterator[str]:
    settled = [card for card in impact.cards if card.beyond_noise]
    for card in sorted(settled, key=lambda card: -abs(card.effect))[:_NAMED]:
        yield f"{card.title} is worth {_worth(impact, card)}."
    if len(settled) > _NAMED:
        yield f"{counted(len(settled) - _NAMED, 'more card')} have effects beyond noise."
    if not settled:
        yield "No card's effect is beyond noise."
    first, *others = impact.cards
    if others and first.effect > 0:
        is_sure = all(other.high < first.low for other in others)
        verdict = "is clearly" if is_sure else "looks"
        worth = "" if first.beyond_noise else f", at {_worth(impact, first)}"
        yield f"{first.title} {verdict} the strongest{worth}."
    if (largest := largest_open(impact.cards)) and (more := largest.more_games):
        yield (
            f"The largest open effect is that of {largest.title}. If it is truly as large as it "
            f"looks, {more:,} more games (--games {len(seeds) + more}) have a {POWER:.0%} chance "
            f"to settle it. {3 * impact.games:,} more would about halve every interval."
        )
