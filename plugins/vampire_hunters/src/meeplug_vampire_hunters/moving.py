"""The Move Action: its routes, its limit, and whatever goes along."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from meeplug import (
    Action,
    AreaId,
    Board,
    Event,
    Field,
    Figure,
    Game,
    Refusal,
    Steps,
    hooks,
    hookspec,
    kit,
    step,
)
from meeplug.kit import Route, counted

from .acting import HunterAction, Row, actor
from .den import Den, is_guarded
from .pathfinding import paths
from .profiles import speed

MOVES = "moves"
_NONE: frozenset[tuple[str, str]] = frozenset()


@hookspec.contribute
def hazards(game: Board, figure: Figure) -> list[AreaId]:
    """The Areas where something befalls a Hunter who enters, even in passing.

    Asked when their Moves are listed: routes through different hazards are offered apart.

    Example:
        return [area for area in game.areas if game.tokens("web", area)]
    """
    return []


@hookspec.react()
def hazard_entered(game: Board, event: Event) -> Steps:
    """The Move of the Hunter `figure` of `seat` has taken them into or through the hazard `area`.

    Example:
        return entangle(event.seat) if game.tokens("web", event.area) else None
    """


@hookspec.adjust
def is_stopped(game: Board, figure: Figure) -> bool:
    """Whether an awake creature ends a Hunter's Move in its Area. Starts true.

    Asked when their Moves are listed, if one is in the way.

    Example:
        return Set(False, rule="Nimble") if figure.kind == "magenta" else None
    """
    return True


@hookspec.adjust
def can_enter(game: Board, figure: Figure, area: str) -> bool:
    """Whether a figure can move into or through an Area. Starts true.

    Asked for Moves and for effects that move it. An activated creature stops short of the Area.

    Example:
        return Set(False, rule="Running water") if game.tokens("stream", area) else None
    """
    return True


def routes(game: Board, hunter: Figure) -> dict[tuple[str, str], Route]:
    """The Areas that each Move would enter, by destination and `nth`."""
    open_paths, most = paths(game, hunter.owner), speed(game, hunter)
    if game.answered(can_enter):
        exits = open_paths
        open_paths = kit.Paths(lambda a: (b for b in exits[a] if can_enter(game, hunter, b)), _NONE)
    passed = open_paths.around(hunter.area, most - 1)[1:]
    stops = tuple([area for area in passed if is_guarded(game, area)])
    stops = stops if stops and is_stopped(game, hunter) else ()
    return open_paths.routes(hunter.area, most, stops, tuple(hazards(game, hunter)))


class Move(HunterAction):
    text = "move to {area}[ #{nth}]"
    fields: ClassVar = {"area": Field("area"), "nth": Field("nth", kit.ROUTE_NTHS[1:])}

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        return routes(game, hunter) if kit.within_limit(game, hunter) else ()

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterator[Refusal]:
        if not kit.within_limit(game, hunter):
            limit = counted(hooks.move_limit(game, hunter) or 0, "Move")
            name, made = game.rules.title(hunter.kind), game.count(hunter.owner, MOVES)
            sentence = f"{name} may make {limit} this Turn, and has made {made}."
            yield from kit.limit_refusals(game, hunter, sentence)
        area, nth = action.fields.values()
        possible = routes(game, hunter)
        if (area, nth) not in possible:
            place = game.rules.title(area)
            no_such = f"No route #{nth} to {place} differs from the others."
            yield Refusal(no_such if (area, "") in possible else _obstacle(game, hunter, area))

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        area, nth = action.fields.values()
        dangerous = hazards(game, hunter)
        if not dangerous and not game.answered(kit.area_entered):
            kit.travel(game, hunter, area, by=seat)
            return None
        route = routes(game, hunter)[area, nth]
        if onward := kit.walk(game, hunter, route, by=seat):
            return onward, meet_hazards(hunter, route, tuple(dangerous))
        _meet_hazards(game, hunter, route, dangerous)
        return None

    def hint(self, game: Game, seat: str, action: Action) -> str:
        route = routes(game, actor(game, seat))[action.fields["area"], action.fields["nth"]]
        return ", ".join(f"through {game.rules.title(area)}" for area in route[:-1])

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        hunter, title = actor(game, seat), game.rules.title
        route = routes(game, hunter)[action.fields["area"], action.fields["nth"]]
        answers = game.explain("hazards", figure=hunter).answers
        met = [a for area in route for a in answers if a.value == area and not a.suppressed]
        warnings = [
            f"hazard in {title(a.value)}" + (f" ({a.rule})" if a.piece else "") for a in met
        ]
        return [*dict.fromkeys(warnings), *kit.going_along(game, hunter)]


@step
def meet_hazards(game: Game, hunter: Figure, route: Route, dangerous: tuple[str, ...]) -> None:
    _meet_hazards(game, hunter, route, dangerous)


def _meet_hazards(game: Game, hunter: Figure, route: Route, dangerous: Sequence[str]) -> None:
    """Announce the hazards on as much of a route as the Hunter has gone."""
    moved = game.figure(hunter)
    for area in route[: route.index(moved.area) + 1] if moved and moved.area in route else ():
        facts: dict[str, Any] = {"seat": hunter.owner, "figure": moved, "area": area}
        if area in dangerous and not game.intercepted(hazard_entered, **facts):
            game.emit(hazard_entered, **facts)


def _obstacle(game: Board, hunter: Figure, area: str) -> str:
    place, most = game.rules.title(area), speed(game, hunter)
    if area == hunter.area:
        return f"{game.rules.title(hunter.kind)} is in {place} already."
    if not can_enter(game, hunter, area):
        return f"{game.rules.title(hunter.kind)} cannot enter {place}."
    if area in paths(game, hunter.owner).around(hunter.area, most):
        return f"An awake creature ends the Move before it reaches {place}."
    if (hunter.area, area) in game.slot(Den).shut:
        return f"The door to {place} is shut."
    return f"{place} is more than {counted(most, 'Area')} away through open connections."
