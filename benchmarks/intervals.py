"""How often the lab's findings are false, and how soon true: python benchmarks/intervals.py

The games are made up, so that the truth is known. The result is a Markdown table.
"""

import argparse
import random
from collections.abc import Callable
from statistics import NormalDist
from types import SimpleNamespace
from typing import Any

from meeplug_workbench._lab.about import About, Entry, Side
from meeplug_workbench._lab.comparison import compare
from meeplug_workbench._lab.impact import impact
from meeplug_workbench._lab.playing import Outcome
from meeplug_workbench._lab.watching import Details, Sighting

SEATS = ("red", "blue")
CARDS = [f"card-{number}" for number in range(8)]
LOOKS = (12, 25, 50, 100, 200, 400, 800)
SHOWN = (50, 200, 800)
SPREAD = 10  # the standard deviation of a margin
SIDE = Side(
    name="made-up",
    title="Made up",
    game="made-up",
    expansions=[],
    options={},
    bots=dict.fromkeys(SEATS, "none"),
    size=len(SEATS),
    seats={seat: seat for seat in SEATS},
    entries=[Entry("card", card, card, "stand-in", "red") for card in CARDS],
    has_margin=True,
)

# For each look: whether any interval left out the truth, and whether the true effect was found.
Looks = list[tuple[bool, bool]]


def game(margin: float, blank: list[str] | None = None) -> Outcome:
    seen = [] if blank is None else [Sighting("card", card, "red", {}) for card in CARDS]
    details = Details(margins={"red": margin, "blue": -margin}, sightings=seen)
    blanked = tuple(("card", card) for card in blank or ())
    return Outcome(0, SEATS, (SEATS[margin < 0],), details=details, blanked=blanked)


def of_impact(chance: random.Random, effect: float) -> Looks:
    """The first of the cards has the effect."""
    games: list[Outcome] = []
    looks = []
    for look in LOOKS:
        while len(games) < look:
            blank = [card for card in CARDS if chance.random() < 0.5]
            games.append(game(chance.gauss(0, SPREAD) + effect * (CARDS[0] not in blank), blank))
        journal: Any = SimpleNamespace(about=About("impact", [SIDE], []), outcomes=lambda _: games)
        first, *others = sorted(impact(journal).cards, key=lambda card: card.id)
        errs = not first.low <= effect <= first.high if effect else first.beyond_noise
        looks.append((errs or any(card.beyond_noise for card in others), first.beyond_noise))
    return looks


def of_comparison(chance: random.Random, effect: float, share: float = 1.0) -> Looks:
    """The change touches a `share` of the games. One that touches all gives each new luck too."""
    before: list[Outcome] = []
    after: list[Outcome] = []
    looks = []
    for look in LOOKS:
        while len(before) < look:
            old = chance.gauss(0, SPREAD)
            new = chance.gauss(0, SPREAD) if share == 1 else old
            before.append(game(old))
            after.append(game(new + effect * (chance.random() < share)))
        journal: Any = SimpleNamespace(
            about=About("compare", [SIDE, SIDE], ["new"]),
            outcomes=[before, after].__getitem__,
            pairs=lambda _: zip(before, after, strict=True),
        )
        found = {(each.measure, each.id): each.change for each in compare(journal).differences}
        margin, wins = found["margin", "red"], found["wins", "red"]
        assert margin and wins  # noqa: PT018
        more_wins = share * (NormalDist(0, SPREAD).cdf(effect) - 0.5)
        errs = margin.excludes(share * effect) or wins.excludes(more_wins)
        looks.append((errs, margin.excludes(0) or wins.excludes(0)))
    return looks


CASES: dict[str, Callable[[random.Random], Looks]] = {
    "`impact`: eight cards that do nothing": lambda chance: of_impact(chance, 0),
    "`impact`: one of them adds 3": lambda chance: of_impact(chance, 3),
    "`impact`: one of them adds 6": lambda chance: of_impact(chance, 6),
    "`compare`: only the luck changes": lambda chance: of_comparison(chance, 0),
    "`compare`: new luck, and 3 more": lambda chance: of_comparison(chance, 3),
    "`compare`: 10 more in one game of 20": lambda chance: of_comparison(chance, 10, 0.05),
    "`compare`: 30 more in one game of 100": lambda chance: of_comparison(chance, 30, 0.01),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300, help="for each row")
    runs = parser.parse_args().runs
    heads = ["The truth", "Wrong at any look", *(f"Found by {games} games" for games in SHOWN)]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for name, case in CASES.items():
        results = [case(random.Random(seed)) for seed in range(runs)]
        wrong = sum(any(errs for errs, _ in looks) for looks in results)
        found = [
            sum(any(shows for _, shows in looks[: LOOKS.index(games) + 1]) for looks in results)
            for games in SHOWN
        ]
        cells = [name, f"{wrong / runs:.1%}", *(f"{count / runs:.0%}" for count in found)]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
