"""The findings in words and rows, which the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from .cards import FEWEST_GAMES, Association
from .comparison import Comparison, Difference
from .intervals import CONFIDENCE, Estimate
from .summary import Failure, Length, Share, Summary

_SURE = f"{CONFIDENCE:.0%}"
_SEEDS_SHOWN = 20
_ERRORS_SHOWN = 10


@frozen
class Row:
    """A table's row. A chart draws its `estimate`, and picks it out if it is `marked`."""

    label: str
    cells: tuple[str, ...]
    estimate: Estimate | None = None
    marked: bool = False


@frozen
class Section:
    """`rows` are shares from 0, with a `reference` to hold them against, or else `changes`."""

    heading: str
    notes: Sequence[str] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Row] = ()
    changes: bool = False
    reference: float | None = None
    histogram: Mapping[int, int] | None = None
    brief: int | None = None  # how many rows to show at first


@frozen
class Findings:
    title: str
    notes: Sequence[str]
    sections: Sequence[Section]


def of_summary(summary: Summary, seeds: range) -> Findings:
    sections = []
    if summary.rounds and summary.decisions:
        lengths = [_length("Rounds", summary.rounds), _length("Decisions", summary.decisions)]
        sections = [
            _wins(summary),
            Section(
                "How games end", (), _share_columns("Ending", "Games"), _shares(summary.endings)
            ),
            Section("Length", lengths, histogram=summary.games_by_rounds),
            _cards(summary),
        ]
    notes = [_extent(_count(summary.games, "game"), seeds), *_setting(summary)]
    return Findings(summary.title, notes, [*sections, *_failures("Failed games", summary.failed)])


def of_comparison(comparison: Comparison, seeds: range) -> Findings:
    before, after, added = comparison.before, comparison.after, " and ".join(comparison.adding)
    columns = ("Without", "With", "Change", "Interval", "Noise")
    sections = [Section("Verdict", _verdict(comparison))] if comparison.games else []
    for heading, label, measures in (
        ("Wins", "Seat", ("wins", "added-seat")),
        ("How games end", "Ending", ("ending",)),
        ("Length", "Mean", ("length",)),
    ):
        if found := [d for d in comparison.differences if d.measure in measures]:
            rows = list(map(_difference, found))
            sections.append(Section(heading, _seating(found), (label, *columns), rows, True))
    sections += _failures(f"Failed games without {added}", before.failed)
    sections += _failures(f"Failed games with {added}", after.failed)
    notes = [_extent(f"{_count(comparison.games, 'game')} on each side", seeds), *_setting(after)]
    return Findings(f"{before.title}, without and with {added}", notes, sections)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _extent(games: str, seeds: range) -> str:
    return f"{games}, simulated from seeds {seeds[0]} to {seeds[-1]}."


def _setting(summary: Summary) -> list[str]:
    seats: dict[str, list[str]] = {}
    for seat, bot in summary.bots.items():
        seats.setdefault(bot, []).append(seat)
    bots = "; ".join(
        f"{bot} for {', '.join(its) if len(seats) > 1 else 'every seat'}"
        for bot, its in seats.items()
    )
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in summary.options.items())
    used = summary.stand_ins
    played = f", and {used.plays / used.of_plays:.0%} of the cards played" if used.of_plays else ""
    return [
        *([f"Options: {options}."] if options else []),
        f"Bots: {bots}. The figures depend on these bots: people will play differently.",
        f"Stand-in content: {used.entries} of {used.of_entries} entries{played}.",
    ]


def _share_columns(label: str, counted: str) -> tuple[str, ...]:
    return label, counted, "Rate", f"{_SURE} interval"


def _shares(shares: Iterable[Share]) -> list[Row]:
    return [
        Row(
            share.title,
            (
                f"{share.count:,} of {share.games:,}",
                f"{share.rate.value:.1%}",
                f"{share.rate.low:.1%} to {share.rate.high:.1%}",
            ),
            share.rate,
        )
        for share in shares
    ]


def _wins(summary: Summary) -> Section:
    columns = _share_columns("Seat", "Wins")
    if summary.together:
        together = "In every game the seats won or lost together."
        notes = [together if summary.together.count else "Nobody won any game."]
        return Section("Wins", notes, columns, _shares([summary.together]))
    notes = [f"An even share is {summary.even_share:.1%}."]
    if summary.shared_wins:
        notes += [
            f"The win was shared in {_count(summary.shared_wins, 'game')}; it counts for each."
        ]
    if summary.no_winner:
        notes += [f"Nobody won in {_count(summary.no_winner, 'game')}."]
    rows = _shares(summary.seats)
    return Section("Wins", [" ".join(notes)], columns, rows, reference=summary.even_share)


def _length(label: str, length: Length) -> str:
    sure = length.interval
    interval = f" ({_SURE} interval {sure.low:.1f} to {sure.high:.1f})" if sure else ""
    spread = f"median {length.median}, from {length.least} to {length.most}"
    return f"{label}: mean {length.mean:.1f}{interval}, {spread}."


