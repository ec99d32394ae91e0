"""Effects on Old World tokens and on corruption."""

import itertools
from collections.abc import Hashable, Iterator
from typing import ClassVar, Literal

from attrs import frozen

from meeplug import (
    ActionType,
    Board,
    Effect,
    Field,
    Game,
    Rules,
    Set,
    Steps,
    ask,
    hookimpl,
    kit,
    step,
)
from meeplug.kit import Source, TokenId, Whose, chooser, is_of, joined, shift_tokens, take_token

from .. import hooks
from ..battle import kill_token
from ..content import CORRUPTION
from ..corruption import add_corruption
from ..queries.powers import by_threat
from .base import RegionEffect

# Named here, so that `all_actions` numbers them where it always has.
RemoveToken, MoveToken = kit.RemoveToken, kit.MoveToken


class Cleanse(ActionType):
    text = "cleanse {area} of {seat}"
    fields: ClassVar = {"area": Field("area"), "seat": Field("seat")}


@frozen(kw_only=True)
class GatherTokens(Effect):
    """Moves all tokens of a kind to the region with the most corruption. A tie is chosen.

    They stay if that region takes no tokens, as a ruin does not.
    """

    token: TokenId

    def resolve(self, game: Game, source: Source) -> Steps:
        places = itertools.product(game.areas, (None, *game.seats))
        counts = {place: n for place in places if (n := game.tokens(self.token, *place))}
        areas = [area for area in game.areas if hooks.takes_token(game, area, self.token)]
        most = max(game.tokens(CORRUPTION, area) for area in game.areas)
        return ask.area(
            chooser(game, source),
            f"{game.entry(source).title}: choose among the most corrupted regions.",
            [area for area in areas if counts and game.tokens(CORRUPTION, area) == most],
            lambda area: [
                shift_tokens(source, self.token, origin, area, count, owner)
                for (origin, owner), count in counts.items()
                if origin != area
            ],
        )

    def describe(self, rules: Rules) -> str:
        return f"Move every {rules.title(self.token)} token to the region with the most corruption."


@frozen(kw_only=True)
class AddCorruption(kit.AreaRule, kit.Scaled):
    """Adds `count` corruption of yours, or that many `per` something. It earns no dial counter."""

    count: int = 1

    def is_possible(self, game: Board, source: Source) -> bool:
        return any(hooks.takes_token(game, a, CORRUPTION) for a in self.where.find(game, source))

    def resolve(self, game: Game, source: Source) -> None:
        for area in self.where.find(game, source):
            amount = self.scaled(self.count, game, source, area)
            add_corruption(game, area, chooser(game, source), amount, source.name)

    def describe(self, rules: Rules) -> str:
        there = "here" if self.where.scope == "here" else "there"
        amount, scale = self.amount_of(self.count, kit.Noun.of("corruption"), rules, there)
        return kit.sentence(f"add {amount} {self.where.describe(rules, 'to', 'each')}{scale}")


@frozen(kw_only=True)
class SwapCorruption(kit.AreaRule):
    """In each region, you and one rival of your choice exchange the corruption that you have.

    With `most` or `least`, it must be a rival who leads in that count.
    """

    most: kit.Count | None = None
    least: kit.Count | None = None

    @property
    def _rivals(self) -> kit.ForPlayers:
        return kit.ForPlayers(whose="enemy", most=self.most, least=self.least, choose=True, then=())

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def resolve(self, game: Game, source: Source) -> Steps:
        seat, areas = chooser(game, source), self.where.find(game, source)
        return ask.seat(
            seat,
            f"{game.entry(source).title}: choose a rival.",
            self._rivals.seats(game, source),
            lambda rival: [swap_corruption(area, (seat, rival), source.name) for area in areas],
        )

    def describe(self, rules: Rules) -> str:
        place = self.where.describe(rules, "in", "each")
        rival = self._rivals.who(rules) if self.most or self.least else "a rival whom you choose"
        return kit.sentence(f"exchange your corruption {place} for that of {rival}")


