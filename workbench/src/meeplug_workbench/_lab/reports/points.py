"""The findings on scores, on how often cards are used, and on events."""

from collections import Counter
from collections.abc import Iterator

from ..intervals import Estimate
from ..points import Income, Score
from ..summary import Summary
from .findings import Lines, Row, Section, card_label

_CARDS = "Cards"
_BRIEF = 10


def _source(income: Income) -> str:
    return _CARDS if income.kind else income.title


def _by_source(scores: list[Score]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for income in (income for score in scores for income in score.sources):
        totals[_source(income)] += income.mean  # type: ignore[assignment]
    return totals


def headlines(summary: Summary) -> Iterator[str]:
    totals = _by_source(summary.scores)
    if gained := sum(total for total in totals.values() if total > 0):
        source, total = totals.most_common(1)[0]
        yield f"The largest source of {summary.score} is {source}, with {total / gained:.0%}."
    if summary.uses and (best := summary.uses[0]).points > 0:
        yield f"Of the cards, {best.title} scores most: {best.points:.1f} {summary.score} a game."


def sections(summary: Summary) -> Iterator[Section]:
    if summary.scores:
        yield _sources(summary)
        if any(income.kind for score in summary.scores for income in score.sources):
            yield _by_card(summary)
        yield _course(summary)
    if summary.uses:
        yield _uses(summary)
    if summary.events:
        rows = [
            Row(e.id, (f"{e.mean:.2f}", f"{e.games / summary.games:.0%}")) for e in summary.events
        ]
        notes = ["How often each event is announced, the rarest first."]
        yield Section(
            "Events", notes, ("Event", "A game", "Games with it"), rows[::-1], brief=_BRIEF
        )


def _titles(summary: Summary) -> list[str]:
    titles = {seat.id: seat.title for seat in summary.seats}
    return [titles[score.seat] for score in summary.scores]


def _sources(summary: Summary) -> Section:
    each = [_by_source([score]) for score in summary.scores]
    rows = [
        Row(source, tuple(f"{totals[source]:.1f}" for totals in each))
        for source, _ in _by_source(summary.scores).most_common()
    ]
    rows.append(Row("In all", tuple(f"{score.mean:.1f}" for score in summary.scores), marked=True))
    notes = [f"The {summary.score} that each seat gains in a game."]
    return Section("Where points come from", notes, ("Source", *_titles(summary)), rows)


def _by_card(summary: Summary) -> Section:
    each = [{(i.kind, i.id): i.mean for i in score.sources} for score in summary.scores]
    titles = {(i.kind, i.id): i.title for s in summary.scores for i in s.sources if i.kind}
    rows = [
        Row(titles[card], tuple(f"{its[card]:.2f}" if card in its else "" for its in each))
        for card in sorted(titles, key=lambda card: -sum(its.get(card, 0) for its in each))
    ]
    notes = [f"The row {_CARDS} above, card by card."]
    return Section("Points by card", notes, ("Card", *_titles(summary)), rows, brief=_BRIEF)


def _course(summary: Summary) -> Section:
    courses = [score.course for score in summary.scores]
    steps = [str(round + 1) for round in range(max(map(len, courses)))]
    rows = [
        Row(step, tuple(f"{course[at]:.1f}" if at < len(course) else "" for course in courses))
        for at, step in enumerate(steps)
    ]
    series = {
        title: [Estimate(value, value, value) for value in course]
        for title, course in zip(_titles(summary), courses, strict=True)
    }
    notes = [f"Each seat's {summary.score} after each round. Games that are over keep theirs."]
    chart = Lines(f"{summary.score} by round", steps, series)
    columns = ("Round", *_titles(summary))
    return Section("Scores over the rounds", notes, columns, rows, brief=_BRIEF, lines=chart)


def _uses(summary: Summary) -> Section:
    rows = [
        Row(
            card_label(summary, use),
            (
                f"{use.drawn:.2f}" if use.drawn else "",
                f"{use.played:.2f}",
                f"{use.points:.2f}" if use.points else "",
            ),
        )
        for use in summary.uses
    ]
    notes = ["How often in a game each is drawn into a hand and played, and what it scores itself."]
    columns = ("Card", "Drawn", "Played", summary.score or "Points")
    return Section("Cards in use", notes, columns, rows, brief=_BRIEF)
