"""The Long Night: three Hunts as one game, in which the survivors keep their items and Wounds."""

from attrs import define, field

from meeplug import (
    Add,
    AreaKind,
    Board,
    Event,
    Game,
    Gauge,
    Instead,
    Manifest,
    Option,
    Rules,
    Step,
    Steps,
    hookimpl,
    hookspec,
    step,
)
from meeplug_vampire_hunters import Hunt, hooks, hunters_in, start_hunt

HUNTS = 3
WON = 400.0  # to a bot: more than all that the next Den holds against the party


@define
class Campaign:
    won: int = 0
    wounds: dict[str, int] = field(factory=dict)  # of those who survived the last Hunt


manifest = Manifest(
    id="long-night",
    title="The Long Night",
    version="0.1.0",
    game="vampire-hunters",
    description="A stand-in campaign of three Hunts. Survivors keep their items and Wounds.",
    requires=["vampire-hunters>=0.2"],
    options=[Option("rest", 0, "How many Wounds each survivor heals between Hunts", most=20)],
    state=Campaign,
)


def route(rules: Rules) -> list[Hunt]:
    """The chosen Hunt, and then those that follow it."""
    hunts = list(rules.content(Hunt).values())
    first = [hunt.id for hunt in hunts].index(rules.options["hunt"])
    return (hunts[first:] + hunts[:first])[:HUNTS]


@hookspec.react("The Hunt is won. The survivors press on to the next.")
def hunt_survived(game: Board, event: Event) -> Steps:
    """The party has won Hunt number `amount`, which was not the last. The Den is still as it was.

    Example:
        return share_spoils() if event.amount == 2 else None
    """


@hookimpl
def selection_problems(rules: Rules) -> str | None:
    return f"the campaign needs {HUNTS} Hunts" if len(route(rules)) < HUNTS else None


@hookimpl
def spare_areas(rules: Rules) -> list[AreaKind]:
    return [area for hunt in route(rules)[1:] for area in hunt.areas()]


@hookimpl
def hunt_played(game: Board) -> str | None:
    won = game.slot(Campaign).won
    return route(game.rules)[won].id if won else None


@hookimpl
def after_hunt(game: Board) -> Step | None:
    return survive() if game.slot(Campaign).won < HUNTS - 1 else None


@step
def survive(game: Game) -> Steps:
    game.emit(hunt_survived, amount=game.slot(Campaign).won + 1)
    return press_on()


@step
def press_on(game: Game) -> Steps:
    campaign, rest = game.slot(Campaign), game.rules.options["rest"]
    campaign.won += 1
    campaign.wounds = {hunter.kind: max(hunter.wounds - rest, 0) for hunter in hunters_in(game)}
    return start_hunt()


@hookimpl(rule="The Long Night")
def replace_phase(game: Board, phase: str, seat: str | None) -> Instead | None:
    """The survivors come in with what they have, and not with their starting equipment."""
    if phase == "setup.hunters" and seat and game.slot(Campaign).won:
        return Instead(come_in(seat))
    return None


@step
def come_in(game: Game, seat: str) -> None:
    campaign = game.slot(Campaign)
    entrance = route(game.rules)[campaign.won].entrance
    if seat in campaign.wounds and (hunter := game.place(seat, entrance)):
        # Another Hunt may grant less Health, and nobody dies of the journey.
        wounds = min(campaign.wounds[seat], hooks.health(game, hunter) - 1)
        game.wound(hunter, wounds, cause="long-night")


@hookimpl
def narrate(event: Event) -> str | None:
    old = (event.name, event.cause) == ("figure_wounded", "long-night")
    wounds = "Wound" if event.amount == 1 else "Wounds"
    return f"{{figure}} still bears {{amount}} {wounds}." if old else None


@hookimpl
def gauges(game: Board) -> Gauge:
    return Gauge("Hunt", game.slot(Campaign).won + 1, most=HUNTS)


@hookimpl(rule="Hunts won")
def evaluate(game: Board) -> Add:
    return Add(WON * game.slot(Campaign).won)
