"""One-off effects on a power's VP, PP, hand and upgrades."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from meeplug import Effect, Game, Rules, Steps

from ..content import Signed
from ..dials import choose_upgrade
from ..draw import discard_cards
from ..track import reveal_card
from .terms import Count, Source, TokenId, chooser, counted


@frozen(kw_only=True)
class _Gain(Effect):
    counter: ClassVar[str]
    amount: Signed
    per: Count | None = None
    limit: int | None = None

    def resolve(self, game: Game, source: Source) -> None:
        times = self.per.of(game, source, source.area) if self.per else 1
        amount = self.amount * (times if self.limit is None else min(times, self.limit))
        game.score(chooser(game, source), amount, self.counter, area=source.area, cause=source.name)

    def describe(self, rules: Rules) -> str:
        per = f" per {self.per.describe(rules)}" if self.per else ""
        limit = "" if self.limit is None else f", up to {abs(self.amount) * self.limit}"
        verb = "Gain" if self.amount >= 0 else "Lose"
        return f"{verb} {abs(self.amount)} {rules.title(self.counter)}{per}{limit}."


@frozen(kw_only=True)
class GainVp(_Gain):
    """Gains VP, or loses them. `per` counts here, or without a region on the whole map."""

    counter: ClassVar[str] = "vp"


@frozen(kw_only=True)
class GainPower(_Gain):
    """Gains PP, or loses them. `per` counts here, or without a region on the whole map."""

    counter: ClassVar[str] = "power"


@frozen(kw_only=True)
class DrawCards(Effect):
    """Draws Chaos cards."""

    count: int = 1

    def resolve(self, game: Game, source: Source) -> None:
        game.draw(chooser(game, source), self.count, cause=source.name)

    def describe(self, rules: Rules) -> str:
        return f"Draw {counted(self.count, 'card')}."


@frozen(kw_only=True)
class DiscardCards(Effect):
    """Discards Chaos cards of the holder's choice."""

    count: int = 1

    def resolve(self, game: Game, source: Source) -> Steps:
        return discard_cards(chooser(game, source), self.count, False, source.name)

    def describe(self, rules: Rules) -> str:
        return f"Discard {counted(self.count, 'card')}."


@frozen(kw_only=True)
class GainUpgrade(Effect):
    """Gain an upgrade."""

    def resolve(self, game: Game, source: Source) -> Steps:
        return choose_upgrade(chooser(game, source))


@frozen(kw_only=True)
class RevealNext(Effect):
    """Reveal and resolve the next Old World card."""

    def resolve(self, game: Game, source: Source) -> Steps:
        return reveal_card()


@frozen(kw_only=True)
class ScoreHeldTokens(Effect):
    """Pays everyone VP for `each` token that they hold, and more to whoever alone holds `most`."""

    token: TokenId
    each: int = 1
    most: int = 0

    def resolve(self, game: Game, source: Source) -> None:
        held = {seat: game.tokens(self.token, None, seat) for seat in game.seats}
        for seat, count in held.items():
            leads = count > max((n for other, n in held.items() if other != seat), default=0)
            game.score(seat, self.each * count + self.most * leads, cause=source.name)

    def describe(self, rules: Rules) -> str:
        bonus = f"; whoever alone holds the most gains {self.most} more" * bool(self.most)
        return f"Each player gains {self.each} VP per {rules.title(self.token)} held{bonus}."
