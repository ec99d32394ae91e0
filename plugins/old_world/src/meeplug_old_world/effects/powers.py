"""One-off effects on upgrades and the Old World deck."""

from __future__ import annotations

from attrs import frozen

from meeplug import Effect, Game, Steps
from meeplug.kit import Source, chooser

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
