"""Seals, for Low Tide: a seal takes over the best spot, and whoever trails gets waders."""

from low_tide import shells_gathered

from meeplug import Add, Game, Manifest, Phase, Refusal, hookimpl, step

manifest = Manifest(
    id="low-tide-seals",
    title="Seals",
    version="0.1.0",
    game="low-tide",
    description="A seal takes over the best spot, and whoever trails gets waders.",
    data=["seals.toml"],
)


@hookimpl(rule="Waders")
def footing(game: Game, seat: str) -> Add | None:
    """The seat with the fewest shells, if there is only one, stands 1 higher."""
    rivals = [game.count(other, "bucket") for other in game.seats if other != seat]
    return Add(1) if game.count(seat, "bucket") < min(rivals) else None


@hookimpl(rule="Basking")
def forbid(game: Game) -> list[Refusal]:
    """Nobody may comb where the seal lies."""
    taken = [figure.area for figure in game.figures() if figure.kind == "seal"]
    return [Refusal("A seal lies there.", action="comb", area=area) for area in taken]


@step
def haul_out(game: Game) -> None:
    """The seal goes where most was gathered, the furthest out on a tie; else back to sea."""
    for figure in game.figures():
        if figure.kind == "seal":
            game.remove(figure)
    if hauls := game.events(shells_gathered):
        best = max(reversed(hauls), key=lambda haul: haul.amount)
        game.place("seal", str(best.area))


@hookimpl
def phases() -> Phase:
    return Phase("seals", haul_out, after="tide")
