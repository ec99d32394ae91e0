"""What one setup's games show. `--json` prints these classes, field by field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from attrs import frozen

from meeplug import Content, Rules

from .cards import Association, CardTally
from .intervals import CONFIDENCE, Estimate, Mean, rate
from .jobs import Setup
from .playing import Outcome


@frozen
class Share:
    """Something that happened in `count` of `games`."""

    id: str
    title: str
    count: int
    games: int
    rate: Estimate


@frozen
class Length:
    mean: float
    interval: Estimate | None
    least: int
    median: int
    most: int


@frozen
class StandIns:
    """How much of the enabled content, and of the cards that came into play, is invented."""

    entries: int
    of_entries: int
    plays: int
    of_plays: int


@frozen
class Failure:
    seed: int
    error: str


@frozen
class Summary:
    """`games` counts those that finished. A shared win is a win for each of its winners."""

    title: str
    game: str
    expansions: list[str]
    options: dict[str, object]
    bots: dict[str, str]
    games: int
    wins: dict[str, int]
    seats: list[Share]
    even_share: float | None  # each seat's rate, were the wins spread evenly
    shared_wins: int
    no_winner: int
    together: Share | None  # the table's wins, if the seats always won or lost as one
    endings: list[Share]
    rounds: Length | None
    decisions: Length | None
    games_by_rounds: dict[int, int]
    cards: list[Association]
    stand_ins: StandIns
    failed: list[Failure]


def summarise(setup: Setup, outcomes: Iterable[Outcome]) -> Summary:
    rules = setup.load()
    cards, failed = CardTally(), []
    seated, wins, endings = Counter[str](), Counter[str](), Counter[str]()
    rounds, decisions, winner_counts = Counter[int](), Counter[int](), Counter[int]()
    games = divided = 0
    for outcome in outcomes:
        if outcome.error:
            failed.append(Failure(outcome.seed, outcome.error))
            continue
        games += 1
        divided += 0 < len(outcome.winners) < len(outcome.seats)
        seated.update(outcome.seats)
        wins.update(outcome.winners)
        winner_counts[len(outcome.winners)] += 1
        endings[outcome.ending] += 1
        rounds[outcome.rounds] += 1
        decisions[outcome.decisions] += 1
        cards.add(outcome)
    won = games - winner_counts[0]
    together = _share("table", "The table", won, games) if games and not divided else None
    seats = _seats(rules, seated, wins)
    sides = [together] if together else seats
    entries = {(entry.kind, entry.id): entry for entry in rules.entries()}
    return Summary(
        title=" + ".join(m.title for m in (*rules.plugins.values(), *rules.packs.values())),
        game=rules.game,
        expansions=[*rules.plugins, *rules.packs][1:],
        options=dict(rules.options),
        bots=setup.bots,
        games=games,
        wins={seat: wins[seat] for seat in setup.bots},
        seats=seats,
        even_share=wins.total() / seated.total() if games else None,
        shared_wins=won - winner_counts[1],
        no_winner=winner_counts[0],
        together=together,
        endings=[_share(name, name, count, games) for name, count in endings.most_common()],
        rounds=_length(rounds),
        decisions=_length(decisions),
        games_by_rounds=dict(sorted(rounds.items())),
        cards=cards.associations(
            entries, {s.id if divided else None: (s.count, s.games) for s in sides}
        ),
        stand_ins=StandIns(
            sum(map(_is_stand_in, entries.values())),
            len(entries),
            sum(count for card, count in cards.plays.items() if _is_stand_in(entries[card])),
            cards.plays.total(),
        ),
        failed=failed,
    )


def _share(name: str, title: str, count: int, games: int) -> Share:
    return Share(name, title, count, games, rate(count, games))


def _seats(rules: Rules, seated: Counter[str], wins: Counter[str]) -> list[Share]:
    return [
        _share(seat, rules.title(seat, "seat"), wins[seat], seated[seat])
        for seat in rules.seats
        if seated[seat]
    ]


def _is_stand_in(entry: Content) -> bool:
    return entry.provenance.weakest == "stand-in"


def _length(games: Counter[int]) -> Length | None:
    if not games:
        return None
    mean = Mean(
        games.total(),
        sum(value * count for value, count in games.items()),
        sum(value * value * count for value, count in games.items()),
    )
    so_far = 0
    median = next(v for v in sorted(games) if (so_far := so_far + games[v]) * 2 >= mean.count)
    return Length(mean.value, mean.estimate(CONFIDENCE), min(games), median, max(games))
