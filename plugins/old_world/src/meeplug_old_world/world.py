"""What the game remembers beyond the pieces, and short ways to read the table."""

from typing import Any, Literal

from attrs import define

from meeplug import Board, Figure

from .content import Follower

RUINED = "ruined"
KILLED = "killed"
Purpose = Literal["dominating", "corrupting", "rolling", "targeting", "moving", "reaching"]


@define
class World:
    ruins: tuple[str, ...] = ()  # in the order of their ruination cards
    unscored: tuple[str, ...] = ()
    rolled_early: tuple[str, ...] = ()  # in the battle that is being fought
    early_hits: tuple[tuple[str, str, int], ...] = ()  # figure, seat, hits

    def redeal(self, game: Board, viewer: str | None) -> None:
        """It holds no secret. Saying so spares each re-deal the search for one."""

    def view(self, viewer: str | None) -> dict[str, Any]:
        return {"ruins": list(self.ruins), "unscored": list(self.unscored)}


def follower(game: Board, figure: Figure) -> Follower:
    """A figure's printed rank and numbers."""
    return game.content(Follower)[figure.kind]


def commanded(game: Board, area: str, seat: str | None, purpose: Purpose) -> list[Figure]:
    """The figures in a region that a seat controls for a purpose."""
    return game.controlled_by(seat, purpose, area)


def is_ruined(game: Board, area: str) -> bool:
    """Whether a region has been ruined."""
    return RUINED in game.area(area).marks
