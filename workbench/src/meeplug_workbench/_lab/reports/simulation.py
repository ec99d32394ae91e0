"""The findings of `simulate`."""

from collections.abc import Iterable, Iterator, Mapping

from ..cards import FEWEST_GAMES, Association
from ..intervals import level_for, rate
from ..summary import Length, Share, Summary
from . import points
from .findings import (
    SURE,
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


def of_summary(summary: Summary, seeds: range) -> Findings:
    sections = []
    if summary.rounds and summary.decisions:
        lengths = [_length("Rounds", summary.rounds), _length("Decisions", summary.decisions)]
        sections = [
            Section("Findings", list(_headlines(summary))),
            _wins(summary),
            Section(
                "How games end", (), _share_columns("Ending", "Games"), _shares(summary.endings)
            ),
            Section("Length", lengths, histogram=summary.games_by_rounds),
            *points.sections(summary),
            _cards(summary),
        ]
    notes = setting(counted(summary.games, "game"), seeds, summary)
    return Findings(summary.title, notes, [*sections, *failures("Failed games", summary.failed)])


def _headlines(summary: Summary) -> Iterator[str]:
    if table := summary.together:
        span = f"{table.rate.low:.0%} to {table.rate.high:.0%}"
        yield f"The table wins {table.rate.value:.0%} of its games ({span})."
    else:
        sides, noun = summary.teams or summary.seats, "team" if summary.teams else "seat"
        even, level = summary.even_share or 0, level_for(len(sides))
        uneven = [s for s in sides if rate(s.count, s.games, level).excludes(even)]
        for seat in sorted(uneven, key=lambda seat: -seat.rate.value):
            more = "more" if seat.rate.value > even else "less"
            who = f"The team {seat.title}" if summary.teams else seat.title
            yield f"{who} wins {seat.rate.value:.0%}, clearly {more} than its share."
        if not uneven:
            yield f"No {noun} is clearly off an even share of the wins, which is {even:.0%}."
    usual, rounds = summary.endings[0], summary.rounds.mean if summary.rounds else 0
    yield f'Games take {rounds:.1f} rounds, and {usual.rate.value:.0%} end by "{usual.title}".'
    yield from points.headlines(summary)
    yield "To learn which card is too strong, run `meeplug impact` on the same selection."


def _share_columns(label: str, counted: str) -> tuple[str, ...]:
    return label, counted, "Rate", f"{SURE} interval"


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
    columns = _share_columns("Team" if summary.teams else "Seat", "Wins")
    if summary.together:
        together = "In every game the seats won or lost together."
        notes = [together if summary.together.count else "Nobody won any game."]
        return Section("Wins", notes, columns, _shares([summary.together]))
    notes = [f"An even share is {summary.even_share:.1%}."]
    if summary.shared_wins and not summary.teams:
        notes += [
            f"The win was shared in {counted(summary.shared_wins, 'game')}; it counts for each."
        ]
    if summary.no_winner:
        notes += [f"Nobody won in {counted(summary.no_winner, 'game')}."]
    rows = _shares(summary.teams or summary.seats)
    return Section("Wins", [" ".join(notes)], columns, rows, reference=summary.even_share)


def _length(label: str, length: Length) -> str:
    sure = length.interval
    interval = f" ({SURE} interval {sure.low:.1f} to {sure.high:.1f})" if sure else ""
    spread = f"median {length.median}, from {length.least} to {length.most}"
    return f"{label}: mean {length.mean:.1f}{interval}, {spread}."


def _cards(summary: Summary) -> Section:
    judged = [card for card in summary.cards if card.difference]
    if not judged:
        note = f"No card has the {FEWEST_GAMES} games with it and without it that a figure needs."
        note += " `meeplug impact` measures what each one causes."
        return Section("Cards and winning", [note])
    notes = [
        "Win rates in the games with a card or upgrade (played so many times or more), and in the "
        "others. This is association, not cause: a seat that is ahead, or a long game, sees more "
        "cards. To measure what a card causes, run `meeplug impact`.",
        f"Beyond noise: {sum(card.beyond_noise for card in judged)} of {len(judged)}, by "
        f"intervals that all hold {TOGETHER}. The clearest come first; * is a stand-in.",
    ]
    titles = {seat.id: seat.title for seat in summary.seats}
    columns = ("Card", "Times", "Games", "With", "Others", "Gap", "Interval", "Noise")
    rows = [_card(summary, card, titles) for card in summary.cards]
    return Section("Cards and winning", notes, columns, rows, True, brief=min(len(judged), 12))


def _card(summary: Summary, card: Association, titles: Mapping[str, str]) -> Row:
    label = card_label(summary, card, titles[card.seat] if card.seat else "")
    others = f"{card.other_wins / card.other_games:.0%}" if card.other_games else ""
    cells = (f"{card.times}+", f"{card.games:,}", f"{card.wins / card.games:.0%}", others)
    return Row(
        label, cells + change_cells(card.difference, 100, 0), card.difference, card.beyond_noise
    )
