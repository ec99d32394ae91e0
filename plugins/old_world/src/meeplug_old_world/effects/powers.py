"""One-off effects on upgrades, the Old World deck and held tokens."""

from __future__ import annotations

from attrs import frozen

from meeplug import Effect, Game, Rules, Steps
from meeplug.kit import Source, TokenId, chooser

from ..dials import choose_upgrade
from ..track import reveal_card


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