@step
def swap_corruption(game: Game, area: str, seats: tuple[str, str], cause: str) -> None:
    if hooks.takes_token(game, area, CORRUPTION):  # or else all of it would be lost
        held = {seat: game.tokens(CORRUPTION, area, seat) for seat in seats}
        less, more = sorted(seats, key=held.__getitem__)
        surplus = held[more] - held[less]
        moved = game.remove_tokens(CORRUPTION, area, surplus, owner=more, by=seats[0], cause=cause)
        add_corruption(game, area, less, moved, cause)


@frozen(kw_only=True)
class KillTokens(kit.AreaRule):
    """Kills `count` tokens of a kind in each region, as hits would. You keep them."""

    token: TokenId = "peasant"
    count: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def is_possible(self, game: Board, source: Source) -> bool:
        return any(game.tokens(self.token, a) >= self.count for a in self.where.find(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        areas, seat = self.where.find(game, source), chooser(game, source)
        return [kill_token(self.token, area, seat) for area in areas for _ in range(self.count)]

    def describe(self, rules: Rules) -> str:
        tokens = kit.counted(self.count, rules.title(self.token, "token"))
        return kit.sentence(f"kill {tokens} {self.where.describe(rules, 'in', 'each')}")


@frozen(kw_only=True)
class RemoveCorruption(RegionEffect):
    """Removes `count` chosen corruption, or `all`. `highest-threat` ranks those who have any."""

    count: int = 1
    all: bool = False
    whose: Whose | Literal["highest-threat"] = "any"

    def _holdings(self, game: Board, source: Source) -> Iterator[tuple[str, str]]:
        for area in self.regions.find(game, source):
            seats = [seat for seat in game.seats if game.tokens(CORRUPTION, area, seat)]
            if self.whose == "highest-threat":
                yield from ((area, seat) for seat in by_threat(game, seats)[:1])
            else:
                yield from ((area, seat) for seat in seats if is_of(self.whose, seat, source))

    def demand(self, game: Board, source: Source) -> tuple[Hashable, int, int]:
        holdings = tuple(self._holdings(game, source))
        there = sum(game.tokens(CORRUPTION, area, seat) for area, seat in holdings)
        return holdings, 1 if self.all else self.count, there

    def resolve(self, game: Game, source: Source) -> Steps:
        if not self.all:
            return [pick_corruption(self, source)] * self.count
        for area, seat in list(self._holdings(game, source)):
            everything = game.tokens(CORRUPTION, area, seat)
            game.remove_tokens(
                CORRUPTION, area, everything, owner=seat, by=source.owner, cause=source.name
            )
        return None

    def describe(self, rules: Rules) -> str:
        whose = {"own": "of your corruption", "enemy": "enemy corruption", "any": "corruption"}
        what = whose.get(self.whose, "corruption of the highest Threat that has any")
        amount, article = ("all", "each") if self.all else (self.count, "any")
        place = self.regions.describe(
            rules, "in" if self.regions.scope == "here" else "from", article
        )
        return kit.sentence(f"remove {amount} {what} {place}")


@step
def pick_corruption(game: Game, effect: RemoveCorruption, source: Source) -> Steps:
    options = [
        (Cleanse.make(area, seat), take_token(source, CORRUPTION, area, seat))
        for area, seat in effect._holdings(game, source)
    ]
    return ask.among(
        chooser(game, source), f"{game.entry(source).title}: remove 1 corruption.", options
    )


@frozen(kw_only=True)
class BarTokens(RegionEffect):
    """Lasting: nobody places tokens of these kinds, such as corruption."""

    token: tuple[TokenId, ...]

    @hookimpl
    def takes_token(self, source: Source, game: Board, area: str, token: str) -> Set | None:
        barred = token in self.token and self.regions.include(game, source, area)
        return Set(False) if barred else None

    def describe(self, rules: Rules) -> str:
        names = [t if t == CORRUPTION else f"{rules.title(t)} tokens" for t in self.token]
        return kit.sentence(
            f"nobody can place {joined(names, 'or')} {self.regions.describe(rules)}"
        )
