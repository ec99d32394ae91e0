"""Findings as words and rows, which the terminal and the page both show."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from ..about import Named
from ..intervals import CONFIDENCE, Estimate
from ..summary import Failure, Summary

SURE = f"{CONFIDENCE:.0%}"
TOGETHER = f"together at {SURE}, however often the run is extended"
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
class Lines:
    """A chart of several named series over the same `steps`. A series may stop early."""

    caption: str
    steps: Sequence[str]
    series: Mapping[str, Sequence[Estimate]]
    in_percent: bool = False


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
    in_percent: bool = True
    lines: Lines | None = None


@frozen
class Findings:
    title: str
    notes: Sequence[str]
    sections: Sequence[Section]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def setting(games: str, seeds: range, *summaries: Summary) -> list[str]:
    """How much was played, and what. Of several sides, the last has all the bots and content."""
    summary = summaries[-1]
    seats: dict[str, list[str]] = {}
    for seat, bot in summary.bots.items():
        seats.setdefault(bot, []).append(seat)
    bots = "; ".join(
        f"{bot} for {', '.join(its) if len(seats) > 1 else 'every seat'}"
        for bot, its in seats.items()
    )
    used = summary.stand_ins
    played = f", and {used.plays / used.of_plays:.0%} of the cards played" if used.of_plays else ""
    idle = dict.fromkeys(card.title for each in summaries for card in each.words_only)
    blanks = f"These have words but no effect, and were played as blanks: {', '.join(idle)}."
    return [
        f"{games}, simulated from seeds {seeds[0]} to {seeds[-1]}.",
        *_options(summaries),
        *([blanks] if idle else []),
        f"Bots: {bots}. The figures depend on these bots: people will play differently.",
        f"Stand-in content: {used.entries} of {used.of_entries} entries{played}."
        if used.of_entries
        else "Its content is not at hand, so cards go by their ids, and may be stand-ins.",
    ]


def _options(summaries: Sequence[Summary]) -> Iterator[str]:
    """Those of all sides, and then each side's own."""
    pairs = [
        [f"{name}={str(value).lower()}" for name, value in summary.options.items()]
        for summary in summaries
    ]
    if shared := [pair for pair in pairs[0] if all(pair in each for each in pairs)]:
        yield f"Options: {', '.join(shared)}."
    for summary, each in zip(summaries, pairs, strict=True):
        if own := [pair for pair in each if pair not in shared]:
            yield f"Options of {summary.name}: {', '.join(own)}."


def card_label(summary: Summary, card: Named, seat: str = "") -> str:
    label = f"{card.title}*" if card.provenance == "stand-in" else card.title
    if any((idle.kind, idle.id) == (card.kind, card.id) for idle in summary.words_only):
        label += " [words only]"
    return f"{label} ({seat})" if seat else label


def change_cells(change: Estimate | None, scale: int, digits: int) -> tuple[str, str, str]:
    if change is None:
        return "", "", "too few games"
    value, low, high = (
        f"{x * scale:+z.{digits}f}" for x in (change.value, change.low, change.high)
    )
    return value, f"{low} to {high}", "beyond" if change.excludes(0) else "within"


def failures(heading: str, failed: Sequence[Failure], rules: str = "") -> list[Section]:
    """`rules` says what made their rules, beside the selection."""
    seeds: dict[str, list[int]] = {}
    for failure in failed:
        seeds.setdefault(failure.error, []).append(failure.seed)
    notes = [
        f"Left out of the figures, which may bias them: {counted(len(failed), 'game')}. "
        "--json and --csv list every one. To repeat one, give `meeplug play` its --seed, and the "
        f"same selection and bots{rules}."
    ]
    for error, its in list(seeds.items())[:_ERRORS_SHOWN]:
        shown = ", ".join(map(str, its[:_SEEDS_SHOWN]))
        rest = f" and {len(its) - _SEEDS_SHOWN:,} more" if len(its) > _SEEDS_SHOWN else ""
        notes.append(f"Seed{'s' if len(its) > 1 else ''} {shown}{rest}: {error}")
    return [Section(heading, notes)] if failed else []
