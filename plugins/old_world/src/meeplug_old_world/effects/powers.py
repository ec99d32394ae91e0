"""One-off effects on dials, upgrades and the Old World deck."""

from attrs import frozen

from meeplug import Effect, Game, Rules, Steps, kit
from meeplug.kit import Source, chooser

from ..dials import advance_dial, choose_upgrade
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
class AdvanceDial(kit.Rule):
    """Turns your dial some `steps` on at once, with their rewards."""

    steps: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def resolve(self, game: Game, source: Source) -> Steps:
        return advance_dial(game, chooser(game, source), self.steps)

    def describe(self, rules: Rules) -> str:
        return f"Advance your dial {kit.counted(self.steps, 'step')}."
