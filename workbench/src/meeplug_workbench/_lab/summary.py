"""What one setup's games show. `--json` prints these classes, field by field."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import frozen

from .about import Entry, Side
from .cards import Association, CardTally
from .intervals import CONFIDENCE, Estimate, Mean, rate
from .playing import Outcome
from .points import Count, PointTally, Score, Use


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
    teams: list[Share]  # in a game of sides; a side wins if any of its seats does
    even_share: float | None  # each seat's rate, or each team's, were the wins spread evenly
    shared_wins: int
    no_winner: int
    together: Share | None  # the table's wins, if the seats always won or lost as one
    endings: list[Share]
    rounds: Length | None
    decisions: Length | None
    games_by_rounds: dict[int, int]
    cards: list[Association]
    stand_ins: StandIns
    words_only: list[Entry]  # the cards that have words but no effect
    failed: list[Failure]
    name: str  # among the sides of its run
    score: str  # the title of the counter that `scores` are in
    scores: list[Score]
    margins: dict[str, Estimate | None]
    uses: list[Use]
    events: list[Count]


def summarise(side: Side, outcomes: Iterable[Outcome]) -> Summary:
    cards, points, failed = CardTally(), PointTally(side), []
    margins = defaultdict[str, Mean](Mean)
    seated, wins, endings = Counter[str](), Counter[str](), Counter[str]()
    rounds, decisions, winner_counts = Counter[int](), Counter[int](), Counter[int]()
    sides_seated, sides_won = Counter[str](), Counter[str]()
    games = divided = 0
    for outcome in outcomes:
        if outcome.error:
            failed.append(Failure(outcome.seed, outcome.error))
            continue
        games += 1
        has_rivals = len(set(outcome.details.margins.values())) > 1  # even if nobody has won
        divided += has_rivals or 0 < len(outcome.winners) < len(outcome.seats)
        seated.update(outcome.seats)
        wins.update(outcome.winners)
        for team, members in outcome.details.teams.items():
            sides_seated[team] += 1
            sides_won[team] += any(seat in outcome.winners for seat in members)
        winner_counts[len(outcome.winners)] += 1
        endings[outcome.ending] += 1
        rounds[outcome.rounds] += 1
        decisions[outcome.decisions] += 1
        cards.add(outcome)
        points.add(outcome)
        for seat, margin in outcome.details.margins.items():
            margins[seat].add(margin)
    won = games - winner_counts[0]
    together = _share("table", "The table", won, games) if games and not divided else None
    seats = _seats(side, seated, wins)
    sides = [together] if together else seats
    entries = side.cards()
    teams = [
        _share(name, side.seats.get(name) or name.replace("-", " ").title(), sides_won[name], count)
        for name, count in sides_seated.items()
    ]
    even, among = (sides_won, sides_seated) if teams else (wins, seated)
    return Summary(
        title=side.title,
        game=side.game,
        expansions=side.expansions,
        options=side.options,
        bots=side.bots,
        games=games,
        wins={seat: wins[seat] for seat in side.bots},
        seats=seats,
        teams=teams,
        even_share=even.total() / among.total() if games else None,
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
        words_only=[entry for entry in side.entries if entry.words_only],
        failed=failed,
        name=side.name,
        score=side.score,
        scores=points.scores(),
        margins={s: margins[s].estimate(CONFIDENCE) for s in side.seats if s in margins},
        uses=points.uses(),
        events=points.counts(),
    )


def _share(name: str, title: str, count: int, games: int) -> Share:
    return Share(name, title, count, games, rate(count, games))


def _seats(side: Side, seated: Counter[str], wins: Counter[str]) -> list[Share]:
    return [
        _share(seat, title, wins[seat], seated[seat])
        for seat, title in side.seats.items()
        if seated[seat]
    ]


def _is_stand_in(entry: Entry) -> bool:
    return entry.provenance == "stand-in"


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
