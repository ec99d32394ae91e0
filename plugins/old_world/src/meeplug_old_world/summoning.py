"""The summoning phase: taking turns, summoning within reach, and passing."""

from collections.abc import Iterator
from typing import ClassVar

from meeplug import Action, ActionType, Board, Field, Figure, Game, Refusal, Step, Steps, kit, step
from meeplug import hooks as core

from . import hooks
from .content import Follower

MENU = "summoning"
PROMPT = "Summon a figure, play a card, or pass."
Row = tuple[str, str, tuple[str, ...], str]


@step
def summoning_phase(game: Game, seat: str | None = None) -> Steps:
    if seat is not None:
        return summoning_turn((seat,))
    seats = core.turn_order(game, "summoning")
    replaced = {each: core.replace_phase(game, "summoning", each) for each in seats}
    steps = [pending for instead in replaced.values() if instead for pending in instead.steps]
    return [*steps, summoning_turn(tuple(s for s, instead in replaced.items() if instead is None))]


@step
def summoning_turn(game: Game, seats: tuple[str, ...]) -> Steps:
    return kit.round_the_table(game, seats, "power", MENU, PROMPT, summoning_turn)


def summons(game: Board, seat: str, areas: tuple[str, ...]) -> list[Row]:
    """Each way to summon into these regions: kind, origin, destinations and which figure."""
    rows: list[Row] = []
    for kind in hooks.summonable(game, seat):
        if game.stock(kind) > 0:
            rows.append((kind, "", areas, ""))
    figures = game.controlled_by(seat, "moving")
    if len(figures) == 1 and game.rules.options["lone-figure-anywhere"]:
        areas = tuple(game.areas)
    held = game.answered(hooks.may_leave) or game.answered(core.move_limit)
    for figure, nth in game.distinct(figures):
        open_to = areas
        if figure.owner != seat:  # it gives no reach, but the region that it is lifted from counts
            near = {*areas, figure.area, *core.neighbours(game, figure.area, seat)}
            open_to = tuple(filter(near.__contains__, game.areas))
        if not held or kit.may_move(game, figure):
            rows.append((figure.kind, figure.area, open_to, nth))
        elif figure.area in open_to:
            rows.append((figure.kind, figure.area, (figure.area,), nth))
    return rows


def _lifted(game: Board, seat: str, action: Action) -> Figure | None:
    kind, origin, _, nth = action.fields.values()
    alike = [
        figure
        for figure in game.figures(origin)
        if figure.kind == kind and core.controller(game, figure, "moving") == seat
    ]
    if not nth:
        return alike[0] if alike else None
    return next((figure for figure, its_nth in game.distinct(alike) if its_nth == nth), None)


class Summon(ActionType):
    text = "summon {kind}[ from {origin}] to {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }
    menu = MENU
    pays = "power"

    def offers(self, game: Game, seat: str) -> list[Row]:
        areas = hooks.reach(game, seat)
        return summons(
            game, seat, (*dict.fromkeys(areas),) if game.answered(hooks.reach) else areas
        )

    def price(self, game: Game, seat: str, first: str) -> int:
        return game.content(Follower)[first].cost

    def why_not(self, game: Game, seat: str, action: Action) -> Iterator[Refusal]:
        kind, origin, area, nth = action.fields.values()
        name, figure = game.rules.title, _lifted(game, seat, action) if origin else None
        if origin and figure is None:
            sentence = f"{name(seat)} has no such {name(kind)} in {name(origin)}."
            own = [f for f in game.figures(origin) if (f.kind, f.owner) == (kind, seat)]
            if taken := [f for f in own if core.controller(game, f, "moving") != seat]:
                controller = game.explain("controller", figure=taken[0], purpose="moving")
                sentence = f"{name(seat)} does not control that {name(kind)}."
                yield from controller.refusals(sentence, lambda who: who == seat)
            else:
                yield Refusal(sentence, rule="Your figures")
        elif not origin and kind not in hooks.summonable(game, seat):
            yield Refusal(f"{name(kind)} is not a figure of {name(seat)}.", rule="Your figures")
        elif not origin and (nth or game.stock(kind) <= 0):
            yield Refusal(f"There is no such {name(kind)} left in stock.", rule="Stock")
        if figure and origin != area:
            leave = game.explain("may_leave", figure=figure)
            yield from leave.refusals(f"{name(kind)} cannot leave {name(origin)}.")
            yield from kit.limit_refusals(game, figure, f"{name(kind)} has no move left this turn.")
        if _heeds_reach(game, seat) and not _needs_no_reach(game, seat, figure, area):
            yield from _out_of_reach(game, seat, area)

    def perform(self, game: Game, seat: str, action: Action) -> None:
        _summon(game, seat, action, "")

    def hint(self, game: Game, seat: str, action: Action) -> str:
        figure = _lifted(game, seat, action) if action.fields["origin"] else None
        if figure is None:
            return ""
        cards = sum(game.cards_by_area.values(), ())
        ties = [game.entry(card).title for card in cards if figure.id in card.memory]
        return ", ".join([*figure.marks, *ties])

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        origin = action.fields["origin"]
        figure = _lifted(game, seat, action) if origin not in ("", action.fields["area"]) else None
        return kit.going_along(game, figure) if figure else []