def _cards(summary: Summary) -> Section:
    judged = [card for card in summary.cards if card.difference]
    if not judged:
        note = f"No card has the {FEWEST_GAMES} games with it and without it that a figure needs."
        return Section("Cards and winning", [note])
    notes = [
        "Win rates in the games with a card or upgrade (played so many times or more), and in the "
        "others. This is association, not cause: a seat that is ahead, or a long game, sees more "
        "cards. To measure a card's effect, remove it with a data pack and run compare.",
        f"Beyond noise: {sum(card.beyond_noise for card in judged)} of {len(judged)}, by "
        f"intervals that all hold together at {_SURE}. The clearest come first; * is a stand-in.",
    ]
    titles = {seat.id: seat.title for seat in summary.seats}
    columns = ("Card", "Times", "Games", "With", "Others", "Gap", "Interval", "Noise")
    rows = [_card(card, titles) for card in summary.cards]
    return Section("Cards and winning", notes, columns, rows, True, brief=min(len(judged), 12))


def _card(card: Association, titles: Mapping[str, str]) -> Row:
    label = card.title + "*" * (card.provenance == "stand-in")
    label += f" ({titles[card.seat]})" if card.seat else ""
    others = f"{card.other_wins / card.other_games:.0%}" if card.other_games else ""
    cells = (f"{card.times}+", f"{card.games:,}", f"{card.wins / card.games:.0%}", others)
    return Row(label, cells + _change(card.difference, 100, 0), card.difference, card.beyond_noise)


def _change(change: Estimate | None, scale: int, digits: int) -> tuple[str, str, str]:
    if change is None:
        return "", "", "too few games"
    value, low, high = (
        f"{x * scale:+z.{digits}f}" for x in (change.value, change.low, change.high)
    )
    return value, f"{low} to {high}", "beyond" if change.excludes(0) else "within"


def _difference(found: Difference) -> Row:
    if found.measure == "length":
        cells = (f"{found.before:.2f}", f"{found.after:.2f}", *_change(found.change, 1, 2))
        return Row(found.title, cells, None, found.beyond_noise)
    before = f"({found.before:.1%})" if found.measure == "added-seat" else f"{found.before:.1%}"
    cells = (before, f"{found.after:.1%}", *_change(found.change, 100, 1))
    return Row(found.title, cells, found.change, found.beyond_noise)


def _seating(differences: Sequence[Difference]) -> list[str]:
    added = [found.title for found in differences if found.measure == "added-seat"]
    return [f"{title} is new, and is held against an even share (in brackets)." for title in added]


def _verdict(comparison: Comparison) -> list[str]:
    found = [_sentence(each) for each in comparison.differences if each.beyond_noise]
    if comparison.identical == comparison.games:
        found = ["No difference is beyond noise: every seed ended in the same position."]
    elif not found:
        found = ["No difference is beyond noise. One within an interval may show with more games."]
    else:
        found.append("Any other difference may be noise.")
    method = (
        f"Rates change in percentage points. The {len(comparison.differences)} intervals are "
        f"paired by seed, and widened so that all hold together at {_SURE}."
    )
    return [*found, method]


def _sentence(found: Difference) -> str:
    more = "more" if found.after > found.before else "less"
    shift = f"from {found.before:.1%} to {found.after:.1%}"
    if found.measure == "length":
        more = "more" if found.after > found.before else "fewer"
        text = f"games take {more} {found.id}, from {found.before:.2f} to {found.after:.2f}"
    elif found.measure == "ending":
        text = f'games end {more} often by "{found.title}", {shift}'
    elif found.measure == "added-seat":
        text = f"{found.title} wins {found.after:.1%}, {more} than an even {found.before:.1%}"
    else:
        text = f"{found.title} wins {more} often, {shift}"
    if found.from_seating and found.change:
        explains = (
            "does not explain" if found.change.excludes(found.from_seating) else "may explain"
        )
        alone = found.before + found.from_seating
        text += f"; the table's size, which alone would give {alone:.1%}, {explains} that"
    return f"Beyond noise: {text}."


def _failures(heading: str, failed: Sequence[Failure]) -> list[Section]:
    seeds: dict[str, list[int]] = {}
    for failure in failed:
        seeds.setdefault(failure.error, []).append(failure.seed)
    notes = [
        f"Left out of the figures, which may bias them: {_count(len(failed), 'game')}. "
        "--json and --csv list every one, and `meeplug play` with its --seed repeats it."
    ]
    for error, its in list(seeds.items())[:_ERRORS_SHOWN]:
        shown = ", ".join(map(str, its[:_SEEDS_SHOWN]))
        rest = f" and {len(its) - _SEEDS_SHOWN:,} more" * (len(its) > _SEEDS_SHOWN)
        notes.append(f"Seed{'s' * (len(its) > 1)} {shown}{rest}: {error}")
    return [Section(heading, notes)] if failed else []
