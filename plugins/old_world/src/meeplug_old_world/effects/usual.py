"""The kit's effects as this game names them, and with its defaults: your own, and here."""

from typing import Annotated, Literal, get_args

from attrs import Factory, frozen

from meeplug import Ref, kit

from ..world import Purpose
from .terms import ANYWHERE, HERE, OWN, Count

_PURPOSES = {
    "figure-dice": "rolling",
    "figure-hit-roll": "rolling",
    "domination-worth": "dominating",
    "figure-corruption": "corrupting",
}


@frozen(kw_only=True)
class Adjust(kit.Adjust):
    """Here, its `figures` are your own unless given."""

    figures: kit.Figures | None = OWN

    @property
    def purpose(self) -> str | None:
        return _PURPOSES.get(self.number)


def _usual_doer(effect: When) -> kit.Whose:
    """What befalls this card or figure is seldom your own doing."""
    return "any" if effect.sees_own_leaving else "own"


@frozen(kw_only=True)
class When(kit.When):
    """Here, it waits for a deed of your own, unless it is about `this` card or figure."""

    by: kit.Whose | Literal["chosen"] | kit.Figures = Factory(_usual_doer, takes_self=True)
    where: kit.Areas = Factory(kit.usual_place, takes_self=True)


@frozen(kw_only=True)
class ForPlayers(kit.ForPlayers):
    """Here, `fewest-vp` is short for `least.counter = "vp"`."""

    fewest_vp: bool = False

    def ranking(self) -> tuple[kit.Count | None, kit.Count | None]:
        return self.most, Count(counter="vp") if self.fewest_vp else self.least


@frozen(kw_only=True)
class ChangeCosts(kit.ChangeCosts):
    """Here, it is for rivals who summon or play a card here, unless said otherwise."""

    whose: kit.Whose = "enemy"
    actions: tuple[kit.Name, ...] = ("summon", "play")
    where: kit.Areas = Factory(lambda self: ANYWHERE if self.first else HERE, takes_self=True)


@frozen(kw_only=True)
class Forbid(kit.Forbid):
    """Here, it is for rivals, and for actions that name this region, unless said otherwise."""

    whose: kit.Whose = "enemy"
    where: kit.Areas = HERE


@frozen(kw_only=True)
class ControlFigure(kit.ControlFigure):
    """Here, its `purposes` are all of the game's unless given."""

    purposes: tuple[Purpose, ...] = get_args(Purpose)


@frozen(kw_only=True)
class GainVp(kit.Gain):
    """Gains VP, or loses them."""

    counter: Annotated[str, Ref("counter")] = "vp"


@frozen(kw_only=True)
class GainPower(kit.Gain):
    """Gains PP, or loses them."""

    counter: Annotated[str, Ref("counter")] = "power"