def _heeds_reach(game: Game, seat: str) -> bool:
    """A free summon may go by other limits. It goes by reach if it offers just those regions."""
    decision = game.decision
    if decision is None or decision.menu:
        return decision is not None
    offered = {action.fields.get("area") for action in decision.actions if action.type is Summon}
    return offered == set(hooks.reach(game, seat))


def _needs_no_reach(game: Board, seat: str, figure: Figure | None, area: str) -> bool:
    if figure is None:
        return False
    if figure.owner != seat and area in (figure.area, *core.neighbours(game, figure.area, seat)):
        return True
    is_alone = len(game.controlled_by(seat, "moving")) == 1
    return is_alone and bool(game.rules.options["lone-figure-anywhere"])


def _out_of_reach(game: Game, seat: str, area: str) -> list[Refusal]:
    sentence = f"{game.rules.title(area)} is out of {game.rules.title(seat)}'s reach."
    reach = game.explain("reach", seat=seat)
    refusals = reach.refusals(sentence, lambda areas: area in areas, rule="Reach")
    if not refusals or refusals[0].plugin or area in reach.base:
        return refusals

    def adjoins(footholds: tuple[str, ...]) -> bool:
        return any(area in core.neighbours(game, held, seat) for held in footholds)

    return game.explain("footholds", seat=seat).refusals(sentence, adjoins, rule="Reach")


def _summon(game: Game, seat: str, action: Action, cause: str) -> None:
    kind, origin, area, _ = action.fields.values()
    if not origin:
        figure = game.place(kind, area, by=seat, cause="summon", owner=seat)
    else:
        figure = _lifted(game, seat, action)
        figure = figure and kit.travel(game, figure, area, by=seat, cause="summon")
    if figure is not None:
        game.emit(
            hooks.figure_summoned,
            seat=seat,
            area=area,
            origin=origin or None,
            figure=figure,
            owner=figure.owner,
            cause=cause,
        )


@step
def summon_free(game: Game, seat: str, action: Action, cause: str) -> None:
    _summon(game, seat, action, cause)


def free_summons(
    game: Board, seat: str, kinds: list[str], areas: tuple[str, ...], cause: str
) -> list[tuple[Action, Step]]:
    actions = [
        Summon.make(kind, origin, area, nth)
        for kind, origin, destinations, nth in summons(game, seat, areas)
        for area in destinations
        if kind in kinds and area != origin and (area in areas or len(areas) > 1)
    ]
    return [(action, summon_free(seat, action, cause)) for action in actions]


class Pass(ActionType):
    text = "pass"
    menu = MENU

    def offers(self, game: Game, seat: str) -> list[tuple[()]]:
        return [()]

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        left = game.count(seat, "power")
        return [f"gives up {left} PP for this round"] if left else []

    def perform(self, game: Game, seat: str, action: Action) -> None:
        game.set_count(seat, "power", 0)


class Invoke(kit.GrantedAction):
    text = "invoke {ability}[ in {area}]"
    menu = MENU
    pays = "power"
