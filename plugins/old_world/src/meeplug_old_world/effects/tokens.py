"""Effects on Old World tokens and on corruption."""

from __future__ import annotations

from collections.abc import Iterator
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
    Step,
    Steps,
    ask,
    hookimpl,
    step,
)
from meeplug import hooks as core

from .. import hooks
from ..content import CORRUPTION, OldWorldToken
from ..corruption import add_corruption
from ..queries.powers import by_threat
from .base import RegionEffect
from .terms import Count, RegionId, Source, TokenId, Whose, chooser, counted, is_of, joined


class RemoveToken(ActionType):
    text = "remove {token} from {area}"
    fields: ClassVar = {"token": Field("token", at="area"), "area": Field("area")}


class MoveToken(ActionType):
    text = "move {token} from {origin} to {area}"
    fields: ClassVar = {
        "token": Field("token", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
    }


class Cleanse(ActionType):
    text = "cleanse {area} of {seat}"
    fields: ClassVar = {"area": Field("area"), "seat": Field("seat")}


def _tokens(rules: Rules, count: int, *kinds: str) -> str:
    return counted(count, f"{joined(map(rules.title, kinds), 'or') or 'Old World'} token")


def _no_corruption(*kinds: str) -> Iterator[str]:
    if CORRUPTION in kinds:
        yield "corruption belongs to a power; use add-corruption or remove-corruption"


@step
def put_tokens(game: Game, source: Source, token: str, area: str, count: int) -> None:
    if hooks.takes_token(game, area, token):
        game.add_tokens(token, area, count, by=source.owner, cause=source.name)


@step
def take_token(game: Game, source: Source, token: str, area: str, owner: str | None) -> None:
    game.remove_tokens(token, area, owner=owner, by=source.owner, cause=source.name)


@step
def shift_tokens(
    game: Game, source: Source, token: str, origin: str, area: str, count: int
) -> None:
    game.move_tokens(token, origin, area, count, by=source.owner, cause=source.name)


@step
def pick_placements(
    game: Game,
    source: Source,
    token: str,
    count: int,
    areas: tuple[str, ...],
    picks: int,
    repeat: bool,
) -> Steps:
    stock = game.token_stock(token)
    if picks <= 0 or stock == 0:
        return None
    areas = tuple([area for area in areas if hooks.takes_token(game, area, token)])
    if not repeat and picks >= len(areas) and (stock is None or stock >= count * len(areas)):
        return [put_tokens(source, token, area, count) for area in areas]

    def placed(area: str) -> Steps:
        rest = areas if repeat else tuple([other for other in areas if other != area])
        return [
            put_tokens(source, token, area, count),
            pick_placements(source, token, count, rest, picks - 1, repeat),
        ]

    prompt = f"{game.entry(source).title}: place {_tokens(game.rules, count, token)}."
    return ask.area(chooser(game, source), prompt, areas, placed)


@frozen(kw_only=True)
class PlaceTokens(RegionEffect):
    """Places `count` tokens in each region, or in `choose` of them; with `repeat`, maybe the same.

    The region `including` is one of the chosen. If the supply runs short, whoever resolves it picks
    which placements happen.
    """

    token: TokenId
    count: int = 1
    choose: int | None = None
    repeat: bool = False
    including: RegionId | None = None

    def resolve(self, game: Game, source: Source) -> Steps:
        areas = tuple(self.regions.find(game, source))
        picks = len(areas) if self.choose is None else self.choose
        first: list[Step] = []
        if self.including and self.including in game.areas:
            areas = tuple([area for area in areas if area != self.including])
            stock = game.token_stock(self.token)
            short = stock is not None and stock <= self.count * (picks - 1)
            if short and hooks.takes_token(game, self.including, self.token):
                areas = (self.including, *areas)
            else:
                first, picks = (
                    [put_tokens(source, self.token, self.including, self.count)],
                    picks - 1,
                )
        return [*first, pick_placements(source, self.token, self.count, areas, picks, self.repeat)]

    def describe(self, rules: Rules) -> str:
        tokens = _tokens(rules, self.count, self.token)
        if self.repeat:
            times = counted(self.choose or 0, "time")
            return f"Place {tokens} {self.regions.describe(rules)}, {times}."
        if self.choose is None:
            lead = "in each of" if len(self.regions.named) > 1 else "in"
            return f"Place {tokens} {self.regions.describe(rules, lead, 'each')}."
        chosen = self.choose - bool(self.including)
        place = self.regions.describe(rules, "in each of" if chosen > 1 else "in", str(chosen))
        if self.including:
            others = place.replace(f" {chosen} ", f" {chosen} other ", 1)
            place = f"in {rules.title(self.including)} and {others}"
        return f"Place {tokens} {place}."

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _no_corruption(self.token)
        if self.repeat and self.choose is None:
            yield "repeat goes with choose"
        if self.including and (self.repeat or (self.choose or 0) < 2):
            yield "including needs choose = 2 or more, and no repeat"


@step
def spread_tokens(game: Game, source: Source, token: str, areas: tuple[str, ...]) -> Steps:
    def around(area: str) -> Steps:
        near = (area, *core.neighbours(game, area, None))
        rest = tuple([other for other in areas if other != area])
        return [
            pick_placements(source, token, 1, near, 1, True),
            spread_tokens(source, token, rest),
        ]

    stock = game.token_stock(token)
    if not areas or stock == 0:
        return None
    if stock is None or stock >= len(areas):
        return around(areas[0])
    prompt = f"{game.entry(source).title}: tokens are short. Choose a region to place one for."
    return ask.area(chooser(game, source), prompt, areas, around)


@frozen(kw_only=True)
class SpreadTokens(RegionEffect):
    """For each region, places one token in it or in a neighbour."""

    token: TokenId

    def resolve(self, game: Game, source: Source) -> Steps:
        return spread_tokens(source, self.token, tuple(self.regions.find(game, source)))

    def describe(self, rules: Rules) -> str:
        where = self.regions.describe(rules, "For", "each")
        return f"{where}, place {_tokens(rules, 1, self.token)} in it or in a neighbour."

    def check(self, rules: Rules) -> Iterator[str]:
        return _no_corruption(self.token)


@frozen(kw_only=True)
class RemoveTokens(RegionEffect):
    """Removes `count` chosen Old World tokens: of any kind, unless `token` lists some."""

    token: tuple[TokenId, ...] = ()
    count: int = 1

    def resolve(self, game: Game, source: Source) -> Steps:
        return [pick_token(self, source)] * self.count

    def describe(self, rules: Rules) -> str:
        tokens = _tokens(rules, self.count, *self.token)
        return f"Remove {tokens} {self.regions.describe(rules, 'from')}."

    def check(self, rules: Rules) -> Iterator[str]:
        return _no_corruption(*self.token)


@step
def pick_token(game: Game, effect: RemoveTokens, source: Source) -> Steps:
    options = [
        (RemoveToken.make(token, area), take_token(source, token, area, None))
        for area in effect.regions.find(game, source)
        for token in effect.token or game.content(OldWorldToken)
        if game.tokens(token, area, None)
    ]
    return ask.among(chooser(game, source), f"{game.entry(source).title}: remove a token.", options)


@frozen(kw_only=True)
class SendToken(RegionEffect):
    """Moves one chosen token of the kinds in `token` to any other region."""

    token: tuple[TokenId, ...]

    def resolve(self, game: Game, source: Source) -> Steps:
        options = [
            (MoveToken.make(token, origin, area), shift_tokens(source, token, origin, area, 1))
            for origin in self.regions.find(game, source)
            for token in self.token
            if game.tokens(token, origin, None)
            for area in game.areas
            if area != origin and hooks.takes_token(game, area, token)
        ]
        return ask.among(
            chooser(game, source), f"{game.entry(source).title}: move a token.", options
        )

    def describe(self, rules: Rules) -> str:
        origin = self.regions.describe(rules, "").strip()
        return f"Move {_tokens(rules, 1, *self.token)} from {origin} to any other region."

    def check(self, rules: Rules) -> Iterator[str]:
        return _no_corruption(*self.token)


@frozen(kw_only=True)
class GatherTokens(Effect):
    """Moves all tokens of a kind to the region with the most corruption. A tie is chosen.

    They stay if that region takes no tokens, as a ruin does not.
    """

    token: TokenId

    def resolve(self, game: Game, source: Source) -> Steps:
        counts = {a: n for a in game.areas if (n := game.tokens(self.token, a, None))}
        areas = [area for area in game.areas if hooks.takes_token(game, area, self.token)]
        most = max(game.tokens(CORRUPTION, area) for area in game.areas)
        return ask.area(
            chooser(game, source),
            f"{game.entry(source).title}: choose among the most corrupted regions.",
            [area for area in areas if counts and game.tokens(CORRUPTION, area) == most],
            lambda area: [
                shift_tokens(source, self.token, o, area, n) for o, n in counts.items() if o != area
            ],
        )

    def describe(self, rules: Rules) -> str:
        return f"Move every {rules.title(self.token)} token to the region with the most corruption."


@frozen(kw_only=True)
class AddCorruption(RegionEffect):
    """Adds `count` corruption of yours, or that many `per` something. It earns no dial counter."""

    count: int = 1
    per: Count | None = None

    def resolve(self, game: Game, source: Source) -> None:
        for area in self.regions.find(game, source):
            amount = self.count * (self.per.of(game, source, area) if self.per else 1)
            add_corruption(game, area, chooser(game, source), amount, source.name)

    def describe(self, rules: Rules) -> str:
        per = f" per {self.per.describe(rules)}" if self.per else ""
        return f"Add {self.count} corruption {self.regions.describe(rules, 'to', 'each')}{per}."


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
        whose = {"own": " of yours", "enemy": " of a rival's", "any": ""}
        owner = whose.get(self.whose, " of the highest Threat that has any")
        amount, article = ("all", "each") if self.all else (self.count, "any")
        return f"Remove {amount} corruption{owner} {self.regions.describe(rules, 'from', article)}."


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
        return (
            Set(False) if token in self.token and self.regions.include(game, source, area) else None
        )

    def describe(self, rules: Rules) -> str:
        names = [t if t == CORRUPTION else f"{rules.title(t)} tokens" for t in self.token]
        tokens = joined(names, "or")
        return f"Nobody can place {tokens} {self.regions.describe(rules)}."
