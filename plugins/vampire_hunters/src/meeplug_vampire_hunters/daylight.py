"""Windows, and the Daylight that they let in."""

from collections.abc import Iterable

from meeplug import Action, Board, Event, Figure, Game, Refusal, Steps, hookspec, step

from .acting import HunterAction, Row
from .den import BOARDED, DAYLIGHT, creatures_in, is_night, room_of
from .hunts import ruleset
from .wounds import destroy


@hookspec.adjust
def fears_daylight(game: Board, figure: Figure) -> bool:
    """Whether Daylight affects a creature at all: burns it, and bars its way. Starts as true.

    Asked when a window opens on it, when it would step into Daylight, and as a Round ends there.

    Example:
        return Set(False, rule="Still human") if figure.kind == "thrall" else None
    """
    return True


@hookspec.react("{seat} tears the boards from the window in {area}. Daylight fills the room.")
def window_opened(game: Board, event: Event) -> Steps:
    """`seat` has opened the window in `area`, and its whole room is in Daylight.

    Example:
        return bask(event.seat)
    """


def _exposed(game: Board, areas: Iterable[str]) -> list[Figure]:
    creatures = [creature for area in areas for creature in creatures_in(game, area)]
    return [creature for creature in creatures if fears_daylight(game, creature)]


class OpenWindow(HunterAction):
    text = "open window"

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        return [()] if BOARDED in game.area(hunter.area).marks and not is_night(game) else ()

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        if is_night(game):
            return [Refusal("There is no Daylight to let in at Night.", rule="Windows")]
        return [Refusal(f"{game.rules.title(hunter.area)} has no boarded window.", rule="Windows")]

    def subjects(self, game: Game, seat: str) -> Iterable[tuple[str, str]]:
        return [(BOARDED, one.area) for one in game.figures() if one.kind == seat]

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> None:
        window = hunter.area
        room = room_of(game, window)
        game.mark_area(window, BOARDED, False)
        for area in room:
            game.mark_area(area, DAYLIGHT)
        game.emit(window_opened, seat=seat, area=window)
        for creature in _exposed(game, room):
            game.wound(creature, ruleset(game).window_wounds, by=seat, cause="sunlight")


def lit_areas(game: Board) -> list[str]:
    return [name for name, area in game.areas.items() if DAYLIGHT in area.marks]


@step
def burn(game: Game) -> Steps:
    return destroy(game, _exposed(game, lit_areas(game)), None, "sunlight")
